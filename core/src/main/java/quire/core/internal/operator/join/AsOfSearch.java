package quire.core.internal.operator.join;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Slots;
import quire.core.internal.function.scalar.Logic;
import quire.core.internal.operator.group.Clusters;
import quire.core.internal.operator.group.Grouping;
import quire.core.internal.operator.sort.Order;
import quire.core.internal.vector.Deferred;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Gather;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.OrderKeys;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Search;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Vector;
import quire.core.internal.vector.Where;

/** Finds for each left row the right row of its group that is next to it in time. */
public final class AsOfSearch {
  /** Where a match is looked for. */
  public enum Direction {
    BACKWARD,
    FORWARD,
    NEAREST
  }

  /**
   * Which row matches.
   *
   * @param strict whether a row with the very same time does not
   * @param tolerance how far away it may be: a Duration or a number, or null for no limit
   */
  public record Rule(Direction direction, boolean strict, @Nullable Object tolerance) {}

  private static final long UNLIMITED = -1;
  private final Vector leftTimes;
  private final Vector rightTimes;
  private final Rule rule;
  private final boolean floating;
  // The most that two slots may differ by, as a distance.
  private final long reach;

  /** Checks the last key, which has one type on both sides. */
  public AsOfSearch(Named left, Vector rightTimes, Rule rule) {
    leftTimes = left.vector();
    this.rightTimes = rightTimes;
    this.rule = rule;
    floating = left.type().isFloating();
    reach = check(left, rule.tolerance);
  }

  /** Checks the last key and the tolerance, and returns the most that two slots may differ by. */
  public static long check(Named key, @Nullable Object tolerance) {
    key.require(
        type -> (type.isNumeric() || type.isTemporal()) && !Slots.isText(type),
        "a date, a time or a number of up to 18 digits");
    return tolerance == null ? UNLIMITED : reach(key, tolerance);
  }

  private static long reach(Named key, Object tolerance) {
    DataType type = key.type();
    BigDecimal amount;
    if (tolerance instanceof Duration span && type.isTemporal()) {
      amount = BigDecimal.valueOf(span.getSeconds()).add(BigDecimal.valueOf(span.getNano(), 9));
      if (type.equals(DataType.DATE)) {
        amount = amount.divide(BigDecimal.valueOf(86_400), 0, RoundingMode.FLOOR);
      }
    } else if (tolerance instanceof Number number
        && type.isNumeric()
        && Double.isFinite(number.doubleValue())) {
      amount = new BigDecimal(number.toString());
    } else {
      throw new QuireException(
          "Column '"
              + key.name()
              + "' is "
              + type
              + ", so its tolerance must be a "
              + (type.isTemporal() ? "Duration" : "finite number")
              + ", not "
              + tolerance);
    }
    if (amount.signum() < 0) {
      throw new QuireException("A tolerance cannot be negative: " + tolerance);
    }
    BigInteger slots = amount.movePointRight(type.scale()).toBigInteger();
    return type.isFloating()
        ? Slots.bits(amount.doubleValue())
        : slots.bitLength() > 64 ? UNLIMITED : slots.longValue();
  }

  /** Returns the right row of each left row, or null, among those that are equal in other keys. */
  public Vector rows(
      List<Vector> leftKeys, Extent leftRows, List<Vector> rightKeys, Extent rightRows) {
    Vector[] inputs =
        Stream.of(leftKeys, rightKeys, List.of(leftTimes, rightTimes))
            .flatMap(List::stream)
            .toArray(Vector[]::new);
    return new Deferred(
        DataType.LONG,
        () -> rows(new JoinTable(rightKeys, rightRows.size()).probe(leftKeys, leftRows)),
        inputs);
  }

  private Vector rows(Matches matches) {
    Grouping right = matches.built();
    Stored dated =
        Where.all(
            Logic.and(Logic.isNull(rightTimes, false), Logic.isNull(right.ids(), false)),
            right.rows());
    Vector times = Gather.of(OrderKeys.of(rightTimes), dated);
    List<Vector> byTime =
        Order.arrange(times, dated.size(), List.of(times, dated, Gather.of(right.ids(), dated)));
    Clusters clusters =
        new Clusters(
            new Grouping(byTime.get(2), dated.size(), right.count(), false), byTime.subList(0, 2));
    Stored sorted = Materializer.stored(clusters.column(0), dated.size());
    Stored starts = clusters.starts();
    Vector keys = OrderKeys.of(leftTimes);
    Vector positions =
        new Vector(DataType.LONG, keys, matches.numbers()) {
          @Override
          protected Batch fill(Scan scan, Batch out) {
            Batch time = scan.read(keys);
            Batch group = scan.read(matches.numbers());
            out.addNulls(time);
            out.addNulls(group);
            for (int i = 0, guess = 0; i < out.size; i++) {
              if (!out.isNull(i)) {
                int from = (int) starts.slot(group.code(i));
                int to = (int) starts.slot(group.code(i) + 1);
                guess = Search.firstAbove(sorted, time.values[i], from, to, guess);
                out.values[i] = choose(sorted, time.values[i], from, guess, to);
                if (out.values[i] < 0) {
                  out.setNull(i);
                }
              }
            }
            return out;
          }
        };
    return Gather.of(clusters.column(1), positions);
  }

  /** Returns the position of a time's match, or -1, given the first position that is later. */
  private int choose(Stored sorted, long time, int from, int later, int to) {
    int same = later;
    if ((rule.strict || rule.direction == Direction.FORWARD)
        && later > from
        && sorted.slot(later - 1) == time) {
      same =
          time == Long.MIN_VALUE
              ? from
              : Search.firstAbove(sorted, time - 1, from, later, later - 1);
    }
    int before = (rule.strict ? same : later) - 1;
    int after = rule.strict ? later : same;
    boolean back = rule.direction != Direction.FORWARD && before >= from;
    boolean ahead = rule.direction != Direction.BACKWARD && after < to;
    long behind = back ? distance(sorted.slot(before), time) : 0;
    long beyond = ahead ? distance(time, sorted.slot(after)) : 0;
    if (back && (!ahead || Long.compareUnsigned(behind, beyond) <= 0)) {
      return Long.compareUnsigned(behind, reach) <= 0 ? before : -1;
    }
    return ahead && Long.compareUnsigned(beyond, reach) <= 0 ? after : -1;
  }

  /** Returns how far apart two times are: unsigned, or the bits of a double, which order alike. */
  private long distance(long earlier, long later) {
    if (!floating || later == earlier) {
      return later - earlier;
    }
    return Slots.orderKey(
        Slots.bits(
            Slots.real(Slots.fromOrderKey(later)) - Slots.real(Slots.fromOrderKey(earlier))));
  }
}

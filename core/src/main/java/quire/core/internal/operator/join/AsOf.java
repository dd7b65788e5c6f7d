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

/** Finds for each left row the latest right row of its group that is not later. */
public final class AsOf {
  private static final long UNLIMITED = -1;
  private final Vector leftTimes;
  private final Vector rightTimes;
  private final boolean floating;
  // The most that two slots may differ by: unsigned, or the bits of a double.
  private final long reach;

  /**
   * Checks the last key, which has one type on both sides.
   *
   * @param tolerance how much earlier a match may be: a Duration or a number, or null for no limit
   */
  public AsOf(Named left, Vector rightTimes, @Nullable Object tolerance) {

    leftTimes = left.vector();
    this.rightTimes = rightTimes;
    floating = left.type().isFloating();
    reach = check(left, tolerance);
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
            for (int i = 0, above = 0; i < out.size; i++) {
              if (!out.isNull(i)) {
                int from = (int) starts.slot(group.code(i));
                above =
                    Search.firstAbove(
                        sorted, time.values[i], from, (int) starts.slot(group.code(i) + 1), above);
                out.values[i] = above - 1L;
                if (above == from || !isNear(time.values[i], sorted.slot(above - 1))) {
                  out.setNull(i);
                }
              }
            }
            return out;
          }
        };
    return Gather.of(clusters.column(1), positions);
  }

  private boolean isNear(long later, long earlier) {
    if (!floating || later == earlier || reach == UNLIMITED) {
      return Long.compareUnsigned(later - earlier, reach) <= 0;
    }
    return Slots.real(Slots.fromOrderKey(later)) - Slots.real(Slots.fromOrderKey(earlier))
        <= Slots.real(reach);
  }
}

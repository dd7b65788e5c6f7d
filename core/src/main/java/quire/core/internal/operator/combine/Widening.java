package quire.core.internal.operator.combine;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Types;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Vector;

/**
 * The one type of a column that comes from several places: the files of a folder, combined frames,
 * or the two sides of a join. No value changes on the way to it.
 */
public final class Widening {
  private Widening() {}

  /**
   * Returns the parts whose types count, at least one. Unless a type holds every value of all their
   * types, a part with only nulls has no say.
   *
   * @param isBlank is asked only if the types alone do not settle it, so it may read data
   */
  public static <P> List<P> deciding(
      List<P> parts, Function<P, DataType> type, Predicate<P> isBlank) {
    Optional<DataType> plain = Optional.of(type.apply(parts.get(0)));
    for (P part : parts) {
      plain = plain.flatMap(common -> Types.widen(common, type.apply(part)));
    }
    List<P> filled = plain.isPresent() ? parts : parts.stream().filter(isBlank.negate()).toList();
    return filled.isEmpty() ? parts.subList(0, 1) : filled;
  }

  /**
   * Returns the type that two others meet in, if they do. LONG meets a floating type in DOUBLE,
   * where an integer that no double equals is an error.
   */
  public static Optional<DataType> of(DataType a, DataType b) {
    if (a.isNested() && b.isNested()) {
      return Types.merge(a, b, Widening::of);
    }
    boolean numbers = (a.isInteger() && b.isFloating()) || (a.isFloating() && b.isInteger());
    return numbers ? Optional.of(DataType.DOUBLE) : Types.widen(a, b);
  }

  /** Returns whether a column has only nulls. It stops at the first value. */
  public static boolean isBlank(Vector values, Extent rows) {
    Scan scan = new Scan();
    for (int from = 0, to = rows.atMost(1);
        from < to;
        from = to, to = rows.atMost((int) Math.min(Integer.MAX_VALUE, 8L * to))) {
      for (scan.over(from, to); scan.next(List.of(values)); ) {
        Batch batch = scan.read(values);
        for (int i = 0; i < batch.size; i++) {
          if (!batch.isNull(i)) {
            return false;
          }
        }
      }
    }
    return true;
  }
}

package quire.core.internal.function.scalar;

import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Texts;
import quire.core.internal.data.TypeKind;
import quire.core.internal.data.Types;
import quire.core.internal.data.Values;
import quire.core.internal.data.Zone;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Kernel;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Vector;

/** Conversions that lose nothing, or else fail naming the value. */
public final class Casts {
  private static final long MICROS_PER_DAY = 86_400_000_000L;

  private Casts() {}

  /** Returns the doubles nearest to a numeric or BOOL vector. */
  public static Vector toDouble(Vector vector) {
    DataType from = vector.type();
    if (from.equals(DataType.DOUBLE)) {
      return vector;
    }
    if (from.isFloating()) {
      return relabel(vector, DataType.DOUBLE);
    }
    if (TypeKind.of(from) != TypeKind.DECIMAL) {
      return fold(DataType.DOUBLE, (in, out) -> longsToDoubles(in[0].values, out), vector);
    }
    double unit = Math.pow(10, from.scale());
    Kernel.Loop loop =
        (in, out) -> {
          // Where both numbers are exact as doubles, their quotient is correctly rounded.
          boolean longs = Decimals.areLongs(in[0]);
          for (int i = 0; i < out.size; i++) {
            long slot = in[0].values[i];
            if (longs && from.scale() <= 22 && (slot + (1L << 53)) >>> 54 == 0) {
              out.values[i] = Slots.bits((double) slot / unit);
            } else if (!out.isNull(i)) {
              out.values[i] = Slots.bits(Decimals.value(from, in[0], i).doubleValue());
            }
          }
        };
    return fold(new Kernel(DataType.DOUBLE, loop, Decimals.compact(vector)), vector);
  }

  /**
   * Returns a column in a type of the same family: numbers as numbers, and dates or moments in
   * another unit. A value that the type cannot hold exactly is an error when it is read.
   */
  public static Vector exact(Named column, DataType to) {
    Vector vector = column.vector();
    DataType from = vector.type();
    if (from.equals(to)) {
      return vector;
    }
    if (from.isNested() && to.isNested()) {
      return NestedCasts.convert(column, to, Casts::exact);
    }
    if (to.equals(DataType.DOUBLE) && Types.widen(from, to).isPresent()) {
      return toDouble(vector);
    }
    boolean narrow = !Slots.isText(from) && !Slots.isText(to);
    if (narrow && Types.isExact(from) && Types.isExact(to) && to.scale() >= from.scale()) {
      return to.scale() == from.scale() && Slots.max(to) >= Slots.max(from)
          ? relabel(vector, to)
          : scale(column, to, Slots.powerOfTen(to.scale() - from.scale()));
    }
    if (from.equals(DataType.DATE) && TypeKind.of(to) == TypeKind.DATETIME) {
      return scale(column, to, MICROS_PER_DAY * Slots.powerOfTen(to.scale() - 6));
    }
    if (from.isTemporal() && TypeKind.of(from) == TypeKind.of(to) && to.scale() > from.scale()) {
      return scale(column, to, 1000);
    }
    boolean lossless = Types.widen(from, to).filter(to::equals).isPresent();

    if (lossless && Types.isExact(from) && Slots.isText(to)) {
      return fold(Decimals.widen(vector, to), vector);
    }
    Field field = column.field().withType(to);
    Kernel.Loop loop =
        (in, out) -> {
          for (int i = 0; i < out.size; i++) {
            Values.set(field, out, i, Values.get(from, in[0], i));
          }
        };
    return fold(new Kernel(to, loop, vector).failingIf(!lossless), vector);
  }

  /** Returns the same slots under another type that gives them the same order. */
  public static Vector relabel(Vector vector, DataType type) {
    if (vector instanceof Constant) {
      return fold(type, (in, out) -> out.values[0] = in[0].values[0], vector);
    }
    return new Vector(type, vector) {
      @Override
      protected Batch fill(Scan scan, Batch out) {
        return scan.read(vector);
      }

      @Override
      public Zone zone(int row, boolean open) {
        Zone zone = vector.zone(row, open);
        return vector.type().isInteger() && type.isInteger() ? zone : zone.withMembers(null);
      }

      @Override
      public Zone summary() {
        return vector.summary();
      }

      @Override
      public boolean isAtHand() {
        return vector.isAtHand();
      }
    };
  }

  private static void longsToDoubles(long[] in, Batch out) {
    long[] values = out.values;
    for (int i = 0; i < out.size; i++) {
      values[i] = Slots.bits((double) in[i]);
    }
  }

  private static Vector scale(Named column, DataType to, long factor) {
    long least = Slots.min(to) / factor;
    long most = Slots.max(to) / factor;
    Kernel.Loop loop =
        (in, out) -> {
          for (int i = 0; i < out.size; i++) {
            long slot = in[0].values[i];
            if ((slot < least || slot > most) && !out.isNull(i)) {
              throw new QuireException(
                  "The value "
                      + Texts.of(Values.get(column.type(), in[0], i))
                      + " of '"
                      + column.name()
                      + "' would overflow "
                      + to);
            }
            out.values[i] = slot * factor;
          }
        };
    boolean mayOverflow = Slots.max(column.type()) > most || Slots.min(column.type()) < least;
    return fold(new Kernel(to, loop, column.vector()).failingIf(mayOverflow), column.vector());
  }

  /** Returns a kernel, or its one value if the input is a constant. */
  private static Vector fold(DataType type, Kernel.Loop loop, Vector input) {
    return fold(new Kernel(type, loop, input), input);
  }

  private static Vector fold(Vector kernel, Vector input) {
    DataType type = kernel.type();
    return input instanceof Constant
        ? new Constant(type, Values.get(type, new Scan().seek(0, 1).read(kernel), 0))
        : kernel;
  }
}

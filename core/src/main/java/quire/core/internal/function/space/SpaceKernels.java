package quire.core.internal.function.space;

import java.util.Arrays;
import java.util.List;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Slots;
import quire.core.internal.function.ScalarFunction;
import quire.core.internal.function.scalar.Casts;
import quire.core.internal.vector.Kernel;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Vector;

/** The functions of points. */
public final class SpaceKernels {
  private SpaceKernels() {}

  public static List<ScalarFunction> all() {
    return List.of(
        ScalarFunction.strict("hilbertIndex", a -> index(a.columns(), a.integer(0))),
        ScalarFunction.strict(
            "hilbertCoordinate",
            a -> coordinate(a.first(), a.integer(0), a.integer(1), a.integer(2))),
        ScalarFunction.strict("greatCircle", a -> distance(a.columns())));
  }

  private static Vector index(List<Named> point, int bits) {
    int all = requireCube(bits, point.size());
    Kernel.Loop loop =
        (in, out) -> {
          long[][] axes = new long[in.length][];
          Arrays.setAll(axes, axis -> checked(point.get(axis), in[axis], bits, out));
          Hilbert.transpose(axes, bits, out.size);
          Hilbert.word(axes, bits, 0, all, out.size, out.values);
        };
    return new Kernel(
            DataType.LONG, loop, point.stream().map(SpaceKernels::whole).toArray(Vector[]::new))
        .failing();
  }

  private static Vector coordinate(Named index, int bits, int dimensions, int axis) {
    int all = requireCube(bits, dimensions);
    if (axis < 0 || axis >= dimensions) {
      throw new QuireException(
          "The axes of this curve are 0 to %s, so it has none numbered %s"
              .formatted(dimensions - 1, axis));
    }
    Kernel.Loop loop =
        (in, out) -> {
          long[][] axes =
              Hilbert.points(checked(index, in[0], all, out), dimensions, bits, out.size);
          System.arraycopy(axes[axis], 0, out.values, 0, out.size);
        };
    return new Kernel(DataType.LONG, loop, whole(index)).failing();
  }

  /** Returns the bits of an index, or refuses a cube whose indexes a LONG does not hold. */
  private static int requireCube(int bits, int dimensions) {
    if (bits < 1 || dimensions < 1 || (long) bits * dimensions > Hilbert.WORD_BITS) {
      throw new QuireException(
          "A Hilbert index has 1 to %s bits in all, so not %s for each of %s axes"
              .formatted(Hilbert.WORD_BITS, bits, dimensions));
    }
    return bits * dimensions;
  }

  private static Vector whole(Named column) {
    return column.require(DataType::isInteger, "an integer type").vector();
  }

  /** Returns a copy of some numbers, or refuses one that has more bits. */
  private static long[] checked(Named column, Batch numbers, int bits, Batch out) {
    for (int i = 0; i < out.size; i++) {
      if (numbers.values[i] >>> bits != 0 && !out.isNull(i)) {
        throw new QuireException(
            "On this Hilbert curve '%s' must lie from 0 to %s, but it has %s"
                .formatted(column.name(), (1L << bits) - 1, numbers.values[i]));
      }
    }
    return Arrays.copyOf(numbers.values, out.size);
  }

  private static Vector distance(List<Named> places) {
    Kernel.Loop loop =
        (in, out) -> {
          for (int i = 0; i < out.size; i++) {
            if (!out.isNull(i)) {
              for (int place = 0; place < in.length; place += 2) {
                GreatCircle.requireLatitude(places.get(place).name(), in[place].real(i));
                GreatCircle.requireLongitude(places.get(place + 1).name(), in[place + 1].real(i));
              }
              out.values[i] =
                  Slots.bits(
                      GreatCircle.distance(
                          in[0].real(i), in[1].real(i), in[2].real(i), in[3].real(i)));
            }
          }
        };
    return new Kernel(
            DataType.DOUBLE,
            loop,
            places.stream()
                .map(column -> Casts.toDouble(column.requireNumeric().vector()))
                .toArray(Vector[]::new))
        .failing();
  }
}

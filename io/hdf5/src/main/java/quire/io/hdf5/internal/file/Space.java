package quire.io.hdf5.internal.file;

import io.jhdf.object.message.DataSpace;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/**
 * The shape of a dataset. A scalar has no dimensions, and a null space has one of length 0.
 *
 * @param limits how far each dimension may grow, or {@link Bytes#UNDEFINED}
 */
public record Space(long[] lengths, long[] limits) {
  private static final int NULL_SPACE = 2;

  static Space of(DataSpace space) {
    if (space.getType() == NULL_SPACE) {
      return new Space(new long[1], new long[1]);
    }
    long[] lengths = space.getDimensionsAsLong();
    long[] limits = space.getMaxSizes();
    for (int i = 0; i < lengths.length; i++) {
      if (lengths[i] < 0 || Long.compareUnsigned(lengths[i], limits[i]) > 0) {
        throw new IllegalArgumentException("a dimension is longer than its limit");
      }
    }
    return new Space(lengths, limits);
  }

  public int rank() {
    return lengths.length;
  }

  /** Returns the length of a dimension, which is 1 for those past the last. */
  public long length(int dimension) {
    return dimension < rank() ? lengths[dimension] : 1;
  }

  public long elements() {
    return LongStream.of(lengths).reduce(1, Math::multiplyExact);
  }

  /** Returns the lengths as in {@code 3 x 7}. */
  public String describe() {
    return rank() == 0
        ? "scalar"
        : LongStream.of(lengths).mapToObj(Long::toString).collect(Collectors.joining(" x "));
  }
}

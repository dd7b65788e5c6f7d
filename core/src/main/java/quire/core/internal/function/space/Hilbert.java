package quire.core.internal.function.space;

import java.util.Arrays;

/**
 * The Hilbert curve through a cube of any number of dimensions, by the method of John Skilling,
 * "Programming the Hilbert curve" (2004). It turns coordinates in place into the <em>transpose</em>
 * of the index, whose bits are the index's if they are read across the axes, the highest first.
 *
 * <p>Each step is a loop without a branch over many points, which the JIT vectorises.
 */
public final class Hilbert {
  /** The most bits of an index that one long holds without a sign. */
  public static final int WORD_BITS = 63;

  private Hilbert() {}

  /** Turns the first {@code count} points, an array for each axis, into transposed indexes. */
  public static void transpose(long[][] axes, int bits, int count) {
    for (int bit = bits - 1; bit > 0; bit--) {
      for (long[] axis : axes) {
        turn(axes[0], axis, bit, count);
      }
    }
    for (int axis = 1; axis < axes.length; axis++) {
      xor(axes[axis], axes[axis - 1], count);
    }
    long[] parity = Arrays.copyOf(axes[axes.length - 1], count);
    for (int shift = 1; shift < bits; shift *= 2) {
      for (int i = 0; i < count; i++) {
        parity[i] ^= parity[i] >>> shift;
      }
    }
    for (int i = 0; i < count; i++) {
      parity[i] >>>= 1;
    }
    for (long[] axis : axes) {
      xor(axis, parity, count);
    }
  }

  /** Writes some consecutive bits of transposed indexes, counted from the highest, as numbers. */
  public static void word(long[][] axes, int bits, int from, int to, int count, long[] out) {
    Arrays.fill(out, 0, count, 0);
    for (int place = from; place < to; place++) {
      long[] axis = axes[place % axes.length];
      int bit = bits - 1 - place / axes.length;
      for (int i = 0; i < count; i++) {
        out[i] = (out[i] << 1) | ((axis[i] >>> bit) & 1);
      }
    }
  }

  /** Returns the points of the first {@code count} indexes, an array for each axis. */
  static long[][] points(long[] indexes, int dimensions, int bits, int count) {
    long[][] axes = new long[dimensions][count];
    for (int place = 0, all = dimensions * bits; place < all; place++) {
      long[] axis = axes[place % dimensions];
      int bit = all - 1 - place;
      for (int i = 0; i < count; i++) {
        long gray = indexes[i] ^ (indexes[i] >>> 1);
        axis[i] = (axis[i] << 1) | ((gray >>> bit) & 1);
      }
    }
    for (int bit = 1; bit < bits; bit++) {
      for (int axis = dimensions - 1; axis >= 0; axis--) {
        turn(axes[0], axes[axis], bit, count);
      }
    }
    return axes;
  }

  /** Below a bit of an axis, mirrors the first axis if that is set, and otherwise swaps the two. */
  private static void turn(long[] first, long[] axis, int bit, int count) {
    long below = (1L << bit) - 1;
    for (int i = 0; i < count; i++) {
      long a = first[i];
      long b = axis[i];
      long mirrored = -((b >>> bit) & 1) & below;
      long swapped = (a ^ b) & (below ^ mirrored);
      axis[i] = b ^ swapped;
      first[i] = a ^ swapped ^ mirrored;
    }
  }

  private static void xor(long[] target, long[] other, int count) {
    for (int i = 0; i < count; i++) {
      target[i] ^= other[i];
    }
  }
}

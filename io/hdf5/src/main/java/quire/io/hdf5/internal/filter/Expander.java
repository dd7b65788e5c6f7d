package quire.io.hdf5.internal.filter;

import java.nio.ByteBuffer;

/** Expands the compressed blocks that lie one after another in a chunk. */
@FunctionalInterface
interface Expander {
  /** As {@link quire.io.internal.Codec#expand(byte[], int, int, byte[], int, int)}. */
  int expand(byte[] in, int from, int length, byte[] out, int at, int size);

  /** Expands the next {@code length} bytes of a buffer over an array to exactly {@code size}. */
  default void expandNext(ByteBuffer in, int length, byte[] out, int at, int size) {
    int from = in.position();
    in.position(from + Pipeline.stated(length, in.remaining()));
    if (expand(in.array(), in.arrayOffset() + from, length, out, at, size) != size) {
      throw new IllegalArgumentException("a compressed block is too short");
    }
  }
}

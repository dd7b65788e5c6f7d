package quire.io.hdf5.internal.filter;

import java.nio.ByteBuffer;
import quire.io.hdf5.internal.file.Unsupported;
import quire.io.internal.Codec;

/**
 * The bitshuffle filter: blocks of a multiple of eight items, stored one bit plane after another
 * and perhaps compressed, then the items that are left over.
 */
final class Bitshuffle {
  private Bitshuffle() {}

  static byte[] undo(byte[] data, int most, int[] options) {
    int itemSize = options[2];
    int method = options.length > 4 ? options[4] : 0;
    Expander codec =
        switch (method) {
          case 0 -> null;
          case 2 -> Codec.LZ4::expand;
          case 3 -> Codec.ZSTD::expand;
          default -> throw Unsupported.feature("bitshuffle compression " + method);
        };
    ByteBuffer in = ByteBuffer.wrap(data);
    byte[] out = new byte[codec == null ? data.length : Pipeline.stated(in.getLong(), most)];
    int given = codec != null ? in.getInt() / itemSize : options.length > 3 ? options[3] : 0;
    int blockItems = given != 0 ? given : Math.max(128, (8192 / itemSize) & -8);
    if (itemSize <= 0 || blockItems <= 0 || blockItems % 8 != 0) {
      throw new IllegalArgumentException("a bitshuffle block has an impossible size");
    }
    int left = (out.length / itemSize) & -8;
    byte[] block = new byte[Math.min(blockItems, left) * itemSize];
    int at = 0;
    while (left > 0) {
      int items = Math.min(blockItems, left);
      if (codec == null) {
        in.get(block, 0, items * itemSize);
      } else {
        codec.expandNext(in, in.getInt(), block, 0, items * itemSize);
      }
      transpose(block, items, itemSize, out, at);
      at += items * itemSize;
      left -= items;
    }
    in.get(out, at, out.length - at);
    return out;
  }

  /** Turns bit planes back into items, eight bits of eight items at a time. */
  static void transpose(byte[] planes, int items, int itemSize, byte[] out, int at) {
    int planeSize = items / 8;
    for (int part = 0; part < itemSize; part++) {
      for (int group = 0; group < planeSize; group++) {
        long square = 0;
        for (int bit = 0; bit < 8; bit++) {
          square |= (planes[(8 * part + bit) * planeSize + group] & 0xFFL) << (8 * bit);
        }
        square = swap(square, 7, 0x00AA00AA00AA00AAL);
        square = swap(square, 14, 0x0000CCCC0000CCCCL);
        square = swap(square, 28, 0x00000000F0F0F0F0L);
        for (int item = 0; item < 8; item++) {
          out[at + (8 * group + item) * itemSize + part] = (byte) (square >> (8 * item));
        }
      }
    }
  }

  /** Exchanges the bits of a mask with those {@code distance} places higher. */
  private static long swap(long bits, int distance, long mask) {
    long difference = (bits ^ bits >>> distance) & mask;
    return bits ^ difference ^ difference << distance;
  }
}

package quire.io.hdf5.internal.filter;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Objects;
import quire.io.hdf5.internal.file.Unsupported;
import quire.io.internal.Codec;

/** Version 1 of the blosc container: shuffled blocks, each compressed whole or by byte planes. */
final class Blosc {
  private static final int HEADER = 16;
  private static final int BYTE_SHUFFLE = 1;
  private static final int STORED = 2;
  private static final int BIT_SHUFFLE = 4;
  private static final int UNSPLIT = 16;
  // In the order of blosc's numbers for them.
  private static final List<Expander> EXPANDERS =
      List.of(
          Blosc::bloscLz,
          Codec.LZ4::expand,
          Codec.SNAPPY::expand,
          Codec.ZLIB::expand,
          Codec.ZSTD::expand);

  private Blosc() {}

  static byte[] expand(byte[] data, int most) {
    ByteBuffer in = ByteBuffer.wrap(data).order(ByteOrder.LITTLE_ENDIAN);
    if (in.get(0) > 2) {
      throw Unsupported.feature("blosc format " + in.get(0));
    }
    int flags = in.get(2) & 0xFF;
    int itemSize = in.get(3) & 0xFF;
    byte[] out = new byte[Pipeline.stated(in.getInt(4), most)];
    if ((flags & STORED) != 0) {
      in.get(HEADER, out);
      return out;
    }
    int blockSize = in.getInt(8);
    if (blockSize <= 0 || itemSize == 0) {
      throw new IllegalArgumentException("a blosc block has no size");
    }
    Expander codec = EXPANDERS.get(flags >> 5);
    for (int number = 0, at = 0; at < out.length; number++) {
      byte[] block = new byte[Math.min(blockSize, out.length - at)];
      int items = block.length / itemSize;
      boolean split =
          (flags & UNSPLIT) == 0 && block.length == blockSize && itemSize <= 16 && items >= 128;
      int partSize = split ? items : block.length;
      in.position(in.getInt(HEADER + 4 * number));
      for (int part = 0; part < (split ? itemSize : 1); part++) {
        int length = in.getInt();
        if (length == partSize) {
          in.get(block, part * partSize, partSize);
        } else {
          codec.expandNext(in, length, block, part * partSize, partSize);
        }
      }
      byte[] plain = (flags & BYTE_SHUFFLE) != 0 ? Pipeline.unshuffle(block, itemSize) : block;
      System.arraycopy(plain, 0, out, at, block.length);
      if ((flags & BIT_SHUFFLE) != 0 && items % 8 == 0) {
        Bitshuffle.transpose(block, items, itemSize, out, at);
      }
      at += block.length;
    }
    return out;
  }

  /** Each control byte starts a run of literals if it is below 32, and otherwise a match. */
  private static int bloscLz(byte[] data, int offset, int count, byte[] out, int start, int size) {
    ByteBuffer in = ByteBuffer.wrap(data, offset, count);
    int done = 0;
    while (in.hasRemaining()) {
      int control = in.get() & (done == 0 ? 31 : 0xFF);
      int length = control < 32 ? control + 1 : (control >> 5) + 2;
      if (control < 32) {
        in.get(out, start + Objects.checkFromIndexSize(done, length, size), length);
      } else {
        for (int more = control >> 5 == 7 ? 0xFF : 0; more == 0xFF; length += more) {
          more = in.get() & 0xFF;
        }
        int distance = (control & 31) << 8 | (in.get() & 0xFF);
        distance += (distance == 0x1FFF ? in.getChar() : 0) + 1;
        int to = start + Objects.checkFromIndexSize(done, length, size);
        int from = start + Objects.checkIndex(done - distance, done);
        // A match that overlaps itself repeats, so each copy may be twice as long as the last.
        for (int copied = 0; copied < length; copied += copied + distance) {
          System.arraycopy(
              out, from, out, to + copied, Math.min(length - copied, copied + distance));
        }
      }
      done += length;
    }
    return done;
  }
}

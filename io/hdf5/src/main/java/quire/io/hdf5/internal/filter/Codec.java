package quire.io.hdf5.internal.filter;

import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/** The block compressors, in the order of blosc's numbers for them. */
enum Codec {
  BLOSCLZ,
  LZ4,
  SNAPPY,
  ZLIB,
  ZSTD;

  // Its tables take longer to make than a small block takes to expand.
  private static final ThreadLocal<ZstdDecompressor> ZSTANDARD =
      ThreadLocal.withInitial(ZstdDecompressor::new);

  /** Expands all of {@code data} to at most {@code size} bytes. */
  byte[] expand(byte[] data, int size) {
    byte[] out = new byte[size];
    int length = expand(data, 0, data.length, out, 0, size);
    return length == size ? out : Arrays.copyOf(out, length);
  }

  /** Expands the next {@code length} bytes of a buffer over an array to exactly {@code size}. */
  void expand(ByteBuffer in, int length, byte[] out, int at, int size) {
    int from = in.position();
    in.position(from + Pipeline.stated(length, in.remaining()));
    if (expand(in.array(), in.arrayOffset() + from, length, out, at, size) != size) {
      throw new IllegalArgumentException("a compressed block is too short");
    }
  }

  private int expand(byte[] in, int from, int length, byte[] out, int at, int size) {
    return switch (this) {
      case BLOSCLZ -> bloscLz(ByteBuffer.wrap(in, from, length), out, at, size);
      case LZ4 -> new Lz4Decompressor().decompress(in, from, length, out, at, size);
      case SNAPPY -> new SnappyDecompressor().decompress(in, from, length, out, at, size);
      case ZLIB -> inflate(ByteBuffer.wrap(in, from, length), out, at, size);
      case ZSTD -> ZSTANDARD.get().decompress(in, from, length, out, at, size);
    };
  }

  private static int inflate(ByteBuffer in, byte[] out, int at, int size) {
    Inflater inflater = new Inflater();
    try {
      inflater.setInput(in);
      int length = inflater.inflate(out, at, size);
      if (!inflater.finished()) {
        throw new DataFormatException("it does not end where it should");
      }
      return length;
    } catch (DataFormatException e) {
      throw new IllegalArgumentException("a chunk is not valid gzip: " + e.getMessage(), e);
    } finally {
      inflater.end();
    }
  }

  /** Each control byte starts a run of literals if it is below 32, and otherwise a match. */
  private static int bloscLz(ByteBuffer in, byte[] out, int start, int size) {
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

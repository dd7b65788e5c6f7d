package quire.io.parquet.internal;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.apache.parquet.bytes.BytesUtils;
import quire.io.internal.columnar.Damage;

/**
 * Reads the runs and bit-packed stretches that hold levels and dictionary codes, many at a time.
 */
final class Hybrid {
  private final byte[] data;
  private final ByteArrayInputStream in;
  private final ByteBuffer words;
  private final int width;
  private final int end;
  private long left;
  private boolean packed;
  private long repeated;
  private long bit;

  /** Reads the rest of a buffer. */
  Hybrid(ByteBuffer source, int width) {
    Damage.check(width >= 0 && width <= Integer.SIZE, "its codes are too wide");
    this.width = width;
    end = source.remaining();
    data = new byte[end + Long.BYTES];
    source.get(data, 0, end);
    in = new ByteArrayInputStream(data, 0, end);
    words = ByteBuffer.wrap(data).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Reads numbers to the start of an array, and returns whether all lie in one run. */
  boolean read(long[] out, int count) throws IOException {
    boolean same = false;
    for (int done = 0; done < count; ) {
      while (left == 0) {
        start();
      }
      int step = (int) Math.min(left, count - done);
      if (packed) {
        unpack(out, done, done + step);
      } else {
        Arrays.fill(out, done, done + step, repeated);
        same = step == count;
      }
      left -= step;
      done += step;
    }
    return same;
  }

  private void start() throws IOException {
    Damage.check(in.available() > 0, "a page has too few values");
    long header = Integer.toUnsignedLong(BytesUtils.readUnsignedVarInt(in));
    packed = (header & 1) == 1;
    left = (header >> 1) * (packed ? 8 : 1);
    if (packed) {
      bit = 8L * (end - in.available());
      // The last stretch may lack its padding.
      long bytes = in.skip((header >> 1) * width);
      left = width == 0 ? left : 8 * bytes / width;
    } else {
      repeated = Integer.toUnsignedLong(BytesUtils.readIntLittleEndianPaddedOnBitWidth(in, width));
    }
  }

  private void unpack(long[] out, int from, int to) {
    long mask = (1L << width) - 1;
    long at = bit;
    for (int i = from; i < to; i++, at += width) {
      out[i] = (words.getLong((int) (at >>> 3)) >>> (at & 7)) & mask;
    }
    bit = at;
  }
}

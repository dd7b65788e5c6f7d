package quire.io.internal;

import io.airlift.compress.MalformedInputException;
import io.airlift.compress.zstd.ZstdDecompressor;
import io.airlift.compress.zstd.ZstdInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import quire.core.internal.store.Region;
import quire.core.internal.store.Store;

/**
 * Decompresses zstd, whatever its window. The codec refuses a frame that declares a window above 8
 * MB, as {@code zstd --long} and {@code --ultra} do. Yet it needs no window when it has room for a
 * whole frame, so such a frame is given that room and made to declare less.
 */
public final class Zstd {
  private static final int MAGIC = 0xFD2FB528;
  private static final int SKIPPABLE = 0x184D2A50;
  private static final int ONE_SEGMENT = 0x20;
  private static final int CHECKSUM = 0x04;
  private static final int USUAL_WINDOW = 1 << 23;
  private static final int USUAL_WINDOW_CODE = (23 - 10) << 3;
  private static final int MOST_HEADER = 18;
  private static final int MOST_BLOCK = 1 << 17;

  // Its tables take longer to make than a small block takes to expand.
  private static final ThreadLocal<ZstdDecompressor> CODEC =
      ThreadLocal.withInitial(ZstdDecompressor::new);

  private Zstd() {}

  /**
   * Expands a block, which this may change, to at most {@code size} bytes and returns their number.
   */
  public static int decompress(byte[] in, int from, int length, byte[] out, int at, int size) {
    narrow(ByteBuffer.wrap(in, from, length).slice());
    return CODEC.get().decompress(in, from, length, out, at, size);
  }

  /** Returns the plain bytes of a stream, and closes it when they are closed. */
  static InputStream open(String name, InputStream packed) throws IOException {
    PushbackInputStream in = new PushbackInputStream(packed, MOST_HEADER);
    byte[] first = in.readNBytes(MOST_HEADER);
    in.unread(first);
    if (!isLong(
        ByteBuffer.wrap(Arrays.copyOf(first, MOST_HEADER)).order(ByteOrder.LITTLE_ENDIAN))) {
      return new Windowed(in);
    }
    try (in) {
      return new Framed(Region.copyOf(name, in));
    }
  }

  private static boolean isLong(ByteBuffer header) {
    return header.getInt(0) == MAGIC
        && (declaresLong(header)
            || ((header.get(4) & ONE_SEGMENT) != 0 && contentSize(header) > USUAL_WINDOW));
  }

  private static boolean declaresLong(ByteBuffer header) {
    return (header.get(4) & ONE_SEGMENT) == 0 && (header.get(5) & 0xFF) > USUAL_WINDOW_CODE;
  }

  private static void narrow(ByteBuffer frame) {
    if (frame.limit() > 5 && declaresLong(frame)) {
      frame.put(5, (byte) USUAL_WINDOW_CODE);
    }
  }

  /** Returns where in a header the size of the content is. */
  private static int sizeOffset(int flags) {
    return ((flags & ONE_SEGMENT) != 0 ? 5 : 6) + ((1 << (flags & 3)) >> 1);
  }

  private static int sizeBytes(int flags) {
    int code = (flags >> 6) & 3;
    return code > 0 || (flags & ONE_SEGMENT) != 0 ? 1 << code : 0;
  }

  /**
   * Returns the size of a frame's content if it is stated in four bytes or more, and otherwise -1.
   */
  private static long contentSize(ByteBuffer header) {
    int flags = header.get(4);
    return switch (sizeBytes(flags)) {
      case 4 -> Integer.toUnsignedLong(header.getInt(sizeOffset(flags)));
      case 8 -> header.getLong(sizeOffset(flags));
      default -> -1;
    };
  }

  private static IOException damaged(RuntimeException cause) {
    return new IOException("it is damaged, or not a zstd file (" + cause.getMessage() + ")", cause);
  }

  /** Reports damage as an {@link IOException}, which the codec does not. */
  private static final class Windowed extends ZstdInputStream {
    Windowed(InputStream in) {
      super(in);
    }

    @Override
    public int read(byte[] target, int at, int length) throws IOException {
      try {
        return super.read(target, at, length);
      } catch (MalformedInputException | IllegalStateException | IndexOutOfBoundsException e) {
        throw damaged(e);
      }
    }
  }

  /** Expands one whole frame at a time, in scratch. */
  private static final class Framed extends InputStream {
    private final Region packed;
    private long next;
    private ByteBuffer plain = ByteBuffer.allocate(0);

    Framed(Region packed) {
      this.packed = packed;
    }

    @Override
    public int read() throws IOException {
      return hasMore() ? plain.get() & 0xFF : -1;
    }

    @Override
    public int read(byte[] target, int at, int length) throws IOException {
      if (length == 0 || !hasMore()) {
        return length == 0 ? 0 : -1;
      }
      int count = Math.min(length, plain.remaining());
      plain.get(target, at, count);
      return count;
    }

    private boolean hasMore() throws IOException {
      try {
        while (!plain.hasRemaining() && next < packed.size()) {
          ByteBuffer header = peek(next, MOST_HEADER);
          if ((header.getInt(0) & -16) == SKIPPABLE) {
            next += 8 + Integer.toUnsignedLong(header.getInt(4));
          } else {
            expand(header);
          }
        }
      } catch (MalformedInputException | IllegalStateException | IndexOutOfBoundsException e) {
        throw damaged(e);
      }
      return plain.hasRemaining();
    }

    private void expand(ByteBuffer header) throws IOException {
      if (header.getInt(0) != MAGIC) {
        throw new MalformedInputException(next, "no frame starts here");
      }
      int flags = header.get(4);
      long end = next + sizeOffset(flags) + sizeBytes(flags);
      long room = 0;
      for (int block = 0; (block & 1) == 0; room += MOST_BLOCK) {
        packed.get(end + 2);
        block = peek(end, Integer.BYTES).getInt(0) & 0xFFFFFF;
        boolean repeats = ((block >> 1) & 3) == 1;
        end += 3 + (repeats ? 1 : block >> 3);
      }
      long length = end + ((flags & CHECKSUM) != 0 ? Integer.BYTES : 0) - next;
      room = contentSize(header) > 0 ? Math.min(room, contentSize(header)) : room;
      if (length + room > Integer.MAX_VALUE) {
        throw new IOException(
            "it is zstd with a long window, which is read up to 2 GB; unpack it with zstd -d --long=31");
      }
      ByteBuffer work = Store.workspace((int) (length + room));
      for (int done = 0, step; done < length; done += step) {
        step = (int) Math.min(MOST_BLOCK, length - done);
        work.put(done, packed.view(next + done, step), 0, step);
      }
      ByteBuffer frame = work.slice(0, (int) length);
      ByteBuffer out = work.slice((int) length, (int) room);
      narrow(frame);
      CODEC.get().decompress(frame, out);
      plain = out.flip();
      next += length;
    }

    /** Returns some bytes, with zeros for those past the end. */
    private ByteBuffer peek(long offset, int length) {
      byte[] bytes = new byte[length];
      packed.get(offset, bytes, 0, (int) Math.min(length, packed.size() - offset));
      return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
  }
}

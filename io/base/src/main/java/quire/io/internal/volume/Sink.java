package quire.io.internal.volume;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32C;
import quire.core.internal.store.Region;

/** Writes a volume from front to back, as spans that are padded to eight bytes and checksummed. */
final class Sink {
  private final OutputStream out;
  private final CRC32C checksum = new CRC32C();
  private final byte[] buffer = new byte[1 << 16];
  private long start;
  private long position;

  Sink(OutputStream out) {
    this.out = new BufferedOutputStream(out, buffer.length);
  }

  /** Returns a new little-endian buffer. */
  static ByteBuffer buffer(int size) {
    return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
  }

  Sink put(byte[] bytes) {
    return put(bytes, bytes.length);
  }

  Sink put(byte[] bytes, int length) {
    checksum.update(bytes, 0, length);
    position += length;
    try {
      out.write(bytes, 0, length);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return this;
  }

  Sink put(Region region, long offset, long length) {
    for (long done = 0; done < length; done += buffer.length) {
      int step = (int) Math.min(buffer.length, length - done);
      region.get(offset + done, buffer, 0, step);
      put(buffer, step);
    }
    return this;
  }

  /** Pads what was put since the last call, and returns where it is. */
  Span end() {
    put(new byte[(int) -position & 7]);
    Span span = new Span(start, position - start, (int) checksum.getValue());
    start = position;
    checksum.reset();
    return span;
  }

  void flush() throws IOException {
    out.flush();
  }
}

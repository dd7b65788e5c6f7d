package quire.io.internal.volume;

import java.nio.ByteBuffer;

/** Some bytes of a volume, and their CRC-32C. */
record Span(long offset, long length, int checksum) {
  /** The bytes that a span takes where it is stored. */
  static final int BYTES = 20;

  static Span read(ByteBuffer in) {
    return new Span(in.getLong(), in.getLong(), in.getInt());
  }

  void write(ByteBuffer out) {
    out.putLong(offset).putLong(length).putInt(checksum);
  }

  long end() {
    return offset + length;
  }
}

package quire.io.internal.volume;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.Supplier;
import java.util.zip.CRC32C;
import quire.core.QuireException;
import quire.core.internal.store.Region;

/** The bytes of an open volume. Nothing is handed out before its checksum has been compared. */
final class VolumeBytes {
  private static final int STEP = 1 << 14;

  private final Region region;

  VolumeBytes(Region region) {
    this.region = region;
  }

  Region region() {
    return region;
  }

  /**
   * Runs some reads, and refuses their outcome if the file is no longer the one that was opened.
   */
  <T> T guard(Supplier<T> reads) {
    return region.guard(reads);
  }

  /** Throws unless a span lies in the file and has its checksum. Call it under {@link #guard}. */
  void check(Span span, Supplier<String> what) {
    require(holds(span.offset(), span.length()), () -> what.get() + " lies outside the file");
    // A checksum taken straight from a mapping kills the JVM if the file has been cut.
    byte[] copy = new byte[(int) Math.min(STEP, span.length())];
    CRC32C checksum = new CRC32C();
    for (long at = span.offset(); at < span.end(); at += STEP) {
      int step = (int) Math.min(STEP, span.end() - at);
      region.get(at, copy, 0, step);
      checksum.update(copy, 0, step);
    }
    require((int) checksum.getValue() == span.checksum(), () -> what.get() + " fails its checksum");
  }

  /** Returns a checked copy of a span. */
  ByteBuffer load(Span span, Supplier<String> what) {
    return guard(
        () -> {
          check(span, what);
          require(span.length() <= 1 << 30, () -> what.get() + " is longer than 1 GB");
          return copy(span.offset(), (int) span.length());
        });
  }

  /** Returns an unchecked copy of some bytes. Call it under {@link #guard}. */
  ByteBuffer copy(long offset, int length) {
    byte[] copy = new byte[length];
    region.get(offset, copy, 0, length);
    return ByteBuffer.wrap(copy).order(ByteOrder.LITTLE_ENDIAN);
  }

  boolean holds(long offset, long length) {
    return offset >= 0 && length >= 0 && length <= region.size() - offset;
  }

  void require(boolean sound, Supplier<String> problem) {
    if (!sound) {
      throw damaged(problem.get());
    }
  }

  QuireException damaged(String problem) {
    return new QuireException(region.name() + " is damaged: " + problem);
  }
}

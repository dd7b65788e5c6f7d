package quire.io.arrow.internal;

import java.nio.ByteBuffer;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.store.Region;
import quire.io.internal.columnar.Damage;
import quire.io.internal.columnar.RegionStream;

/** One buffer of an array: a stretch of the mapped file, or of what was decompressed from it. */
record Slice(Region region, long offset, long length) {
  /** Returns a number of up to eight bytes, by its index. */
  long number(long index, int width, boolean signed) {
    long at = place(index * width, width);
    long bits =
        at + Long.BYTES <= region.size() ? region.getLong(at) : region.view(at, width).getLong(0);
    int spare = Long.SIZE - 8 * width;
    return signed ? bits << spare >> spare : bits << spare >>> spare;
  }

  /** Reads consecutive numbers to the start of an array. */
  void numbers(long first, int count, int width, boolean signed, long[] out) {
    ByteBuffer view = region.view(place(first * width, (long) count * width), count * width);
    if (width == Long.BYTES) {
      view.asLongBuffer().get(out, 0, count);
      return;
    }
    int spare = Long.SIZE - 8 * width;
    for (int i = 0; i < count; i++) {
      long high = view.getLong(i * width) << spare;
      out[i] = signed ? high >> spare : high >>> spare;
    }
  }

  boolean bit(long index) {
    return ((region.get(place(index >> 3, 1)) >> (index & 7)) & 1) != 0;
  }

  byte[] bytes(long from, long count) {
    return RegionStream.bytes(region, place(from, count), count);
  }

  /** Copies bytes into a slot of a batch. */
  void text(long from, long count, Batch out, int i) {
    long at = place(from, count);
    Dictionary text = out.ownDictionary();
    int code = text.allocate(Math.toIntExact(count));
    region.get(at, text.bytes(), text.start(code), (int) count);
    out.values[i] = code;
  }

  private long place(long from, long count) {
    Damage.check(from >= 0 && count >= 0 && count <= length - from, "a buffer is too short");
    return offset + from;
  }
}

package quire.io.internal.volume;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import quire.core.internal.data.Dictionary;
import quire.core.internal.store.Region;
import quire.core.internal.store.Store;

/**
 * The text of a run that does not use the dictionary: each value as a LEB128 length and its bytes.
 * What outgrows a limit goes to a store, so a block of long values needs little heap.
 */
final class PlainText {
  private record Part(Region region, int length) {}

  private final Store store;
  private final int limit;
  private final List<Part> parts = new ArrayList<>();
  private byte[] bytes = new byte[0];
  private int used;
  private long stored;

  PlainText(Store store, int limit) {
    this.store = store;
    this.limit = limit;
  }

  /** Appends a value and returns its offset. */
  long add(Dictionary source, int code) {
    int length = source.length(code);
    if (length + 5 > bytes.length - used) {
      makeRoom(length + 5);
    }
    long offset = stored + used;
    int rest = length;
    for (; rest >= 0x80; rest >>>= 7) {
      bytes[used++] = (byte) (rest | 0x80);
    }
    bytes[used++] = (byte) rest;
    System.arraycopy(source.bytes(), source.start(code), bytes, used, length);
    used += length;
    return offset;
  }

  void write(Sink sink) {
    parts.forEach(part -> sink.put(part.region, 0, part.length));
    sink.put(bytes, used);
  }

  private void makeRoom(int needed) {
    if (used > 0 && needed > limit - used) {
      parts.add(new Part(store.put(bytes, used), used));
      stored += used;
      used = 0;
    }
    if (needed > bytes.length - used) {
      bytes = Arrays.copyOf(bytes, Math.max(used + needed, Math.min(limit, 4 * used + 256)));
    }
  }
}

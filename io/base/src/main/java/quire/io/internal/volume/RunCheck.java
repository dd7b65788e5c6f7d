package quire.io.internal.volume;

import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Slots;
import quire.core.internal.data.TypeKind;
import quire.core.internal.data.Zone;
import quire.core.internal.store.Encoding;
import quire.core.internal.store.Region;
import quire.core.internal.store.Run;
import quire.core.internal.store.RunShape;

/**
 * Checks that every slot of a run stands for a value of its type. A checksum finds damage; this
 * finds what a faulty writer has put under a valid checksum, so that no kernel has to.
 */
final class RunCheck {
  private static final int STEP = 2048;
  private static final int WIDE_DECIMAL_BYTES = 16;

  private RunCheck() {}

  /** Returns whether text of a type may have this length. */
  static boolean fits(DataType type, long length) {
    return TypeKind.of(type) != TypeKind.DECIMAL || length == WIDE_DECIMAL_BYTES;
  }

  static boolean isSound(DataType type, Entry entry, Region region, @Nullable Dictionary codes) {
    RunShape shape = entry.shape();
    if (shape.encoding() == Encoding.ALL_NULL || type.isFloating()) {
      return true;
    }
    boolean text = Slots.isText(type);
    long min = text ? 0 : Slots.min(type);
    long max = !text ? Slots.max(type) : codes == null ? 0 : codes.size() - 1;
    int width = shape.encoding().width();
    boolean cannotStray =
        width == 8
            ? min == Long.MIN_VALUE
            : shape.base() >= min && shape.base() <= max - ((1L << (8 * width)) - 1);
    if (cannotStray && codes != null) {
      return true;
    }
    Run slots = new Run(shape, region, entry.run().offset(), Dictionary.NONE, Zone.UNKNOWN);
    long textStart = entry.run().offset() + shape.fixedBytes();
    long textEnd = textStart;
    Batch batch = new Batch();
    for (int from = 0; from < shape.count() && textEnd >= 0; from += STEP) {
      int count = Math.min(STEP, shape.count() - from);
      slots.read(from, count, batch.reset(count), 0);
      if (codes == null) {
        textEnd = walk(type, batch, region, textStart, textEnd);
      } else if (!within(batch, min, max)) {
        return false;
      }
    }
    return textEnd >= 0 && textEnd <= entry.run().end();
  }

  private static boolean within(Batch batch, long min, long max) {
    long[] values = batch.values;
    for (int i = 0; i < batch.size; i++) {
      if ((values[i] < min || values[i] > max) && !batch.isNull(i)) {
        return false;
      }
    }
    return true;
  }

  /** Returns the end of some text that must follow on from {@code from}, or -1 if it does not. */
  private static long walk(DataType type, Batch offsets, Region region, long start, long from) {
    long at = from;
    for (int i = 0; i < offsets.size; i++) {
      if (!offsets.isNull(i)) {
        if (start + offsets.values[i] != at) {
          return -1;
        }
        long length = 0;
        int next = 0x80;
        for (int shift = 0; next >= 0x80 && shift < 35; shift += 7) {
          next = region.get(at++) & 0xFF;
          length |= (long) (next & 0x7F) << shift;
        }
        if (!fits(type, length)) {
          return -1;
        }
        at += length;
      }
    }
    return at;
  }
}

package quire.io.internal.volume;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.data.Slots;
import quire.core.internal.data.TypeKind;
import quire.core.internal.data.Zone;
import quire.core.internal.store.Encoding;
import quire.core.internal.store.RunShape;

/**
 * What a column's index says about one block.
 *
 * @param plain whether text follows the slots, and is not in the column's dictionary
 * @param buckets the size of the bloom filter that follows the run, or 0
 */
@SuppressWarnings("ByteBufferBackingArray") // Every buffer is from Sink.buffer.
record Entry(Span run, RunShape shape, boolean plain, int buckets, Zone zone) {
  private static final int FIXED_BYTES = 40;
  private static final int NO_BOUND = 255;
  private static final Encoding[] ENCODINGS = Encoding.values();

  /** Returns the bytes that this version gives each bound of a column. */
  static int boundBytes(DataType type) {
    return Slots.isText(type) ? 32 : Long.BYTES;
  }

  static int bytes(int boundBytes) {
    return FIXED_BYTES + 2 * boundBytes;
  }

  /** Returns the entry of a block of {@code rows} rows, unless it contradicts itself. */
  static Optional<Entry> read(ByteBuffer in, DataType type, int boundBytes, int rows) {
    Span run = Span.read(in);
    int nulls = in.getInt();
    long base = in.getLong();
    int buckets = in.getInt();
    int encoding = in.get() & 0xFF;
    int plain = in.get() & 0xFF;
    int lower = in.get() & 0xFF;
    int upper = in.get() & 0xFF;
    boolean text = Slots.isText(type);
    boolean sound =
        encoding < ENCODINGS.length
            && nulls >= 0
            && nulls <= rows
            && (nulls == rows) == (ENCODINGS[encoding] == Encoding.ALL_NULL)
            && (TypeKind.of(type) == TypeKind.FLOAT
                ? ENCODINGS[encoding].width() == 0 || ENCODINGS[encoding] == Encoding.FLOAT
                : ENCODINGS[encoding] != Encoding.FLOAT)
            && (base == 0 || encoding < Encoding.EIGHT_BYTES.ordinal())
            && plain <= (text ? 1 : 0)
            && buckets >= 0
            && lower <= boundBytes
            && (upper <= boundBytes || upper == NO_BOUND);
    if (!sound) {
      return Optional.empty();
    }
    int at = in.position();
    Zone zone;
    if (nulls == rows) {
      zone = Zone.empty(true);
    } else if (text) {
      byte[] all = in.array();
      int next = at + boundBytes;
      zone =
          Zone.ofText(
              nulls > 0,
              Arrays.copyOfRange(all, at, at + lower),
              upper == NO_BOUND ? null : Arrays.copyOfRange(all, next, next + upper));
    } else {
      zone = Zone.of(nulls > 0, in.getLong(at), in.getLong(at + boundBytes));
    }
    RunShape shape = new RunShape(rows, nulls, ENCODINGS[encoding], base);
    return run.length() < shape.fixedBytes() || zone.min() > zone.max()
        ? Optional.empty()
        : Optional.of(new Entry(run, shape, plain == 1, buckets, zone));
  }

  /** Writes this entry, widening bounds of text that are too long for it. */
  void write(ByteBuffer out, DataType type) {
    int boundBytes = boundBytes(type);
    run.write(out);
    out.putInt(shape.nulls()).putLong(shape.base()).putInt(buckets);
    out.put((byte) shape.encoding().ordinal()).put((byte) (plain ? 1 : 0));
    if (Slots.isText(type) && zone.values()) {
      byte[] lower = requireNonNull(zone.lower());
      byte[] upper = roundUp(requireNonNull(zone.upper()), boundBytes);
      out.put((byte) Math.min(lower.length, boundBytes));
      out.put((byte) (upper == null ? NO_BOUND : upper.length));
      out.put(Arrays.copyOf(lower, boundBytes));
      out.put(upper == null ? new byte[boundBytes] : Arrays.copyOf(upper, boundBytes));
    } else {
      out.putShort((short) 0);
      out.put(Sink.buffer(2 * boundBytes).putLong(zone.min()).putLong(zone.max()).array());
    }
  }

  /** Returns the least text of at most {@code limit} bytes that is not below this, if any is. */
  private static byte @Nullable [] roundUp(byte[] text, int limit) {
    if (text.length <= limit) {
      return text;
    }
    for (int length = limit; length > 0; length--) {
      if (text[length - 1] != -1) {
        byte[] above = Arrays.copyOf(text, length);
        above[length - 1]++;
        return above;
      }
    }
    return null;
  }
}

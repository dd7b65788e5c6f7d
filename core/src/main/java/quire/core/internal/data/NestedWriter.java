package quire.core.internal.data;

import java.util.Arrays;
import quire.core.DataType;

/**
 * Writes lists and structs a part at a time, in the form that {@link NestedBatches} describes. One
 * thread uses one writer, for any number of values.
 *
 * <pre>{@code
 * writer.add(LONG, numbers, 0).addNull().endList().finish(out, 0);                // [7, null]
 * writer.begin().add(LONG, numbers, 0).endList().addNull().finish(out, 1);        // {a: [7], b: null}
 * }</pre>
 *
 * <p>A struct is just its fields, in order, and has no end of its own.
 */
public final class NestedWriter {
  private byte[] bytes = new byte[64];
  private int size;

  /** Appends value {@code i} of a batch, of any type and perhaps null, as an element or a field. */
  public NestedWriter add(DataType type, Batch batch, int i) {
    if (batch.isNull(i)) {
      return addNull();
    }
    if (!Slots.isText(type)) {
      return addSlot(type.isFloating() ? NestedBatches.ofReal(batch.values[i]) : batch.values[i]);
    }
    Dictionary text = batch.dictionary;
    int from = text.start(batch.code(i));
    int to = text.end(batch.code(i));
    if (NestedBatches.isEscaped(type)) {
      return addText(text.bytes(), from, to);
    }
    begin().reserve(to - from);
    System.arraycopy(text.bytes(), from, bytes, size, to - from);
    size += to - from;
    return this;
  }

  /** Appends values {@code from} to {@code to} (exclusive) of a batch. */
  public NestedWriter add(DataType type, Batch batch, int from, int to) {
    boolean plain = !batch.hasNulls && !Slots.isText(type) && !type.isFloating();
    for (int i = from; i < to; i++) {
      if (plain) {
        addSlot(batch.values[i]);
      } else {
        add(type, batch, i);
      }
    }
    return this;
  }

  /** Appends the slot of a type that is neither floating nor text. */
  public NestedWriter addSlot(long slot) {
    reserve(1 + Long.BYTES);
    bytes[size] = NestedBatches.VALUE;
    NestedBatches.putSlot(bytes, size + 1, slot);
    size += 1 + Long.BYTES;
    return this;
  }

  /** Appends a STRING or a BINARY. */
  public NestedWriter addText(byte[] source, int from, int to) {
    reserve(2L + to - from);
    bytes[size++] = NestedBatches.VALUE;
    for (int at = from; at < to; at++) {
      byte next = source[at];
      if ((next & 0xFE) == 0) {
        reserve(2L + to - at);
        bytes[size++] = NestedBatches.ESCAPE;
        next++;
      }
      bytes[size++] = next;
    }
    bytes[size++] = NestedBatches.END;
    return this;
  }

  public NestedWriter addNull() {
    return put(NestedBatches.NULL);
  }

  /**
   * Starts an element or a field that is itself a list or a struct. The outermost needs no start.
   */
  public NestedWriter begin() {
    return put(NestedBatches.VALUE);
  }

  public NestedWriter endList() {
    return put(NestedBatches.END);
  }

  /** Sets slot {@code i} of a batch to what has been written, and starts afresh. */
  public void finish(Batch out, int i) {
    int length = size;
    size = 0;
    out.setText(i, bytes, 0, length);
  }

  private NestedWriter put(byte mark) {
    reserve(1);
    bytes[size++] = mark;
    return this;
  }

  private void reserve(long more) {
    if (more > bytes.length - size) {
      if (size + more > NestedBatches.MOST_BYTES) {
        throw NestedBatches.tooLarge();
      }
      bytes = Arrays.copyOf(bytes, (int) Math.min(NestedBatches.MOST_BYTES, 2L * size + more));
    }
  }
}

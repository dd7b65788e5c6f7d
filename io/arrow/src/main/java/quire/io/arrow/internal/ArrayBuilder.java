package quire.io.arrow.internal;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.NestedBatches;
import quire.core.internal.data.Slots;
import quire.core.internal.data.TypeKind;
import quire.core.internal.data.Values;

/** The buffers of one array, and of those in it, filled a batch at a time. */
final class ArrayBuilder {
  final List<ArrayBuilder> children;
  int rows;
  int nulls;
  private final DataType type;
  private final boolean text;
  private final Dictionary bytes = new Dictionary();
  private byte[] valid = new byte[0];
  private ByteBuffer values = ByteBuffer.allocate(0);

  /** Creates an array with room for some rows, and more if need be. */
  ArrayBuilder(DataType type, int capacity) {
    this.type = type;
    text = type.equals(DataType.STRING) || type.equals(DataType.BINARY);
    List<DataType> parts =
        type.isList()
            ? List.of(type.element())
            : type.isStruct() ? type.fields().types() : List.of();
    children = parts.stream().map(part -> new ArrayBuilder(part, capacity)).toList();
    reserve(capacity);
  }

  private int valueBytes(int count) {
    if (text || type.isList()) {
      return Math.multiplyExact(count + 1, Integer.BYTES);
    }
    return type.isNested()
        ? 0
        : type.equals(DataType.BOOL)
            ? (count + 7) / 8
            : Math.multiplyExact(count, Metadata.width(type));
  }

  private void reserve(int count) {
    valid = Arrays.copyOf(valid, (count + 7) / 8);
    values =
        ByteBuffer.wrap(Arrays.copyOf(values.array(), valueBytes(count)))
            .order(ByteOrder.LITTLE_ENDIAN);
  }

  void add(Batch batch) {
    int needed = rows + batch.size;
    if (needed > 8L * valid.length || valueBytes(needed) > values.capacity()) {
      reserve(Math.max(needed, rows + rows / 2));
    }
    for (int i = 0, row = rows; i < batch.size; i++, row++) {
      if (batch.isNull(i)) {
        nulls++;
      } else {
        valid[row >> 3] |= (byte) (1 << (row & 7));
        put(batch, i, row);
      }
      if (text) {
        values.putInt(Integer.BYTES * (row + 1), bytes.byteCount());
      }
    }
    addParts(batch);
    rows = needed;
  }

  private void addParts(Batch batch) {
    if (type.isList()) {
      Batch elements = new Batch();
      int[] offsets = NestedBatches.elements(type, batch, elements);
      for (int i = 1; i <= batch.size; i++) {
        values.putInt(Integer.BYTES * (rows + i), Math.addExact(children.get(0).rows, offsets[i]));
      }
      children.get(0).add(elements);
    } else if (type.isStruct()) {
      Batch[] fields = NestedBatches.fields(type, batch);
      for (int i = 0; i < fields.length; i++) {
        children.get(i).add(fields[i]);
      }
    }
  }

  private void put(Batch batch, int i, int row) {
    ByteBuffer out = values;
    long slot = batch.values[i];
    switch (TypeKind.of(type)) {
      case BOOL -> out.put(row >> 3, (byte) (out.get(row >> 3) | (slot << (row & 7))));
      case BYTE -> out.put(row, (byte) slot);
      case SHORT -> out.putShort(2 * row, (short) slot);
      case INT, DATE -> out.putInt(4 * row, (int) slot);
      case FLOAT -> out.putFloat(4 * row, (float) Slots.real(slot));
      case DECIMAL -> {
        BigInteger unscaled = Values.decimal(type, batch, i).unscaledValue();
        out.putLong(16 * row, unscaled.longValue());
        out.putLong(16 * row + 8, unscaled.shiftRight(Long.SIZE).longValue());
      }
      case STRING, BINARY -> bytes.add(batch.dictionary, batch.code(i));
      case LIST, STRUCT -> {}
      default -> out.putLong(8 * row, slot);
    }
  }

  /** Returns this array's own buffers. */
  List<byte[]> buffers() {
    List<byte[]> buffers = new ArrayList<>();
    buffers.add(cut(valid, nulls == 0 ? 0 : (rows + 7) / 8));
    if (!type.isStruct()) {
      buffers.add(cut(values.array(), valueBytes(rows)));
    }
    if (text) {
      buffers.add(cut(bytes.bytes(), bytes.byteCount()));
    }
    return buffers;
  }

  private static byte[] cut(byte[] buffer, int length) {
    return buffer.length == length ? buffer : Arrays.copyOf(buffer, length);
  }
}

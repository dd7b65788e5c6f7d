package quire.io.hdf5.internal.save;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Tuning;
import quire.core.internal.data.Types;
import quire.core.internal.data.Values;
import quire.core.internal.runtime.Caller;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;
import quire.io.hdf5.internal.file.Type;

/** Turns rows of a table into the bytes of a {@link RowFormat}. */
final class RowEncoder {
  private static final int TASK_BYTES = 1 << 20;

  private final Table table;
  private final RowFormat format;
  private final long firstRow;

  /** Prepares to encode a table whose first row will be row {@code firstRow} of its dataset. */
  RowEncoder(Table table, RowFormat format, long firstRow) {
    this.table = table;
    this.format = format;
    this.firstRow = firstRow;
  }

  /** Returns the bytes that the longest value of each STRING or BINARY column takes. */
  static int[] widths(Table table, Map<String, Integer> given) {
    int[] widths = new int[table.schema().size()];
    given.forEach(
        (name, width) -> {
          Field field = table.schema().field(name);
          Types.require(field, field.type().equals(DataType.STRING), "STRING");
          widths[table.schema().indexOf(name)] = width;
        });
    int[] fitted =
        IntStream.range(0, widths.length)
            .filter(
                column ->
                    widths[column] == 0
                        && !table.vector(column).type().isNumeric()
                        && Slots.isText(table.vector(column).type()))
            .toArray();
    Layout blocks = Layout.blocks(fitted.length == 0 ? 0 : table.size());
    Parallel.<int[]>ordered(
        "measuring text",
        blocks.parts(),
        Integer.MAX_VALUE,
        () -> block -> longest(table, fitted, blocks.start(block), blocks.end(block)),
        found ->
            IntStream.range(0, fitted.length)
                .forEach(i -> widths[fitted[i]] = Math.max(widths[fitted[i]], found[i])));
    return widths;
  }

  private static int[] longest(Table table, int[] columns, int from, int to) {
    int[] longest = new int[columns.length];
    for (Scan scan = new Scan().over(from, to); scan.next(); ) {
      for (int column = 0; column < columns.length; column++) {
        Vector vector = table.vector(columns[column]);
        int factor = vector.type().equals(DataType.BINARY) ? 2 : 1;
        Batch batch = scan.read(vector);
        for (int i = 0; i < batch.size; i++) {
          long length =
              batch.isNull(i) ? 0 : (long) factor * batch.dictionary.length(batch.code(i));
          longest[column] = (int) Math.min(Integer.MAX_VALUE, Math.max(longest[column], length));
        }
      }
    }
    return longest;
  }

  /** Encodes the rows from one on, on all cores, and hands them over in order. */
  void stream(int from, Consumer<byte[]> sink) {
    Layout tasks =
        Layout.uniform(
            table.size() - from, Math.max(1, Math.min(Tuning.block(), TASK_BYTES / format.size())));
    Parallel.ordered(
        "writing",
        tasks.parts(),
        2 * Caller.threads(),
        () -> {
          Scan scan = new Scan();
          return task -> encode(scan, from + tasks.start(task), from + tasks.end(task));
        },
        sink);
  }

  byte[] encode(Scan scan, int from, int to) {
    ByteBuffer rows =
        ByteBuffer.allocate((to - from) * format.size()).order(ByteOrder.LITTLE_ENDIAN);
    for (scan.over(from, to); scan.next(); ) {
      for (int column = 0; column < table.schema().size(); column++) {
        put(scan, column, rows, (scan.from() - from) * format.size());
      }
    }
    return rows.array();
  }

  private void put(Scan scan, int column, ByteBuffer rows, int start) {
    Batch batch = scan.read(table.vector(column));
    Type type = format.member(column).type();
    int offset = format.member(column).offset();
    int size = type.size();
    int stride = format.size();
    for (int i = 0, row = start; i < batch.size; i++, row += stride) {
      long slot = batch.values[i];
      if (batch.isNull(i)) {
        int bits = row + format.nullOffset(column);
        rows.put(bits, (byte) (rows.get(bits) | (1 << (column % 8))));
        rows.putShort(row + format.sealOffset(), RowFormat.seal(firstRow + scan.row(i)));
        if (!(type instanceof Type.Real)) {
          continue;
        }
        slot = Slots.bits(Double.NaN);
      }
      if (type instanceof Type.Text) {
        putText(scan, column, batch, i, rows, row + offset);
      } else if (size == 8) {
        rows.putLong(row + offset, slot);
      } else if (size == 4) {
        rows.putInt(
            row + offset,
            type instanceof Type.Real
                ? Float.floatToRawIntBits((float) Slots.real(slot))
                : (int) slot);
      } else if (size == 2) {
        rows.putShort(row + offset, (short) slot);
      } else {
        rows.put(row + offset, (byte) slot);
      }
    }
  }

  private void putText(Scan scan, int column, Batch batch, int i, ByteBuffer rows, int at) {
    Field field = format.schema().get(column);
    Dictionary texts = batch.dictionary;
    int code = batch.code(i);
    if (!field.type().equals(DataType.STRING)) {
      String text =
          field.type().isNumeric()
              ? Values.decimal(field.type(), batch, i).toPlainString()
              : HexFormat.of().formatHex(texts.copy(code));
      texts =
          Dictionary.wrap(text.getBytes(StandardCharsets.US_ASCII), new int[] {0, text.length()});
      code = 0;
    }
    int length = texts.length(code);
    int width = format.member(column).type().size();
    if (length > width) {
      throw new QuireException(
          "Row %s of column '%s' takes %s bytes, but the column is %s wide in HDF5. Give a larger stringWidth when the dataset is first saved"
              .formatted(scan.row(i), field.name(), length, width));
    }
    if (length > 0 && texts.bytes()[texts.end(code) - 1] == 0) {
      throw new QuireException(
          "Row %s of column '%s' ends in a NUL character, which an HDF5 string would lose"
              .formatted(scan.row(i), field.name()));
    }
    rows.put(at, texts.bytes(), texts.start(code), length);
  }
}

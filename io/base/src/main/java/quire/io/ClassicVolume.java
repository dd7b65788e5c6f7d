package quire.io;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.internal.data.Types;
import quire.core.internal.vector.Table;
import quire.io.internal.columnar.JsonParts;
import quire.io.internal.fixed.ClassicReader;
import quire.io.internal.fixed.ClassicWriter;
import quire.io.internal.fixed.RecordPlaces;

/**
 * The volumes of the Columnar library: records of one length in {@code x.bin}, described by {@code
 * x.bin.meta}. They are mapped.
 *
 * <p>The format has no null, and no DECIMAL, BINARY, TIME or DATETIME. A null FLOAT or DOUBLE is
 * written as NaN, and white space in a name as {@code _}; anything else that it cannot hold is an
 * error. Whenever a write stops, the pair reads as the old table or as the new one.
 */
public final class ClassicVolume implements InPlaceFormat {
  private static final ClassicVolume DEFAULT =
      new ClassicVolume(ByteOrder.BIG_ENDIAN, 128, Map.of());

  private final ByteOrder order;
  private final int usualWidth;
  private final Map<String, Integer> widths;

  private ClassicVolume(ByteOrder order, int usualWidth, Map<String, Integer> widths) {
    this.order = order;
    this.usualWidth = usualWidth;
    this.widths = widths;
  }

  /** Returns the format with big-endian numbers, and 128 bytes for each text value. */
  public static ClassicVolume format() {
    return DEFAULT;
  }

  /** Sets the order of bytes, which the files do not record. */
  public ClassicVolume byteOrder(ByteOrder byteOrder) {
    return new ClassicVolume(requireNonNull(byteOrder, "byteOrder"), usualWidth, widths);
  }

  /** Sets the bytes that are written for each value of a STRING column. */
  public ClassicVolume width(int bytes) {
    return new ClassicVolume(order, checkWidth(bytes), widths);
  }

  /** Sets the bytes that are written for each value of one STRING column. */
  public ClassicVolume width(String column, int bytes) {
    Map<String, Integer> copy = new HashMap<>(widths);
    copy.put(column, checkWidth(bytes));
    return new ClassicVolume(order, usualWidth, copy);
  }

  @Override
  public Cursor readFile(Path file) throws IOException {
    return ClassicReader.read(file, order);
  }

  @Override
  public void writeFile(Cursor cursor, Path file) throws IOException {
    writer(cursor).write(file);
  }

  @Override
  public void replace(Cursor cursor, Path target) {
    writer(cursor).replace(target);
  }

  private ClassicWriter writer(Cursor cursor) {
    for (String column : widths.keySet()) {
      Field field = cursor.schema().field(column);
      Types.require(field, field.type().equals(DataType.STRING), "STRING");
    }
    return new ClassicWriter(
        JsonParts.flat(Table.of(cursor)), order, column -> widths.getOrDefault(column, usualWidth));
  }

  private static int checkWidth(int bytes) {
    if (bytes < 1 || bytes > RecordPlaces.MOST_BYTES) {
      throw new QuireException(
          "A width is 1 to " + RecordPlaces.MOST_BYTES + " bytes, not " + bytes);
    }
    return bytes;
  }
}

package quire.io.spark.internal;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.internal.data.Batch;
import quire.core.internal.data.NestedWriter;
import quire.core.internal.data.Slots;
import quire.core.internal.data.TypeKind;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Table;

/** The values in Spark's internal rows, to and from those in batches. */
public final class SparkValues {
  private SparkValues() {}

  /** Returns a value as Spark holds it. It shares nothing with the batch. */
  public static @Nullable Object get(DataType type, Batch batch, int i) {
    if (batch.isNull(i)) {
      return null;
    }
    long slot = batch.values[i];
    return switch (TypeKind.of(type)) {
      case BOOL -> slot != 0;
      case BYTE -> (byte) slot;
      case SHORT -> (short) slot;
      case INT, DATE -> (int) slot;
      case FLOAT -> (float) batch.real(i);
      case DOUBLE -> batch.real(i);
      case DECIMAL -> decimal(batch, i, type.precision(), type.scale());
      case STRING -> UTF8String.fromBytes(batch.dictionary.copy(batch.code(i)));
      case BINARY -> batch.dictionary.copy(batch.code(i));
      case LIST, STRUCT ->
          new BatchColumn(type, SparkTypes.of(type), new Batch().pick(batch, new int[] {i}, 1))
              .copy(0);
      default -> slot;
    };
  }

  public static @Nullable Object of(Constant constant) {
    return get(constant.type(), constant.batch(), 0);
  }

  static Decimal decimal(Batch batch, int i, int precision, int scale) {
    return precision <= Slots.NARROW_DIGITS
        ? Decimal.createUnsafe(batch.values[i], precision, scale)
        : Decimal.apply(
            new BigDecimal(Slots.wideValue(batch.dictionary, batch.code(i)), scale),
            precision,
            scale);
  }

  /** Makes a batch hold just one value of a row. */
  public static Batch set(
      Field field,
      org.apache.spark.sql.types.DataType type,
      SpecializedGetters row,
      int i,
      Batch one) {
    one.reset(1);
    if (row.isNullAt(i)) {
      one.setNull(0);
    } else if (field.type().isNested()) {
      NestedWriter writer = new NestedWriter();
      parts(field, field.type(), type, row, i, writer);
      writer.finish(one, 0);
    } else if (Slots.isText(field.type())) {
      one.setText(0, text(field, row, i));
    } else {
      one.values[0] = slot(field, row, i);
    }
    return one;
  }

  /** Writes the fields of a struct, or the elements of an array or a map and then their end. */
  private static void parts(
      Field column,
      DataType own,
      org.apache.spark.sql.types.DataType type,
      SpecializedGetters row,
      int i,
      NestedWriter out) {
    if (type instanceof StructType struct) {
      InternalRow fields = row.getStruct(i, struct.size());
      for (int k = 0; k < struct.size(); k++) {
        part(column, own.fields().get(k).type(), struct.apply(k).dataType(), fields, k, out);
      }
      return;
    }
    if (type instanceof MapType map) {
      MapData entries = row.getMap(i);
      Schema entry = own.element().fields();
      for (int k = 0; k < entries.numElements(); k++) {
        part(column, entry.get(0).type(), map.keyType(), entries.keyArray(), k, out.begin());
        part(column, entry.get(1).type(), map.valueType(), entries.valueArray(), k, out);
      }
    } else {
      ArrayData elements = row.getArray(i);
      for (int k = 0; k < elements.numElements(); k++) {
        part(column, own.element(), SparkTypes.element(type), elements, k, out);
      }
    }
    out.endList();
  }

  private static void part(
      Field column,
      DataType own,
      org.apache.spark.sql.types.DataType type,
      SpecializedGetters row,
      int i,
      NestedWriter out) {
    if (row.isNullAt(i)) {
      out.addNull();
    } else if (own.isNested()) {
      parts(column, own, type, row, i, out.begin());
    } else if (own.isFloating() || Slots.isText(own)) {
      out.add(own, set(column.withType(own), type, row, i, new Batch()), 0);
    } else {
      out.addSlot(slot(column.withType(own), row, i));
    }
  }

  /** Returns the rows of a table, computed as they are asked for. */
  public static Iterator<InternalRow> rows(Table table, StructType columns) {
    Scan scan = new Scan();
    int size = table.size();
    int page = table.pageRows();
    return new Iterator<>() {
      private final Deque<InternalRow> ready = new ArrayDeque<>();
      private int read;

      @Override
      public boolean hasNext() {
        return !ready.isEmpty() || read < size;
      }

      @Override
      public InternalRow next() {
        if (ready.isEmpty() && read < size) {
          read += scan.seek(read, Math.min(page, size - read)).count();
          BatchColumn[] batches = BatchColumn.read(table, columns, scan);
          for (int i = 0; i < scan.count(); i++) {
            Object[] values = new Object[batches.length];
            for (int column = 0; column < values.length; column++) {
              values[column] = batches[column].copy(i);
            }
            ready.add(new GenericInternalRow(values));
          }
        }
        return ready.remove();
      }
    };
  }

  /** Returns the slot of a value that is neither null nor text. */
  static long slot(Field field, SpecializedGetters row, int i) {
    DataType type = field.type();
    return switch (TypeKind.of(type)) {
      case BOOL -> row.getBoolean(i) ? 1 : 0;
      case BYTE -> row.getByte(i);
      case SHORT -> row.getShort(i);
      case INT, DATE -> row.getInt(i);
      case FLOAT -> Slots.bits(row.getFloat(i));
      case DOUBLE -> Slots.bits(row.getDouble(i));
      case DECIMAL -> row.getDecimal(i, type.precision(), type.scale()).toUnscaledLong();
      case TIME -> {
        long nanos = row.getLong(i);
        if (nanos < 0 || nanos > Slots.max(type)) {
          throw new QuireException(
              "Column '%s' is TIME, and no day has nanosecond %d".formatted(field.name(), nanos));
        }
        yield nanos;
      }
      default -> row.getLong(i);
    };
  }

  /** Returns the bytes of a value of a text type that is not null. */
  static byte[] text(Field field, SpecializedGetters row, int i) {
    DataType type = field.type();
    if (TypeKind.of(type) == TypeKind.DECIMAL) {
      BigDecimal value = row.getDecimal(i, type.precision(), type.scale()).toJavaBigDecimal();
      return Slots.wideBytes(
          value.setScale(type.scale(), RoundingMode.UNNECESSARY).unscaledValue());
    }
    if (TypeKind.of(type) == TypeKind.BINARY) {
      return row.getBinary(i);
    }
    UTF8String string = row.getUTF8String(i);
    if (!string.isValid()) {
      throw new QuireException(
          "Column '" + field.name() + "' holds a string that is not UTF-8; cast it to binary");
    }
    return string.getBytes();
  }
}

package quire.io.spark.internal;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.internal.data.Slots;

/**
 * Spark's types and values, to and from Quire's. A type that counts nanoseconds is a BIGINT there,
 * and its column's metadata tells a write what it was.
 */
final class SparkTypes {
  private static final String TYPE = "quire.type";
  private static final String NOTES = "quire.notes";
  private static final List<DataType> NANOS =
      List.of(DataType.TIME, DataType.DATETIME_NS, DataType.INSTANT_NS);

  private SparkTypes() {}

  static org.apache.spark.sql.types.DataType of(DataType type) {
    return switch (type.kind()) {
      case LIST, STRUCT -> throw quire.core.internal.data.Types.notFlat(type);
      case BOOL -> DataTypes.BooleanType;
      case BYTE -> DataTypes.ByteType;
      case SHORT -> DataTypes.ShortType;
      case INT -> DataTypes.IntegerType;
      case LONG, TIME -> DataTypes.LongType;
      case FLOAT -> DataTypes.FloatType;
      case DOUBLE -> DataTypes.DoubleType;
      case DECIMAL -> DataTypes.createDecimalType(type.precision(), type.scale());
      case STRING -> DataTypes.StringType;
      case BINARY -> DataTypes.BinaryType;
      case DATE -> DataTypes.DateType;
      case DATETIME -> NANOS.contains(type) ? DataTypes.LongType : DataTypes.TimestampNTZType;
      case INSTANT -> NANOS.contains(type) ? DataTypes.LongType : DataTypes.TimestampType;
    };
  }

  static StructType of(Schema schema) {
    return new StructType(schema.stream().map(SparkTypes::of).toArray(StructField[]::new));
  }

  private static StructField of(Field field) {
    MetadataBuilder metadata = new MetadataBuilder();
    if (NANOS.contains(field.type())) {
      metadata.putString(TYPE, field.type().toString());
    }
    if (!field.metadata().isEmpty()) {
      metadata.putStringArray(
          NOTES,
          field.metadata().entrySet().stream()
              .flatMap(note -> Stream.of(note.getKey(), note.getValue()))
              .toArray(String[]::new));
    }
    return new StructField(field.name(), of(field.type()), true, metadata.build());
  }

  /** Returns the schema that holds Spark's, or throws naming a column that has no type here. */
  static Schema schema(StructType columns) {
    return Schema.of(Stream.of(columns.fields()).map(SparkTypes::field).toList());
  }

  private static Field field(StructField column) {
    Metadata metadata = column.metadata();
    Field field = Field.of(column.name(), type(column));
    String[] notes = metadata.contains(NOTES) ? metadata.getStringArray(NOTES) : new String[0];
    for (int i = 0; i + 1 < notes.length; i += 2) {
      field = field.withMetadata(notes[i], notes[i + 1]);
    }
    return field;
  }

  private static DataType type(StructField column) {
    if (column.dataType() instanceof DecimalType decimal) {
      return DataType.decimal(decimal.precision(), decimal.scale());
    }
    if (column.dataType() instanceof StringType) {
      return DataType.STRING;
    }
    Metadata metadata = column.metadata();
    return Stream.concat(
            metadata.contains(TYPE) ? Stream.of(metadata.getString(TYPE)) : Stream.empty(),
            Stream.of(DataType.Kind.values())
                .filter(
                    kind -> kind != DataType.Kind.DECIMAL && kind.compareTo(DataType.Kind.LIST) < 0)
                .map(Enum::name))
        .map(DataType::parse)
        .filter(type -> of(type).equals(column.dataType()))
        .findFirst()
        .orElseThrow(
            () ->
                new QuireException(
                    "Column '%s' is %s, which a volume cannot hold; cast, flatten or drop it"
                        .formatted(column.name(), column.dataType().sql())));
  }

  /** Returns the slot of a value that is neither null nor text. */
  static long slot(Field field, InternalRow row, int i) {
    DataType type = field.type();
    return switch (type.kind()) {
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
  static byte[] text(Field field, InternalRow row, int i) {
    DataType type = field.type();
    if (type.kind() == DataType.Kind.DECIMAL) {
      BigDecimal value = row.getDecimal(i, type.precision(), type.scale()).toJavaBigDecimal();
      return Slots.wideBytes(
          value.setScale(type.scale(), RoundingMode.UNNECESSARY).unscaledValue());
    }
    if (type.kind() == DataType.Kind.BINARY) {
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

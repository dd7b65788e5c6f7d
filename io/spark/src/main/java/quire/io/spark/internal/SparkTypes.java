package quire.io.spark.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.internal.data.TypeKind;

/**
 * Spark's types, to and from Quire's. A type that counts nanoseconds is a BIGINT there, and its
 * column's metadata tells a write what it was. A map is a list of keys and values here, and its
 * column's note tells a read that it was one.
 */
public final class SparkTypes {
  private static final String TYPE = "quire.type";
  private static final String NOTES = "quire.notes";
  // Which of a column's lists are maps, counted in the order of the type's text.
  private static final String MAPS = "spark.maps";
  private static final List<DataType> NANOS =
      List.of(DataType.TIME, DataType.DATETIME_NS, DataType.INSTANT_NS);

  private SparkTypes() {}

  /** Returns the type in which every list is an array. */
  public static org.apache.spark.sql.types.DataType of(DataType type) {
    return of(type, () -> false);
  }

  private static org.apache.spark.sql.types.DataType of(DataType type, BooleanSupplier nextIsMap) {
    return switch (TypeKind.of(type)) {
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
      case LIST -> {
        boolean map = nextIsMap.getAsBoolean();
        var element = of(type.element(), nextIsMap);
        yield map
                && element instanceof StructType entry
                && List.of(entry.fieldNames()).equals(List.of("key", "value"))
            ? DataTypes.createMapType(entry.apply(0).dataType(), entry.apply(1).dataType())
            : DataTypes.createArrayType(element);
      }
      case STRUCT ->
          DataTypes.createStructType(
              type.fields().fields().stream()
                  .map(
                      field ->
                          DataTypes.createStructField(
                              field.name(), of(field.type(), nextIsMap), true))
                  .toList());
    };
  }

  public static StructType of(Schema schema) {
    return new StructType(schema.stream().map(SparkTypes::of).toArray(StructField[]::new));
  }

  public static StructField of(Field field) {
    MetadataBuilder metadata = new MetadataBuilder();
    if (hasNanos(field.type())) {
      metadata.putString(TYPE, field.type().toString());
    }
    String[] notes =
        field.metadata().entrySet().stream()
            .filter(note -> !note.getKey().equals(MAPS))
            .flatMap(note -> Stream.of(note.getKey(), note.getValue()))
            .toArray(String[]::new);
    if (notes.length > 0) {
      metadata.putStringArray(NOTES, notes);
    }
    List<String> maps = List.of(field.metadata().getOrDefault(MAPS, "").split(","));
    AtomicInteger lists = new AtomicInteger();
    return new StructField(
        field.name(),
        of(field.type(), () -> maps.contains(Integer.toString(lists.getAndIncrement()))),
        true,
        metadata.build());
  }

  /** Returns a column in which every list is an array. */
  static StructField withoutMaps(Field field) {
    return new StructField(field.name(), of(field.type()), true, of(field).metadata());
  }

  static boolean hasNanos(DataType type) {
    return switch (TypeKind.of(type)) {
      case LIST -> hasNanos(type.element());
      case STRUCT -> type.fields().types().stream().anyMatch(SparkTypes::hasNanos);
      default -> NANOS.contains(type);
    };
  }

  /** Returns the schema that holds Spark's, or throws naming a column that has no type here. */
  public static Schema schema(StructType columns) {
    return Schema.of(Stream.of(columns.fields()).map(SparkTypes::field).toList());
  }

  private static Field field(StructField column) {
    Metadata metadata = column.metadata();
    List<Boolean> lists = new ArrayList<>();
    DataType plain = type(column, column.dataType(), lists);
    DataType noted = metadata.contains(TYPE) ? DataType.parse(metadata.getString(TYPE)) : plain;
    Field field = Field.of(column.name(), of(noted).equals(of(plain)) ? noted : plain);
    String[] notes = metadata.contains(NOTES) ? metadata.getStringArray(NOTES) : new String[0];
    for (int i = 0; i + 1 < notes.length; i += 2) {
      field = field.withMetadata(notes[i], notes[i + 1]);
    }
    String maps =
        IntStream.range(0, lists.size())
            .filter(lists::get)
            .mapToObj(Integer::toString)
            .collect(Collectors.joining(","));
    return maps.isEmpty() ? field : field.withMetadata(MAPS, maps);
  }

  /** Adds to {@code lists}, for each list in the type, whether it is a map. */
  private static DataType type(
      StructField column, org.apache.spark.sql.types.DataType part, List<Boolean> lists) {
    if (part instanceof ArrayType array) {
      lists.add(false);
      return DataType.list(type(column, array.elementType(), lists));
    }
    if (part instanceof MapType map) {
      lists.add(true);
      return DataType.map(type(column, map.keyType(), lists), type(column, map.valueType(), lists));
    }
    if (part instanceof StructType struct) {
      return DataType.struct(
          Schema.of(
              Stream.of(struct.fields())
                  .map(field -> Field.of(field.name(), type(column, field.dataType(), lists)))
                  .toList()));
    }
    if (part instanceof DecimalType decimal) {
      return DataType.decimal(decimal.precision(), decimal.scale());
    }
    if (part instanceof StringType) {
      return DataType.STRING;
    }
    return Stream.of(
            "BOOL BYTE SHORT INT LONG FLOAT DOUBLE BINARY DATE DATETIME INSTANT".split(" "))
        .map(DataType::parse)
        .filter(type -> of(type).equals(part))
        .findFirst()
        .orElseThrow(
            () ->
                new QuireException(
                    "Column '%s' is %s, which Quire cannot hold; cast or drop it"
                        .formatted(column.name(), column.dataType().sql())));
  }

  /** Returns the type of an array's elements, or of a map's entries. */
  static org.apache.spark.sql.types.DataType element(org.apache.spark.sql.types.DataType list) {
    return list instanceof MapType map
        ? new StructType().add("key", map.keyType()).add("value", map.valueType())
        : ((ArrayType) list).elementType();
  }

  /** Returns a column's name as Spark's parser takes it. */
  static String quoted(String name) {
    return "`" + name.replace("`", "``") + "`";
  }
}

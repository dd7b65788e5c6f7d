package quire.io.parquet.internal;

import java.util.List;
import java.util.regex.Pattern;
import org.apache.parquet.schema.ColumnOrder;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.internal.data.Slots;
import quire.core.internal.data.TypeKind;
import quire.core.internal.vector.Table;
import quire.io.internal.columnar.Maps;

/** Makes Parquet schemas, from a table's or from text. */
public final class Message {
  private static final Pattern UNCLOSED_DECIMAL =
      Pattern.compile("(\\(\\s*DECIMAL\\s*\\([\\d\\s,]*\\))\\s*;");
  private static final Pattern ANNOTATED_INT96 =
      Pattern.compile("(?i)(\\bint96\\s+[^\\s(;]+)\\s*\\(\\s*TIMESTAMP\\s*\\)");

  private Message() {}

  /** Parses a flat {@code message}, and the two slips in csv2parquet2orc's sample schema too. */
  static MessageType parse(String text) {
    String closed = UNCLOSED_DECIMAL.matcher(text.replace('\r', ' ')).replaceAll("$1);");
    MessageType message;
    try {
      message =
          MessageTypeParser.parseMessageType(ANNOTATED_INT96.matcher(closed).replaceAll("$1"));
    } catch (RuntimeException e) {
      String cause = e.getCause() == null ? "" : " (" + e.getCause().getMessage() + ")";
      throw new QuireException("The schema is not a Parquet message: " + e.getMessage() + cause, e);
    }
    for (Type field : message.getFields()) {
      if (!field.isPrimitive() || field.isRepetition(Type.Repetition.REPEATED)) {
        throw new QuireException(
            "Cannot write the field '"
                + field.getName()
                + "': groups and repeated fields are not supported");
      }
    }
    return message;
  }

  /** Returns the names of the fields of a {@code message}. */
  public static List<String> names(String text) {
    return parse(text).getFields().stream().map(Type::getName).toList();
  }

  static MessageType of(List<Table> pieces) {
    return new MessageType(
        "schema",
        pieces.get(0).schema().fields().stream()
            .map(one -> field(one, Type.Repetition.OPTIONAL, Maps.areProper(pieces, one.name())))
            .toList());
  }

  private static Type field(Field field, Type.Repetition repetition, boolean maps) {
    DataType type = field.type();
    if (!type.isNested()) {
      return scalar(field, repetition);
    }
    if (type.isStruct()) {

      return new GroupType(
          repetition,
          field.name(),
          type.fields().fields().stream()
              .map(part -> field(part, Type.Repetition.OPTIONAL, maps))
              .toList());
    }
    DataType element = type.element();
    boolean map = maps && quire.core.internal.data.Types.isMap(type);
    GroupType repeated =
        map
            ? new GroupType(
                Type.Repetition.REPEATED,
                "key_value",
                field(element.fields().get(0), Type.Repetition.REQUIRED, true),
                field(element.fields().get(1), Type.Repetition.OPTIONAL, true))
            : new GroupType(
                Type.Repetition.REPEATED,
                "list",
                field(Field.of("element", element), Type.Repetition.OPTIONAL, maps));
    return Types.buildGroup(repetition)
        .as(map ? LogicalTypeAnnotation.mapType() : LogicalTypeAnnotation.listType())
        .addField(repeated)
        .named(field.name());
  }

  /** Gives floats the order that every reader knows. Older ones ignore statistics in any other. */
  static MessageType ordered(MessageType message) {
    return new MessageType(message.getName(), orderedFields(message));
  }

  private static List<Type> orderedFields(GroupType group) {
    return group.getFields().stream()
        .map(
            field ->
                field.isPrimitive()
                    ? ordered(field.asPrimitiveType())
                    : field.asGroupType().withNewFields(orderedFields(field.asGroupType())))
        .toList();
  }

  private static Type ordered(PrimitiveType type) {
    // By name, since the release of the library that Spark supplies lacks it.
    if (!type.columnOrder().getColumnOrderName().name().equals("IEEE_754_TOTAL_ORDER")) {
      return type;
    }
    PrimitiveType usual =
        Types.primitive(type.getPrimitiveTypeName(), type.getRepetition())
            .length(type.getTypeLength())
            .as(type.getLogicalTypeAnnotation())
            .columnOrder(ColumnOrder.typeDefined())
            .named(type.getName());
    return type.getId() == null ? usual : usual.withId(type.getId().intValue());
  }

  private static Type scalar(Field field, Type.Repetition repetition) {
    DataType type = field.type();
    TimeUnit unit = type.scale() == 9 ? TimeUnit.NANOS : TimeUnit.MICROS;
    LogicalTypeAnnotation logical =
        switch (TypeKind.of(type)) {
          case BYTE -> LogicalTypeAnnotation.intType(8, true);
          case SHORT -> LogicalTypeAnnotation.intType(16, true);
          case DECIMAL -> LogicalTypeAnnotation.decimalType(type.scale(), type.precision());
          case STRING -> LogicalTypeAnnotation.stringType();
          case DATE -> LogicalTypeAnnotation.dateType();
          case TIME -> LogicalTypeAnnotation.timeType(false, unit);
          case DATETIME -> LogicalTypeAnnotation.timestampType(false, unit);
          case INSTANT -> LogicalTypeAnnotation.timestampType(true, unit);
          default -> null;
        };
    PrimitiveTypeName physical = physical(type);
    return Types.primitive(physical, repetition)
        .length(physical == PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY ? 16 : 0)
        .as(logical)
        .named(field.name());
  }

  private static PrimitiveTypeName physical(DataType type) {
    return switch (TypeKind.of(type)) {
      case LIST, STRUCT -> throw quire.core.internal.data.Types.notFlat(type);
      case BOOL -> PrimitiveTypeName.BOOLEAN;
      case BYTE, SHORT, INT, DATE -> PrimitiveTypeName.INT32;
      case LONG, TIME, DATETIME, INSTANT -> PrimitiveTypeName.INT64;
      case FLOAT -> PrimitiveTypeName.FLOAT;
      case DOUBLE -> PrimitiveTypeName.DOUBLE;
      case STRING, BINARY -> PrimitiveTypeName.BINARY;
      case DECIMAL ->
          Slots.isText(type)
              ? PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY
              : type.precision() > 9 ? PrimitiveTypeName.INT64 : PrimitiveTypeName.INT32;
    };
  }
}

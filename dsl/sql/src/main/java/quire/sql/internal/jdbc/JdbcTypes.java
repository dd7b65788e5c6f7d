package quire.sql.internal.jdbc;

import java.sql.Array;
import java.sql.Struct;
import java.sql.Types;
import java.time.OffsetDateTime;
import quire.core.DataType;
import quire.core.internal.data.TypeKind;
import quire.sql.internal.bind.TypeNames;

/** What JDBC says of each type. */
final class JdbcTypes {
  private JdbcTypes() {}

  static int code(DataType type) {
    return switch (TypeKind.of(type)) {
      case BOOL -> Types.BOOLEAN;
      case BYTE -> Types.TINYINT;
      case SHORT -> Types.SMALLINT;
      case INT -> Types.INTEGER;
      case LONG -> Types.BIGINT;
      case FLOAT -> Types.REAL;
      case DOUBLE -> Types.DOUBLE;
      case DECIMAL -> Types.DECIMAL;
      case STRING -> Types.VARCHAR;
      case BINARY -> Types.VARBINARY;
      case DATE -> Types.DATE;
      case TIME -> Types.TIME;
      case DATETIME -> Types.TIMESTAMP;
      case INSTANT -> Types.TIMESTAMP_WITH_TIMEZONE;
      case LIST -> Types.ARRAY;
      case STRUCT -> Types.STRUCT;
    };
  }

  /** Returns the name in SQL, without precision and scale. */
  static String name(DataType type) {
    return type.isNested()
        ? TypeNames.name(type)
        : TypeNames.name(type).replaceFirst("\\(.*\\)", "");
  }

  static Class<?> javaClass(DataType type) {
    if (type.isNested()) {
      return type.isList() ? Array.class : Struct.class;
    }
    return TypeKind.of(type) == TypeKind.INSTANT ? OffsetDateTime.class : type.javaClass();
  }

  /** Returns the digits of a number, the characters of a time, and 0 for what has no limit. */
  static int precision(DataType type) {
    return switch (TypeKind.of(type)) {
      case BOOL -> 1;
      case FLOAT -> 9;
      case DOUBLE -> 17;
      case DATE -> 10;
      case TIME -> 9 + type.scale();
      case DATETIME -> 20 + type.scale();
      case INSTANT -> 23 + type.scale();
      default -> type.precision();
    };
  }

  /** Returns the characters that a tool should make room for. */
  static int width(DataType type) {
    return switch (TypeKind.of(type)) {
      case BOOL -> 5;
      case STRING, BINARY, LIST, STRUCT -> 255;
      case FLOAT, DOUBLE -> precision(type) + 7;
      case DECIMAL -> precision(type) + 3;
      default -> precision(type) + (type.isInteger() ? 1 : 0);
    };
  }
}

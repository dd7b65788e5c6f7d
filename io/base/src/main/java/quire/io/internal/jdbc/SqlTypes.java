package quire.io.internal.jdbc;

import java.math.BigInteger;
import java.sql.Connection;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Locale;
import quire.core.DataType;
import quire.core.internal.data.TypeKind;
import quire.io.internal.columnar.Foreign;

/** Maps between SQL's types and Quire's. */
final class SqlTypes {
  private SqlTypes() {}

  /** Returns the name of a type in standard SQL, or in a product that is known to differ. */
  static String name(DataType type, Product product) {
    boolean duck = product == Product.DUCK_DB;
    boolean sqlite = product == Product.SQLITE;
    return switch (TypeKind.of(type)) {
      case LIST, STRUCT -> name(DataType.STRING, product);
      case BOOL -> "BOOLEAN";
      case BYTE -> duck || product == Product.H2 ? "TINYINT" : "SMALLINT";
      case SHORT -> "SMALLINT";
      case INT -> "INTEGER";
      case LONG -> "BIGINT";
      case FLOAT -> "REAL";
      case DOUBLE -> "DOUBLE PRECISION";
      case DECIMAL, DATE -> type.toString();
      case STRING -> "VARCHAR";
      case BINARY -> product == Product.POSTGRES ? "BYTEA" : sqlite ? "BLOB" : "VARBINARY";
      case TIME -> duck ? "TIME_NS" : "TIME(9)";
      case DATETIME -> "TIMESTAMP(" + type.scale() + ")";
      case INSTANT ->
          "TIMESTAMP" + (duck || sqlite ? "" : "(" + type.scale() + ")") + " WITH TIME ZONE";
    };
  }

  /** Returns the type of a column. It is STRING for those with no counterpart. */
  static DataType of(Connection connection, Product product, ResultSetMetaData columns, int i)
      throws SQLException {
    if (isMoney(product, columns, i)) {
      return DataType.decimal(DataType.LONG.precision(), Product.moneyScale(connection));
    }
    String name = String.valueOf(columns.getColumnTypeName(i)).toUpperCase(Locale.ROOT);
    String javaClass = String.valueOf(columns.getColumnClassName(i));
    boolean signed = !name.contains("UNSIGNED");
    return switch (columns.getColumnType(i)) {
      case Types.BOOLEAN, Types.BIT ->
          javaClass.equals(Boolean.class.getName()) && !name.equals("BIT")
              ? DataType.BOOL
              : bit(columns, i);
      case Types.TINYINT -> Foreign.integer(8, columns.isSigned(i));
      case Types.SMALLINT -> Foreign.integer(16, signed);
      case Types.INTEGER -> Foreign.integer(32, signed);
      case Types.BIGINT -> Foreign.integer(64, signed);
      case Types.REAL, Types.FLOAT, Types.DOUBLE ->
          javaClass.equals(Float.class.getName()) ? DataType.FLOAT : DataType.DOUBLE;
      case Types.DECIMAL, Types.NUMERIC ->
          Foreign.isDecimal(columns.getPrecision(i), columns.getScale(i))
                  && !name.equals("DECFLOAT")
              ? DataType.decimal(columns.getPrecision(i), columns.getScale(i))
              : DataType.STRING;
      case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB ->
          name.equals("UUID") ? DataType.STRING : DataType.BINARY;
      case Types.DATE -> DataType.DATE;
      case Types.TIME -> name.equals("TIMETZ") ? DataType.STRING : DataType.TIME;
      case Types.TIMESTAMP ->
          Foreign.moment(name.equals("TIMESTAMPTZ"), fractionDigits(product, columns, i) > 6);
      case Types.TIMESTAMP_WITH_TIMEZONE ->
          Foreign.moment(true, fractionDigits(product, columns, i) > 6);
      default -> DataType.STRING;
    };
  }

  static boolean isMoney(Product product, ResultSetMetaData columns, int i) throws SQLException {
    return product == Product.POSTGRES && columns.getColumnTypeName(i).equals("money");
  }

  /** Returns whether a column holds exact numbers, be their digits stated or not. */
  static boolean isExact(ResultSetMetaData columns, int i) throws SQLException {
    int type = columns.getColumnType(i);
    return type == Types.DECIMAL
        || type == Types.NUMERIC
        || BigInteger.class.getName().equals(columns.getColumnClassName(i));
  }

  /** Returns the digits that a column keeps after the point of a number or of a time's seconds. */
  static int fractionDigits(Product product, ResultSetMetaData columns, int i) throws SQLException {
    if (product != Product.DUCK_DB) {
      // PostgreSQL's driver gives a negative scale as its 11 bits.
      return product == Product.POSTGRES ? columns.getScale(i) << 21 >> 21 : columns.getScale(i);
    }
    // This driver tells the unit of a time only in the name of its type.
    return switch (columns.getColumnTypeName(i)) {
      case "TIME_NS", "TIMESTAMP_NS" -> 9;
      case "TIME", "TIMESTAMP", "TIMESTAMP WITH TIME ZONE" -> 6;
      case "TIMESTAMP_MS" -> 3;
      default -> columns.getScale(i);
    };
  }

  private static DataType bit(ResultSetMetaData columns, int i) throws SQLException {
    return columns.getPrecision(i) == 1 ? DataType.BOOL : DataType.STRING;
  }
}

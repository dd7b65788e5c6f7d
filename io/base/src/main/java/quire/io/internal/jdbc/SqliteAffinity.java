package quire.io.internal.jdbc;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import quire.core.internal.data.Texts;

/** What SQLite turns the values of a column into, where it can. The declared name decides. */
enum SqliteAffinity {
  NUMERIC,
  REAL,
  TEXT,
  NONE;

  static SqliteAffinity of(String declared) {
    String name = declared.toUpperCase(Locale.ROOT);
    if (name.contains("INT")) {
      return NUMERIC;
    }
    if (name.matches(".*(CHAR|CLOB|TEXT).*")) {
      return TEXT;
    }
    if (name.isEmpty() || name.contains("BLOB")) {
      return NONE;
    }
    return name.matches(".*(REAL|FLOA|DOUB).*") ? REAL : NUMERIC;
  }

  /** Returns the affinity of a table's column. The driver calls one without a type NUMERIC. */
  static SqliteAffinity of(Connection connection, ResultSetMetaData columns, int i)
      throws SQLException {
    try (PreparedStatement query =
        connection.prepareStatement(
            "SELECT type FROM pragma_table_info(?) WHERE name = ? COLLATE NOCASE AND type = ''")) {
      query.setString(1, columns.getTableName(i));
      query.setString(2, columns.getColumnName(i));
      try (ResultSet typeless = query.executeQuery()) {
        return typeless.next() ? NONE : of(columns.getColumnTypeName(i));
      }
    }
  }

  /** Returns what to bind for a value, or null if the column would hold another. */
  @Nullable Object fit(Object value) {
    Number number = Numerals.of(value);
    if (value instanceof String) {
      boolean converted =
          number != null && !Numerals.isFloating(number) && (this == NUMERIC || this == REAL);
      return number != null && converted ? stored(number) : value;
    }
    if (number == null || value instanceof Boolean) {
      return value;
    }
    return this == TEXT ? Texts.of(value) : stored(number);
  }

  /** Returns a number as a long or a double, which are all that SQLite has. NaN would be null. */
  private @Nullable Number stored(Number number) {
    Long whole = this == REAL || Numerals.isFloating(number) ? null : Numerals.whole(number);
    if (whole != null) {
      return whole;
    }
    return Double.isNaN(number.doubleValue()) ? null : Numerals.floating(number, false);
  }
}

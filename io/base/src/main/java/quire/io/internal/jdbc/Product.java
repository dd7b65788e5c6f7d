package quire.io.internal.jdbc;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;
import org.jspecify.annotations.Nullable;
import quire.core.internal.data.Texts;

/** The databases that are known to differ from what JDBC describes. */
enum Product {
  DUCK_DB,
  H2,
  POSTGRES,
  SQLITE,
  OTHER;

  private static final int FIRST_GREGORIAN_YEAR = 1583;

  static Product of(Connection connection) throws SQLException {
    return switch (String.valueOf(connection.getMetaData().getDatabaseProductName())) {
      case "DuckDB" -> DUCK_DB;
      case "H2" -> H2;
      case "PostgreSQL" -> POSTGRES;
      case "SQLite" -> SQLITE;
      default -> OTHER;
    };
  }

  /** Returns the digits after the point of PostgreSQL's money, which its locale sets. */
  static int moneyScale(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet one = statement.executeQuery("SELECT scale(1::money::numeric)")) {
      one.next();
      return one.getInt(1);
    }
  }

  /** Returns whether dates and timestamps may be infinite. */
  boolean hasInfinity() {
    return this == DUCK_DB || this == POSTGRES;
  }

  /** Returns a value in a form that the driver passes on unchanged. */
  @Nullable Object bindable(@Nullable Object value) {
    if (value instanceof BigDecimal number && number.scale() < 0) {
      return number.setScale(0);
    }
    if (value instanceof Temporal time && hasInfinity() && Times.infinity(time) != 0) {
      boolean late = Times.infinity(time) > 0;
      return this == POSTGRES ? Times.javaExtreme(time, late) : late ? "infinity" : "-infinity";
    }
    // This driver takes dates through the Julian calendar, and cuts times to microseconds.
    if (this == DUCK_DB
        && value instanceof Temporal time
        && (Times.fractionDigits(time) > 6
            || (time instanceof LocalDate day && day.getYear() < FIRST_GREGORIAN_YEAR))) {
      return Texts.of(value);
    }
    return value instanceof Instant moment ? moment.atOffset(ZoneOffset.UTC) : value;
  }
}

package quire.io.spark;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.function.Function;
import quire.core.Column;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.Field;
import quire.core.Series;
import quire.dsl.Frame;

/** A table with a column of each type, which ascends through its edge cases and ends in nulls. */
final class EveryType {
  static final int RUN = 100;
  static final int ROWS = 7 * RUN;

  private EveryType() {}

  static Frame frame() {
    return Frame.of(
        Cursor.of(
            Column.of(
                Field.of("id", DataType.INT).withMetadata("unit", "row"), Series.of(ROWS, i -> i)),
            column("bool", "BOOL", Boolean::valueOf, "false|false|false|true|true|true"),
            column("byte", "BYTE", Byte::valueOf, "-128|-1|0|1|2|127"),
            column("short", "SHORT", Short::valueOf, "-32768|-1|0|1|2|32767"),
            column("int", "INT", Integer::valueOf, "-2147483648|-1|0|1|2|2147483647"),
            column("long", "LONG", Long::valueOf, Long.MIN_VALUE + "|-1|0|1|2|" + Long.MAX_VALUE),
            column("float", "FLOAT", Float::valueOf, "-Infinity|-0.1|-0.0|0.0|0.1|NaN"),
            column("double", "DOUBLE", Double::valueOf, "-Infinity|-0.1|-0.0|0.0|Infinity|NaN"),
            column(
                "narrow", "DECIMAL(9,2)", BigDecimal::new, "-9999999.99|-1|0|0.01|1.5|9999999.99"),
            column("medium", "DECIMAL(18,0)", BigDecimal::new, "-999999999999999999|-1|0|1|2|3"),
            column("wide", "DECIMAL(38,10)", BigDecimal::new, "-1e27|-1e-10|0|1.5|1e20|9.99e27"),
            column("a `b`.c", "STRING", text -> text, "|Z|a|é|\uFFFD|😀"),
            column("binary", "BINARY", HexFormat.of()::parseHex, "|00|7f|80|8000|ff"),
            column(
                "date",
                "DATE",
                LocalDate::parse,
                "0001-01-01|1500-03-01|1582-10-10|1969-12-31|2024-02-29|9999-12-31"),
            column(
                "time",
                "TIME",
                LocalTime::parse,
                "00:00|00:00:00.000000001|06:00|12:00|18:00|23:59:59.999999999"),
            moments("datetime", "DATETIME", LocalDateTime::parse, "1500", "999999"),
            moments("datetime_ns", "DATETIME(ns)", LocalDateTime::parse, "1700", "999999999"),
            moments("instant", "INSTANT", text -> Instant.parse(text + "Z"), "1500", "999999"),
            moments(
                "instant_ns",
                "INSTANT(ns)",
                text -> Instant.parse(text + "Z"),
                "1700",
                "999999999")));
  }

  /** Returns a value as Spark shows it. */
  static Object inSpark(DataType type, Object value) {
    if (value instanceof LocalTime time) {
      return time.toNanoOfDay();
    }
    if (value != null && type.isTemporal() && type.scale() == 9) {
      Instant moment =
          value instanceof LocalDateTime local ? local.toInstant(ZoneOffset.UTC) : (Instant) value;
      return ChronoUnit.NANOS.between(Instant.EPOCH, moment);
    }
    return value;
  }

  // 02:30 on 10 March 2024 does not exist in the session's zone.
  private static Column moments(
      String name, String type, Function<String, ?> parse, String year, String fraction) {
    return column(
        name,
        type,
        parse,
        ("%s-01-01T00:00:00|1900-01-01T00:00:00|1969-12-31T23:59:59.%s|1970-01-01T00:00:00"
                + "|2024-03-10T02:30:00|2262-01-01T00:00:00")
            .formatted(year, fraction));
  }

  private static Column column(String name, String type, Function<String, ?> parse, String values) {
    String[] texts = values.split("\\|", -1);
    return Column.of(
        name,
        DataType.parse(type),
        Series.of(
            ROWS,
            i -> i / RUN == texts.length || i == RUN + 7 ? null : parse.apply(texts[i / RUN])));
  }
}

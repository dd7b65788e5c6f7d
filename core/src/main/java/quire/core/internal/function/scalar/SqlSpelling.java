package quire.core.internal.function.scalar;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.data.Texts;
import quire.core.internal.data.TypeKind;

/** How SQL writes and reads values as text. */
public final class SqlSpelling {
  private static final String CLOCK = "(\\d{1,2}):(\\d{1,2})(?::(\\d{1,2})(?:\\.(\\d{0,9})\\d*)?)?";
  private static final Pattern TIME = Pattern.compile(CLOCK);
  private static final Pattern MOMENT =
      Pattern.compile(
          "(-?\\d{1,7})[-/](\\d{1,2})[-/](\\d{1,2})(?:[ T]("
              + CLOCK
              + ") ?(?<zone>Z|UTC|[+-]\\d\\d(?::?\\d\\d)?)?)?");
  private static final Pattern NUMBER =
      Pattern.compile("[+-]?(?:\\d{1,999}\\.?\\d{0,999}|\\.\\d{1,999})(?:[eE][+-]?\\d{1,9})?");
  private static final Pattern BYTE = Pattern.compile("\\\\x(\\p{XDigit}{2})");

  private SqlSpelling() {}

  /** Returns what a cast to VARCHAR gives. */
  public static String text(Object value) {
    if (value instanceof List || value instanceof Map) {
      return NestedSpelling.text(value);
    }
    if (value instanceof Double || value instanceof Float) {
      return real((Number) value);
    }
    if (value instanceof Instant moment) {
      return text(LocalDateTime.ofInstant(moment, ZoneOffset.UTC)) + "+00";
    }
    if (value instanceof LocalDateTime wall) {
      return wall.toLocalDate() + " " + text(wall.toLocalTime());
    }
    if (value instanceof byte[] bytes) {
      StringBuilder text = new StringBuilder();
      for (byte each : bytes) {
        boolean plain = each >= ' ' && each <= '~' && "\\'\"".indexOf(each) < 0;
        text.append(plain ? Character.toString(each) : "\\x%02X".formatted(each));
      }
      return text.toString();
    }
    return value instanceof LocalTime time
        ? DateTimeFormatter.ISO_LOCAL_TIME.format(time)
        : Texts.of(value);
  }

  private static String real(Number value) {
    double real = value.doubleValue();
    if (!Double.isFinite(real) || real == 0) {
      return real == 0 ? Double.toString(real) : real > 0 ? "inf" : real < 0 ? "-inf" : "nan";
    }
    BigDecimal digits = new BigDecimal(Texts.of(value)).stripTrailingZeros();
    int exponent = digits.precision() - digits.scale() - 1;
    return exponent < -4 || exponent >= 16
        ? String.format(
            Locale.ROOT, "%se%+03d", digits.movePointLeft(exponent).toPlainString(), exponent)
        : digits.setScale(Math.max(1, digits.scale())).toPlainString();
  }

  /** Returns a value of the same family as a type, or null if the text is none. */
  static @Nullable Object read(String written, DataType type) {
    String text = written.strip();
    if (type.equals(DataType.BINARY)) {
      String bytes =
          new String(written.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1);
      return BYTE.matcher(bytes)
          .replaceAll(
              hex ->
                  Matcher.quoteReplacement(Character.toString(Integer.parseInt(hex.group(1), 16))))
          .getBytes(StandardCharsets.ISO_8859_1);
    }
    if (type.isTemporal()) {
      return type.equals(DataType.TIME) && TIME.matcher(text).matches()
          ? time(text)
          : moment(text, type);
    }
    if (type.isNumeric() && NUMBER.matcher(text).matches()) {
      return type.isFloating() ? (Object) Double.valueOf(text) : new BigDecimal(text);
    }
    boolean truth = type.equals(DataType.BOOL);
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true", "t", "yes", "y", "1" -> truth ? true : null;
      case "false", "f", "no", "n", "0" -> truth ? false : null;
      case "nan" -> truth ? null : Double.NaN;
      case "inf", "+inf", "infinity", "+infinity" -> truth ? null : Double.POSITIVE_INFINITY;
      case "-inf", "-infinity" -> truth ? null : Double.NEGATIVE_INFINITY;
      default -> null;
    };
  }

  private static @Nullable Object moment(String text, DataType type) {
    Matcher parts = MOMENT.matcher(text);
    if (!parts.matches()) {
      return null;
    }
    LocalDateTime wall =
        LocalDate.of(number(parts, 1), number(parts, 2), number(parts, 3))
            .atTime(parts.group(4) == null ? LocalTime.MIDNIGHT : time(parts.group(4)));
    return parts.group("zone") == null || TypeKind.of(type) != TypeKind.INSTANT
        ? wall
        : wall.atZone(ZoneId.of(parts.group("zone"))).toInstant();
  }

  private static LocalTime time(String text) {
    Matcher parts = TIME.matcher(text);
    String fraction = parts.matches() && parts.group(4) != null ? parts.group(4) : "";
    return LocalTime.of(
        number(parts, 1),
        number(parts, 2),
        number(parts, 3),
        Integer.parseInt((fraction + "000000000").substring(0, 9)));
  }

  private static int number(Matcher parts, int group) {
    return parts.group(group) == null ? 0 : Integer.parseInt(parts.group(group));
  }
}

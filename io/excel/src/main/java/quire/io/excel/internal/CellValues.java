package quire.io.excel.internal;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.jspecify.annotations.Nullable;

/**
 * Gives the value of a cell. A sheet stores a date as a count of days, which only its format tells.
 */
final class CellValues {
  static final double DAY_MILLIS = 86_400_000;
  static final LocalDateTime EPOCH = LocalDate.of(1899, 12, 30).atStartOfDay();

  /** Ends the format of a moment in UTC. A sheet has no zones. */
  static final String UTC = "\"UTC\"";

  // The system of 1900 counts a 29 February in that year.
  private static final int PHANTOM_DAY = 60;
  private static final int DAYS_TO_1904 = 1462;
  private static final int DAYS_TO_10000 = 2_958_466;
  private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");
  private static final Pattern ERROR = Pattern.compile("#(N/A|NAME\\?|GETTING_DATA|[A-Z/0]+!)");

  private enum Style {
    NUMBER,
    DATE,
    TIME,
    DATETIME,
    INSTANT,
    DURATION
  }

  private final boolean from1904;
  private final Map<Integer, Style> styles = new HashMap<>();

  CellValues(boolean from1904) {
    this.from1904 = from1904;
  }

  /** Returns the value, or the stored one of a formula. An error and empty text are null. */
  @Nullable Object of(Cell cell) {
    Object value = cell.getValue();
    if (value instanceof BigDecimal number) {
      Integer id = cell.getDataFormatId();
      Style style =
          id == null
              ? Style.NUMBER
              : styles.computeIfAbsent(id, key -> style(key, cell.getDataFormatString()));
      return style == Style.NUMBER ? plain(number) : time(number, style);
    }
    if (!(value instanceof String text)) {
      return value;
    }
    boolean error =
        cell.getType() == CellType.ERROR
            || (cell.getType() == CellType.FORMULA && ERROR.matcher(text).matches());
    return error || text.isEmpty() ? null : unescape(text);
  }

  private static Object plain(BigDecimal number) {
    double real = number.doubleValue();
    if (number.scale() == 0 && number.unscaledValue().bitLength() < Long.SIZE) {
      return number.longValue();
    }
    return real == Math.rint(real) && Math.abs(real) < 0x1p53
        ? (Object) (long) real
        : (Object) real;
  }

  /** Returns a count of days as its style shows it, or as a number if no calendar has that day. */
  private Object time(BigDecimal number, Style style) {
    double days = number.doubleValue();
    long millis = Math.round(days * DAY_MILLIS);
    if (style == Style.DURATION && Math.abs(days) < DAYS_TO_10000) {
      return BigDecimal.valueOf(millis, 3);
    }
    if (days < 0 || days >= DAYS_TO_10000 || (!from1904 && (int) days == PHANTOM_DAY)) {
      return plain(number);
    }
    if (millis < DAY_MILLIS && (style == Style.TIME || !from1904)) {
      return LocalTime.ofNanoOfDay(millis * 1_000_000);
    }
    LocalDateTime moment =
        EPOCH
            .plusDays(from1904 ? DAYS_TO_1904 : days < PHANTOM_DAY ? 1 : 0)
            .plus(millis, ChronoUnit.MILLIS);
    if (style == Style.DATE && moment.toLocalTime().equals(LocalTime.MIDNIGHT)) {
      return moment.toLocalDate();
    }
    return style == Style.INSTANT ? moment.toInstant(ZoneOffset.UTC) : moment;
  }

  private static Style style(int id, @Nullable String format) {
    if (format == null) {
      // The formats of East Asian and Thai dates and times are built in, and have no code.
      if ((id >= 32 && id <= 35) || id == 75 || id == 76 || id == 78 || id == 80) {
        return Style.TIME;
      }
      boolean date = (id >= 27 && id <= 36) || (id >= 50 && id <= 58) || (id >= 71 && id <= 81);
      return date ? Style.DATE : Style.NUMBER;
    }
    String bare = format.replaceAll("\"[^\"]*\"|[\\\\_*].", "").toLowerCase(Locale.ROOT);
    if (bare.matches("(?s).*\\[(h+|m+|s+)].*")) {
      return Style.DURATION;
    }
    String letters = bare.replaceAll("\\[[^]]*]|general|am/pm", "");
    if (letters.matches("(?s).*[0#?].*") && !letters.contains("s.0")) {
      return Style.NUMBER;
    }
    boolean clock = letters.matches("(?s).*[hs].*");
    if (!letters.matches(clock ? "(?s).*[yd].*" : "(?s).*[ydm].*")) {
      return clock ? Style.TIME : Style.NUMBER;
    }
    return format.endsWith(UTC) ? Style.INSTANT : clock ? Style.DATETIME : Style.DATE;
  }

  /** What XML cannot hold is stored as {@code _x000D_}. */
  private static String unescape(String text) {
    return !text.contains("_x")
        ? text
        : ESCAPE
            .matcher(text)
            .replaceAll(
                code ->
                    Matcher.quoteReplacement(
                        String.valueOf((char) Integer.parseInt(code.group(1), 16))));
  }
}

package quire.core.internal.function.text;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import quire.core.DataType;
import quire.core.internal.data.Batch;

/** What one cell looks like, in any spelling and with no regard to its column. */
public enum CellKind {
  MISSING,
  NUMBER,
  BOOL,
  TIME,
  DATE,
  TEXT;

  private static final int LONGEST = 80;
  private static final Reading POINT = new Amounts(DataType.DOUBLE, '.', true);
  private static final Reading COMMA = new Amounts(DataType.DOUBLE, ',', true);
  private static final Reading CLOCK = Reading.of(DataType.TIME);
  private static final List<Reading> DATES = new ArrayList<>();

  static {
    for (TimeText.Order order : TimeText.Order.values()) {
      for (DataType type : List.of(DataType.DATETIME_NS, DataType.DATETIME, DataType.INSTANT_NS)) {
        DATES.add(new LooseDates(type, order, true));
      }
    }
  }

  /** Returns the kind of text that has no spaces around it. */
  public static CellKind of(String text) {
    if (text.length() > LONGEST) {
      return TEXT;
    }
    byte[] data = text.getBytes(StandardCharsets.UTF_8);
    int to = data.length;
    if (to == 0 || NullWords.isMark(data, 0, to)) {
      return MISSING;
    }
    int digits = 0;
    int separators = 0;
    for (byte b : data) {
      separators += b < '0' || b == ':' ? 1 : 0;
      digits += Reading.isDigit(b) ? 1 : 0;
    }
    if (digits == 0) {
      return text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")
          ? BOOL
          : text.equalsIgnoreCase("nan") ? MISSING : TEXT;
    }
    Batch one = new Batch().reset(1);
    if (POINT.parse(data, 0, to, one, 0) || COMMA.parse(data, 0, to, one, 0)) {
      return NUMBER;
    }
    // Only a month's name lets a date or a time do without a separator.
    if (separators == 0 && (digits == to || !Reading.isDigit(data[0]))) {
      return TEXT;
    }
    if (CLOCK.parse(data, 0, to, one, 0)) {
      return TIME;
    }
    for (Reading reading : digits < 3 ? List.<Reading>of() : DATES) {
      if (reading.parse(data, 0, to, one, 0)) {
        return DATE;
      }
    }
    return TEXT;
  }

  /** Returns the number that text spells with a decimal point or else a comma, or NaN. */
  public static double number(String text, boolean point) {
    return (point ? POINT : COMMA).value(text) instanceof Double value ? value : Double.NaN;
  }

  /** Returns whether this is a value of a type other than text. */
  public boolean isTyped() {
    return this != MISSING && this != TEXT;
  }
}

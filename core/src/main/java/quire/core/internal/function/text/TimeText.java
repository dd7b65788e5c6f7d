package quire.core.internal.function.text;

import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Slots;
import quire.core.internal.data.TypeKind;
import quire.core.internal.data.Values;

/** Reads dates of digits with a four-digit year, times of day, and the two together. */
final class TimeText extends Reading {
  /** The order of the parts of a date. */
  enum Order {
    YEAR_FIRST,
    DAY_FIRST,
    MONTH_FIRST
  }

  private static final long BAD = Long.MIN_VALUE;
  private static final long NANOS = 1_000_000_000;
  private static final long DATE_START = form("0000-00-");
  private static final long DATE_END = form("00-00-00");
  private static final long CLOCK = form("00:00:00");
  private static final long THREE_PAIRS_MARKS = 0x0000FF0000FF0000L;
  private static final int DAYS_BEFORE_1970 = 719_528;
  // The days of a common year before each month, and in all.
  private static final int[] DAYS_BEFORE = {
    0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365
  };

  private final Order order;
  private final boolean given;

  TimeText(DataType type, Order order, boolean given) {
    super(type);
    this.order = order;
    this.given = given;
  }

  /** Reads {@code yyyy-MM-dd}, and for a DATETIME that with {@code HH:mm:ss}. */
  @Override
  int readCommon(Spans spans, int start, long[] values) {
    boolean timed = type().equals(DataType.DATETIME);
    if (order != Order.YEAR_FIRST || !(timed || type().equals(DataType.DATE))) {
      return start;
    }
    byte[] data = spans.data;
    for (int i = start; i < spans.count; i++) {
      int from = Spans.from(spans.get(i));
      if (Spans.to(spans.get(i)) - from != (timed ? 19 : 10)) {
        return i;
      }
      long century = pairs(Spans.word(data, from), DATE_START, 0);
      long date = pairs(Spans.word(data, from + 2), DATE_END, THREE_PAIRS_MARKS);
      long time = timed ? pairs(Spans.word(data, from + 11), CLOCK, THREE_PAIRS_MARKS) : 0;
      long day = day(100 * pair(century, 0) + pair(date, 0), pair(date, 3), pair(date, 6));
      if ((century
                  | date
                  | time
                  | (23 - pair(time, 0))
                  | (59 - pair(time, 3))
                  | (59 - pair(time, 6)))
              < 0
          || day == BAD
          || (timed && data[from + 10] != ' ' && data[from + 10] != 'T')) {
        return i;
      }
      long seconds = ((24 * day + pair(time, 0)) * 60 + pair(time, 3)) * 60 + pair(time, 6);
      values[i] = timed ? 1_000_000 * seconds : day;
    }
    return spans.count;
  }

  /**
   * Returns in each byte the number that starts there and has two digits, or -1 unless the word has
   * the form: its {@code marks} as they are, and digits for its zeros.
   */
  private static long pairs(long word, long form, long marks) {
    long digits = word ^ form;
    long wrong =
        (((digits + 0x7676767676767676L) | digits) & 0x8080808080808080L) | (digits & marks);
    return wrong != 0 ? -1 : 10 * digits + (digits >>> 8);
  }

  private static int pair(long pairs, int at) {
    return (int) (pairs >>> (8 * at)) & 0xFF;
  }

  private static long form(String text) {
    return Spans.word(text.getBytes(StandardCharsets.US_ASCII), 0);
  }

  @Override
  public boolean parse(byte[] data, int from, int to, Batch out, int i) {
    TypeKind kind = TypeKind.of(type());
    if (kind == TypeKind.TIME) {
      out.values[i] = time(data, from, to);
      // 3:10 is as likely a score or a ratio.
      return order == Order.YEAR_FIRST && out.values[i] != BAD && (given || to - from > 4);
    }
    if (to - from < 8) {
      return false;
    }
    if (data[from] == '+' || data[from] == '-') {
      return given && order == Order.YEAR_FIRST && parseFarYear(ascii(data, from, to), out, i);
    }
    int dateEnd = from + 8;
    while (dateEnd < to && isDigit(data[dateEnd]) == (data[dateEnd] > '/') && data[dateEnd] > ' ') {
      dateEnd++;
    }
    long day = date(data, from, dateEnd);
    if (day == BAD || dateEnd == to) {
      out.values[i] = day;
      return day != BAD
          && (kind == TypeKind.DATE || (kind == TypeKind.DATETIME && set(86_400 * day, 0, out, i)));
    }
    int zone = dateEnd + 1;
    while (zone < to && data[zone] != '+' && data[zone] != '-' && data[zone] < 'U') {
      zone++;
    }
    long time = time(data, dateEnd + 1, zone < to && data[zone - 1] == ' ' ? zone - 1 : zone);
    long offset = zone == to ? 0 : offset(data, zone, to);
    if ((data[dateEnd] != 'T' && data[dateEnd] != ' ')
        || time == BAD
        || offset == BAD
        || (zone < to) != (kind == TypeKind.INSTANT)) {
      return false;
    }
    out.values[i] = day;
    return kind == TypeKind.DATE
        ? given && time == 0
        : set(86_400 * day + time / NANOS - offset, time % NANOS, out, i);
  }

  private boolean set(long seconds, long nanos, Batch out, int i) {
    if (type().scale() == 6) {
      out.values[i] = seconds * 1_000_000 + nanos / 1000;
      return nanos % 1000 == 0;
    }
    try {
      out.values[i] = Values.slot(type(), Instant.ofEpochSecond(seconds, nanos));
      return true;
    } catch (ArithmeticException e) {
      return false;
    }
  }

  private boolean parseFarYear(String text, Batch out, int i) {
    try {
      Object value =
          switch (TypeKind.of(type())) {
            case DATE -> LocalDate.parse(text);
            case DATETIME -> LocalDateTime.parse(text);
            default -> Instant.parse(text);
          };
      return Values.trySet(type(), out, i, value);
    } catch (DateTimeException e) {
      return false;
    }
  }

  /** Returns the day, counted from 1970, of at least eight bytes. */
  private long date(byte[] data, int from, int to) {
    boolean yearFirst = order == Order.YEAR_FIRST;
    int year = number(data, yearFirst ? from : to - 4, yearFirst ? from + 4 : to);
    byte separator = data[yearFirst ? from + 4 : to - 5];
    int start = yearFirst ? from + 5 : from;
    int end = yearFirst ? to : to - 5;
    int middle = data[start + 1] == separator ? start + 1 : start + 2;
    if (year < 0
        || (separator != '/' && separator != (yearFirst ? '-' : '.'))
        || data[middle] != separator
        || end - middle > 3) {
      return BAD;
    }
    int one = number(data, start, middle);
    int other = number(data, middle + 1, end);
    int month = order == Order.DAY_FIRST ? other : one;
    int day = order == Order.DAY_FIRST ? one : other;
    return day(year, month, day);
  }

  /** Returns the day, counted from 1970, of a date whose year is not negative. */
  private static long day(int year, int month, int day) {
    if (month < 1 || month > 12 || day < 1) {
      return BAD;
    }
    // From March on, the year's own leap day counts.
    int leapDays = leapDaysBefore(year + (month + 13) / 16);
    boolean exists =
        day <= DAYS_BEFORE[month] - DAYS_BEFORE[month - 1]
            || (month == 2 && day == 29 && leapDaysBefore(year + 1) > leapDays);
    return exists
        ? 365L * year + leapDays + DAYS_BEFORE[month - 1] + day - 1 - DAYS_BEFORE_1970
        : BAD;
  }

  private static int leapDaysBefore(int year) {
    return (year + 3) / 4 - (year + 99) / 100 + (year + 399) / 400;
  }

  /** Returns the nanoseconds from midnight of {@code H:mm[:ss[.f]][ AM]}. */
  private static long time(byte[] data, int from, int end) {
    if (end - from < 4) {
      return BAD;
    }
    boolean morning = isWord(data, end - 2, end, "am");
    boolean evening = isWord(data, end - 2, end, "pm");
    int to = morning || evening ? end - (data[end - 3] == ' ' ? 3 : 2) : end;
    int colon = data[from + 1] == ':' ? from + 1 : from + 2;
    int rest = to - colon;
    if (data[colon] != ':' || (rest != 3 && rest != 6 && (rest < 8 || rest > 16))) {
      return BAD;
    }
    int hour = number(data, from, colon);
    int minute = number(data, colon + 1, colon + 3);
    int second = rest == 3 ? 0 : data[colon + 3] == ':' ? number(data, colon + 4, colon + 6) : -1;
    int fraction = rest <= 6 ? 0 : data[colon + 6] == '.' ? number(data, colon + 7, to) : -1;
    if (morning || evening) {
      hour = hour < 1 || hour > 12 ? -1 : hour % 12 + (evening ? 12 : 0);
    }
    return (hour | minute | second | fraction) < 0 || hour > 23 || minute > 59 || second > 59
        ? BAD
        : ((hour * 60L + minute) * 60 + second) * NANOS + fraction * Slots.powerOfTen(16 - rest);
  }

  /**
   * Returns the seconds of {@code Z}, {@code UTC}, {@code +hh}, {@code +hhmm} or {@code +hh:mm}.
   */
  private static long offset(byte[] data, int from, int to) {
    if (isWord(data, from, to, "z") || isWord(data, from, to, "utc")) {
      return 0;
    }
    int length = to - from;
    if (data[from] > '-' || (length != 3 && length != 5 && (length != 6 || data[to - 3] != ':'))) {
      return BAD;
    }
    int hours = number(data, from + 1, from + 3);
    int minutes = length == 3 ? 0 : number(data, to - 2, to);
    return (hours | minutes) < 0 || hours > 18 || minutes > 59
        ? BAD
        : (data[from] == '-' ? -60L : 60L) * (60 * hours + minutes);
  }

  /** Returns the value of one to nine digits, or -1. */
  private static int number(byte[] data, int from, int to) {
    int value = from < to ? 0 : -1;
    for (int at = from; at < to; at++) {
      if (!isDigit(data[at])) {
        return -1;
      }
      value = 10 * value + (data[at] - '0');
    }
    return value;
  }
}

package quire.core.internal.function.text;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Month;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Slots;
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

  private final Order order;
  private final boolean given;

  TimeText(DataType type, Order order, boolean given) {
    super(type);
    this.order = order;
    this.given = given;
  }

  @Override
  public boolean parse(byte[] data, int from, int to, Batch out, int i) {
    DataType.Kind kind = type().kind();
    if (kind == DataType.Kind.TIME) {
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
          && (kind == DataType.Kind.DATE
              || (kind == DataType.Kind.DATETIME && set(86_400 * day, 0, out, i)));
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
        || (zone < to) != (kind == DataType.Kind.INSTANT)) {
      return false;
    }
    out.values[i] = day;
    return kind == DataType.Kind.DATE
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
          switch (type().kind()) {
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
    return month < 1 || month > 12 || day < 1 || day > Month.of(month).length(isLeap(year))
        ? BAD
        : LocalDate.of(year, month, day).toEpochDay();
  }

  private static boolean isLeap(int year) {
    return (year & 3) == 0 && (year % 100 != 0 || year % 400 == 0);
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

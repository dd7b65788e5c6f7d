package quire.core.internal.function.text;

import java.nio.charset.StandardCharsets;
import java.time.DayOfWeek;
import java.time.Month;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import quire.core.DataType;
import quire.core.internal.data.Batch;

/**
 * Reads dates as people write them, with or without a time, by putting them into ISO's order. A
 * date with its year first or its month in English letters has one meaning, and counts as {@link
 * TimeText.Order#YEAR_FIRST}. Any other is day and month in the order given, and then the year.
 */
final class LooseDates extends Reading {
  private static final int LONGEST = 64;
  private static final int WEEKDAY = 0;
  private static final Map<String, Integer> WORDS = new HashMap<>();

  static {
    for (Month month : Month.values()) {
      WORDS.put(month.name(), month.getValue());
      WORDS.put(month.name().substring(0, 3), month.getValue());
    }
    for (DayOfWeek day : DayOfWeek.values()) {
      WORDS.put(day.name(), WEEKDAY);
      WORDS.put(day.name().substring(0, 3), WEEKDAY);
    }
    WORDS.putAll(Map.of("SEPT", 9, "TUES", WEEKDAY, "THUR", WEEKDAY, "THURS", WEEKDAY));
  }

  private final TimeText.Order order;
  private final TimeText iso;

  LooseDates(DataType type, TimeText.Order order, boolean given) {
    super(type);
    this.order = order;
    iso = new TimeText(type, TimeText.Order.YEAR_FIRST, given);
  }

  @Override
  public boolean isLoose() {
    return true;
  }

  /** The three parts of a date. A month's name is a number of no digits. */
  private static final class Parts {
    final int[] values = new int[3];
    final int[] digits = new int[3];
    final byte[] after = new byte[3];
    int end;

    boolean read(byte[] data, int from, int to) {
      end = from;
      for (int part = 0; part < 3; ) {
        int start = end;
        if (end < to && isDigit(data[end])) {
          for (; end < to && end - start < 5 && isDigit(data[end]); end++) {
            values[part] = 10 * values[part] + data[end] - '0';
          }
          digits[part] = end - start;
          end += part < 2 && end + 2 < to && isOrdinal(data, end) ? 2 : 0;
        } else {
          while (end < to && Character.isLetter(data[end])) {
            end++;
          }
          int word =
              end - start < 3
                  ? -1
                  : WORDS.getOrDefault(ascii(data, start, end).toUpperCase(Locale.ROOT), -1);
          if (word < 0 || (word == WEEKDAY && start > from)) {
            return false;
          }
          values[part] = word;
          if (word == WEEKDAY) {
            skipSeparator(data, to);
            continue;
          }
        }
        after[part] = end < to ? data[end] : 0;
        if (part++ < 2) {
          skipSeparator(data, to);
        }
      }
      return true;
    }

    private void skipSeparator(byte[] data, int to) {
      end += end < to && ".,-/".indexOf(data[end]) >= 0 ? 1 : 0;
      while (end < to && data[end] == ' ') {
        end++;
      }
    }

    private static boolean isOrdinal(byte[] data, int at) {
      return isWord(data, at, at + 2, "st")
          || isWord(data, at, at + 2, "nd")
          || isWord(data, at, at + 2, "rd")
          || isWord(data, at, at + 2, "th");
    }

    /** Returns the positions of year, month and day as three digits, or -1. */
    int roles(TimeText.Order order) {
      boolean plain = order == TimeText.Order.YEAR_FIRST;
      if (digits[0] == 0 || digits[1] == 0) {
        return !plain ? -1 : digits[0] == 4 ? 12 : digits[0] == 0 ? 201 : 210;
      }
      // 1.2.10 is as likely the number of a version.
      boolean version = after[0] == '.' && digits[0] + digits[1] + digits[2] < 6;
      if (after[0] != after[1]
          || ".-/".indexOf(after[0]) < 0
          || version
          || plain != (digits[0] == 4)) {
        return -1;
      }
      return plain ? 12 : order == TimeText.Order.DAY_FIRST ? 210 : 201;
    }
  }

  @Override
  public boolean parse(byte[] data, int from, int to, Batch out, int i) {
    // A name has three letters at least.
    if (to - from < 6 || to - from > LONGEST || (!isDigit(data[from]) && isDigit(data[from + 2]))) {
      return false;
    }
    Parts parts = new Parts();
    int roles = parts.read(data, from, to) ? parts.roles(order) : -1;
    if (roles < 0) {
      return false;
    }
    int year = roles / 100;
    int month = roles / 10 % 10;
    int day = roles % 10;
    int[] digits = parts.digits;
    if ((digits[year] != 2 && digits[year] != 4)
        || digits[month] > 2
        || digits[day] == 0
        || digits[day] > 2) {
      return false;
    }
    int first = DatePattern.FIRST_SHORT_YEAR;
    int fullYear =
        digits[year] == 4
            ? parts.values[year]
            : first + Math.floorMod(parts.values[year] - first, 100);
    byte[] plain = ("0000-00-00" + time(data, parts.end, to)).getBytes(StandardCharsets.UTF_8);
    put(plain, 3, fullYear);
    put(plain, 6, parts.values[month]);
    put(plain, 9, parts.values[day]);
    return iso.parse(plain, 0, plain.length, out, i);
  }

  private static void put(byte[] target, int last, int value) {
    for (int at = last, rest = value; rest > 0; at--, rest /= 10) {
      target[at] = (byte) ('0' + rest % 10);
    }
  }

  /** Returns what follows a date in the spelling of {@link TimeText}, with a space before it. */
  private static String time(byte[] data, int from, int to) {
    if (from == to) {
      return "";
    }
    String text =
        new String(data, from, to - from, StandardCharsets.UTF_8).toUpperCase(Locale.ROOT);
    int start =
        ",:T".indexOf(text.charAt(0)) >= 0
            ? 1
            : text.startsWith(" AT ") ? 3 : text.startsWith(" - ") ? 2 : 0;
    return " "
        + text.substring(start)
            .strip()
            .replace('\u202F', ' ')
            .replace(',', '.')
            .replace(".M.", "M")
            .replace("GMT", "UTC")
            .replace("UTC+", "+")
            .replace("UTC-", "-");
  }
}

package quire.core.internal.function.text;

import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;
import quire.core.internal.data.Batch;

/**
 * What the spelling of a column's values shows beyond their type: the decimal mark, the unit, and
 * whether two-digit years may come first. Threads show it parts of the column in any order.
 */
final class Clues {
  /** A value as it is shown in a message, and its place. */
  record Example(long place, String text) {}

  /** What one number says about the decimal mark. */
  enum Sign {
    NONE,
    POINT,
    COMMA,
    /** As in {@code 1.250}. */
    LONE_POINT,
    /** As in {@code 1,250}. */
    LONE_COMMA
  }

  private static final long POINTS = Spans.spread('.');
  private static final long COMMAS = Spans.spread(',');

  private final @Nullable Example[] examples = new Example[Sign.values().length];
  private String unit = "";
  private boolean bare;
  // The two-digit numbers that dates such as 24-01-31 start and end with, as bits.
  private long firsts;
  private long lasts;
  private @Nullable Example shortDate;
  private boolean yearIsLast;

  static Sign sign(byte[] data, int from, int to) {
    int last = to - 1;
    while (last >= from && data[last] != '.' && data[last] != ',') {
      last--;
    }
    if (last < from) {
      return Sign.NONE;
    }
    boolean point = data[last] == '.';
    int start = last;
    while (start > from && Reading.isDigit(data[start - 1])) {
      start--;
    }
    int end = last + 1;
    while (end < to && Reading.isDigit(data[end])) {
      end++;
    }
    if (start > from && data[start - 1] == data[last]) {
      return point ? Sign.COMMA : Sign.POINT;
    }
    boolean lone =
        end - last == 4
            && start < last
            && last - start <= 3
            && data[start] != '0'
            && (end == to || data[end] != 'e');
    for (int at = from; lone && at < start; at++) {
      lone = !Reading.isDigit(data[at]);
    }
    return lone ? point ? Sign.LONE_POINT : Sign.LONE_COMMA : point ? Sign.POINT : Sign.COMMA;
  }

  synchronized @Nullable Example example(Sign sign) {
    return examples[sign.ordinal()];
  }

  synchronized String unit() {
    return unit;
  }

  /** Looks through numbers for their decimal mark, unless an earlier one has shown it. */
  void seeMarks(char mark, Spans spans, IntToLongFunction places, Batch values) {
    Example proof = example(mark == '.' ? Sign.POINT : Sign.COMMA);
    if (proof != null && proof.place <= places.applyAsLong(0)) {
      return;
    }
    int seen = 1 << Sign.NONE.ordinal();
    for (int i = 0; i < spans.count; i++) {
      long cell = spans.get(i);
      Sign sign =
          hasNoMark(spans.data, cell) || values.isNull(i)
              ? Sign.NONE
              : sign(spans.data, Spans.from(cell), Spans.to(cell));
      if ((seen & (1 << sign.ordinal())) == 0) {
        seen |= 1 << sign.ordinal();
        keep(sign, new Example(places.applyAsLong(i), spans.show(i)));
        if (sign == Sign.POINT || sign == Sign.COMMA) {
          return;
        }
      }
    }
  }

  private static boolean hasNoMark(byte[] data, long cell) {
    long word = Spans.word(data, Spans.from(cell));
    int plain =
        Long.numberOfTrailingZeros(Spans.zeros(word ^ POINTS) | Spans.zeros(word ^ COMMAS)) >>> 3;
    return plain >= Spans.to(cell) - Spans.from(cell);
  }

  private synchronized void keep(Sign sign, Example example) {
    Example known = examples[sign.ordinal()];
    if (known == null || known.place > example.place) {
      examples[sign.ordinal()] = example;
    }
  }

  /** Takes note of the units of amounts. Returns the first that is at odds, or their count. */
  int seeUnits(Spans spans, Batch values) {
    String agreed = null;
    for (int i = 0; i < spans.count; i++) {
      long cell = Spans.trim(spans.data, spans.get(i));
      if (!values.isNull(i)) {
        String own = Amounts.unit(spans.data, Spans.from(cell), Spans.to(cell));
        boolean zero = own.isEmpty() && values.values[i] == 0;
        if (!zero && !own.equals(agreed)) {
          if (!agrees(own)) {
            return i;
          }
          agreed = own;
        }
      }
    }
    return spans.count;
  }

  /** A bare number may stand among money, but among percentages it may be a fraction. */
  synchronized boolean agrees(String own) {
    if (own.isEmpty()
        ? unit.equals("%")
        : (bare && own.equals("%")) || !(unit.isEmpty() || unit.equals(own))) {
      return false;
    }
    bare |= own.isEmpty();
    unit = own.isEmpty() ? unit : own;
    return true;
  }

  /** Takes note of dates that would also be dates with the year first. */
  synchronized void seeDates(Spans spans, IntToLongFunction places, Batch values) {
    byte[] data = spans.data;
    for (int i = 0; i < spans.count && !yearIsLast; i++) {
      if (!values.isNull(i)) {
        long cell = Spans.trim(data, spans.get(i));
        int at = Spans.from(cell);
        int length = Spans.to(cell) - at;
        yearIsLast =
            length < 8
                || data[at + 2] != '-'
                || data[at + 5] != '-'
                || (length > 8 && Reading.isDigit(data[at + 8]))
                || pair(data, at + 3) > 12
                || pair(data, at + 6) == 0
                || pair(data, at + 6) > 31;
        if (!yearIsLast) {
          firsts |= 1L << pair(data, at);
          lasts |= 1L << pair(data, at + 6);
          if (shortDate == null || shortDate.place > places.applyAsLong(i)) {
            shortDate = new Example(places.applyAsLong(i), spans.show(i));
          }
        }
      }
    }
  }

  private static int pair(byte[] data, int at) {
    return 10 * (data[at] - '0') + data[at + 1] - '0';
  }

  /** Returns a date whose year may be first, if the last parts vary more than the first do. */
  synchronized @Nullable Example yearMayBeFirst() {
    return !yearIsLast && Long.bitCount(lasts) > Long.bitCount(firsts) ? shortDate : null;
  }
}

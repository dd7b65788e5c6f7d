package quire.core.internal.function.text;

import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.TypeKind;
import quire.core.internal.data.Values;

/** One way to read text as values of one type. Any number of threads may use a reading. */
public abstract class Reading {
  /** Reads STRING: every value as it is spelled. */
  public static final Reading TEXT =
      new Reading(DataType.STRING) {
        @Override
        public boolean parse(byte[] data, int from, int to, Batch out, int i) {
          out.setText(i, data, from, to - from);
          return true;
        }
      };

  private final DataType type;

  Reading(DataType type) {
    this.type = type;
  }

  /** Returns the reading of a type's plain spelling, which is what {@code Texts.of} writes. */
  public static Reading of(DataType type) {
    return of(type, Spelling.USUAL);
  }

  /** Returns the one reading of a type for when the other values of the column are not at hand. */
  public static Reading of(DataType type, Spelling spelling) {
    if (type.isNumeric()) {
      // Were another mark tried, a number with too many decimals would become a thousand times it.
      char mark = spelling.decimalMark();
      return new Numbers(type, mark == 0 ? '.' : mark, mark != 0 || type.isInteger(), true);
    }
    DatePattern dates = spelling.dates();
    boolean unrelated = dates != null && !dates.types().contains(type) && type.isTemporal();
    return Readings.of(type, spelling).get(unrelated ? 1 : 0);
  }

  public final DataType type() {
    return type;
  }

  /** Returns whether this takes the spellings of reports, and marks such as {@code -} for null. */
  public boolean isLoose() {
    return false;
  }

  /** Returns the decimal mark, or 0 if this reads no number that can have one. */
  char mark() {
    return 0;
  }

  /** Returns the value that text spells, with no spaces around it, or null if it spells none. */
  public final @Nullable Object value(String text) {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    Batch one = new Batch().reset(1);
    return parse(bytes, 0, bytes.length, one, 0) ? Values.get(type, one, 0) : null;
  }

  /**
   * Sets slot {@code i} of a batch to the value that some UTF-8 spells, with no spaces around it.
   *
   * @return false if it spells no value that the type holds
   */
  public abstract boolean parse(byte[] data, int from, int to, Batch out, int i);

  /** Fills a batch from cells. Returns the first that does not fit, or their count if all do. */
  public int read(Spans spans, NullWords nulls, Batch out) {
    out.reset(spans.count);
    for (int i = 0; i < spans.count; i++) {
      i = nulls.isGiven() ? i : readCommon(spans, i, out.values);
      if (i < spans.count && !read(spans.data, spans.get(i), nulls, out, i)) {
        return i;
      }
    }
    return spans.count;
  }

  /** Reads one cell, which may be null or have spaces around it. */
  final boolean read(byte[] data, long cell, NullWords nulls, Batch out, int i) {
    if (TypeKind.of(type) == TypeKind.STRING) {
      if (nulls.isNullText(data, cell)) {
        out.setNull(i);
        return true;
      }
      return parse(data, Spans.from(cell), Spans.to(cell), out, i);
    }
    long bare = Spans.trim(data, cell);
    if (bare != Spans.NULL && !(nulls.isGiven() && nulls.contains(data, bare))) {
      if (parse(data, Spans.from(bare), Spans.to(bare), out, i)) {
        return true;
      }
      boolean marked =
          isLoose() && !nulls.isGiven() && NullWords.isMark(data, Spans.from(bare), Spans.to(bare));
      if (!marked && !nulls.contains(data, bare)) {
        return false;
      }
    }
    out.setNull(i);
    return true;
  }

  /** Reads cells of the commonest spelling in a tight loop. Returns the first that is another. */
  int readCommon(Spans spans, int start, long[] values) {
    return start;
  }

  static boolean isDigit(byte b) {
    return b >= '0' && b <= '9';
  }

  static String ascii(byte[] data, int from, int to) {
    return new String(data, from, to - from, StandardCharsets.ISO_8859_1);
  }

  /** Returns whether some bytes are these lower-case letters, in any case. */
  static boolean isWord(byte[] data, int from, int to, String letters) {
    boolean same = to - from == letters.length();
    for (int i = 0; same && i < letters.length(); i++) {
      same = (data[from + i] | 0x20) == letters.charAt(i);
    }
    return same;
  }
}

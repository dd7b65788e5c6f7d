package quire.core.internal.function.text;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The words that stand for null. */
public final class NullWords {
  /** The usual words, which stay text in a text column. */
  public static final NullWords USUAL =
      new NullWords(List.of("NA", "N/A", "null", "NULL", "#N/A"), false);

  private static final int LONGEST_MARK = 14;
  private static final String FILLERS = "-\u2014*.\u2026:?#";
  private static final Set<String> MARKS =
      Set.of(
          ("NA N/A N.A. N.A NULL \\N #N/A #NA #DIV/0! #VALUE! #REF! "
                  + "#NAME? #NUM! #NULL! #SPILL! #CALC! #ERROR! #NV #WERT! #BEZUG! #ZAHL!")
              .split(" "));

  private final List<String> words;
  private final byte[][] bytes;
  private final boolean given;

  private NullWords(List<String> words, boolean given) {
    this.words = words;
    this.bytes =
        words.stream().map(word -> word.getBytes(StandardCharsets.UTF_8)).toArray(byte[][]::new);
    this.given = given;
  }

  /** Returns words that are null in every column, unless it is text and they are quoted. */
  public static NullWords of(List<String> words) {
    return new NullWords(List.copyOf(words), true);
  }

  /** Returns what is written for a null. */
  public String written() {
    return given && !words.isEmpty() ? words.get(0) : "";
  }

  /** Returns whether the user chose these words, so that one may look like a value. */
  boolean isGiven() {
    return given;
  }

  /** Returns whether a cell of a text column is null. */
  public boolean isNullText(byte[] data, long cell) {
    return cell == Spans.NULL || (given && cell > 0 && contains(data, cell));
  }

  /** Returns whether text is what reports and spreadsheets print in place of a value. */
  static boolean isMark(byte[] data, int from, int to) {
    if (to - from > LONGEST_MARK || Reading.isDigit(data[to - 1])) {
      return false;
    }
    String text = Amounts.squeeze(data, from, to);
    return text.isEmpty()
        || (FILLERS.indexOf(text.charAt(0)) >= 0
            && text.replace(text.substring(0, 1), "").isEmpty())
        || MARKS.contains(text.toUpperCase(Locale.ROOT))
        || (text.contains("-") && Amounts.isCurrency(text.replace("-", "")));
  }

  boolean contains(byte[] data, long cell) {
    for (byte[] word : bytes) {
      if (Arrays.equals(data, Spans.from(cell), Spans.to(cell), word, 0, word.length)) {
        return true;
      }
    }
    return false;
  }
}

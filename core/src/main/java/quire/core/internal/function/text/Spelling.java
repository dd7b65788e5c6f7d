package quire.core.internal.function.text;

import java.util.List;
import org.jspecify.annotations.Nullable;
import quire.core.QuireException;

/**
 * What the user has said about how values are spelled.
 *
 * @param decimalMark a point, a comma, or 0 if each column's values must settle it
 * @param dates the pattern of dates and times, if there is one besides the usual ones
 */
public record Spelling(char decimalMark, @Nullable DatePattern dates, NullWords nulls) {
  public static final Spelling USUAL = new Spelling((char) 0, null, NullWords.USUAL);

  public Spelling withDecimalMark(char mark) {
    if (mark != '.' && mark != ',') {
      throw new QuireException("The decimal mark is '.' or ',', not '" + mark + "'");
    }
    return new Spelling(mark, dates, nulls);
  }

  public Spelling withDates(String pattern) {
    return new Spelling(decimalMark, DatePattern.of(pattern), nulls);
  }

  public Spelling withNulls(List<String> words) {
    return new Spelling(decimalMark, dates, NullWords.of(words));
  }
}

package quire.sql.internal.bind;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import quire.core.QuireException;

/** The formats of dates and times in SQL. */
public final class Strftime {
  private static final Map<Character, String> FORMATS = new HashMap<>();

  static {
    String pairs =
        "Yyyyy yyy mMM ddd HHH Ihh Mmm Sss fSSSSSS gSSS nSSSSSSSSS jDDD bMMM BMMMM aEEE AEEEE pa zxxx";
    for (String pair : pairs.split(" ", -1)) {
      FORMATS.put(pair.charAt(0), pair.substring(1));
    }
  }

  private Strftime() {}

  /** Turns a format of C's strftime into Java's. */
  public static String pattern(String format) {
    return Pattern.compile("(?s)%(-?)(.?)|[^%]+")
        .matcher(format)
        .replaceAll(
            part -> {
              if (part.group(2) == null || part.group(2).equals("%")) {
                String plain = part.group(2) == null ? part.group() : "%";
                return Matcher.quoteReplacement(
                    plain.replace("'", "''").replaceAll("[\\p{Alpha}\\[\\]{}#]+", "'$0'"));
              }
              String letters =
                  part.group(2).isEmpty() ? null : FORMATS.get(part.group(2).charAt(0));
              if (letters == null) {
                throw new QuireException("The format " + part.group() + " is not supported");
              }
              return part.group(1).isEmpty() ? letters : letters.substring(0, 1);
            });
  }
}

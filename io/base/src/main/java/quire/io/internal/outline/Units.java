package quire.io.internal.outline;

import java.util.regex.Pattern;
import quire.core.internal.function.text.CellKind;

/** Tells units of measure from other text. */
final class Units {
  private static final Pattern BRACKETED = Pattern.compile("\\((.+)\\)|\\[(.+)]");
  private static final String ONE =
      "(?:[nuµμmcdhkMG]?(?:m|g|s|[lL]|Pa|W|Wh|J|V|A|Hz|N|bar|mol|B)|t|h|hr|min|sec|K|°[CFNEW]?|deg ?[CF]?|ha|ft|in|mi|lbs?|oz|mph|kph|kn|psi|rpm|pp[mb]|dB|pcs|days|years|[%‰]|\\p{Sc}|USD|EUR|GBP|CHF|UTC)(?:\\^?-?[23²³1])?";
  private static final Pattern UNIT =
      Pattern.compile(
          "(?:1000 )?"
              + ONE
              + "(?:[/ ·*]"
              + ONE
              + "){0,3}|(?i:[ymd]{2,4}(?:[-./][ymd]{2,4}){2}|hh:mm(?::ss)?)");

  private Units() {}

  static boolean is(String text) {
    return text.length() <= 40
        && (BRACKETED.matcher(text).matches() || UNIT.matcher(text).matches());
  }

  /** Returns a unit without its brackets. */
  static String bare(String text) {
    return BRACKETED.matcher(text).matches() ? text.substring(1, text.length() - 1) : text;
  }

  /** Returns whether most of the text of a line is units. */
  static boolean isRowOf(Line line) {
    long texts = line.columns().filter(column -> line.kind(column) == CellKind.TEXT).count();
    return 2 * line.columns().filter(column -> is(line.cell(column))).count() > texts;
  }
}

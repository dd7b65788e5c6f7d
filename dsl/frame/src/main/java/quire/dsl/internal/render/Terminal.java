package quire.dsl.internal.render;

import java.util.Arrays;
import java.util.Locale;

/** How text takes up room in a terminal. */
public final class Terminal {
  /** The system property that gives the width in columns. */
  public static final String WIDTH = "quire.width";

  private static final int USUAL_WIDTH = 120;

  // First and last code points of the blocks that take two columns: East Asian text and emoji.
  private static final int[] WIDE = {
    0x1100, 0x115F, 0x231A, 0x231B, 0x23E9, 0x23EC, 0x2614, 0x2615, 0x26A1, 0x26A1, 0x26AA, 0x26AB,
    0x26BD, 0x26BE, 0x26C4, 0x26C5, 0x26D4, 0x26D4, 0x2705, 0x2705, 0x270A, 0x270B, 0x2728, 0x2728,
    0x274C, 0x274C, 0x274E, 0x274E, 0x2753, 0x2755, 0x2757, 0x2757, 0x2795, 0x2797, 0x2B1B, 0x2B1C,
    0x2B50, 0x2B50, 0x2B55, 0x2B55, 0x2E80, 0x303E, 0x3041, 0x33FF, 0x3400, 0x4DBF, 0x4E00, 0xA4CF,
    0xA960, 0xA97F, 0xAC00, 0xD7A3, 0xF900, 0xFAFF, 0xFE10, 0xFE19, 0xFE30, 0xFE6F, 0xFF01, 0xFF60,
    0xFFE0, 0xFFE6, 0x1F300, 0x1F64F, 0x1F680, 0x1F6FF, 0x1F7E0, 0x1F7F0, 0x1F900, 0x1F9FF, 0x1FA70,
    0x1FAFF, 0x20000, 0x3FFFD
  };

  private Terminal() {}

  /** Returns the columns there are: {@link #WIDTH}, or else {@code $COLUMNS}, or else 120. */
  public static int width() {
    return widthOr(USUAL_WIDTH);
  }

  /** As {@link #width()}, with another width for where none is given. */
  public static int widthOr(int otherwise) {
    String given = System.getProperty(WIDTH, System.getenv("COLUMNS"));
    return given != null && given.matches("[1-9]\\d{0,8}") ? Integer.parseInt(given) : otherwise;
  }

  /** Returns the columns that escaped text takes. */
  public static int width(String text) {
    return text.codePoints().map(Terminal::widthOf).sum();
  }

  private static int widthOf(int point) {
    int type = Character.getType(point);
    if (type == Character.NON_SPACING_MARK
        || type == Character.ENCLOSING_MARK
        || type == Character.FORMAT
        || (point >= 0x1160 && point <= 0x11FF)) {
      return 0;
    }
    int at = Arrays.binarySearch(WIDE, point);
    return at >= 0 || ~at % 2 == 1 ? 2 : 1;
  }

  /** Spells out the characters that would move the cursor, reorder the line or not be seen. */
  public static String escape(String text) {
    StringBuilder out = new StringBuilder();
    text.codePoints()
        .forEach(
            point -> {
              switch (point) {
                case '\n' -> out.append("\\n");
                case '\r' -> out.append("\\r");
                case '\t' -> out.append("\\t");
                default ->
                    out.append(
                        isControl(point)
                            ? String.format(Locale.ROOT, "\\u%04X", point)
                            : Character.toString(point));
              }
            });
    return out.toString();
  }

  private static boolean isControl(int point) {
    return switch (Character.getType(point)) {
      case Character.CONTROL, Character.LINE_SEPARATOR, Character.PARAGRAPH_SEPARATOR -> true;
      // The joiners are part of ordinary spelling in several scripts.
      case Character.FORMAT -> point != 0x200C && point != 0x200D;
      default -> false;
    };
  }

  /** Escapes text, and ends it with dots if it would take more than {@code most} columns. */
  public static String fit(String text, int most) {
    int enough = (int) Math.min(text.length(), 8L * most + 8);
    String escaped = escape(text.substring(0, enough));
    if (enough == text.length() && width(escaped) <= most) {
      return escaped;
    }
    int end = 0;
    for (int used = 0; end < escaped.length(); end = escaped.offsetByCodePoints(end, 1)) {
      used += widthOf(escaped.codePointAt(end));
      if (used > most - 3) {
        break;
      }
    }
    return escaped.substring(0, end) + "...";
  }

  /** Fills escaped text with spaces to a width. */
  public static String pad(String text, int width, boolean right) {
    String spaces = " ".repeat(Math.max(0, width - width(text)));
    return right ? spaces + text : text + spaces;
  }
}

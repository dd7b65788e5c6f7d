package quire.io.excel.internal;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import quire.core.QuireException;

/** A rectangle of cells. Rows and columns count from 0, and the last ones are included. */
public record Area(int top, int left, int bottom, int right) {
  static final int ROWS = 1 << 20;
  static final int COLUMNS = 1 << 14;
  static final Area ALL = new Area(0, 0, ROWS - 1, COLUMNS - 1);

  private static final String CORNER = "(?=.)([A-Z]{1,3})?([1-9]\\d{0,6})?";
  private static final Pattern RANGE = Pattern.compile("(?!:)" + CORNER + "(?::" + CORNER + ")?");

  /** Parses a range such as {@code B3:F90}. It goes on to the edge where a part is left out. */
  static Area parse(String text) {
    Matcher parts = RANGE.matcher(text.replaceAll("[$ ]", "").toUpperCase(Locale.ROOT));
    if (parts.matches()) {
      Area area =
          new Area(
              row(parts.group(2), 0),
              column(parts.group(1), 0),
              row(parts.group(4), ALL.bottom),
              column(parts.group(3), ALL.right));
      if (area.top <= area.bottom && area.left <= area.right && ALL.has(area.bottom, area.right)) {
        return area;
      }
    }
    throw new QuireException("'" + text + "' is not a range of cells, such as B3:F90 or B3:F");
  }

  private static int row(@Nullable String digits, int otherwise) {
    return digits == null ? otherwise : Integer.parseInt(digits) - 1;
  }

  private static int column(@Nullable String letters, int otherwise) {
    return letters == null ? otherwise : letters.chars().reduce(0, (n, c) -> 26 * n + c - '@') - 1;
  }

  boolean has(int row, int column) {
    return row >= top && row <= bottom && column >= left && column <= right;
  }
}

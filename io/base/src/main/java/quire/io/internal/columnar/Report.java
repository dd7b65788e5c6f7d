package quire.io.internal.columnar;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import quire.core.internal.data.Texts;

/** Builds the text that describes a file: lines, and tables with aligned columns. */
public final class Report {
  private static final int MOST_SHOWN = 40;

  private final StringBuilder text = new StringBuilder();
  private final List<List<String>> rows = new ArrayList<>();

  /** Adds a line, after the table so far. */
  public void line(String line) {
    endTable();
    text.append(line).append('\n');
  }

  /** Adds a row to the current table. */
  public void row(Object... cells) {
    rows.add(Stream.of(cells).map(String::valueOf).toList());
  }

  /** Returns a stored value as short text on one line, and null as a dash. */
  public static String value(@Nullable Object value) {
    String all = value == null ? "-" : Texts.of(value).replaceAll("\\p{Cc}", "?");
    boolean cut = all.codePointCount(0, all.length()) > MOST_SHOWN;
    return cut ? all.substring(0, all.offsetByCodePoints(0, MOST_SHOWN)) + "..." : all;
  }

  /** Returns the whole text. */
  public String finish() {
    endTable();
    return text.toString();
  }

  private void endTable() {
    int[] widths = new int[rows.isEmpty() ? 0 : rows.get(0).size()];
    Arrays.setAll(widths, i -> rows.stream().mapToInt(row -> row.get(i).length()).max().orElse(0));
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder();
      for (int i = 0; i < widths.length; i++) {
        line.append("  ").append(row.get(i)).append(" ".repeat(widths[i] - row.get(i).length()));
      }
      text.append(line.toString().stripTrailing()).append('\n');
    }
    rows.clear();
  }
}

package quire.io.internal.outline;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import quire.core.internal.function.text.CellKind;

/** Finds the end of the comments, titles and key-value lines above a table. */
public final class Preamble {
  private static final int MOST_TITLES = 20;
  private static final Pattern NUMBER = Pattern.compile("[-+]?[.,]?\\d[\\d.,]*([eE][-+]?\\d+)?");

  private Preamble() {}

  /**
   * Returns how many of the opening lines stand above the table.
   *
   * @param byValues whether types alone may show it, where those lines are as wide as the table
   */
  public static int of(List<Line> lines, boolean byValues) {
    return isAbsent(lines)
        ? 0
        : afterKeys(lines, afterTitles(lines, afterComments(lines)), byValues);
  }

  /** A quick test for lines that are one block, no wider than the first. */
  private static boolean isAbsent(List<Line> lines) {
    for (Line line : lines) {
      String first = line.cell(0);
      if (line.afterBlank
          || line.cells.size() != lines.get(0).cells.size()
          || line.extent > lines.get(0).extent
          || first.startsWith("#")
          || first.endsWith(":")) {
        return false;
      }
    }
    return true;
  }

  /** Returns how many lines are comments. The last with a {@code #} may be the table's instead. */
  public static int afterComments(List<Line> lines) {
    int end = (int) lines.stream().takeWhile(line -> line.cell(0).startsWith("#")).count();
    if (end == 0 || end == lines.size()) {
      return 0;
    }
    Line next = lines.get(end);
    if (!next.hasValue()
        && !Units.isRowOf(next)
        && DataRows.from(lines, end + 1).isHeadedBy(next)) {
      return end;
    }
    int top = end;
    while (top > 0
        && isPartOfTable(lines.get(top - 1), next)
        && (top == end
            || !lines.get(top - 1).cell(0).matches("#( .*)?")
            || lines.get(top).hasValue())) {
      top--;
    }
    return top;
  }

  private static boolean isProse(Line line) {
    return line.cell(0).startsWith("# ")
        && line.cells.stream().filter(cell -> cell.contains(" ")).count() > 1;
  }

  private static boolean isPartOfTable(Line line, Line row) {
    boolean asWide =
        line.cells.size() >= row.extent
            && line.extent >= Math.min(2, row.extent)
            && (line.extent <= row.cells.size() || row.hasValue());
    return asWide && (row.hasValue() || !(isProse(line) || row.afterBlank));
  }

  private static int afterTitles(List<Line> lines, int first) {
    int top = first;
    while (top < lines.size() && lines.get(top).isTitle() && top - first < MOST_TITLES) {
      if (top > first && NUMBER.matcher(lines.get(top).cell(0)).matches()) {
        return first;
      }
      top++;
    }
    if (top == first || top == lines.size()) {
      return first;
    }
    Line names = lines.get(top);
    // In a list of one column, a line with a stray delimiter is not a header.
    boolean isTable =
        names.afterBlank
            || lines.get(first).cells.size() > 1
            || (top + 1 < lines.size() && lines.get(top + 1).cells.size() > 1);
    return isTable
            && names.filled > 1
            && (names.cells.stream().noneMatch(cell -> NUMBER.matcher(cell).matches())
                || DataRows.from(lines, top + 1).isHeadedByPeriods(names))
        ? top
        : first;
  }

  private static int afterKeys(List<Line> lines, int first, boolean byValues) {
    int top = first;
    int extent = 0;
    for (int at = first + 1; at < lines.size(); at++) {
      Line above = lines.get(at - 1);
      if (above.kind(above.first()).isTyped() && (above.filled > 1 || at > first + MOST_TITLES)) {
        break;
      }
      extent = Math.max(extent, above.filled == 1 ? 1 : above.extent);
      boolean wider = lines.get(at).extent > extent;
      if ((wider || byValues)
          && startsTable(lines, top, at, extent)
          && !isTable(lines.subList(top, at), extent)) {
        top = at;
      }
    }
    return top;
  }

  /** Returns whether some lines are too much like a table of their own to be left out. */
  private static boolean isTable(List<Line> lines, int extent) {
    DataRows body = DataRows.from(lines, 1);
    boolean keyed = lines.stream().anyMatch(line -> line.cell(0).endsWith(":"));
    return !keyed
        && (extent > 2
            ? body.mostly(row -> row.extent > 2 && row.extent == lines.get(0).extent)
            : body.rows.size() > 2 && body.rows.stream().allMatch(body::fits));
  }

  /**
   * Returns whether a line is a header, and those from {@code top} to it are no part of its table.
   */
  private static boolean startsTable(List<Line> lines, int top, int at, int extentAbove) {
    Line line = lines.get(at);
    Line above = lines.get(at - 1);
    boolean keyed = above.cell(0).endsWith(":");
    boolean unsplit = above.cells.size() == 1;
    if (line.filled < 2
        || !(line.extent > extentAbove || line.afterBlank || keyed || unsplit)
        || line.kind(0).isTyped()) {
      return false;
    }
    DataRows body = DataRows.from(lines, at + 1);
    boolean apart = body.isApart(line) || (keyed && !line.cell(0).endsWith(":"));
    if (line.extent <= extentAbove) {
      // The lines above may be a table's own first rows, unless a column's type begins only here.
      return (apart || (unsplit && body.labels(line).length > 1))
          && body.isHeadedBy(line)
          && !Units.isRowOf(line)
          && IntStream.of(body.labels(line))
              .anyMatch(
                  column ->
                      lines.subList(top, at).stream()
                          .allMatch(each -> each.kind(column) != body.kind(column)));
    }
    if (!body.mostly(row -> row.extent > extentAbove)) {
      return false;
    }
    if (apart) {
      return body.isHeadedBy(line) || (!line.hasValue() && line.filled == line.extent);
    }
    boolean underGroups =
        extentAbove > 2
            || line.filled > line.cells.stream().filter(cell -> !cell.isEmpty()).distinct().count()
            || (line.kind(0) == CellKind.MISSING && above.filled > 1);
    return !underGroups && body.isHeadedBy(line) && !Units.isRowOf(line);
  }
}

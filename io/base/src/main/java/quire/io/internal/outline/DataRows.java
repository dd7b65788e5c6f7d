package quire.io.internal.outline;

import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import quire.core.internal.function.text.CellKind;

/** Some rows of data, against which the lines around them are judged. */
public final class DataRows {
  private static final int MOST_ROWS = 20;
  private static final Pattern YEAR = Pattern.compile("(1[89]|20)\\d\\d|2100");
  private static final Pattern PLACEHOLDER =
      Pattern.compile(
          "(?i)x+|[<>~]?\\h*\\d.*|(not|no) .*|unknown|none|nil|missing|absent|pending|tb[acd]|error|undefined|suppressed|withheld|trace|-?inf(inity)?");

  final List<Line> rows;
  private final @Nullable CellKind[] kinds;

  private DataRows(List<Line> rows) {
    this.rows = rows;
    kinds =
        new CellKind[rows.stream().mapToInt(row -> (int) row.columns().count()).max().orElse(0)];
  }

  /** Returns the first rows from one of some lines on. */
  public static DataRows from(List<Line> lines, int first) {
    return new DataRows(
        lines.subList(Math.min(first, lines.size()), Math.min(first + MOST_ROWS, lines.size())));
  }

  /** Returns the last rows before one of some lines. */
  static DataRows before(List<Line> lines, int end) {
    return new DataRows(lines.subList(Math.max(0, end - MOST_ROWS), end));
  }

  /** Returns the kind of most values of a column. */
  CellKind kind(int column) {
    if (column >= kinds.length) {
      return CellKind.MISSING;
    }
    CellKind kind = kinds[column];
    if (kind == null) {
      int[] counts = new int[CellKind.values().length];
      rows.forEach(row -> counts[row.kind(column).ordinal()]++);
      int values = rows.size() - counts[CellKind.MISSING.ordinal()];
      kind =
          Stream.of(CellKind.values())
              .filter(each -> each.isTyped() && 2 * counts[each.ordinal()] > values)
              .findFirst()
              .orElse(values == 0 ? CellKind.MISSING : CellKind.TEXT);
      kinds[column] = kind;
    }
    return kind;
  }

  /** Returns the columns of numbers, dates and the like. */
  public IntStream typed() {
    return IntStream.range(0, kinds.length).filter(column -> kind(column).isTyped());
  }

  Stream<String> cells(int column) {
    return rows.stream()
        .filter(row -> row.kind(column) != CellKind.MISSING)
        .map(row -> row.cell(column));
  }

  boolean mostly(Predicate<Line> test) {
    return 2 * rows.stream().filter(test).count() > rows.size();
  }

  /** Returns whether a blank line sets a line apart, which it does not if most rows have one. */
  boolean isApart(Line line) {
    return line.afterBlank && (rows.size() < 2 || !mostly(row -> row.afterBlank));
  }

  /** Returns whether a line has a value of its column's kind in some typed column. */
  public boolean fits(Line line) {
    return line.columns()
        .anyMatch(column -> line.kind(column).isTyped() && line.kind(column) == kind(column));
  }

  /** Returns the typed columns in which a line has text that is not there in place of a value. */
  public int[] labels(Line line) {
    return line.columns()
        .filter(column -> line.kind(column) == CellKind.TEXT && kind(column).isTyped())
        .filter(
            column ->
                !PLACEHOLDER.matcher(line.cell(column)).matches()
                    || (column == 0 && line.cell(0).equalsIgnoreCase("x")))
        .filter(column -> cells(column).noneMatch(line.cell(column)::equals))
        .toArray();
  }

  /** Returns whether a line has values, all of them years or dates above values that are not. */
  boolean isHeadedByPeriods(Line line) {
    int[] values = line.columns().filter(column -> line.kind(column).isTyped()).toArray();
    return values.length > 0
        && IntStream.of(values)
            .allMatch(column -> isPeriod(line, column) && !mostly(row -> isPeriod(row, column)));
  }

  private static boolean isPeriod(Line line, int column) {
    return line.kind(column) == CellKind.DATE || YEAR.matcher(line.cell(column)).matches();
  }

  /** Returns whether the types show that a line names these rows' columns. */
  boolean isHeadedBy(Line line) {
    return line.hasValue() ? isHeadedByPeriods(line) : labels(line).length > 0;
  }
}

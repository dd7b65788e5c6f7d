package quire.io.internal.outline;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.internal.function.text.CellKind;

/**
 * The rows at the top of a table that are not data.
 *
 * @param names for each column, perhaps blank or repeated
 * @param rows how many lines these are: 0 if there is no header
 * @param labels those of them, below the names, that give units or descriptions
 */
public record HeaderRows(List<String> names, int rows, List<Line> labels) {
  private static final int MOST_LABEL_ROWS = 3;

  /**
   * Names places for messages.
   *
   * @param numbers gives the number, from 1, of the line that starts at a place
   */
  public record Places(String source, LongUnaryOperator numbers) {
    long number(Line line) {
      return numbers.applyAsLong(line.from);
    }

    /** Returns the error for a line whose role is in doubt. */
    public QuireException refusal(Line line, String problem) {
      return new QuireException(
          "Cannot read line " + number(line) + " of " + source + ": " + problem);
    }
  }

  /**
   * Returns the header of so many lines. A column's name joins its cells with {@code _}, and a cell
   * above the last row also covers the blank ones to its right.
   */
  public static HeaderRows of(List<Line> lines, int rows) {
    List<Line> header = lines.subList(0, Math.min(rows, lines.size()));
    int width =
        (rows == 0 ? lines.subList(0, 1) : header)
            .stream().mapToInt(line -> line.cells.size()).max().orElseThrow();
    List<String> names = new ArrayList<>(Collections.nCopies(width, ""));
    for (int row = header.size() - 1; row >= 0; row--) {
      String group = "";
      for (int column = 0; column < width; column++) {
        String own = header.get(row).cell(column);
        String below = names.get(column);
        group = own.isEmpty() && !below.isEmpty() ? group : own;
        names.set(column, group.isEmpty() || below.isEmpty() ? group + below : group + "_" + below);
      }
    }
    return new HeaderRows(names, header.size(), List.of());
  }

  /**
   * Finds the header in the first lines of a table, after its {@link Preamble}.
   *
   * @param present whether the first line is known to be a header
   * @throws QuireException naming the line and the option, if a line may or may not be data
   */
  public static HeaderRows find(List<Line> lines, boolean present, Places places) {
    Line first = lines.get(0);
    if (isPlain(lines)) {
      return new HeaderRows(first.cells, 1, List.of());
    }
    FirstRow role =
        present || !first.hasValue() ? FirstRow.NAMES : FirstRow.of(first, DataRows.from(lines, 1));
    if (role == FirstRow.EITHER) {
      throw places.refusal(
          first,
          "it has numbers as the rows below do, so it may be a header or data. Set header to true or false");
    }
    if (role == FirstRow.DATA) {
      return of(lines, 0);
    }
    if (lines.size() > 2 && isGroups(first, lines.get(1), DataRows.from(lines, 2))) {
      throw places.refusal(
          first,
          "it seems to name groups of the columns in the next line. Set %sheaderRows to 2 to join their names, or skipLines to %s to leave it out"
              .formatted(skipping(first, places), places.number(lines.get(1)) - 1));
    }
    int end = 1;
    while (end <= MOST_LABEL_ROWS && end < lines.size() && !lines.get(end).hasValue()) {
      end++;
    }
    DataRows body = DataRows.from(lines, end);
    int rows = 1;
    while (rows < end && isLabels(lines, rows, body, places)) {
      rows++;
    }
    checkOneTable(lines, rows, places);
    return new HeaderRows(first.cells, rows, List.copyOf(lines.subList(1, rows)));
  }

  /** A quick test for distinct names above rows that all but surely are data. */
  private static boolean isPlain(List<Line> lines) {
    Line first = lines.get(0);
    boolean plain =
        !first.hasValue()
            && first.filled == first.cells.size()
            && new HashSet<>(first.cells).size() == first.filled;
    for (int at = 1; at < lines.size() && plain; at++) {
      plain = !lines.get(at).afterBlank && (at > 2 || lines.get(at).hasValue());
    }
    return plain;
  }

  private static String skipping(Line first, Places places) {
    long above = places.number(first) - 1;
    return above == 0 ? "" : "skipLines to " + above + " and ";
  }

  private static boolean isGroups(Line upper, Line lower, DataRows body) {
    boolean spans =
        lower
            .columns()
            .anyMatch(
                column ->
                    column > 0
                        && !lower.cell(column).isEmpty()
                        && (upper.cell(column).isEmpty()
                            || upper.cell(column).equals(upper.cell(column - 1))));
    if (!spans || Units.isRowOf(lower)) {
      return false;
    }
    return lower.hasValue()
        ? body.isHeadedByPeriods(lower)
            && lower.columns().filter(column -> lower.kind(column).isTyped()).count() > 1
        : body.labels(lower).length > 1;
  }

  /** Returns whether a line with no value holds units or descriptions, or throws if it may. */
  private static boolean isLabels(List<Line> lines, int row, DataRows body, Places places) {
    Line line = lines.get(row);
    if (line.cells.stream().allMatch(cell -> cell.matches("--+|==+"))) {
      return true;
    }
    List<String> labels = IntStream.of(body.labels(line)).mapToObj(line::cell).toList();
    long texts = body.typed().filter(column -> line.kind(column) == CellKind.TEXT).count();
    if (labels.isEmpty() || 2L * labels.size() <= texts) {
      return false;
    }
    boolean units = labels.stream().allMatch(Units::is);
    if (Units.isRowOf(line) || (row > 1 && line.filled == 1) || (units && labels.size() > 1)) {
      return true;
    }
    boolean wordy = labels.stream().anyMatch(label -> label.contains(" "));
    boolean varied = labels.stream().distinct().count() > 1;
    // Two columns of words may as well be a key and its value, above the real header.
    if (line.extent > 2
        && labels.size() > 1
        && line.filled > 1
        && (body.kind(0).isTyped() || (wordy && varied))) {
      return true;
    }
    if (varied || (line.filled > 1 && (wordy || units)) || line.cells.equals(lines.get(0).cells)) {
      throw places.refusal(
          line,
          "it has text where the rows below have values, as a second row of the header would. Set %sheaderRows to %s to join it to the names or to %s to keep it as data, or skipLines to %s to make it the header"
              .formatted(skipping(lines.get(0), places), row + 1, row, places.number(line) - 1));
    }
    return false;
  }

  /** Throws if a later line is the header of another table. */
  private static void checkOneTable(List<Line> lines, int rows, Places places) {
    for (int at = rows + 1; at < lines.size() - 1; at++) {
      Line line = lines.get(at);
      Line above = lines.get(at - 1);
      if (line.filled < 2
          || !(line.afterBlank || at == 2 || (above.isTitle() && above.afterBlank))
          || line.hasValue()) {
        continue;
      }
      DataRows body = DataRows.from(lines, at + 1);
      long labels = IntStream.of(body.labels(line)).mapToObj(line::cell).distinct().count();
      long enough = line.afterBlank ? Math.min(2, body.typed().count()) : above.isTitle() ? 2 : 3;
      if (labels >= Math.max(1, enough)) {
        throw places.refusal(
            line,
            "it seems to be the header of another table. Set skipLines to %s to read that one, or limit to %s to read the rows above"
                .formatted(
                    places.number(line) - 1,
                    at - rows - (above.isTitle() && at > rows + 1 ? 1 : 0)));
      }
    }
  }

  /** Returns whether a line holds units of measure. */
  public static boolean isUnits(Line line) {
    return !line.hasValue() && Units.isRowOf(line);
  }

  /** Returns a column's field with the {@code unit} and {@code description} that stand above it. */
  public Field describe(Field field, int column) {
    Field described = field;
    for (Line line : labels) {
      String text = line.cell(column);
      String key =
          Units.is(text) || (Units.isRowOf(line) && !text.contains(" ")) ? "unit" : "description";
      if (CellKind.of(text) != CellKind.MISSING && !described.metadata().containsKey(key)) {
        described = described.withMetadata(key, key.equals("unit") ? Units.bare(text) : text);
      }
    }
    return described;
  }
}

package quire.io.excel.internal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import quire.core.QuireException;
import quire.core.internal.data.Texts;
import quire.io.excel.internal.SheetRows.Cells;
import quire.io.internal.outline.DataRows;
import quire.io.internal.outline.HeaderRows;
import quire.io.internal.outline.Line;
import quire.io.internal.outline.Postscript;
import quire.io.internal.outline.Preamble;

/** Where the table of a sheet lies, judged by the rules that text files follow. */
final class SheetLayout {
  /** How many rows are looked at, at each end. */
  static final int JUDGED_ROWS = 100;

  /** The first column of the table, and the first row below its header. */
  final int left;

  final int firstRow;
  final HeaderRows heading;

  private final SheetRows rows;
  private final boolean given;
  private final HeaderRows.Places places;

  /** Takes the first rows, of which there must be one. */
  SheetLayout(SheetRows rows, List<Cells> head, SheetOptions options) {
    this.rows = rows;
    given = options.range() != null;
    places = new HeaderRows.Places(rows.name, row -> row + 1);
    Integer headerRows = options.headerRows();
    boolean titled = !given && !Objects.equals(headerRows, 0);
    List<Cells> table = head.subList(titled ? titles(head) : 0, head.size());
    left = leftmost(table);
    List<Line> lines = lines(table, left);
    if (headerRows != null) {
      heading = HeaderRows.of(lines, headerRows);
    } else if (hasGroups(lines)) {
      heading = HeaderRows.of(lines, 2);
    } else if (given) {
      heading = HeaderRows.of(lines, 1);
    } else {
      boolean onlyText =
          Arrays.stream(table.get(0).own())
              .allMatch(cell -> cell == null || cell instanceof String);
      heading = advised(() -> HeaderRows.find(lines, onlyText, places));
    }
    firstRow = heading.rows() == 0 ? 0 : table.get(heading.rows() - 1).row() + 1;
  }

  private static int titles(List<Cells> head) {
    List<Line> lines = new ArrayList<>(lines(head, leftmost(head)));
    // A title may stand over any column. A lone name beside an index column is no title.
    for (int i = 0; i + 1 < lines.size() && lines.get(i).filled == 1; i++) {
      Line line = lines.get(i);
      Line next = lines.get(i + 1);
      if (next.afterBlank || next.filled != 2 || line.cell(1).isEmpty() || next.cell(1).isEmpty()) {
        List<String> cells = new ArrayList<>(line.cells);
        cells.sort((a, b) -> Boolean.compare(a.isEmpty(), b.isEmpty()));
        lines.set(i, new Line(line.from, line.to, cells, line.afterBlank));
      }
    }
    int empty = (int) lines.stream().takeWhile(line -> line.filled == 0).count();
    List<Line> filled = lines.stream().filter(line -> line.filled > 0).toList();
    if (empty == lines.size()) {
      return 0;
    }
    int top = Preamble.of(filled, true);
    // Above a single column, only a blank row and the values below tell a title.
    int names =
        (int) filled.stream().takeWhile(line -> line.filled == 1 && !line.hasValue()).count() - 1;
    if (top == 0
        && names > 0
        && filled.get(names).afterBlank
        && filled.stream().allMatch(line -> line.filled == 1)
        && DataRows.from(filled, names + 1).labels(filled.get(names)).length > 0) {
      top = names;
    }
    return lines.indexOf(filled.get(Math.min(top, filled.size() - 1)));
  }

  /** Returns whether a cell of the first row is merged over several names in the next. */
  private boolean hasGroups(List<Line> lines) {
    return lines.size() > 1
        && !lines.get(1).afterBlank
        && rows.merges.stream()
            .filter(merge -> merge.top() == lines.get(0).from && merge.bottom() == merge.top())
            .anyMatch(
                merge ->
                    merge.left() >= left
                        && merge.right() > merge.left()
                        && IntStream.rangeClosed(merge.left(), merge.right())
                            .noneMatch(column -> lines.get(1).cell(column - left).isEmpty())
                        && (!lines.get(1).hasValue() || lines.get(1).cell(0).isEmpty()));
  }

  /** Returns how many of the last rows are data. The others are totals and notes. */
  int dataRows(List<Cells> tail) throws IOException {
    if (given || tail.size() < 2) {
      return tail.size();
    }
    Postscript.Rows again =
        (end, visitor) -> {
          try {
            rows.visit(
                cells -> {
                  if (cells.row() >= firstRow && cells.row() < end.from) {
                    visitor.accept(line(cells, cells.values(), left, 0));
                  }
                  return cells.row() < end.from;
                });
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        };
    List<Line> lines = tail.stream().map(cells -> line(cells, cells.values(), left, 0)).toList();
    return advised(() -> Postscript.start(lines, again, places));
  }

  /** The rules name the options of text files. */
  private static <T> T advised(Supplier<T> judge) {
    try {
      return judge.get();
    } catch (QuireException e) {
      throw new QuireException(
          String.valueOf(e.getMessage())
              .replaceFirst("^Cannot read line ", "Cannot read row ")
              .replaceFirst(
                  "\\. Set (header|skip).*$",
                  ". Give the table's range, and headerRows if its header is not one row"),
          e);
    }
  }

  private static int leftmost(List<Cells> some) {
    return some.stream()
        .flatMapToInt(
            cells ->
                IntStream.range(0, cells.own().length).filter(i -> cells.own()[i] != null).limit(1))
        .min()
        .orElse(0);
  }

  private static List<Line> lines(List<Cells> some, int left) {
    int width = some.stream().mapToInt(cells -> cells.own().length).max().orElse(0);
    return some.stream().map(cells -> line(cells, cells.own(), left, width)).toList();
  }

  private static Line line(Cells cells, @Nullable Object[] values, int left, int width) {
    List<String> texts =
        IntStream.range(left, Math.max(width, values.length))
            .mapToObj(
                i -> i >= values.length || values[i] == null ? "" : Texts.of(values[i]).strip())
            .toList();
    return new Line(cells.row(), cells.row(), texts, cells.afterBlank());
  }
}

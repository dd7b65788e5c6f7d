package quire.io.excel.internal;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.jspecify.annotations.Nullable;
import quire.core.QuireException;
import quire.core.internal.runtime.Parallel;

/** The rows of a range that are not blank. They can be streamed any number of times. */
public final class SheetRows {
  /**
   * A row's values, by their columns in the sheet.
   *
   * @param own what its own cells hold
   * @param values the same, with the values of merged cells that reach down into it
   */
  record Cells(int row, boolean afterBlank, @Nullable Object[] own, @Nullable Object[] values) {}

  private record Merged(Area area, Object value) {}

  final String name;
  final List<Area> merges;
  private final Sheet sheet;
  private final Area area;
  private final CellValues values;

  SheetRows(String name, Sheet sheet, Area area, Archive.Survey survey, CellValues values) {
    if (survey.uncomputed() != null) {
      throw new QuireException(
          ("Cannot read %s: the formula in %s has no stored value. Save the workbook from a"
                  + " spreadsheet program, or give a range without that cell")
              .formatted(name, survey.uncomputed()));
    }
    this.name = name;
    this.sheet = sheet;
    this.area = area;
    this.values = values;
    merges = survey.merges().stream().sorted(Comparator.comparingInt(Area::top)).toList();
  }

  /** Hands over rows for as long as the visitor returns true. */
  void visit(Predicate<Cells> visitor) throws IOException {
    Deque<Area> waiting = new ArrayDeque<>(merges);
    List<Merged> reaching = new ArrayList<>();
    int last = -1;
    try (Stream<Row> stream = sheet.openStream()) {
      Iterator<Row> rows = stream.iterator();
      for (Row row = next(rows); row != null; row = next(rows)) {
        Parallel.checkInterrupt();
        // A row need not state its number, and then its cells know better.
        int number =
            row.stream()
                .filter(Objects::nonNull)
                .findFirst()
                .map(cell -> cell.getAddress().getRow())
                .orElse(-1);
        if (number > area.bottom()) {
          return;
        }
        @Nullable Object[] own = new Object[Math.min(row.getCellCount(), area.right() + 1)];
        boolean present = false;
        for (int column = area.left(); column < own.length; column++) {
          Cell cell = row.getCell(column);
          own[column] = cell == null ? null : values.of(cell);
          present |= own[column] != null || (cell != null && isKept(cell));
        }
        reaching.removeIf(merged -> merged.area.bottom() < number);
        while (!waiting.isEmpty() && waiting.getFirst().top() <= number) {
          Area merge = waiting.removeFirst();
          Object value =
              merge.top() == number && merge.left() < own.length ? own[merge.left()] : null;
          if (value != null) {
            reaching.add(new Merged(merge, value));
          }
        }
        if (present && number >= area.top()) {
          if (!visitor.test(
              new Cells(number, last >= 0 && number > last + 1, own, fill(own, reaching)))) {
            return;
          }
          last = number;
        }
      }
    }
  }

  /**
   * Errors and empty text are nulls of a row that is there; an empty result of a formula is not.
   */
  private static boolean isKept(Cell cell) {
    return cell.getType() == CellType.STRING
        || cell.getType() == CellType.ERROR
        || (cell.getValue() instanceof String text && !text.isEmpty());
  }

  private static @Nullable Object[] fill(@Nullable Object[] own, List<Merged> reaching) {
    int width = reaching.stream().mapToInt(merged -> merged.area.left() + 1).max().orElse(0);
    @Nullable Object[] filled = width == 0 ? own : Arrays.copyOf(own, Math.max(width, own.length));
    reaching.forEach(merged -> filled[merged.area.left()] = merged.value);
    return filled;
  }

  private static @Nullable Row next(Iterator<Row> rows) throws IOException {
    try {
      return rows.hasNext() ? rows.next() : null;
    } catch (RuntimeException e) {
      throw String.valueOf(e.getMessage()).equals("Unknown cell type : d")
          ? new IOException("it stores dates as ISO cells. Save it from a spreadsheet program", e)
          : Book.damaged(e);
    }
  }
}

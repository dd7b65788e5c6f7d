package quire.core.internal.function.text;

import java.nio.charset.StandardCharsets;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import quire.core.internal.function.text.Clues.Sign;

/** The decimal marks that the numbers of a file prove, for the columns that prove none. */
public final class DecimalMarks {
  private final Set<Sign> proven = EnumSet.noneOf(Sign.class);

  /** Adds what some cells of one column prove, if they are all numbers or missing. */
  public DecimalMarks add(List<String> cells) {
    if (cells.stream()
        .map(CellKind::of)
        .allMatch(kind -> kind == CellKind.NUMBER || kind == CellKind.MISSING)) {
      for (String cell : cells) {
        byte[] bytes = cell.getBytes(StandardCharsets.UTF_8);
        proven.add(
            CellKind.of(cell) == CellKind.NUMBER ? Clues.sign(bytes, 0, bytes.length) : Sign.NONE);
      }
    }
    return this;
  }

  boolean isPoint() {
    return proven.contains(Sign.POINT);
  }

  /** Returns whether the comma is proven, and the point is not. */
  public boolean isComma() {
    return proven.contains(Sign.COMMA) && !proven.contains(Sign.POINT);
  }

  /**
   * Gives the file's mark to each column whose numbers, such as {@code 12.500}, fit both. Call it
   * when no part is stale; it may make some so.
   *
   * @param others gives what is known from columns that are not read
   */
  public static void share(List<Inference> columns, Supplier<DecimalMarks> others) {
    List<Inference> open = columns.stream().filter(Inference::lacksMark).toList();
    if (!open.isEmpty()) {
      Set<Sign> proven = others.get().addAll(columns).proven;
      open.forEach(
          column -> column.takeMark(proven.contains(Sign.POINT), proven.contains(Sign.COMMA)));
    }
  }

  /** Adds what some columns have proven. */
  public DecimalMarks addAll(List<Inference> columns) {
    columns.forEach(column -> proven.add(column.provenMark()));
    return this;
  }
}

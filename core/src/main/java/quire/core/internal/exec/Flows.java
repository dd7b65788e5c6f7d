package quire.core.internal.exec;

import io.vavr.collection.Iterator;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import quire.core.Schema;
import quire.core.internal.data.TooManyRows;
import quire.core.internal.data.Tuning;
import quire.core.internal.operator.combine.Combine;
import quire.core.internal.plan.Plan;
import quire.core.internal.vector.Pieces;
import quire.core.internal.vector.Table;

/**
 * The rows of a node: one flow, or a flow for each piece of rows that are too many for one. Pieces
 * are made anew each time that they are gone through, so one that is done with is garbage.
 *
 * @param leading a column of row numbers that are greater in each piece than in those before, if
 *     there is one
 */
record Flows(Iterable<Flow> pieces, boolean divided, @Nullable String leading) {
  static Flows of(Flow flow) {
    return new Flows(List.of(flow), false, null);
  }

  /** Returns the rows of at least one table: as one flow, unless they are too many. */
  static Flows of(List<Table> tables) {
    // Small neighbours are stacked, since work on ranges grows with the square of the pieces.
    boolean large = Tuning.isLarge(tables.stream().mapToLong(Table::size).sum());
    List<Flow> stacks = new ArrayList<>();
    for (int from = 0, to = 0; from < tables.size(); from = to) {
      long rows = tables.get(to++).size();
      for (;
          to < tables.size() && (!large || rows + tables.get(to).size() <= Tuning.range());
          to++) {
        rows += tables.get(to).size();
      }
      stacks.add(Flow.of(stack(tables.subList(from, to))));
    }
    return new Flows(stacks, stacks.size() > 1, null);
  }

  /** Returns the rows of at least one table, all with the same columns, as one. */
  static Table stack(List<Table> tables) {
    List<Table> some = tables.stream().filter(table -> !table.isEmpty()).toList();
    return some.isEmpty() ? tables.get(0) : Combine.of(some, false);
  }

  /**
   * Finds the rows of every piece, and makes one flow of them if they turn out to be few enough.
   */
  Flows settled(Set<String> needed) {
    return divided ? of(tables(needed)) : this;
  }

  List<Table> tables(Set<String> needed) {
    return Iterator.ofAll(pieces).map(piece -> piece.table(needed)).toJavaList();
  }

  /** Adds a column of numbers that rise from row to row, and from piece to piece. */
  Flows numbered(String name) {
    return divided
        ? new Flows(
            () ->
                Iterator.ofAll(pieces)
                    .zipWithIndex((piece, i) -> piece.numbered(name, (long) i << 31)),
            true,
            name)
        : of(only().numbered(name, 0));
  }

  /** Returns the flow of rows that are not divided. */
  Flow only() {
    return pieces.iterator().next();
  }

  /** Changes each piece: at once if there is only one, and otherwise when it is reached. */
  Flows map(UnaryOperator<Flow> change) {
    return divided
        ? new Flows(() -> Iterator.ofAll(pieces).map(change), true, leading)
        : of(change.apply(only()));
  }

  /**
   * As {@link #map}, for a change that may repeat rows. A piece that this makes too large is
   * divided further.
   *
   * @param read the columns that the change reads
   */
  Flows expand(Set<String> read, UnaryOperator<Flow> change) {
    return divided
        ? new Flows(
            () -> Iterator.ofAll(pieces).flatMap(piece -> expand(piece, read, change).pieces),
            true,
            leading)
        : expand(only(), read, change);
  }

  private Flows expand(Flow piece, Set<String> read, UnaryOperator<Flow> change) {
    try {
      return of(change.apply(piece));
    } catch (TooManyRows e) {
      Flow closed = piece.close(read);
      int rows = closed.rows().size();
      String number = closed.order().size() == 1 ? closed.order().get(0) : null;
      if (rows < 2 || (leading != null && !leading.equals(number))) {
        throw e;
      }
      int each = (int) Math.max(1, Math.min(rows / 2, (long) rows * Tuning.piece() / e.rows()));
      return new Flows(
              () ->
                  Iterator.rangeBy(0, rows, each)
                      .map(from -> closed.slice(from, Math.min(each, rows - from))),
              true,
              number)
          .expand(read, change);
    }
  }

  /** Returns all rows as one flow, which is large if they are too many. */
  Flow whole(Plan plan, Set<String> needed) {
    if (!divided) {
      return only();
    }
    Schema schema =
        Schema.of(
            plan.heading().schema().fields().stream()
                .filter(field -> needed.contains(field.name()))
                .toList());
    return Flow.of(
        Pieces.stack(schema, () -> Iterator.ofAll(pieces).map(piece -> piece.table(needed))));
  }
}

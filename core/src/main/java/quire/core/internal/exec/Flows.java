package quire.core.internal.exec;

import io.vavr.collection.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import quire.core.Schema;
import quire.core.internal.data.TooManyRows;
import quire.core.internal.data.Tuning;
import quire.core.internal.plan.Plan;
import quire.core.internal.vector.Pieces;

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

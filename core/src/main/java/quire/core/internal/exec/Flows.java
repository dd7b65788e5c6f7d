package quire.core.internal.exec;

import io.vavr.collection.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import quire.core.Schema;
import quire.core.internal.data.TooManyRows;
import quire.core.internal.data.Tuning;
import quire.core.internal.plan.Plan;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Pieces;
import quire.core.internal.vector.Search;
import quire.core.internal.vector.Stored;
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
    List<Flow> stacks = Pieces.fewer(tables).stream().map(Flow::of).toList();
    return new Flows(stacks, stacks.size() > 1, null);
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
      int each = (int) Math.max(1, Math.min(rows / 2, (long) rows * Tuning.piece() / e.rows()));
      String number =
          leading != null && closed.columns().containsKey(leading)
              ? leading
              : closed.order().size() == 1 ? closed.order().get(0) : null;
      int[] cuts = cuts(closed, each, number);
      if (cuts.length < 3) {
        throw e;
      }
      return new Flows(
              () ->
                  Iterator.range(1, cuts.length)
                      .map(i -> closed.slice(cuts[i - 1], cuts[i] - cuts[i - 1])),
              true,
              number)
          .expand(read, change);
    }
  }

  /** Returns where to cut a closed flow about every so many rows, between values of a column. */
  private static int[] cuts(Flow closed, int each, @Nullable String ascending) {
    int rows = closed.rows().size();
    IntStream even = IntStream.rangeClosed(0, (rows - 1) / each).map(i -> i * each);
    if (ascending != null && !closed.order().equals(List.of(ascending))) {
      Stored values = Materializer.stored(closed.vector(ascending), rows);
      even =
          IntStream.concat(
              IntStream.of(0),
              even.map(row -> Search.firstAbove(values, values.slot(row), row, rows, row)));
    }
    return IntStream.concat(even, IntStream.of(rows)).distinct().toArray();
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

package quire.dsl;

import java.util.List;
import java.util.stream.Stream;
import quire.core.QuireException;
import quire.core.internal.operator.reshape.Pivot;
import quire.core.internal.plan.GroupSummary;
import quire.core.internal.plan.Output;
import quire.core.internal.runtime.Once;
import quire.core.internal.vector.Pieces;
import quire.core.internal.vector.Table;
import quire.dsl.internal.Term;

/**
 * A pivot that awaits its values. Its columns come in order of first appearance, named by their
 * keys joined with {@code _}, and then by the value if there are several. In an empty cell every
 * aggregate is null, so {@code count().fillNull(0)} gives 0.
 */
public final class Pivoted {
  private final Grouped down;
  private final boolean grouped;
  private final Grouped across;
  private final boolean large;
  private final Once<Pivot> pivot;
  private final Term term;

  Pivoted(Grouped down, boolean grouped, Grouped across, Term term) {
    this.grouped = grouped;
    this.down = down;
    this.across = across;
    this.term = term;
    large = Pieces.of(down.frame.table()).size() > 1;
    pivot = new Once<>(() -> new Pivot(across.groups()));
    if (!large) {
      pivot.get();
    }
  }

  /** Returns a row for each group, or one row if there are no groups, with each cell aggregated. */
  public Frame agg(Expr... aggregates) {
    GroupSummary summary = down.summary(some(aggregates));
    return down.frame.derived(
        "pivot",
        large ? ofLarge(summary) : pivot.get().aggregate(down.groups(), summary),
        term.call("agg", Expr.terms(List.of(aggregates)).toArray()));
  }

  /**
   * Moves values into the columns of their keys. After {@code groupBy} there is a row for each
   * group, and two rows in one cell are an error. Otherwise there is a row for each input row, and
   * the other columns pass through.
   */
  public Frame values(String... columns) {
    List<String> names = some(columns);
    return down.frame.derived(
        "pivot",
        grouped ? pivot.get().values(down.groups(), names) : pivot.get().spread(names),
        term.call("values", names));
  }

  private Table ofLarge(GroupSummary summary) {
    List<Output> keys = Stream.concat(down.keys.stream(), across.keys.stream()).toList();
    Condensed cells = new Condensed(down.frame.query, Output.values(keys), List.of(), summary);
    return new Pivot(cells.groupBy(across.keys)).aggregate(cells.groupBy(down.keys), cells);
  }

  private static <T> List<T> some(T[] values) {
    if (values.length == 0) {
      throw new QuireException("A pivot needs at least one value to put in its cells");
    }
    return List.of(values);
  }

  @Override
  public String toString() {
    return "A pivot; agg(...) or values(...) makes a frame of it";
  }
}

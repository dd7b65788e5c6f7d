package quire.dsl;

import java.util.List;
import quire.core.QuireException;
import quire.core.internal.operator.reshape.Pivot;
import quire.dsl.internal.Term;

/**
 * A pivot that awaits its values. Its columns come in order of first appearance, named by their
 * keys joined with {@code _}, and then by the value if there are several. In an empty cell every
 * aggregate is null, so {@code count().fillNull(0)} gives 0.
 */
public final class Pivoted {
  private final Grouped down;
  private final boolean grouped;
  private final Pivot pivot;
  private final Term term;

  Pivoted(Grouped down, boolean grouped, Pivot pivot, Term term) {
    this.grouped = grouped;
    this.down = down;
    this.pivot = pivot;
    this.term = term;
  }

  /** Returns a row for each group, or one row if there are no groups, with each cell aggregated. */
  public Frame agg(Expr... aggregates) {
    return down.frame.derived(
        "pivot",
        pivot.aggregate(down.groups(), down.summary(some(aggregates))),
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
        grouped ? pivot.values(down.groups(), names) : pivot.spread(names),
        term.call("values", names));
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

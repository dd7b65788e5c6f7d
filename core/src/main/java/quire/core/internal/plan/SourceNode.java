package quire.core.internal.plan;

import java.util.List;
import quire.core.internal.vector.Table;

/**
 * A table that the optimiser does not look into: a file, a computed frame, or the result of a verb
 * that no rule applies to. It is asked for columns by reading their vectors, for a condition
 * through their zones, and for a limit through its extent.
 *
 * @param label what a printed plan calls it
 * @param origins the queries that it is computed from, to print beneath it
 * @param mayFail whether finding its rows may fail
 */
public record SourceNode(
    String label, Table table, List<Query> origins, boolean mayFail, Heading heading)
    implements Plan {
  public SourceNode(String label, Table table, List<Query> origins, boolean mayFail) {
    this(label, table, origins, mayFail, Heading.of(table));
  }

  @Override
  public List<Plan> inputs() {
    return List.of();
  }

  @Override
  public Plan withInputs(List<Plan> inputs) {
    return this;
  }
}

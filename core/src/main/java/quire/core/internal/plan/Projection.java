package quire.core.internal.plan;

import java.util.List;
import org.jspecify.annotations.Nullable;
import quire.core.internal.vector.Vector;

/**
 * Prepares to compute columns from a query's. Projections of single rows fold into the one before,
 * so a chain of them is one node however long it is.
 */
public final class Projection {
  private final Query query;
  private final @Nullable ProjectNode last;

  public Projection(Query query) {
    this.query = query;
    last =
        query.node() instanceof ProjectNode project
                && project.heading().isScalar()
                && !query.isComputed()
            ? project
            : null;
  }

  /** Returns a column of the query, to build outputs of. */
  public Output column(String name) {
    return last != null ? last.heading().get(name) : query.heading().column(name);
  }

  public List<Output> columns() {
    return last != null ? last.heading().outputs() : query.heading().columns();
  }

  /** Returns the query of just these columns. */
  public Query select(List<Output> outputs) {
    return project(Heading.of(checked(outputs)));
  }

  /** Returns the query with these columns added, or in the place of those with their names. */
  public Query with(List<Output> outputs) {
    Heading heading = last != null ? last.heading() : Heading.of(columns());
    for (Output output : Heading.of(checked(outputs)).outputs()) {
      heading = heading.with(output);
    }
    return project(heading);
  }

  private static List<Output> checked(List<Output> outputs) {
    outputs.forEach(output -> Vector.checkDepth(output.value().depth()));
    return outputs;
  }

  private Query project(Heading heading) {
    return new Query(
        new ProjectNode(last != null ? last.input() : query, heading), query.knownSize());
  }
}

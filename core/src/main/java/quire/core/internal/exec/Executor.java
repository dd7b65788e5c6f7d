package quire.core.internal.exec;

import java.util.ArrayList;
import java.util.List;
import quire.core.internal.data.TooManyRows;
import quire.core.internal.optimize.Estimates;
import quire.core.internal.optimize.Optimizer;
import quire.core.internal.optimize.Resolver;
import quire.core.internal.plan.Call;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Expression.Literal;
import quire.core.internal.plan.Output;
import quire.core.internal.plan.Plan;
import quire.core.internal.plan.Query;
import quire.core.internal.plan.Verbs;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Deferred;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;
import quire.core.internal.vector.View;

/** Gives a query its lazy table. Nothing is read until the table is, and a join is planned then. */
public final class Executor {
  private Executor() {}

  /** Returns the table of a query, the same each time. */
  public static Table table(Query query) {
    return query.table(any -> Parallel.nested(() -> make(query)));
  }

  /** Returns the number of a query's rows, however many they are. */
  public static long rowCount(Query query) {
    Extent rows = table(query).extent();
    try {
      // Counting takes large rows a piece at a time, in any order, and keeps nothing of them.
      return rows.mayBeLarge() && query.works() ? count(query) : rows.rowCount();
    } catch (TooManyRows e) {
      return count(query);
    }
  }

  private static long count(Query query) {
    Query count = Verbs.aggregate(query, List.of(), List.of(Output.of("rows", Call.of("count"))));
    return table(count).get(0).getLong("rows");
  }

  private static Table make(Query query) {
    Plan plan = Resolver.resolve(query, Executor::table, true);
    Table table =
        Pipelines.lazily(
            plan,
            () ->
                new Pipelines(null)
                    .run(Optimizer.optimize(plan, new Estimates(), Executor::table)));
    List<Named> columns = new ArrayList<>();
    for (Output output : query.heading().outputs()) {
      Vector lazy = table.vector(output.name());
      Vector values =
          query.isTangled() ? new Deferred(lazy.type(), () -> stored(lazy, table)) : lazy;
      columns.add(new Named(output.field(), asWritten(values, output.value())));
    }
    int size = query.knownSize();
    return Named.table(
        columns,
        size == Query.UNKNOWN || table.extent().isKnown() ? table.extent() : Extent.of(size));
  }

  /** Stores a column, unless some row fails, which may be one that is never asked for. */
  private static Vector stored(Vector column, Table table) {
    try {
      return Materializer.vector(column, table.size());
    } catch (RuntimeException e) {
      Parallel.checkInterrupt();
      return column;
    }
  }

  /** Makes a column look to later verbs as it did before it was optimised. */
  private static Vector asWritten(Vector vector, Expression written) {
    if (written instanceof Literal literal) {
      return literal.constant();
    }
    int depth = written.depth();
    boolean mayFail = written.mayFail();
    if (vector.depth() == depth && vector.mayFail() == mayFail && !(vector instanceof Constant)) {
      return vector;
    }
    return new View(vector) {
      @Override
      public int depth() {
        return depth;
      }

      @Override
      public boolean mayFail() {
        return mayFail;
      }
    };
  }
}

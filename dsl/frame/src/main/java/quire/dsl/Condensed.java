package quire.dsl;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import quire.core.internal.exec.Executor;
import quire.core.internal.operator.aggregate.Aggregates;
import quire.core.internal.operator.aggregate.Aggregation;
import quire.core.internal.operator.aggregate.GroupBy;
import quire.core.internal.operator.aggregate.Summary;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.GroupSummary;
import quire.core.internal.plan.Output;
import quire.core.internal.plan.Query;
import quire.core.internal.plan.Verbs;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Table;

/**
 * A row for each cell of a pivot or bucket of a resampling, with its aggregates. These verbs take
 * one table, so where the rows are too many for that, they go on from here.
 */
final class Condensed implements Summary {
  private final GroupSummary summary;
  private final List<Expression> columns;
  private final Table table;

  /**
   * Groups some rows.
   *
   * @param others aggregates that the verb needs, beside those of the summary
   */
  Condensed(Query rows, List<Expression> keys, List<Expression> others, GroupSummary summary) {
    this.summary = summary;
    columns =
        Stream.of(keys, others, Output.values(summary.outputs())).flatMap(List::stream).toList();
    List<Output> outputs =
        IntStream.range(0, columns.size())
            .mapToObj(i -> Output.of("c" + i, columns.get(i)))
            .toList();
    table = Executor.table(Verbs.aggregate(rows, keys, outputs));
  }

  Named column(Output output) {
    return new Named(output.field(), table.vector(columns.indexOf(output.value())));
  }

  GroupBy groupBy(List<Output> keys) {
    return new GroupBy(table, keys.stream().map(this::column).toList());
  }

  @Override
  public List<Named> of(Aggregation aggregation) {
    return summary.outputs().stream()
        .map(this::column)
        .map(column -> column.with(aggregation.add(Aggregates.first(column))))
        .toList();
  }

  @Override
  public List<Constant> ofNoRows() {
    return summary.ofNoRows();
  }
}

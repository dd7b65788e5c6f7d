package quire.core.internal.exec;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.data.Tuning;
import quire.core.internal.function.ScalarFunction;
import quire.core.internal.operator.aggregate.Aggregates;
import quire.core.internal.operator.aggregate.Aggregation;
import quire.core.internal.operator.aggregate.FewGroups;
import quire.core.internal.operator.aggregate.GroupBy;
import quire.core.internal.operator.sort.Order;
import quire.core.internal.operator.sort.Sort;
import quire.core.internal.operator.sort.SortKey;
import quire.core.internal.optimize.Optimizer;
import quire.core.internal.plan.AggregateNode;
import quire.core.internal.plan.Call;
import quire.core.internal.plan.Evaluator;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Expressions;
import quire.core.internal.plan.Output;
import quire.core.internal.plan.Plan;
import quire.core.internal.plan.RestoreNode;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Deferred;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Gather;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Sequence;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;
import quire.core.internal.vector.Where;

/**
 * Runs an aggregation.
 *
 * @param restore the order that the rows have yet to be put in, if any
 * @param having conditions that cannot fail, and may be tested before the groups are put in order
 */
record Groupings(AggregateNode node, @Nullable RestoreNode restore, List<Expression> having) {
  static Groupings of(AggregateNode node, List<Expression> having) {
    return new Groupings(node, node.input() instanceof RestoreNode own ? own : null, having);
  }

  Flows run(Pipelines pipelines) {
    Plan rows = restore == null ? node.input() : restore.input();
    Set<String> read = restore == null ? columns() : Sorts.withNumbers(columns(), restore);
    Supplier<Flows> make =
        () -> {
          Flows input = pipelines.flows(rows, read);
          return input.divided()
              ? new TwoSteps(node.keys(), node.outputs()).run(input, restore)
              : Flows.of(Flow.of(run(input.only())));
        };
    return node.keys().isEmpty()
        ? Flows.of(
            Flow.of(pipelines.oneRow(node, () -> make.get().only().table(Pipelines.names(node)))))
        : make.get();
  }

  Table run(Flow flow) {
    List<String> numbers = restore == null ? List.of() : Sorts.deciding(flow, restore);
    return Optimizer.isEnabled() && streams()
        ? Deferred.table(
            node.heading().schema(),
            () -> streamed(flow, numbers).orElseGet(() -> stored(flow, numbers)),
            false)
        : stored(flow, numbers);
  }

  /** Returns whether the aggregates can be taken straight from a pipeline, with the groups. */
  private boolean streams() {
    List<Expression> values = Output.values(node.outputs());
    return !node.seesOrder()
        && values.stream().anyMatch(value -> !value.isScalar())
        && Expressions.parts(values).stream()
            .allMatch(
                part ->
                    !(part instanceof Call call)
                        || (call.function() instanceof ScalarFunction scalar
                            ? !scalar.opaque()
                            : FewGroups.FUNCTIONS.contains(call.name())));
  }

  private Optional<Table> streamed(Flow flow, List<String> numbers) {
    try {
      int rows = flow.rows().size();
      if (rows <= Tuning.block()) {
        return Optional.empty();
      }
      Evaluator input = flow.evaluator();
      List<SortKey> places =
          SortKey.reduce(numbers.stream().map(flow::vector).map(SortKey::ascending).toList(), rows);
      return places.size() > 1
          ? Optional.empty()
          : FewGroups.of(
                  input.vectors(node.keys()),
                  node.outputs().size(),
                  rows,
                  flow.stages(List.of()),
                  places.isEmpty() ? null : places.get(0).vector())
              .map(
                  groups ->
                      Named.table(
                          input.of(groups).named(node.outputs()), Extent.of(groups.count())));
    } catch (RuntimeException e) {
      // The error may be that of an aggregate which is never read.
      Parallel.checkInterrupt();
      return Optional.empty();
    }
  }

  private Table stored(Flow flow, List<String> numbers) {
    Set<String> needed =
        restore == null || numbers.isEmpty() ? columns() : Sorts.withNumbers(columns(), restore);
    // Rows that have to be put in order may be read in any order.
    Set<String> repeated = numbers.isEmpty() ? Expressions.columns(node.keys()) : columns();
    Table input = flow.closeKeeping(needed, repeated).table(needed);
    if (numbers.isEmpty()) {
      return group(input, null);
    }
    if (node.keys().isEmpty() || node.seesOrder()) {
      return group(Sort.ascending(input, numbers), null);
    }
    // It is the groups that are put in order, each by the least number among its rows.
    List<SortKey> words =
        SortKey.reduce(
            input.vectors(numbers).stream().map(SortKey::ascending).toList(), input.size());
    int rows = input.size();
    return group(
        input,
        words.size() == 1
            ? words.get(0).vector()
            : new Deferred(
                DataType.LONG, () -> Order.place(Sequence.ROWS, Order.ofWords(words, rows), rows)));
  }

  private Set<String> columns() {
    return Expressions.columns(Flow.plus(node.keys(), Output.values(node.outputs())));
  }

  private Table group(Table input, @Nullable Vector places) {
    GroupBy groups = Evaluator.of(input).groupBy(input, node.keys());
    Aggregation aggregation = new Aggregation(groups::grouping);
    Table result =
        Named.table(Evaluator.ofGroups(groups, aggregation).named(node.outputs()), groups.size());
    if (places == null) {
      return result;
    }
    Vector order = aggregation.add(Aggregates.min(Named.of("place", places)));
    if (!having.isEmpty()) {
      Where kept =
          new Where(Evaluator.of(result).vector(Expressions.join("and", having)), result.extent());
      return Sort.of(result.take(kept, kept), List.of(SortKey.ascending(Gather.of(order, kept))));
    }
    return Sort.of(result, List.of(SortKey.ascending(order)));
  }
}

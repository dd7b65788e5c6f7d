package quire.core.internal.exec;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import quire.core.internal.data.Tuning;
import quire.core.internal.function.ScalarFunction;
import quire.core.internal.operator.aggregate.Aggregates;
import quire.core.internal.operator.aggregate.Aggregation;
import quire.core.internal.operator.aggregate.FewGroups;
import quire.core.internal.operator.aggregate.GroupBy;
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
import quire.core.internal.plan.SortNode;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;

/** The operators that need all their input before they give a row: groupings and sorts. */
final class Breakers {
  private Breakers() {}

  static Table sort(Pipelines pipelines, SortNode node, Set<String> needed) {
    Flows input = pipelines.flows(node.input(), needed);
    if (input.divided() && node.limit() != SortNode.ALL) {
      input = input.map(piece -> Flow.of(Materializer.table(sort(piece.table(needed), node))));
    }
    return sort(input.whole(node.input(), needed).table(needed), node);
  }

  private static Table sort(Table input, SortNode node) {
    List<SortKey> keys = SortKey.of(Evaluator.of(input).vectors(node.keys()), node.descending());
    return node.limit() == SortNode.ALL
        ? Sort.of(input, keys)
        : Sort.top(input, keys, node.limit());
  }

  static Flows restore(Pipelines pipelines, RestoreNode node, Set<String> needed) {
    Set<String> read = withNumbers(needed, node);
    Flows input = pipelines.flows(node.input(), read);
    return (node.numbers().get(0).equals(input.leading())
            ? input
            : Flows.of(input.whole(node.input(), read)))
        .map(flow -> restore(flow, node, read));
  }

  private static Flow restore(Flow input, RestoreNode node, Set<String> read) {
    List<String> numbers = deciding(input, node);
    return numbers.isEmpty() ? input : Flow.of(Sort.ascending(input.table(read), numbers));
  }

  static Table aggregate(Pipelines pipelines, AggregateNode node) {
    Set<String> needed = columns(node);
    RestoreNode restore = node.input() instanceof RestoreNode own ? own : null;
    Plan rows = restore == null ? node.input() : restore.input();
    Set<String> read = restore == null ? needed : withNumbers(needed, restore);
    Supplier<Table> make =
        () -> {
          Flows input = pipelines.flows(rows, read);
          return input.divided()
              ? new TwoSteps(node, restore).run(input, rows, read)
              : aggregate(input.only(), node, restore);
        };
    return node.keys().isEmpty() ? pipelines.oneRow(node, make) : make.get();
  }

  /** Groups rows that may have yet to be put in order. */
  static Table aggregate(Flow flow, AggregateNode node, @Nullable RestoreNode restore) {
    List<String> numbers = restore == null ? List.of() : deciding(flow, restore);
    return Optimizer.isEnabled() && streams(node)
        ? Pipelines.deferred(
            node.heading().schema(),
            () ->
                streamed(flow, node, numbers).orElseGet(() -> stored(flow, node, restore, numbers)),
            false)
        : stored(flow, node, restore, numbers);
  }

  /** Returns whether a node's aggregates can be taken straight from a pipeline, with its groups. */
  private static boolean streams(AggregateNode node) {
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

  private static Optional<Table> streamed(Flow flow, AggregateNode node, List<String> numbers) {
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

  private static Table stored(
      Flow flow, AggregateNode node, @Nullable RestoreNode restore, List<String> numbers) {
    Set<String> needed =
        restore == null || numbers.isEmpty() ? columns(node) : withNumbers(columns(node), restore);
    Table input = flow.closeKeeping(needed, columns(node)).table(needed);
    if (numbers.isEmpty()) {
      return group(input, node, null);
    }
    if (node.keys().isEmpty() || node.seesOrder()) {
      return group(Sort.ascending(input, numbers), node, null);
    }
    // It is the groups that are put in order, each by the least number among its rows.
    List<SortKey> words =
        SortKey.reduce(
            input.vectors(numbers).stream().map(SortKey::ascending).toList(), input.size());
    return words.size() == 1
        ? group(input, node, words.get(0).vector())
        : group(Sort.of(input, words), node, null);
  }

  private static Set<String> columns(AggregateNode node) {
    return Expressions.columns(Flow.plus(node.keys(), Output.values(node.outputs())));
  }

  private static Table group(Table input, AggregateNode node, @Nullable Vector places) {
    GroupBy groups = Evaluator.of(input).groupBy(input, node.keys());
    Aggregation aggregation = new Aggregation(groups::grouping);
    Table result =
        Named.table(Evaluator.ofGroups(groups, aggregation).named(node.outputs()), groups.size());
    return places == null
        ? result
        : Sort.of(
            result,
            List.of(SortKey.ascending(aggregation.add(Aggregates.min(Named.of("place", places))))));
  }

  /**
   * Returns the row numbers to sort by: none if the rows are in order, and none after those that
   * tell them apart.
   */
  private static List<String> deciding(Flow flow, RestoreNode node) {
    List<String> numbers = node.numbers();
    List<String> order = flow.order();
    if (order.isEmpty() || !numbers.containsAll(order)) {
      return numbers;
    }
    return numbers.subList(0, order.size()).equals(order)
        ? List.of()
        : numbers.subList(0, 1 + order.stream().mapToInt(numbers::indexOf).max().orElseThrow());
  }

  private static Set<String> withNumbers(Set<String> needed, RestoreNode node) {
    Set<String> all = new HashSet<>(needed);
    all.addAll(node.numbers());
    return all;
  }
}

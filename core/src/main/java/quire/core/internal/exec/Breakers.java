package quire.core.internal.exec;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import quire.core.internal.operator.aggregate.Aggregates;
import quire.core.internal.operator.aggregate.Aggregation;
import quire.core.internal.operator.aggregate.GroupBy;
import quire.core.internal.operator.sort.Sort;
import quire.core.internal.operator.sort.SortKey;
import quire.core.internal.plan.AggregateNode;
import quire.core.internal.plan.Evaluator;
import quire.core.internal.plan.Expressions;
import quire.core.internal.plan.Output;
import quire.core.internal.plan.RestoreNode;
import quire.core.internal.plan.SortNode;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;

/** The operators that need all their input before they give a row: groupings and sorts. */
final class Breakers {
  private Breakers() {}

  static Table sort(Table input, SortNode node) {
    List<SortKey> keys = SortKey.of(Evaluator.of(input).vectors(node.keys()), node.descending());
    return node.limit() == SortNode.ALL
        ? Sort.of(input, keys)
        : Sort.top(input, keys, node.limit());
  }

  static Flow restore(Pipelines pipelines, RestoreNode node, Set<String> needed) {
    Flow input = pipelines.flow(node.input(), withNumbers(needed, node));
    List<String> numbers = deciding(input, node);
    return numbers.isEmpty()
        ? input
        : Flow.of(Sort.ascending(input.table(withNumbers(needed, node)), numbers));
  }

  static Table aggregate(Pipelines pipelines, AggregateNode node) {
    Set<String> needed = Expressions.columns(Flow.plus(node.keys(), Output.values(node.outputs())));
    if (node.keys().isEmpty()) {
      return group(pipelines.lazyTable(node.input(), needed), node, null);
    }
    if (!(node.input() instanceof RestoreNode restore) || node.seesOrder()) {
      return group(pipelines.table(node.input(), needed), node, null);
    }
    // It is the groups that are put in order, each by the least number among its rows.
    Flow flow = pipelines.flow(restore.input(), withNumbers(needed, restore));
    List<String> numbers = deciding(flow, restore);
    Table input = flow.table(numbers.isEmpty() ? needed : withNumbers(needed, restore));
    if (numbers.isEmpty()) {
      return group(input, node, null);
    }
    List<SortKey> words =
        SortKey.reduce(
            input.vectors(numbers).stream().map(SortKey::ascending).toList(), input.size());
    return words.size() == 1
        ? group(input, node, words.get(0).vector())
        : group(Sort.of(input, words), node, null);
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

package quire.core.internal.exec;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import quire.core.internal.operator.sort.Sort;
import quire.core.internal.operator.sort.SortKey;
import quire.core.internal.plan.Evaluator;
import quire.core.internal.plan.RestoreNode;
import quire.core.internal.plan.SortNode;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Table;

/** Sorts, which need all their input before they give a row. */
final class Sorts {
  private Sorts() {}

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

  /**
   * Returns the row numbers to sort by: none if the rows are in order, and none after those that
   * tell them apart.
   */
  static List<String> deciding(Flow flow, RestoreNode node) {
    List<String> numbers = node.numbers();
    List<String> order = flow.order();
    if (order.isEmpty() || !numbers.containsAll(order)) {
      return numbers;
    }
    return numbers.subList(0, order.size()).equals(order)
        ? List.of()
        : numbers.subList(0, 1 + order.stream().mapToInt(numbers::indexOf).max().orElseThrow());
  }

  static Set<String> withNumbers(Set<String> needed, RestoreNode node) {
    Set<String> all = new HashSet<>(needed);
    all.addAll(node.numbers());
    return all;
  }
}

package quire.core.internal.exec;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import quire.core.internal.operator.sort.KeyRanges;
import quire.core.internal.operator.sort.Sort;
import quire.core.internal.operator.sort.SortKey;
import quire.core.internal.plan.Evaluator;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Expressions;
import quire.core.internal.plan.RestoreNode;
import quire.core.internal.plan.SortNode;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Pieces;
import quire.core.internal.vector.Table;

/** Sorts, which need all their input before they give a row. */
final class Sorts {
  private Sorts() {}

  static Flows sort(Pipelines pipelines, SortNode node, Set<String> needed) {
    Flows input = pipelines.flows(node.input(), needed);
    if (node.limit() == SortNode.ALL) {
      return sort(input, needed, node.keys(), node.descending());
    }
    if (input.divided()) {
      input =
          input
              .map(piece -> Flow.of(Materializer.table(top(piece.table(needed), node))))
              .settled(needed);
    }
    return Flows.of(
        Flow.of(
            input.divided()
                ? Pieces.slice(
                    sort(input, needed, node.keys(), node.descending()).tables(needed),
                    0,
                    node.limit())
                : top(input.only().table(needed), node)));
  }

  static Flows ascending(Flows input, Set<String> needed, List<Expression> keys) {
    return sort(input, needed, keys, Collections.nCopies(keys.size(), false));
  }

  /** Rows that are too many for one sort are divided into ranges, which are each sorted. */
  static Flows sort(
      Flows input, Set<String> needed, List<Expression> keys, List<Boolean> descending) {
    List<Flow> sorted =
        KeyRanges.sort(
                input.tables(needed),
                rows -> SortKey.of(Evaluator.of(rows).vectors(keys), descending))
            .stream()
            .map(Flow::of)
            .toList();
    return new Flows(sorted, sorted.size() > 1, null);
  }

  private static Table top(Table input, SortNode node) {
    List<SortKey> keys = SortKey.of(Evaluator.of(input).vectors(node.keys()), node.descending());
    return Sort.top(input, keys, node.limit());
  }

  static Flows restore(Flows input, RestoreNode node, Set<String> needed) {
    Set<String> read = withNumbers(needed, node);
    return !input.divided() || node.numbers().get(0).equals(input.leading())
        ? input.map(flow -> restore(flow, node, read))
        : ascending(input, read, numbers(node));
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
    return Expressions.columns(needed, numbers(node));
  }

  static List<Expression> numbers(RestoreNode node) {
    return node.numbers().stream().<Expression>map(node.heading()::ref).toList();
  }
}

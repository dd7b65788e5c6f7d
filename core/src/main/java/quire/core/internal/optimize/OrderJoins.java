package quire.core.internal.optimize;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import quire.core.internal.optimize.JoinGraph.Tie;
import quire.core.internal.optimize.JoinSearch.Tree;
import quire.core.internal.plan.Call;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.FilterNode;
import quire.core.internal.plan.JoinNode;
import quire.core.internal.plan.NumberNode;
import quire.core.internal.plan.Plan;
import quire.core.internal.plan.RestoreNode;
import quire.core.internal.plan.SortNode;
import quire.core.internal.runtime.Parallel;

/**
 * Does joins in their cheapest order, and builds the smaller side of each. Where the order of the
 * rows can be seen, they are numbered first and put back in order afterwards; where it cannot, a
 * sort is dropped as well.
 */
final class OrderJoins {
  private final Estimates estimates;
  private int numbered;

  private OrderJoins(Estimates estimates) {
    this.estimates = estimates;
  }

  static Plan apply(Plan plan, Estimates estimates) {
    return new OrderJoins(estimates).node(plan, Visibility.ROWS);
  }

  private Plan node(Plan plan, Visibility order) {
    if (plan instanceof SortNode sort && sort.limit() == SortNode.ALL && order == Visibility.NONE) {
      return Parallel.nested(() -> node(sort.input(), order));
    }
    // A left key that may fail is read only as far as the result is, so its side must not be built.
    boolean swaps =
        plan instanceof JoinNode join
            && join.kind() == JoinNode.Kind.INNER
            && (order != Visibility.ROWS
                || join.leftKeys().stream().noneMatch(Expression::mayFail));
    return swaps || JoinGraph.isLoose(plan)
        ? reorder(new JoinGraph(plan), order)
        : plan.mapInputs(input -> node(input, order.of(plan, input)));
  }

  private Plan reorder(JoinGraph graph, Visibility order) {
    Tree tree = JoinSearch.best(graph, estimates, order);
    List<Integer> sequence = leaves(tree).filter(i -> graph.inputs.get(i).hasColumns()).toList();
    boolean restores =
        order != Visibility.NONE && !sequence.equals(sequence.stream().sorted().toList());
    List<Plan> inputs = new ArrayList<>();
    List<String> numbers = new ArrayList<>();
    for (JoinGraph.Input input : graph.inputs) {
      Visibility own =
          order != Visibility.NONE && input.hasColumns() ? Visibility.ROWS : Visibility.NONE;
      Plan plan = Parallel.nested(() -> node(input.plan(), own));
      if (restores && input.hasColumns()) {
        numbers.add(number(graph));
        plan = new NumberNode(plan, numbers.get(numbers.size() - 1));
      }
      inputs.add(plan);
    }
    Plan joined = build(tree, graph, inputs);
    return restores ? new RestoreNode(joined, numbers) : joined;
  }

  private String number(JoinGraph graph) {
    String name = "#" + ++numbered;
    return graph.inputs.stream().anyMatch(input -> input.plan().heading().contains(name))
        ? number(graph)
        : name;
  }

  private static Stream<Integer> leaves(Tree tree) {
    return tree.sides().isEmpty()
        ? Stream.of(tree.first())
        : tree.sides().stream().flatMap(OrderJoins::leaves);
  }

  private static Plan build(Tree tree, JoinGraph graph, List<Plan> inputs) {
    if (tree.sides().isEmpty()) {
      return inputs.get(tree.first());
    }
    long leftSet = tree.sides().get(0).set();
    long rightSet = tree.sides().get(1).set();
    Plan left = build(tree.sides().get(0), graph, inputs);
    Plan right = build(tree.sides().get(1), graph, inputs);
    List<List<Tie>> keys = graph.keysBetween(leftSet, rightSet);
    List<Expression> conditions = new ArrayList<>(graph.conditionsBetween(leftSet, rightSet));
    JoinNode outer = graph.outerJoinOf(rightSet);
    if (outer == null) {
      return FilterNode.of(
          JoinNode.of(
              JoinNode.Kind.INNER, left, right, JoinNode.Match.on(side(keys, 0), side(keys, 1))),
          conditions);
    }
    keys.forEach(
        pair ->
            conditions.add(
                Call.of(
                    Call.as("nullSafe", pair.get(0).value()) == null ? "eq" : "notDistinct",
                    pair.get(0).value(),
                    pair.get(1).value())));
    return FilterNode.of(outer.withInputs(List.of(left, right)), conditions);
  }

  private static List<Expression> side(List<List<Tie>> pairs, int side) {
    return pairs.stream().map(pair -> pair.get(side).value()).toList();
  }
}

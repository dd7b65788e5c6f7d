package quire.core.internal.optimize;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import quire.core.DataType;
import quire.core.internal.data.Tuning;
import quire.core.internal.plan.AggregateNode;
import quire.core.internal.plan.Call;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Expression.Ref;
import quire.core.internal.plan.Expressions;
import quire.core.internal.plan.FilterNode;
import quire.core.internal.plan.JoinNode;
import quire.core.internal.plan.Output;
import quire.core.internal.plan.Plan;
import quire.core.internal.plan.ProjectNode;
import quire.core.internal.plan.RestoreNode;
import quire.core.internal.plan.Rewriter;
import quire.core.internal.runtime.Parallel;

/**
 * Computes a function of a small built side's text on that side, where an aggregation above the
 * join would compute it for each of far more rows.
 */
final class ComputeBeforeJoin {
  private static final double FEWEST_USES = 4;

  private final Estimates estimates;
  private int computed;

  private ComputeBeforeJoin(Estimates estimates) {
    this.estimates = estimates;
  }

  static Plan apply(Plan plan, Estimates estimates) {
    return new ComputeBeforeJoin(estimates).node(plan);
  }

  private Plan node(Plan given) {
    Plan plan = given.mapInputs(this::node);
    if (!(plan instanceof AggregateNode aggregate)) {
      return plan;
    }
    List<Plan> sides = new ArrayList<>();
    for (Plan node = aggregate.input(); isInPipeline(node); node = node.inputs().get(0)) {
      if (node instanceof JoinNode join && join.kind() == JoinNode.Kind.INNER) {
        sides.add(join.right());
      }
    }
    Map<Expression, Output> moved = new LinkedHashMap<>();
    Rewriter rewriter =
        new Rewriter(
            part -> {
              if (!pays(part, sides, aggregate.input())) {
                return null;
              }
              Output own =
                  moved.computeIfAbsent(part, any -> Output.of("before#" + ++computed, part));
              return new Ref(own.name(), part.type(), part.depth(), false);
            },
            part -> part);
    List<Expression> keys = rewriter.apply(aggregate.keys());
    List<Output> outputs =
        aggregate.outputs().stream().map(each -> each.with(rewriter.apply(each.value()))).toList();
    return moved.isEmpty()
        ? plan
        : new AggregateNode(
            place(aggregate.input(), moved.values()), keys, outputs, aggregate.heading());
  }

  private static boolean isInPipeline(Plan node) {
    return node instanceof JoinNode || node instanceof FilterNode || node instanceof RestoreNode;
  }

  private boolean pays(Expression part, List<Plan> sides, Plan rows) {
    return part instanceof Call
        && part.isScalar()
        && !part.mayFail()
        && Expressions.parts(List.of(part)).stream()
            .anyMatch(each -> each instanceof Ref && each.type().equals(DataType.STRING))
        && sides.stream()
            .anyMatch(
                side ->
                    side.heading().covers(part)
                        && estimates.rows(rows)
                            > Math.max(Tuning.block(), FEWEST_USES * estimates.rows(side)));
  }

  private static Plan place(Plan node, Collection<Output> moved) {
    if (!isInPipeline(node)) {
      return node;
    }
    List<Plan> inputs = new ArrayList<>(node.inputs());
    inputs.set(0, Parallel.nested(() -> place(node.inputs().get(0), moved)));
    if (node instanceof JoinNode join && join.kind() == JoinNode.Kind.INNER) {
      List<Output> own =
          moved.stream().filter(each -> join.right().heading().covers(each.value())).toList();
      inputs.set(1, ProjectNode.adding(join.right(), own));
    }
    return node.withInputs(inputs);
  }
}

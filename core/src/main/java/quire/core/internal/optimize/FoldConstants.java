package quire.core.internal.optimize;

import java.util.ArrayList;
import java.util.List;
import quire.core.internal.function.ScalarFunction;
import quire.core.internal.plan.Call;
import quire.core.internal.plan.Evaluator;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Expression.Literal;
import quire.core.internal.plan.Expression.Ref;
import quire.core.internal.plan.Expressions;
import quire.core.internal.plan.FilterNode;
import quire.core.internal.plan.Heading;
import quire.core.internal.plan.LimitNode;
import quire.core.internal.plan.Plan;
import quire.core.internal.plan.ProjectNode;
import quire.core.internal.plan.Rewriter;

/** Computes once what reads no column, and drops a filter that is true or false for all rows. */
final class FoldConstants {
  private final Rewriter folder = new Rewriter(part -> null, FoldConstants::fold);

  private FoldConstants() {}

  static Plan apply(Plan plan) {
    return new FoldConstants().node(plan);
  }

  private Plan node(Plan original) {
    Plan plan = original.mapInputs(this::node);
    if (plan instanceof FilterNode filter) {
      List<Expression> open = new ArrayList<>();
      for (Expression condition : folder.apply(filter.conditions())) {
        for (Expression part : Expressions.split("and", condition)) {
          if (!(part instanceof Literal literal)) {
            open.add(part);
          } else if (!literal.constant().batch().isTrue(0)) {
            return new LimitNode(filter.input(), 0);
          }
        }
      }
      return FilterNode.of(filter.input(), open);
    }
    if (plan instanceof ProjectNode project
        && !project.heading().values().stream().allMatch(Ref.class::isInstance)) {
      return new ProjectNode(
          project.input(),
          Heading.of(
              project.heading().outputs().stream()
                  .map(output -> output.with(folder.apply(output.value())))
                  .toList()));
    }
    return plan;
  }

  /** What fails is left as it is, to fail if a row ever reaches it. */
  private static Expression fold(Expression part) {
    boolean or = Call.as("or", part) != null;
    for (int i = 0; i < 2 && (or || Call.as("and", part) != null); i++) {
      if (part.inputs().get(i) instanceof Literal known
          && known.constant().value() instanceof Boolean truth) {
        return truth == or ? known : part.inputs().get(1 - i);
      }
    }
    boolean constant =
        part instanceof Call call
            && call.function() instanceof ScalarFunction function
            && !function.opaque()
            && call.inputs().stream().allMatch(Literal.class::isInstance);
    return constant ? Evaluator.constant(part).<Expression>map(Literal::new).orElse(part) : part;
  }
}

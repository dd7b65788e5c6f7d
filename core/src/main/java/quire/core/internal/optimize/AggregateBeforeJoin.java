package quire.core.internal.optimize;

import java.util.List;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Tuning;
import quire.core.internal.operator.aggregate.FewGroups;
import quire.core.internal.plan.AggregateNode;
import quire.core.internal.plan.Call;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Expression.Ref;
import quire.core.internal.plan.JoinNode;
import quire.core.internal.plan.Output;
import quire.core.internal.plan.Partials;
import quire.core.internal.plan.Plan;

/**
 * Groups the right side of a left join by its keys, where the rows of each left row are only summed
 * up afterwards. Such a side has to be built, and this leaves it a row for each key.
 */
final class AggregateBeforeJoin {
  private static final double FEWEST_ROWS_PER_KEY = 3;

  private final Estimates estimates;
  private int rewritten;

  private AggregateBeforeJoin(Estimates estimates) {
    this.estimates = estimates;
  }

  static Plan apply(Plan plan, Estimates estimates) {
    return new AggregateBeforeJoin(estimates).node(plan);
  }

  private Plan node(Plan given) {
    Plan plan = given.mapInputs(this::node);
    if (!(plan instanceof AggregateNode aggregate
        && aggregate.input() instanceof JoinNode join
        && join.kind() == JoinNode.Kind.LEFT
        && join.conditions().isEmpty()
        && !join.rightKeys().isEmpty()
        && !join.mayFail()
        && aggregate.keys().stream().allMatch(join.left().heading()::covers)
        && Output.values(aggregate.outputs()).stream()
            .allMatch(value -> fits(value, aggregate, join))
        && pays(join))) {
      return plan;
    }
    Partials partials = new Partials("early#" + ++rewritten, aggregate.keys());
    List<Output> outputs = partials.merged(aggregate.outputs(), column -> column);
    List<Expression> keys = join.rightKeys().stream().map(partials::column).toList();
    Plan right = AggregateNode.of(join.right(), join.rightKeys(), partials.outputs());
    return new AggregateNode(
        JoinNode.of(join.kind(), join.left(), right, JoinNode.Match.on(join.leftKeys(), keys)),
        aggregate.keys(),
        outputs,
        aggregate.heading());
  }

  /** An aggregate must be of a plain right column, which a row with no match has as null. */
  private static boolean fits(Expression value, AggregateNode node, JoinNode join) {
    return node.keys().contains(value)
        || (value instanceof Call call
            && FewGroups.FUNCTIONS.contains(call.name())
            && call.inputs().size() == 1
            && call.inputs().get(0) instanceof Ref column
            && !column.mayFail()
            && column.type().precision() <= Slots.NARROW_DIGITS + 10
            && join.right().heading().contains(column.name()));
  }

  private boolean pays(JoinNode join) {
    double rows = estimates.rows(join.right());
    return rows > Tuning.block()
        && estimates.rows(join) > rows / 4
        && join.rightKeys().stream().allMatch(Ref.class::isInstance)
        && rows
            > FEWEST_ROWS_PER_KEY
                * Spread.of(estimates.spreads(join.right(), join.rightKeys())).distinct();
  }
}

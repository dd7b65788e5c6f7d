package quire.core.internal.plan;

import java.util.List;
import java.util.Optional;
import quire.core.internal.operator.aggregate.AggregateFunction;
import quire.core.internal.operator.aggregate.Aggregation;
import quire.core.internal.operator.aggregate.GroupBy;
import quire.core.internal.operator.aggregate.Summary;
import quire.core.internal.plan.Expression.Literal;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Named;

/** Expressions with a value for each group, for a verb that makes the groups itself. */
public record GroupSummary(GroupBy groups, List<Output> outputs) implements Summary {
  @Override
  public List<Named> of(Aggregation aggregation) {
    return Evaluator.ofGroups(groups, aggregation).named(outputs);
  }

  /**
   * Returns what each expression makes of null aggregates. It is null if the expression fails on
   * them, and also if it has none, since a literal marks the cells that have rows.
   */
  @Override
  public List<Constant> ofNoRows() {
    Rewriter empty =
        new Rewriter(
            part ->
                part instanceof Call call && call.function() instanceof AggregateFunction
                    ? Literal.of(part.type(), null)
                    : null,
            part -> part);
    return Output.values(outputs).stream()
        .map(
            value ->
                (value.isScalar()
                        ? Optional.<Constant>empty()
                        : Evaluator.constant(empty.apply(value)))
                    .orElseGet(() -> new Constant(value.type(), null)))
        .toList();
  }
}

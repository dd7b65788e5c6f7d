package quire.core.internal.optimize;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import quire.core.QuireException;
import quire.core.internal.function.ScalarFunction;
import quire.core.internal.plan.Call;
import quire.core.internal.plan.Evaluator;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Expressions;
import quire.core.internal.plan.FilterNode;
import quire.core.internal.plan.Plan;
import quire.core.internal.plan.SourceNode;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Keyed;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Where;

/** Leaves out of a source the parts whose keys fail a filter, so that they are never opened. */
final class PruneParts {
  private PruneParts() {}

  static Plan apply(Plan plan) {
    if (!(plan instanceof FilterNode filter
        && filter.input() instanceof SourceNode source
        && source.table().extent() instanceof Keyed parts)) {
      return plan.mapInputs(PruneParts::apply);
    }
    Table keys = parts.keys(source.table());
    List<Expression> onKeys = new ArrayList<>();
    for (Expression condition : filter.conditions()) {
      Expressions.split("and", condition).stream()
          .filter(
              part ->
                  isPure(part)
                      && Expressions.columns(part).stream().allMatch(keys.schema()::contains))
          .forEach(onKeys::add);
    }
    int[] kept = IntStream.range(0, keys.size()).toArray();
    for (Expression condition : onKeys) {
      kept = keep(keys, kept, condition);
    }
    return kept.length == keys.size()
        ? plan
        : parts
            .only(source.table(), kept)
            .map(
                some ->
                    plan.withInputs(
                        List.of(
                            new SourceNode(
                                source.label(),
                                some,
                                source.origins(),
                                source.mayFail(),
                                source.heading()))))
            .orElse(plan);
  }

  /** A condition that fails is left to the rows, which may never reach it. */
  private static int[] keep(Table keys, int[] parts, Expression condition) {
    try {
      Stored rows = Where.all(Evaluator.of(keys.gather(parts)).vector(condition), parts.length);
      return IntStream.range(0, rows.size()).map(i -> parts[(int) rows.slot(i)]).toArray();
    } catch (QuireException | ArithmeticException e) {
      Parallel.checkInterrupt();
      return parts;
    }
  }

  private static boolean isPure(Expression condition) {
    return condition.isScalar()
        && Expressions.parts(List.of(condition)).stream()
            .noneMatch(
                part ->
                    part instanceof Call call
                        && call.function() instanceof ScalarFunction function
                        && function.opaque());
  }
}

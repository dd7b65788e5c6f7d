package quire.core.internal.exec;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import quire.core.QuireException;
import quire.core.internal.data.Tuning;
import quire.core.internal.operator.aggregate.AggregateFunction;
import quire.core.internal.operator.aggregate.Merging;
import quire.core.internal.plan.Call;
import quire.core.internal.plan.Evaluator;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Expression.Ref;
import quire.core.internal.plan.Expressions;
import quire.core.internal.plan.InOrder;
import quire.core.internal.plan.Output;
import quire.core.internal.plan.Partials;
import quire.core.internal.plan.Rewriter;
import quire.core.internal.vector.Deferred;
import quire.core.internal.vector.Pieces;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;

/**
 * Aggregates one group whose rows are too many for one table, and in order. Each aggregate takes a
 * pass of its own.
 */
final class LargeGroup {
  private LargeGroup() {}

  /** Returns the one row of some outputs. */
  static Flows aggregate(Flows group, List<Output> outputs) {
    Windowing lifted = Windowing.lift(group, Output.values(outputs), Set.of(), List.of());
    List<Table> pieces = lifted.rows().tables(lifted.read());
    // What stands outside any aggregate is taken from the first row.
    Flow first = Flow.of(Pieces.slice(pieces, 0, 1));
    Map<String, Flow.Lane> results = new HashMap<>();
    Rewriter rewriter =
        new Rewriter(
            part -> {
              if (!(part instanceof Call call && call.function() instanceof AggregateFunction)) {
                return null;
              }
              // No text has these names.
              String name = "\uD800result" + results.size();
              results.put(name, Flow.Lane.of(new Deferred(call.type(), () -> value(pieces, call))));
              return new Ref(name, call.type(), 1, call.mayFail());
            },
            part -> part);
    List<Output> scalars =
        lifted.outputs(outputs).stream()
            .map(output -> output.with(rewriter.apply(output.value())))
            .toList();
    return Flows.of(Pipelines.project(first.adding(results), scalars));
  }

  private static Vector value(List<Table> pieces, Call call) {
    Flows rows = Flows.of(pieces);
    Set<String> read = Expressions.columns(call);
    List<Output> output = List.of(Output.of("value", call));
    if (!rows.divided()) {
      return new TwoSteps(List.of(), output).group(rows.only(), null).vector(0);
    }
    if (call.name().equals("aggregateInOrder")) {
      InOrder ordered = (InOrder) call.options().get(0);
      List<Expression> inputs = call.inputs();
      int operands = ordered.call().inputs().size();
      Flows sorted =
          Sorts.sort(rows, read, inputs.subList(operands, inputs.size()), ordered.descending());
      return value(sorted.tables(read), ordered.call().withInputs(inputs.subList(0, operands)));
    }
    if (call.name().equals("countDistinct")) {
      Output each = Output.of("value", call.inputs().get(0));
      Flows distinct = new TwoSteps(call.inputs(), List.of(each)).run(rows, null);
      Expression count = Call.of("count", new Ref("value", each.value().type(), 1, false));
      return value(distinct.tables(Set.of("value")), (Call) count);
    }
    if (Partials.merges(call)) {

      return new TwoSteps(List.of(), output).run(rows, null).only().vector("value");
    }
    return Merging.across(pieces, piece -> Evaluator.of(piece).aggregate(call))
        .orElseGet(() -> whole(pieces, call, output));
  }

  private static Vector whole(List<Table> pieces, Call call, List<Output> output) {
    if (Pieces.rows(pieces) > Tuning.most()) {
      throw new QuireException(
          "A group has too many rows for %s, which can take %d; group by more keys, or filter the rows"
              .formatted(call.name(), Tuning.most()));
    }
    return new TwoSteps(List.of(), output).group(Flow.of(Pieces.concat(pieces)), null).vector(0);
  }
}

package quire.core.internal.exec;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import quire.core.internal.operator.aggregate.AggregateFunction;
import quire.core.internal.plan.AggregateNode;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Expressions;
import quire.core.internal.plan.Output;
import quire.core.internal.plan.Over;
import quire.core.internal.plan.Plan;
import quire.core.internal.plan.Rewriter;
import quire.core.internal.vector.Constant;

/**
 * Computes columns that have windows in them. On more rows than one table holds, the windows must
 * have a key in common, or all be aggregates of all rows.
 *
 * @param read the columns of the input that the outputs read
 */
record Windowing(Plan input, List<Output> outputs, Set<String> read) {
  Flows run(Flows given, Set<String> needed) {
    List<Over> windows =
        Expressions.parts(Output.values(outputs)).stream()
            .flatMap(part -> part instanceof Over window ? Stream.of(window) : Stream.empty())
            .toList();
    List<Expression> keys =
        windows.stream()
            .map(Over::keys)
            .reduce((a, b) -> a.stream().filter(b::contains).toList())
            .orElse(List.of())
            .stream()
            .filter(Expression::isScalar)
            .toList();
    boolean divides = !keys.isEmpty() || windows.stream().allMatch(Windowing::isTotal);
    Flows rows = divides ? given.settled(read) : given;
    if (!rows.divided() || !divides) {
      return Flows.of(Pipelines.project(rows.whole(input, read).close(read), outputs));
    }
    if (keys.isEmpty()) {
      return withTotals(rows, windows);
    }
    List<Output> placed =
        Flow.plus(outputs, List.of(Output.of(ByRanges.PLACE.name(), ByRanges.PLACE)));
    return ByRanges.run(rows, read, keys, needed, range -> Pipelines.project(range, placed));
  }

  private static boolean isTotal(Over window) {
    return window.keys().isEmpty()
        && window.call().function() instanceof AggregateFunction
        && window.inputs().stream().allMatch(Expression::isScalar);
  }

  /** Aggregates all rows first, and gives each piece the results as columns. */
  private Flows withTotals(Flows rows, List<Over> windows) {
    Map<Expression, Output> totals = new LinkedHashMap<>();
    // No text has these names.
    windows.forEach(
        each -> totals.put(each, Output.of("\uD800total" + totals.size(), each.call())));
    AggregateNode node = AggregateNode.of(input, List.of(), List.copyOf(totals.values()));
    Flow row = new TwoSteps(node, null).run(rows, input, read).only().close(Pipelines.names(node));
    Rewriter rewriter =
        new Rewriter(
            part -> {
              Output total = totals.get(part);
              return total == null ? null : node.heading().ref(total.name());
            },
            part -> part);
    List<Output> scalars =
        outputs.stream().map(output -> output.with(rewriter.apply(output.value()))).toList();
    return rows.map(
        piece -> Pipelines.project(piece.adding(row.through(Constant.of(0L))), scalars));
  }
}

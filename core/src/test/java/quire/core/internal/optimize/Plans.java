package quire.core.internal.optimize;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import quire.core.Column;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.internal.exec.Executor;
import quire.core.internal.plan.Call;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Expression.Literal;
import quire.core.internal.plan.JoinNode;
import quire.core.internal.plan.Output;
import quire.core.internal.plan.Plan;
import quire.core.internal.plan.Projection;
import quire.core.internal.plan.Query;
import quire.core.internal.plan.Verbs;
import quire.core.internal.vector.Table;

/** Small queries over made-up tables, and their plans as text. */
final class Plans {
  /** 10,000 sales in 100 stores, of 1,000 items. */
  static Query sales() {
    return table(
        Column.ofInts("store", IntStream.range(0, 10_000).map(i -> i * 37 % 100).toArray()),
        Column.ofInts("item", IntStream.range(0, 10_000).map(i -> i * 7919 % 1000).toArray()),
        Column.ofInts("qty", IntStream.range(0, 10_000).map(i -> i % 7).toArray()));
  }

  /** 100 stores in 10 regions. */
  static Query stores() {
    return table(
        Column.ofInts("id", IntStream.range(0, 100).toArray()),
        Column.ofInts("region", IntStream.range(0, 100).map(i -> i % 10).toArray()));
  }

  /** 1,000 items, each with a price of its own. */
  static Query items() {
    return table(
        Column.ofInts("code", IntStream.range(0, 1000).toArray()),
        Column.ofInts("price", IntStream.range(0, 1000).toArray()));
  }

  private Plans() {}

  static Query table(Column... columns) {
    return Query.of("Scan", Table.of(Cursor.of(columns)), List.of());
  }

  /** Calls a function. A string names a column of the query, and a number is a literal. */
  static Expression call(Query query, String function, Object... operands) {
    return Call.of(
        function,
        Stream.of(operands)
            .map(
                operand ->
                    operand instanceof String name
                        ? query.heading().column(name).value()
                        : operand instanceof Expression given
                            ? given
                            : Literal.of(DataType.INT, operand))
            .toArray(Expression[]::new));
  }

  static Query filter(Query query, String function, Object... operands) {
    return Verbs.filter(query, List.of(call(query, function, operands)));
  }

  static Query join(JoinNode.Kind kind, Query left, String key, Query right, String rightKey) {
    return Verbs.join(kind, left, List.of(key), right, List.of(rightKey), null);
  }

  static Query sort(Query query, String key) {
    return Verbs.sort(query, List.of(query.heading().ref(key)), List.of(false));
  }

  /** Groups by a column, with the sum of another as {@code total} and the count as {@code n}. */
  static Query totals(Query query, String key, String summed) {
    Output column = query.heading().column(key);
    return Verbs.aggregate(
        query,
        List.of(column.value()),
        List.of(
            column,
            Output.of("total", call(query, "sum", summed)),
            Output.of("n", call(query, "count"))));
  }

  static Query select(Query query, String... names) {
    Projection projection = new Projection(query);
    return projection.select(Stream.of(names).map(projection::column).toList());
  }

  static Plan resolved(Query query) {
    return Resolver.resolve(query, Executor::table, false);
  }

  /** Prints a plan, without the projection at its top. */
  static String text(Plan plan) {
    return PlanText.lines(plan.inputs().get(0), origin -> Optional.empty()).stream()
        .map(line -> line.text() + "\n")
        .collect(Collectors.joining());
  }

  static void assertRewrites(UnaryOperator<Plan> rule, Query query, String before, String after) {
    Plan plan = resolved(query);
    assertThat(text(plan)).isEqualTo(before);
    assertThat(text(rule.apply(plan))).isEqualTo(after);
  }
}

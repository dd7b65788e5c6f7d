package quire.spark.internal;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.plans.JoinType;
import org.apache.spark.sql.types.AtomicType;
import quire.core.internal.operator.aggregate.AggregateFunction;
import quire.core.internal.plan.AggregateNode;
import quire.core.internal.plan.Call;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Expression.Ref;
import quire.core.internal.plan.Expressions;
import quire.core.internal.plan.Output;
import quire.core.internal.plan.Over;
import quire.core.internal.plan.Query;
import quire.core.internal.plan.Rewriter;
import quire.io.spark.internal.SparkTypes;

/** Translates what is computed from rows: columns, groups, and the windows within expressions. */
final class Computations {
  private final Function<Query, OrderedPlan> subqueries;
  private final UnaryOperator<OrderedPlan> checked;
  private int names;

  /** Takes what translates a subquery, and what refuses a plan that has grown too large. */
  Computations(Function<Query, OrderedPlan> subqueries, UnaryOperator<OrderedPlan> checked) {
    this.subqueries = subqueries;
    this.checked = checked;
  }

  /** Some values, and the rows that they read, which have a column for each window among them. */
  record Computed(OrderedPlan rows, List<Value> values) {}

  Computed compute(OrderedPlan input, List<Expression> written) {
    OrderedPlan rows = input;
    List<Expression> expressions = written;
    while (true) {
      Map<List<Expression>, List<Over>> innermost = new LinkedHashMap<>();
      for (Expression part : Expressions.parts(expressions)) {
        if (part instanceof Over window
            && window.inputs().stream().allMatch(Expression::isScalar)) {
          innermost.computeIfAbsent(window.keys(), keys -> new ArrayList<>()).add(window);
        }
      }
      if (innermost.isEmpty()) {
        return new Computed(rows, formulas(rows::column).of(expressions));
      }
      Map<Expression, Expression> columns = new HashMap<>();
      OrderedPlan base = rows;
      for (List<Over> windows : innermost.values()) {
        List<Over> aggregates = new ArrayList<>();
        for (Over window : windows) {
          if (isAggregate(window.call())) {
            aggregates.add(window);
          } else {
            rows = number(rows, window, columns);
          }
        }
        rows = aggregates.isEmpty() ? rows : checked.apply(repeat(rows, base, aggregates, columns));
      }
      expressions = new Rewriter(columns::get, part -> part).apply(expressions);
    }
  }

  /** Adds the one window function that is translated, of which SQL's OFFSET is made. */
  private OrderedPlan number(OrderedPlan rows, Over window, Map<Expression, Expression> columns) {
    if (!window.call().name().equals("rowNumber")) {

      throw Translator.refusal("the window function '" + window.call().name() + "'");
    }
    Ref column = hidden(window);
    columns.put(window, column);
    return rows.with(
        Map.of(
            column.name(),
            new Summaries(rows.order()).rowNumber(formulas(rows::column).of(window.keys()))));
  }

  /**
   * Adds aggregates of the groups of the same keys to each row. A join, unlike Spark's windows,
   * does not bring a whole group to one task.
   *
   * @param columns gets the column of each window
   */
  private OrderedPlan repeat(
      OrderedPlan rows, OrderedPlan base, List<Over> windows, Map<Expression, Expression> columns) {
    List<Expression> keys = windows.get(0).keys();
    List<Expression> calls = windows.stream().<Expression>map(Over::call).toList();
    Map<Expression, Expression> made = new HashMap<>();
    OrderedPlan groups = group(base, keys, calls, made);
    List<Value> own = formulas(rows::column).of(keys);
    List<Value> theirs = formulas(groups::column).of(keys.stream().map(made::get).toList());
    windows.forEach(window -> columns.put(window, requireNonNull(made.get(window.call()))));
    return rows.join(
            JoinType.apply("inner"),
            groups,
            IntStream.range(0, keys.size())
                .mapToObj(i -> own.get(i).equalTo(theirs.get(i), true))
                .toList())
        .with(groups.columns());
  }

  OrderedPlan aggregate(OrderedPlan input, AggregateNode node) {
    // A group's key is that of its first row, which Spark's is but for the sign of zero.
    List<Expression> exact =
        node.keys().stream()
            .filter(
                key -> SparkTypes.of(key.type()) instanceof AtomicType && !key.type().isFloating())
            .toList();
    Set<Expression> leaves = new LinkedHashSet<>();
    new Rewriter(
            part -> {
              boolean leaf = part instanceof Ref || isAggregate(part);
              if (leaf) {
                leaves.add(part);
              }
              return leaf || exact.contains(part) ? part : null;
            },
            part -> part)
        .apply(Output.values(node.outputs()));
    leaves.removeAll(exact);
    Map<Expression, Expression> columns = new HashMap<>();
    OrderedPlan groups = group(input, node.keys(), List.copyOf(leaves), columns);
    Rewriter rewriter =
        new Rewriter(
            part -> leaves.contains(part) || exact.contains(part) ? columns.get(part) : null,
            part -> part);
    return project(
        groups,
        node.outputs().stream()
            .map(output -> output.with(rewriter.apply(output.value())))
            .toList());
  }

  private static boolean isAggregate(Expression part) {
    return part instanceof Call call && call.function() instanceof AggregateFunction;
  }

  /**
   * Returns a row for each group.
   *
   * @param leaves aggregates, and columns that stand for their values in a group's first row
   * @param columns gets the result's column for each key and each leaf
   */
  private OrderedPlan group(
      OrderedPlan input,
      List<Expression> keys,
      List<Expression> leaves,
      Map<Expression, Expression> columns) {
    List<Expression> operands = new ArrayList<>(keys);
    leaves.forEach(leaf -> operands.addAll(isAggregate(leaf) ? leaf.inputs() : List.of(leaf)));
    Rewriter enclosing =
        new Rewriter(
            part -> null,
            part ->
                part instanceof Over window && window.enclosed()
                    ? new Over(window.call(), keys, false)
                    : part);
    Computed computed = compute(input, enclosing.apply(operands));
    Map<String, Value> named = new LinkedHashMap<>();
    computed.values.forEach(value -> named.put("operand" + named.size(), value));
    OrderedPlan rows = computed.rows.select(named);
    List<Value> values = List.copyOf(rows.columns().values());

    Summaries summaries = new Summaries(rows.order());
    Map<String, Value> results = new LinkedHashMap<>();
    int next = 0;
    for (Expression part : Stream.concat(keys.stream(), leaves.stream()).toList()) {
      boolean key = next < keys.size();
      int end = next + (!key && isAggregate(part) ? part.inputs().size() : 1);
      List<Value> own = values.subList(next, end);
      Ref column = hidden(part);
      results.put(
          column.name(),
          key
              ? own.get(0)
              : part instanceof Call call
                  ? summaries.of(call, own)
                  : summaries.atFirstRow(own.get(0)));
      columns.put(part, column);
      next = end;
    }
    return rows.aggregate(values.subList(0, keys.size()), results);
  }

  OrderedPlan project(OrderedPlan input, List<Output> outputs) {
    Computed computed = compute(input, Output.values(outputs));
    Map<String, Value> columns = new LinkedHashMap<>();
    outputs.forEach(output -> columns.put(output.name(), computed.values.get(columns.size())));
    return computed.rows.select(columns);
  }

  Formulas formulas(Function<String, Value> columns) {
    return new Formulas(columns, subqueries);
  }

  /** Returns a column under a name that no user would give one. */
  private Ref hidden(Expression value) {
    return new Ref("quire#" + names++, value.type(), 1, false);
  }
}

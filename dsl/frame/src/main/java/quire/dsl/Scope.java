package quire.dsl;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import quire.core.QuireException;
import quire.core.internal.data.Names;
import quire.core.internal.plan.Call;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Expression.Ref;
import quire.core.internal.plan.GroupingSets;
import quire.core.internal.plan.InOrder;
import quire.core.internal.plan.Output;
import quire.core.internal.plan.Over;
import quire.core.internal.plan.Projection;
import quire.core.internal.plan.Query;

/**
 * Gives expressions their meaning: over the rows of a frame, or over its groups. An expression that
 * is used twice is bound once.
 */
final class Scope {
  /** The name of the column that stands for a list's element. */
  static final String ELEMENT = "\0element";

  private final JsonColumns json;
  private final Function<String, Output> columns;
  private final Supplier<List<Output>> allColumns;
  private final List<Output> keys;
  private final Level level;
  private final List<SortOrder> order;
  private final Map<Expr, Output> bound = new IdentityHashMap<>();
  private final Map<List<List<?>>, Scope> partitions = new HashMap<>();
  private @Nullable Scope inner;
  private @Nullable Ref element;

  /** What an expression has a value for, and what its aggregates and windows cover. */
  private enum Level {
    /** Each row, within the groups of the keys. */
    ROWS,
    /** Each group. */
    GROUPS,
    /** Each group of several sets of keys, where a key may be summed over. */
    SUBTOTALS,
    /** Each row, within the groups of the aggregate that it is an operand of. */
    ENCLOSED
  }

  /** The columns as one copy of an expression with a choice of them sees them. */
  private record Chosen(Output column, Function<String, Output> others)
      implements Function<String, Output> {
    @Override
    public Output apply(String name) {
      return name.equals(ColumnSelection.CHOSEN) ? column : others.apply(name);
    }

    Output named(Output result) {
      return result.name().equals(column.name())
          ? result
          : result.as(result.name().replace(ColumnSelection.NAME, column.name()));
    }
  }

  private Scope(
      JsonColumns json,
      Function<String, Output> columns,
      Supplier<List<Output>> allColumns,
      List<Output> keys,
      Level level) {
    this(json, columns, allColumns, keys, level, List.of());
  }

  private Scope(
      JsonColumns json,
      Function<String, Output> columns,
      Supplier<List<Output>> allColumns,
      List<Output> keys,
      Level level,
      List<SortOrder> order) {
    this.order = order;
    this.json = json;
    this.columns = columns;
    this.allColumns = allColumns;
    this.keys = keys;
    this.level = level;
  }

  /** Returns the scope with a value for each row, where an aggregate covers the whole frame. */
  static Scope of(Query query) {
    return new Scope(
        JsonColumns.of(query),
        query.heading()::column,
        query.heading()::columns,
        List.of(),
        Level.ROWS);
  }

  /** As {@link #of(Query)}, for the columns of a projection. */
  static Scope of(Projection projection) {
    return new Scope(
        JsonColumns.of(projection), projection::column, projection::columns, List.of(), Level.ROWS);
  }

  /** Returns the scope with a value for each group of the same rows. */
  Scope groupedBy(List<Output> groupKeys) {
    return new Scope(json, columns, allColumns, groupKeys, Level.GROUPS);
  }

  /** Returns this scope inside an expression that is computed for each element of a list. */
  Scope withElement(Ref each) {
    Scope scope = new Scope(json, columns, allColumns, keys, level, order);
    scope.element = each;
    return scope;
  }

  Output element() {
    if (element == null) {
      throw new QuireException(
          "element() can stand only in list().map and list().filter, outside any aggregate");
    }
    return Output.of("element", element);
  }

  /** Returns a value as it is, or JSON text as the lists or the structs that it spells. */
  Output nested(Output value, boolean list) {
    return json.parse(value, list);
  }

  /** As {@link #groupedBy}, for {@link GroupingSets#stack}. */
  Scope subtotalsBy(List<Output> groupKeys) {
    return new Scope(json, columns, allColumns, groupKeys, Level.SUBTOTALS);
  }

  Output bind(Expr expression) {
    Output result = bound.get(expression);
    if (result == null) {
      if (expression.selection != null && !isCopy()) {
        throw new QuireException(
            expression
                + " stands for several columns; use it in select, with, filter, groupBy or agg");
      }
      result = expression.binder.apply(this);
      if (columns instanceof Chosen chosen && expression.selection != null) {
        result = chosen.named(result);
      }
      bound.put(expression, result);
    }
    return result;
  }

  /** Binds some expressions. One with a choice of columns in it gives a result for each. */
  List<Output> bind(List<Expr> expressions) {
    List<Output> results = new ArrayList<>(expressions.size());
    for (Expr expression : expressions) {
      if (expression.selection == null || isCopy()) {
        results.add(bind(expression));
        continue;
      }
      List<Output> free =
          allColumns.get().stream().filter(each -> !isOfGroups() || !keys.contains(each)).toList();
      for (Output column : expression.selection.among(free)) {
        results.add(
            new Scope(json, new Chosen(column, columns), allColumns, keys, level, order)
                .bind(expression));
      }
    }
    return results;
  }

  private boolean isCopy() {
    return columns instanceof Chosen;
  }

  List<Expression> sortKeys(SortOrder... orders) {
    return Stream.of(orders).map(order -> bind(order.key).value()).toList();
  }

  Output column(String name) {
    Output column = columns.apply(name);
    if (!isOfGroups()) {
      return column;
    }
    if (!keys.contains(column)) {
      throw new QuireException(
          "Column '"
              + column.name()
              + "' has many values in a group; put it in an aggregate, such as sum or first");
    }
    return level == Level.SUBTOTALS
        ? column
        : column.with(Call.of("first", List.of(column), List.of()));
  }

  /** Returns which of some keys a row of subtotals sums over. */
  Expression grouping(List<String> names) {
    List<String> known = isOfGroups() ? keys.stream().map(Output::name).toList() : List.of();
    if (names.isEmpty() || names.size() >= Long.SIZE || !known.containsAll(names)) {
      throw new QuireException(
          "grouping takes the names of keys, in rollup or cube, but has " + Names.list(names));
    }
    return Call.of(
        "grouping", names.stream().map(name -> keys.get(known.indexOf(name))).toList(), List.of());
  }

  /** Returns all columns, to a function that needs whole rows. */
  List<Output> rows(String function) {
    requireRows(function);
    return allColumns.get();
  }

  /** Returns an aggregate for each group, or among rows that of each row's group. */
  Expression aggregate(Function<Scope, Expression> ofRows) {
    if (!isOfGroups()) {
      return within(ofRows.apply(this));
    }
    if (inner == null) {
      inner = new Scope(json, columns, allColumns, List.of(), Level.ENCLOSED, order);
    }
    return inner.ordered((Call) ofRows.apply(inner));
  }

  /**
   * Returns a window function within the groups of this scope. The name is the one that users know.
   */
  Expression window(String name, String function, List<Expr> operands, Object... options) {
    requireRows(name);
    return within(Call.of(function, bind(operands), Arrays.asList(options)));
  }

  /** Returns the scope of the same rows, divided by other keys. */
  Scope over(List<Expr> others) {
    requireRows("over");
    return variant(bind(others), Level.ROWS, order);
  }

  /** Returns the scope of the same groups, whose windows and aggregates follow an order. */
  Scope orderedBy(List<SortOrder> others) {
    return variant(keys, level, others);
  }

  private Scope variant(List<Output> groupKeys, Level other, List<SortOrder> followed) {
    return partitions.computeIfAbsent(
        List.of(groupKeys, List.of(other), followed),
        any -> new Scope(json, columns, allColumns, groupKeys, other, followed));
  }

  private Call ordered(Call call) {
    if (order.isEmpty()) {
      return call;
    }
    return InOrder.of(
        call,
        orderedBy(List.of()).bind(order.stream().map(each -> each.key).toList()),
        order.stream().map(each -> each.descending).toList());
  }

  private Expression within(Expression call) {
    return new Over(ordered((Call) call), Output.values(keys), level == Level.ENCLOSED);
  }

  private boolean isOfGroups() {
    return level == Level.GROUPS || level == Level.SUBTOTALS;
  }

  private void requireRows(String function) {
    if (isOfGroups()) {
      throw new QuireException(
          function
              + " gives a value for each row, not each group; use it in with, or inside an aggregate");
    }
  }
}

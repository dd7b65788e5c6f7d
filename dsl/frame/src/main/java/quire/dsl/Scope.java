package quire.dsl;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Values;
import quire.core.internal.operator.aggregate.Aggregate;
import quire.core.internal.operator.aggregate.Aggregates;
import quire.core.internal.operator.aggregate.Aggregation;
import quire.core.internal.operator.aggregate.GroupBy;
import quire.core.internal.operator.aggregate.Summary;
import quire.core.internal.operator.group.Grouping;
import quire.core.internal.operator.sort.SortKey;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Deferred;
import quire.core.internal.vector.Gather;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;

/**
 * Gives expressions their meaning: over the rows of a table, or over its groups. An expression that
 * is used twice is bound once, and so computed once per batch.
 */
final class Scope {
  private final GroupBy partition;
  private final Aggregation aggregation;
  private final boolean perGroup;
  private final Map<Expr, Named> bound = new IdentityHashMap<>();
  private final Map<List<String>, Scope> partitions = new HashMap<>();
  private @Nullable Scope inner;
  // Where the scope is that of a cell with no rows, the nulls that stand for its aggregates.
  private @Nullable List<Vector> absent;

  private Scope(GroupBy partition, Aggregation aggregation, boolean perGroup) {
    this.partition = partition;
    this.aggregation = aggregation;
    this.perGroup = perGroup;
  }

  /** Returns the scope with a value for each row, where an aggregate covers the whole table. */
  static Scope of(Table table) {
    return rowsOf(new GroupBy(table, List.of()));
  }

  /** Returns the summary that gives a column for each expression. */
  static Summary summary(GroupBy groups, List<Expr> expressions) {
    return new Summary() {
      @Override
      public List<Named> of(Aggregation aggregation) {
        return new Scope(groups, aggregation, true).bind(expressions);
      }

      @Override
      public List<Constant> ofNoRows() {
        return expressions.stream().map(each -> withoutRows(groups, each)).toList();
      }
    };
  }

  /**
   * Returns what an expression makes of null aggregates. It is null if the expression fails on
   * them, and also if it has none, since a literal marks the cells that have rows.
   */
  private static Constant withoutRows(GroupBy groups, Expr expression) {
    Scope scope = new Scope(groups, new Aggregation(groups::grouping), true);
    List<Vector> absent = new ArrayList<>();
    scope.absent = absent;
    Vector result = scope.bind(expression).vector();
    DataType type = result.type();
    try {
      return new Constant(
          type, absent.isEmpty() ? null : Values.get(type, new Scan().seek(0, 1).read(result), 0));
    } catch (RuntimeException e) {
      Parallel.checkInterrupt();
      return new Constant(type, null);
    }
  }

  private Vector add(Aggregate aggregate) {
    if (absent == null) {
      return aggregation.add(aggregate);
    }
    Vector none = new Constant(aggregate.type(), null);
    absent.add(none);
    return none;
  }

  private static Scope rowsOf(GroupBy partition) {
    return new Scope(partition, new Aggregation(partition::grouping), false);
  }

  Named bind(Expr expression) {
    Named result = bound.get(expression);
    if (result == null) {
      result = expression.binder.apply(this);
      bound.put(expression, result);
    }
    return result;
  }

  List<Named> bind(List<Expr> expressions) {
    return expressions.stream().map(this::bind).toList();
  }

  List<SortKey> sortKeys(List<SortOrder> orders) {
    return orders.stream()
        .map(order -> new SortKey(bind(order.key).vector(), order.descending))
        .toList();
  }

  Table table() {
    return partition.table();
  }

  Named column(String name) {
    Named column = Named.in(table(), name);
    if (!perGroup) {
      return column;
    }
    if (!partition.keys().contains(column)) {
      throw new QuireException(
          "Column '"
              + name
              + "' has many values in a group; put it in an aggregate, such as sum or first");
    }
    return column.with(add(Aggregates.first(column)));
  }

  /** Returns an aggregate for each group, or among rows that of each row's group. */
  Vector aggregate(Function<Scope, Aggregate> ofRows) {
    if (inner == null) {
      inner = new Scope(partition, new Aggregation(aggregation.grouping()), false);
    }
    Vector result = add(ofRows.apply(inner));
    return perGroup
        ? result
        : Gather.of(result, new Deferred(DataType.LONG, () -> aggregation.grouping().get().ids()));
  }

  /** Returns the groups that a window function must stay within. */
  Supplier<Grouping> window(String function) {
    if (perGroup) {
      throw new QuireException(
          function
              + " gives a value for each row, not each group; use it in with, or inside an aggregate");
    }
    return aggregation.grouping();
  }

  /** Returns the table, to a function that needs whole rows. */
  Table rows(String function) {
    window(function);
    return table();
  }

  /** Returns the scope of the same rows, divided by other keys. */
  Scope over(List<String> keys) {
    window("over");
    return partitions.computeIfAbsent(
        keys, names -> rowsOf(new GroupBy(table(), names.stream().map(this::column).toList())));
  }
}

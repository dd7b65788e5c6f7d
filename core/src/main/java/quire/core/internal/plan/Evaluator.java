package quire.core.internal.plan;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.data.Values;
import quire.core.internal.function.ScalarFunction;
import quire.core.internal.operator.aggregate.Aggregate;
import quire.core.internal.operator.aggregate.AggregateFunction;
import quire.core.internal.operator.aggregate.Aggregation;
import quire.core.internal.operator.aggregate.FewGroups;
import quire.core.internal.operator.aggregate.GroupBy;
import quire.core.internal.operator.group.Grouping;
import quire.core.internal.operator.window.WindowFunction;
import quire.core.internal.operator.window.WindowGroups;
import quire.core.internal.plan.Expression.Literal;
import quire.core.internal.plan.Expression.Ref;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Deferred;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.FewTexts;
import quire.core.internal.vector.Gather;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;

/** Turns expressions into vectors over the rows of a table. Equal parts become one vector. */
public final class Evaluator {
  private final Function<String, Vector> columns;
  private final Extent rows;
  private final @Nullable Aggregation enclosing;
  private final Map<Expression, Vector> done = new HashMap<>();
  private final Map<List<Expression>, Aggregation> partitions = new HashMap<>();
  private final Map<Aggregation, WindowGroups> windows = new HashMap<>();
  private final @Nullable Function<Call, Vector> aggregates;

  public Evaluator(Function<String, Vector> columns, Extent rows) {
    this(columns, rows, null, null);
  }

  private Evaluator(
      Function<String, Vector> columns,
      Extent rows,
      @Nullable Aggregation enclosing,
      @Nullable Function<Call, Vector> aggregates) {
    this.columns = columns;
    this.rows = rows;
    this.enclosing = enclosing;
    this.aggregates = aggregates;
  }

  public static Evaluator of(Table table) {
    return new Evaluator(table::vector, table.extent());
  }

  /** Returns the evaluator of expressions with a value for each group of an aggregation. */
  public static Evaluator ofGroups(GroupBy groups, Aggregation aggregation) {
    Table table = groups.table();
    Evaluator inner =
        new Evaluator(table::vector, table.extent(), new Aggregation(aggregation.grouping()), null);
    return new Evaluator(
        name -> groups.atFirstRows(table.vector(name)),
        groups.size(),
        null,
        call -> aggregation.add(inner.aggregate(call)));
  }

  /** Returns the evaluator of expressions with a value for each group that ends a pipeline. */
  public Evaluator of(FewGroups groups) {
    return new Evaluator(
        name -> groups.atFirstRows(columns.apply(name)),
        Extent.lazy(groups::count),
        null,
        call -> groups.add(aggregate(call)));
  }

  /** Returns the value of an expression that reads no column, unless computing it fails. */
  public static Optional<Constant> constant(Expression expression) {
    try {
      Vector vector = of(Named.table(List.of(), Extent.of(1))).vector(expression);
      return Optional.of(
          new Constant(
              vector.type(), Values.get(vector.type(), new Scan().seek(0, 1).read(vector), 0)));
    } catch (RuntimeException e) {
      Parallel.checkInterrupt();
      return Optional.empty();
    }
  }

  public Vector vector(Expression expression) {
    Vector result = done.get(expression);
    if (result == null) {
      if (expression instanceof Ref column) {
        result = columns.apply(column.name());
      } else if (expression instanceof Literal literal) {
        result = literal.constant();
      } else if (expression instanceof Over window) {
        result = window(window);
      } else {
        Call call = (Call) expression;
        result =
            call.function() instanceof ScalarFunction scalar
                ? scalar.kernel().apply(call.arguments(operands(call)))
                : requireNonNull(aggregates).apply(call);
      }
      done.put(expression, result);
    }
    return result;
  }

  public List<Vector> vectors(List<Expression> expressions) {
    List<Vector> vectors = new ArrayList<>(expressions.size());
    for (Expression expression : expressions) {
      vectors.add(vector(expression));
    }
    return vectors;
  }

  public List<Named> named(List<Output> outputs) {
    return outputs.stream()
        .map(output -> new Named(output.field(), vector(output.value())))
        .toList();
  }

  /** Returns the groups of some keys. */
  public GroupBy groupBy(Table table, List<Expression> keys) {
    return new GroupBy(table, vectors(keys).stream().map(key -> Named.of("key", key)).toList());
  }

  private List<Vector> operands(Call call) {
    List<Vector> operands = vectors(call.inputs());
    if (call.inputs().stream().skip(1).allMatch(Literal.class::isInstance)
        && !operands.isEmpty()
        && call.inputs().get(0) instanceof Ref column
        && column.type().equals(DataType.STRING)) {
      operands.set(0, new FewTexts(operands.get(0), rows));
    }
    return operands;
  }

  public Vector window(Call call, WindowGroups groups) {
    return ((WindowFunction) call.function())
        .kernel()
        .apply(groups, call.arguments(vectors(call.inputs())));
  }

  public Aggregate aggregate(Call call) {
    return ((AggregateFunction) call.function())
        .kernel()
        .apply(call.arguments(vectors(call.inputs())));
  }

  private Vector window(Over window) {
    Call call = window.call();
    Aggregation partition =
        window.enclosed() ? requireNonNull(enclosing) : partitions.get(window.keys());
    if (partition == null) {
      partition = new Aggregation(groupBy(Named.table(List.of(), rows), window.keys())::grouping);
      partitions.put(window.keys(), partition);
    }
    Supplier<Grouping> groups = partition.grouping();
    if (call.function() instanceof WindowFunction) {
      return window(call, windows.computeIfAbsent(partition, any -> new WindowGroups(groups)));
    }
    // An aggregate of another needs that one's result first, so it cannot share its pass.
    boolean nested = !call.inputs().stream().allMatch(Expression::isScalar);
    Vector each = (nested ? new Aggregation(groups) : partition).add(aggregate(call));
    return Gather.of(each, new Deferred(DataType.LONG, () -> groups.get().ids()));
  }
}

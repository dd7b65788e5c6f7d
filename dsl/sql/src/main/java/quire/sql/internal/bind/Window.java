package quire.sql.internal.bind;

import java.util.List;
import java.util.Map;
import net.sf.jsqlparser.expression.WindowElement;
import net.sf.jsqlparser.expression.WindowOffset;
import net.sf.jsqlparser.expression.WindowRange;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Slots;
import quire.core.internal.function.scalar.Arithmetic;
import quire.core.internal.operator.window.Measure;
import quire.core.internal.operator.window.Moving;
import quire.core.internal.operator.window.MovingObjects;
import quire.core.internal.operator.window.MovingQuantile;
import quire.core.internal.operator.window.WindowFunction;
import quire.core.internal.plan.Call;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.InOrder;
import quire.core.internal.plan.Output;
import quire.core.internal.plan.Over;
import quire.sql.internal.parse.SqlError;

/**
 * What follows OVER, as expressions on rows that are in its order. A place counts the rows before
 * it in the partition, and a frame reaches from one place up to another.
 */
record Window(
    Scalars scalars, List<Expression> keys, List<Ordering> order, @Nullable WindowElement frame)
    implements AggregateCalls.Reducer {
  private static final Map<String, Moving> MOVING =
      Map.ofEntries(
          Map.entry("count", Moving.COUNT),
          Map.entry("sum", Moving.SUM),
          Map.entry("mean", Moving.MEAN),
          Map.entry("min", Moving.MIN),
          Map.entry("max", Moving.MAX),
          Map.entry("all", Moving.MIN),
          Map.entry("any", Moving.MAX),
          Map.entry("variance", Moving.VARIANCE),
          Map.entry("std", Moving.STD),
          Map.entry("product", Moving.PRODUCT),
          Map.entry("skew", Moving.SKEW),
          Map.entry("kurtosis", Moving.KURTOSIS),
          Map.entry("covariance", Moving.COVARIANCE),
          Map.entry("corr", Moving.CORR));

  Window {
    if (frame != null) {
      scalars.binding.allow(frame);
    }
  }

  /** Returns the order that the rows must be in. */
  List<Ordering> sorting() {
    return order.isEmpty()
        ? order
        : Ops.concat(keys.stream().map(key -> new Ordering(key, false, false)).toList(), order);
  }

  Expression over(String function, List<Expression> operands, Object... options) {
    return Ops.over(function, keys, operands, options);
  }

  /**
   * Adds a step to a place. That cannot overflow, and a sum that says so leaves conditions on a
   * rank free to move, and to become the keys of a join.
   */
  static Expression after(Expression place, long step) {
    return Ops.call("wrapping", List.of(place, Ops.of(step)), Arithmetic.PLUS);
  }

  Expression place() {
    return over("rowNumber", List.of());
  }

  Expression size() {
    return over("count", List.of());
  }

  /** Numbers the runs of rows that the order does not tell apart, from 1. */
  Expression run() {
    return over("runNumber", Ordering.values(order));
  }

  /** Returns the place of a row's first peer, or that after its last. */
  Expression peers(boolean end) {
    return over(end ? "runEnd" : "runStart", Ordering.values(order));
  }

  Expression start() {
    if (frame == null) {
      return Ops.of(0L);
    }
    return edge(
        frame, frame.getRange() == null ? frame.getOffset() : frame.getRange().getStart(), false);
  }

  Expression end() {
    return frame == null
        ? peers(true)
        : edge(frame, frame.getRange() == null ? null : frame.getRange().getEnd(), true);
  }

  private Expression edge(WindowElement element, @Nullable WindowOffset offset, boolean end) {
    boolean rows = element.getType() == WindowElement.Type.ROWS;
    if (offset == null || offset.getType() == WindowOffset.Type.CURRENT) {
      return rows ? after(place(), end ? 1 : 0) : peers(end);
    }
    boolean back = offset.getType() == WindowOffset.Type.PRECEDING;
    if (offset.getType() == WindowOffset.Type.EXPR
        || (offset.getExpression() == null && back == end)) {
      throw new QuireException("A frame reaches from PRECEDING rows to FOLLOWING ones");
    }
    if (offset.getExpression() == null) {
      return Ops.of(back ? 0L : WindowFunction.ENDLESS);
    }
    if (element.getType() == WindowElement.Type.RANGE) {
      return range(offset.getExpression(), back, end);
    }
    long step = step(offset);
    return rows
        ? after(place(), step + (end ? 1 : 0))
        : over("placeOf", List.of(run(), after(run(), step)), end, false, false);
  }

  /** Returns how many rows or groups after the current one an end of the frame lies. */
  private long step(@Nullable WindowOffset offset) {
    if (offset == null || offset.getType() == WindowOffset.Type.CURRENT) {
      return 0;
    }
    long count =
        offset.getExpression() == null
            ? Long.MAX_VALUE
            : (Long) Ops.constant(distance(offset.getExpression()), DataType.LONG);
    return Math.min(WindowFunction.ENDLESS, count)
        * (offset.getType() == WindowOffset.Type.PRECEDING ? -1 : 1);
  }

  /** Returns a measure of the frame. One of ROWS needs no columns of places. */
  private Expression measure(Measure measure, List<Expression> operands) {
    List<Expression> ends = List.of(start(), end());
    if (frame == null || frame.getType() != WindowElement.Type.ROWS) {
      return over("framed", Ops.concat(operands, ends), measure, 0);
    }
    WindowRange range = frame.getRange();
    long first = step(range == null ? frame.getOffset() : range.getStart());
    return over(
        "rollingRows", operands, measure, 0, first, step(range == null ? null : range.getEnd()));
  }

  private Expression distance(Object written) {
    Expression distance = scalars.bind(written);
    if ((Double) Ops.constant(distance, DataType.DOUBLE) < 0) {
      throw new QuireException("The offset of a frame cannot be negative");
    }
    return distance;
  }

  private Expression range(Object distance, boolean back, boolean end) {
    if (order.size() != 1) {
      throw new QuireException("RANGE with an offset needs exactly one term in ORDER BY");
    }
    Ordering key = order.get(0);
    boolean less = back != key.descending();
    Object bound = Operators.bind(scalars, distance);
    Expression target =
        bound instanceof Interval interval
            ? interval.times(Ops.of(less ? -1 : 1)).after(key.value())
            : Ops.arithmetic(less ? "minus" : "plus", key.value(), distance(distance));
    return over(
        "placeOf",
        Ops.unify(List.of(key.value(), target)),
        end,
        key.descending(),
        key.nullsFirst());
  }

  @Override
  public boolean isWhole() {
    return frame == null
        ? order.isEmpty()
        : start().equals(Ops.of(0L)) && end().equals(Ops.of(WindowFunction.ENDLESS));
  }

  Expression valueAt(Expression value, Expression place) {
    return over("valueAt", List.of(value, place));
  }

  /** Returns the first or the last value between two places that is not null. */
  Expression nearest(Expression value, boolean first, Expression from, Expression to) {
    Expression places = Ops.when(Ops.call("isNotNull", value), place(), Ops.NULL);
    return valueAt(
        value, over("framed", List.of(places, from, to), first ? Moving.MIN : Moving.MAX, 0));
  }

  @Override
  public Expression reduce(String function, List<Expression> operands, Object... options) {
    if (isWhole()) {
      return over(function, operands, options);
    }
    if (function.equals("collect") && operands.size() == 1) {
      Expression from = Ops.call("clip", start(), Ops.of(0L), Ops.NULL);
      Expression to = Ops.call("clip", end(), Ops.of(0L), size());
      return Ops.when(
          Ops.call("lt", from, to),
          Ops.call("listSlice", over(function, operands), from, to),
          Ops.NULL);
    }
    Expression value = operands.isEmpty() ? Ops.TRUE : operands.get(0);
    Measure measure =
        switch (function) {
          case "first", "argMin", "argMax" -> Moving.MIN;
          case "last" -> Moving.MAX;
          case "quantile", "discrete" ->
              new MovingQuantile((Double) options[0], function.equals("discrete"));
          case "joined" -> MovingObjects.joining((String) options[0]);
          default -> MOVING.get(function);
        };
    if (measure == null) {
      throw refused();
    }
    Expression valued = Ops.call("isNotNull", value);
    return switch (function) {
      case "first", "last" ->
          valueAt(value, measure(measure, List.of(Ops.when(valued, place(), Ops.NULL))));
      case "argMin", "argMax" ->
          byRank(
              value,
              Ops.when(valued, operands.get(1), Ops.NULL),
              function.equals("argMax"),
              measure);
      case "min", "max", "discrete" ->
          Slots.isText(value.type()) && (function.equals("discrete") || !value.type().isNumeric())
              ? byRank(value, value, false, measure)
              : measure(measure, operands);
      default -> measure(measure, operands.isEmpty() ? List.of(value) : operands);
    };
  }

  /** The place of a key in its own order stands in for it, and finds the row again. */
  private Expression byRank(Expression value, Expression key, boolean descending, Measure measure) {
    Expression rank = measure(measure, List.of(over("ordinalRank", List.of(key), descending)));
    Call found = ((Over) valueAt(value, after(rank, -1))).call();
    return new Over(
        InOrder.of(found, List.of(Output.of("", key)), List.of(descending)), keys, false);
  }

  @Override
  public Expression within(String function, List<Expression> operands, Object... options) {
    if (!isWhole()) {
      throw refused();
    }
    return over(function, operands, options);
  }

  private SqlError refused() {
    return scalars.binding.refuse("This aggregate over less than the whole partition");
  }
}

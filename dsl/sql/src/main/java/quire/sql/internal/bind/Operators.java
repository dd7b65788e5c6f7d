package quire.sql.internal.bind;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import net.sf.jsqlparser.expression.BinaryExpression;
import net.sf.jsqlparser.expression.SignedExpression;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.plan.Expression;

/**
 * Binds chains of arithmetic, bitwise and text operators. The parser ranks them as other dialects
 * do, so its tree is taken apart and put together again.
 */
final class Operators {
  /** An operator: how tightly it binds, and its function in the registry. */
  private record Operator(int rank, String function) {}

  private static final Map<String, Operator> ALL =
      Map.ofEntries(
          Map.entry("^", new Operator(3, "pow")),
          Map.entry("*", new Operator(2, "times")),
          Map.entry("/", new Operator(2, "div")),
          Map.entry("DIV", new Operator(2, "quotient")),
          Map.entry("%", new Operator(2, "remainder")),
          Map.entry("+", new Operator(1, "plus")),
          Map.entry("-", new Operator(1, "minus")),
          Map.entry("||", new Operator(0, "concat")),
          Map.entry("&", new Operator(0, "bitAnd")),
          Map.entry("|", new Operator(0, "bitOr")),
          Map.entry("<<", new Operator(0, "shiftLeft")),
          Map.entry(">>", new Operator(0, "shiftRight")));

  private final Scalars scalars;
  // Each is an Expression or an Interval.
  private final Deque<Object> values = new ArrayDeque<>();
  private final Deque<Operator> waiting = new ArrayDeque<>();

  private Operators(Scalars scalars) {
    this.scalars = scalars;
  }

  static boolean isChain(Object node) {
    return node instanceof BinaryExpression binary && ALL.containsKey(binary.getStringExpression());
  }

  /** Binds a node that may be an interval, and returns an Expression or an Interval. */
  static Object bind(Scalars scalars, Object written) {
    Object node = Scalars.bare(written);
    if (isChain(node)) {
      return new Operators(scalars).chain(node);
    }
    if (node instanceof SignedExpression signed) {
      Object value = bind(scalars, signed.getExpression());
      return signed.getSign() == '~'
          ? Ops.call("bitXor", value(value), Ops.of(-1))
          : new Operators(scalars).apply("times", value, Ops.of(signed.getSign() == '-' ? -1 : 1));
    }
    return Interval.of(scalars, node)
        .map(Object.class::cast)
        .orElseGet(() -> lift(scalars.bind(node)));
  }

  private static Object lift(Expression value) {
    return Elapsed.is(value) ? Interval.of(value) : value;
  }

  /** Returns the result of {@link #bind} as a value. */
  static Expression value(Object bound) {
    return bound instanceof Interval interval ? interval.value() : (Expression) bound;
  }

  private Object chain(Object root) {
    for (Deque<Object> pending = new ArrayDeque<>(List.of(root)); !pending.isEmpty(); ) {
      Object next = pending.pop();
      if (next instanceof Operator operator) {
        reduce(operator.rank);
        waiting.push(operator);
      } else if (isChain(next) && next instanceof BinaryExpression binary) {
        pending.push(binary.getRightExpression());
        pending.push(requireNonNull(ALL.get(binary.getStringExpression())));
        pending.push(binary.getLeftExpression());
      } else {
        values.push(bind(scalars, next));
      }
    }
    reduce(0);
    return values.pop();
  }

  private void reduce(int rank) {
    while (!waiting.isEmpty() && waiting.element().rank >= rank) {
      Object right = values.pop();
      values.push(apply(waiting.pop().function, values.pop(), right));
    }
  }

  private Object apply(String function, Object left, Object right) {
    boolean adds = function.equals("plus") || function.equals("minus");
    if (right instanceof Interval interval && (adds || function.equals("times"))) {
      if (!adds) {
        return interval.times(value(left));
      }
      Interval signed = interval.times(Ops.of(function.equals("plus") ? 1 : -1));
      return left instanceof Interval other ? other.plus(signed) : signed.after((Expression) left);
    }
    if (left instanceof Interval && (function.equals("plus") || function.equals("times"))) {
      return apply(function, /* left= */ right, /* right= */ left);
    }
    if (left instanceof Interval interval
        && function.equals("div")
        && right instanceof Expression by) {
      return Interval.of(
          Elapsed.ofMicros(
              Ops.cast(
                  Ops.arithmetic("quotient", Elapsed.micros(interval.value()), by),
                  DataType.LONG)));
    }
    if ((left instanceof Interval || right instanceof Interval) && !function.equals("concat")) {
      throw new QuireException(
          "There is no such arithmetic on an interval; epoch() gives its seconds");
    }
    Expression a = value(left);
    Expression b = value(right);
    Expression result =
        switch (function) {
          case "concat" ->
              a.type().isList() || b.type().isList()
                  ? Ops.call("listConcat", Ops.unify(List.of(a, b)))
                  : Ops.call(function, Ops.cast(a, DataType.STRING), Ops.cast(b, DataType.STRING));
          case "plus", "minus", "times", "div", "quotient", "remainder" ->
              Ops.arithmetic(function, a, b);
          default -> Ops.call(function, a, b);
        };
    if (result.depth() > Binding.MOST_DEPTH) {
      throw scalars.binding.tooDeep();
    }
    return lift(result);
  }
}

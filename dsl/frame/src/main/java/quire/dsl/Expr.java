package quire.dsl;

import java.math.RoundingMode;
import java.time.temporal.TemporalAmount;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Values;
import quire.core.internal.operator.window.Moving;
import quire.core.internal.plan.Call;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Expression.Literal;
import quire.core.internal.plan.Output;
import quire.dsl.internal.Term;

/**
 * An immutable recipe for a column, such as {@code col("amount").div(col("qty")).as("price")}. Its
 * names and types are checked when a verb takes it.
 *
 * <p>An operand is another expression or a literal; a string is a literal. Null in gives null out,
 * and logic has three values. An expression takes the name of its leftmost column.
 */
public final class Expr {
  private static final int MAX_DEPTH = 500;
  final Term term;
  final Function<Scope, Output> binder;
  private final @Nullable String name;
  private final int depth;

  Expr(Term term, @Nullable String name, List<Expr> inputs, Function<Scope, Output> binder) {
    this.term = term;
    this.name = name;
    this.binder = binder;
    depth = 1 + inputs.stream().mapToInt(input -> input.depth).max().orElse(0);
    if (depth > MAX_DEPTH) {
      throw new QuireException(
          "An expression may nest at most "
              + MAX_DEPTH
              + " deep; use in() for a long list of values, or several steps");
    }
  }

  /** Returns an expression as it is, and any other value as a literal. */
  static Expr of(@Nullable Object operand) {
    if (operand instanceof Expr expression) {
      return expression;
    }
    return literal(operand, operand == null ? DataType.BOOL : Values.typeOf(operand));
  }

  static Expr literal(@Nullable Object value, DataType type) {
    Literal constant = Literal.of(type, value);
    boolean plain = value != null && Values.typeOf(value).equals(type);
    return new Expr(
        plain ? Term.of("lit", value) : Term.of("lit", value, type),
        null,
        List.of(),
        scope -> Output.of("literal", constant));
  }

  /** Returns an expression computed in a scope, under the name of the leftmost named input. */
  static Expr derive(Term term, List<Expr> inputs, Function<Scope, Expression> compute) {
    String name =
        inputs.stream().map(input -> input.name).filter(Objects::nonNull).findFirst().orElse(null);
    return new Expr(
        term,
        name,
        inputs,
        scope -> Output.of(Objects.requireNonNullElse(name, "literal"), compute.apply(scope)));
  }

  /** Returns an aggregate of some inputs, named after the first and the function. */
  static Expr aggregate(
      String function, Term term, List<Expr> inputs, Function<Scope, Expression> ofRows) {
    return named(function, term, inputs, scope -> scope.aggregate(ofRows));
  }

  /** Returns an expression named after its first input and its function. */
  static Expr named(
      String function, Term term, List<Expr> inputs, Function<Scope, Expression> compute) {
    String name =
        inputs.isEmpty() || inputs.get(0).name == null
            ? function
            : inputs.get(0).name + "_" + function;
    return new Expr(term, name, inputs, scope -> Output.of(name, compute.apply(scope)));
  }

  static List<Term> terms(List<Expr> expressions) {
    return expressions.stream().map(expression -> expression.term).toList();
  }

  /** Returns a call of a function of the registry, whose text is given. */
  static Expr call(Term term, String function, List<Expr> inputs, Object... options) {
    return derive(
        term, inputs, scope -> Call.of(function, scope.bind(inputs), Arrays.asList(options)));
  }

  /** Returns a function of this column, written with the same name and options. */
  Expr unary(String function, Object... options) {
    return call(term.call(function, options), function, List.of(this), options);
  }

  /** Returns a function of each value as a double, written under a name with some options. */
  Expr mapReal(String method, DoubleUnaryOperator function, Object... written) {
    return call(term.call(method, written), "mapReal", List.of(this), function);
  }

  private Expr binary(String function, @Nullable Object operand) {
    return binary(function, function, operand);
  }

  private Expr binary(String method, String function, @Nullable Object operand) {
    Expr other = of(operand);
    return call(
        term.call(method, operand instanceof Expr ? other.term : operand),
        function,
        List.of(this, other));
  }

  /** Returns this under another name. */
  public Expr as(String newName) {
    return new Expr(
        term.call("as", newName), newName, List.of(this), scope -> scope.bind(this).as(newName));
  }

  /**
   * Returns this with its aggregates and window functions computed for each group of the keys. An
   * aggregate is repeated in every row of its group.
   */
  public Expr over(String... keys) {
    List<String> names = List.of(keys);
    return new Expr(
        term.call("over", names), name, List.of(this), scope -> scope.over(names).bind(this));
  }

  /**
   * Returns whether this equals the operand. NaN equals NaN. Test for null with {@link #isNull}.
   */
  public Expr eq(Object operand) {
    return binary("eq", notNull(operand));
  }

  /** Returns whether this differs from the operand. */
  public Expr ne(Object operand) {
    return binary("ne", notNull(operand));
  }

  /**
   * Returns whether this is below the operand. Text goes by code point, and NaN is the greatest.
   */
  public Expr lt(Object operand) {
    return binary("lt", notNull(operand));
  }

  /** Returns whether this is at most the operand. */
  public Expr le(Object operand) {
    return binary("le", notNull(operand));
  }

  /** Returns whether this is above the operand. */
  public Expr gt(Object operand) {
    return binary("gt", notNull(operand));
  }

  /** Returns whether this is at least the operand. */
  public Expr ge(Object operand) {
    return binary("ge", notNull(operand));
  }

  /** Returns whether this lies between two bounds, both included, as in SQL. */
  public Expr between(Object least, Object most) {
    return ge(least).and(le(most));
  }

  /** Returns whether this is one of some literals. */
  public Expr in(Object... values) {
    return in(values == null ? Collections.singletonList(null) : Arrays.asList(values));
  }

  /** Returns whether this is one of some literals. */
  public Expr in(Iterable<?> values) {
    List<Object> copy = new ArrayList<>();
    values.forEach(value -> copy.add(notNull(value)));
    // A value that no column can hold is refused here.
    copy.forEach(value -> Literal.of(Values.typeOf(value), value));
    return unary("in", copy);
  }

  /** Returns whether this is null. NaN is not. */
  public Expr isNull() {
    return unary("isNull");
  }

  /** Returns whether this is not null. */
  public Expr isNotNull() {
    return unary("isNotNull");
  }

  /** Returns false if either is false, else null if either is null, else true. */
  public Expr and(Expr other) {
    return binary("and", other);
  }

  /** Returns true if either is true, else null if either is null, else false. */
  public Expr or(Expr other) {
    return binary("or", other);
  }

  /** Returns the opposite. Null stays null. */
  public Expr not() {
    return unary("not");
  }

  /** Returns the sum: a checked LONG of integers, an exact DECIMAL of decimals, or else DOUBLE. */
  public Expr plus(Object operand) {
    return binary("plus", notNull(operand));
  }

  /** Returns the difference, typed as {@link #plus} is. */
  public Expr minus(Object operand) {
    return binary("minus", notNull(operand));
  }

  /** Returns the product, typed as {@link #plus} is. */
  public Expr times(Object operand) {
    return binary("times", notNull(operand));
  }

  /** Returns the quotient as a DOUBLE. Dividing by zero gives an infinity or NaN. */
  public Expr div(Object operand) {
    return binary("div", notNull(operand));
  }

  /** Returns the quotient rounded down. Dividing an integer or a decimal by zero is an error. */
  public Expr floorDiv(Object operand) {
    return binary("floorDiv", notNull(operand));
  }

  /** Returns what {@link #floorDiv} leaves over, which has the sign of the operand. */
  public Expr mod(Object operand) {
    return binary("mod", notNull(operand));
  }

  /** Returns this where it is not null, and the operand elsewhere. */
  public Expr fillNull(Object operand) {
    return binary("fillNull", "coalesce", operand);
  }

  /**
   * Returns this in another type. A floating type takes the nearest value; any other must hold the
   * very value, or reading it is an error. Text is read and written as in a CSV file.
   */
  public Expr cast(DataType type) {
    return unary("cast", type);
  }

  /** As {@link #cast}, with null for a value that does not convert. */
  public Expr tryCast(DataType type) {
    return unary("tryCast", type);
  }

  /** Returns the magnitude. */
  public Expr abs() {
    return unary("abs");
  }

  /** Returns this with the opposite sign. */
  public Expr negate() {
    return times(-1);
  }

  /** Returns -1, 0 or 1. */
  public Expr sign() {
    return unary("sign");
  }

  /** Rounds to a whole number, halves away from zero. */
  public Expr round() {
    return round(0);
  }

  /** Rounds to some digits after the point, or before it if negative, halves away from zero. */
  public Expr round(int digits) {
    return round(digits, RoundingMode.HALF_UP);
  }

  /** Rounds in some mode. A floating value rounds as it prints, so 2.675 is a half. */
  public Expr round(int digits, RoundingMode mode) {
    return call(term.call("round", digits, mode.name()), "round", List.of(this), digits, mode);
  }

  /** Rounds down to a whole number. */
  public Expr floor() {
    return round(0, RoundingMode.FLOOR);
  }

  /** Rounds up to a whole number. */
  public Expr ceil() {
    return round(0, RoundingMode.CEILING);
  }

  /** Returns this to a power, as a DOUBLE. */
  public Expr pow(Object exponent) {
    return binary("pow", notNull(exponent));
  }

  /** Returns the square root, which is NaN of a negative number. */
  public Expr sqrt() {
    return unary("sqrt");
  }

  /** Returns e to this power. */
  public Expr exp() {
    return unary("exp");
  }

  /** Returns the natural logarithm. */
  public Expr log() {
    return unary("log");
  }

  /** Returns the logarithm to base 10. */
  public Expr log10() {
    return unary("log10");
  }

  /** Returns the natural logarithm of one more than this. */
  public Expr log1p() {
    return unary("log1p");
  }

  /** Returns the sine of an angle in radians. */
  public Expr sin() {
    return unary("sin");
  }

  /** Returns the cosine of an angle in radians. */
  public Expr cos() {
    return unary("cos");
  }

  /** Returns the tangent of an angle in radians. */
  public Expr tan() {
    return unary("tan");
  }

  /** Returns the arc sine in radians. */
  public Expr asin() {
    return unary("asin");
  }

  /** Returns the arc cosine in radians. */
  public Expr acos() {
    return unary("acos");
  }

  /** Returns the angle, in radians, of the point with this as its y. */
  public Expr atan2(Object x) {
    return binary("atan2", notNull(x));
  }

  /** As {@link #cast}, but rounds digits that the type cannot hold, as CAST does in SQL. */
  public Expr convert(DataType type) {
    return unary("convert", type);
  }

  /** As {@link #convert}, with null for a value that does not convert. */
  public Expr tryConvert(DataType type) {
    return unary("tryConvert", type);
  }

  /** Divides integers, rounding towards zero. */
  public Expr quotient(Object operand) {
    return binary("quotient", notNull(operand));
  }

  /** Returns the remainder of a division, with the sign of this. */
  public Expr remainder(Object operand) {
    return binary("remainder", notNull(operand));
  }

  /** Returns the bits that both integers have. */
  public Expr bitAnd(Object operand) {
    return binary("bitAnd", notNull(operand));
  }

  /** Returns the bits that either integer has. */
  public Expr bitOr(Object operand) {
    return binary("bitOr", notNull(operand));
  }

  /** Returns the bits that just one of two integers has. */
  public Expr bitXor(Object operand) {
    return binary("bitXor", notNull(operand));
  }

  /** Shifts an integer left by some bits. To lose one is an error. */
  public Expr shiftLeft(Object operand) {
    return binary("shiftLeft", notNull(operand));
  }

  /** Shifts an integer right by some bits, keeping its sign. */
  public Expr shiftRight(Object operand) {
    return binary("shiftRight", notNull(operand));
  }

  /** Returns the cube root. */
  public Expr cbrt() {
    return unary("cbrt");
  }

  /** Returns the logarithm to base 2. */
  public Expr log2() {
    return unary("log2");
  }

  /** Returns the arc tangent. */
  public Expr atan() {
    return unary("atan");
  }

  /** Returns the hyperbolic sine. */
  public Expr sinh() {
    return unary("sinh");
  }

  /** Returns the hyperbolic cosine. */
  public Expr cosh() {
    return unary("cosh");
  }

  /** Returns the hyperbolic tangent. */
  public Expr tanh() {
    return unary("tanh");
  }

  /** Returns whether this is NaN. */
  public Expr isNaN() {
    return unary("isNaN");
  }

  /** Returns whether this is neither NaN nor infinite. */
  public Expr isFinite() {
    return unary("isFinite");
  }

  /** Returns this where it is not NaN, and the operand, which may be null, elsewhere. */
  public Expr fillNaN(@Nullable Object operand) {
    return binary("fillNaN", operand);
  }

  /**
   * Returns the nearest value from {@code least} to {@code most}, both inclusive. Null is no bound.
   */
  public Expr clip(@Nullable Object least, @Nullable Object most) {
    List<Expr> all = List.of(this, of(least), of(most));
    return call(term.call("clip", all.get(1).term, all.get(2).term), "clip", all);
  }

  /**
   * Returns the INT number, from 0, of the bin from one edge (inclusive) to the next, or else null.
   */
  public Expr bin(double... edges) {
    double[] copy = edges.clone();
    return call(
        term.call("bin", DoubleStream.of(copy).boxed().toList()),
        "bin",
        List.of(this),
        (Object) copy);
  }

  /** As {@link #bin(double...)}, with a label for each bin. */
  public Expr bin(List<String> labels, double... edges) {
    if (labels.size() != edges.length - 1) {
      throw new QuireException(
          "Bins have one label fewer than edges, but there are "
              + labels.size()
              + " labels and "
              + edges.length
              + " edges");
    }
    List<String> copy = new ArrayList<>(labels);
    return bin(edges).unary("label", copy);
  }

  /**
   * Applies a function to each value that is not null. It must depend on the value alone: it may be
   * called from several threads, more or less than once for a row, and on text that was filtered
   * out.
   *
   * <pre>{@code
   * col("item").map(String.class, DataType.INT, String::hashCode)
   * }</pre>
   */
  public <T> Expr map(
      Class<T> javaClass, DataType type, Function<? super T, ? extends @Nullable Object> function) {
    return call(
        term.call("map", type, Term.LAMBDA), "map", List.of(this), javaClass, type, function);
  }

  /**
   * Returns the value one row earlier, or null. Like every window, it keeps within {@link #over}.
   */
  public Expr lag() {
    return lag(1);
  }

  /** Returns the value some rows earlier, or null. */
  public Expr lag(int rows) {
    return window("lag", rows);
  }

  /** Returns the value one row later, or null. */
  public Expr lead() {
    return lead(1);
  }

  /** Returns the value some rows later, or null. */
  public Expr lead(int rows) {
    return window("lead", rows);
  }

  /** Returns the change since the row before. */
  public Expr diff() {
    return diff(1);
  }

  /** Returns the change since some rows earlier. */
  public Expr diff(int rows) {
    return minus(lag(rows));
  }

  /** Returns the sum so far, and null where this is null. */
  public Expr cumSum() {
    return cumulative("cumSum", Moving.SUM);
  }

  /** Returns the mean so far, and null where this is null. */
  public Expr cumMean() {
    return cumulative("cumMean", Moving.MEAN);
  }

  /** Returns the least value so far, and null where this is null. */
  public Expr cumMin() {
    return cumulative("cumMin", Moving.MIN);
  }

  /** Returns the greatest value so far, and null where this is null. */
  public Expr cumMax() {
    return cumulative("cumMax", Moving.MAX);
  }

  /** Returns the number of values so far that are not null. */
  public Expr cumCount() {
    return cumulative("cumCount", Moving.COUNT);
  }

  /**
   * Returns the window of each row and those before it. It needs {@code rows} values by default.
   */
  public Rolling rolling(int rows) {
    return Rolling.byRows(this, rows, false);
  }

  /**
   * Prepares a window from one row to another, counted from each row: -2 and 0 cover three rows.
   */
  public Rolling rollingBetween(int first, int last) {
    return Rolling.between(this, first, last);
  }

  /**
   * As {@link #rolling(int)}, with each row in the middle. An even window has one more row before.
   */
  public Rolling rollingCentered(int rows) {
    return Rolling.byRows(this, rows, true);
  }

  /**
   * Returns the window of the rows, in any order, whose time is after {@code span} ago and not
   * after a row's own. It needs one value by default, and a row with no time gives null.
   *
   * @param span a {@link java.time.Duration} or a {@link java.time.Period}, whose days are those of
   *     UTC
   */
  public Rolling rolling(String time, TemporalAmount span) {
    return Rolling.byTime(this, time, span);
  }

  /** Is short for {@code rolling(rows).mean()}. */
  public Expr rollingMean(int rows) {
    return rolling(rows).mean();
  }

  /** Is short for {@code rolling(rows).minimum(minimum).mean()}. */
  public Expr rollingMean(int rows, int minimum) {
    return rolling(rows).minimum(minimum).mean();
  }

  /** Is short for {@code rolling(rows).sum()}. */
  public Expr rollingSum(int rows) {
    return rolling(rows).sum();
  }

  /**
   * Returns the mean so far, where each row back weighs {@code 1 - alpha} as much. Null stays null.
   */
  public Expr exponentialMean(double alpha) {
    return window("exponentialMean", alpha);
  }

  /** Fills each null with the last value before it. */
  public Expr fillForward() {
    return fillForward(Integer.MAX_VALUE);
  }

  /** Fills each null with the last value before it, if that is at most {@code rows} away. */
  public Expr fillForward(int rows) {
    return window("fillForward", Frame.checkCount(rows));
  }

  /** Fills each null with the next value after it. */
  public Expr fillBackward() {
    return fillBackward(Integer.MAX_VALUE);
  }

  /** Fills each null with the next value after it, if that is at most {@code rows} away. */
  public Expr fillBackward(int rows) {
    return window("fillBackward", Frame.checkCount(rows));
  }

  /** Returns DOUBLEs, with each null between two values filled in equal steps. */
  public Expr interpolate() {
    return window("interpolate");
  }

  /** As {@link #interpolate()}, along a column of times or numbers, which may be in any order. */
  public Expr interpolate(String along) {
    return derive(
        term.call("interpolate", along),
        List.of(this),
        scope -> scope.window("interpolate", "interpolate", List.of(this, Quire.col(along))));
  }

  /** Returns the functions of text. */
  public TextFunctions str() {
    return new TextFunctions(this);
  }

  /** Returns the functions of dates and times. */
  public TimeFunctions dt() {
    return new TimeFunctions(this);
  }

  private Expr window(String function, Object... options) {
    return derive(
        term.call(function, options),
        List.of(this),
        scope -> scope.window(function, function, List.of(this), options));
  }

  private Expr cumulative(String method, Moving statistic) {
    return derive(
        term.call(method),
        List.of(this),
        scope -> scope.window(method, "cumulative", List.of(this), statistic));
  }

  Expr withMetadata(String key, String value) {
    return new Expr(
        term.call("withMetadata", key, value),
        name,
        List.of(this),
        scope -> {
          Output column = scope.bind(this);
          return new Output(column.field().withMetadata(key, value), column.value());
        });
  }

  private static Object notNull(@Nullable Object operand) {
    if (operand == null) {
      throw new QuireException(
          "An operation with null is null in every row; test for it with isNull() or isNotNull()");
    }
    return operand;
  }

  @Override
  public String toString() {
    return term.toString();
  }
}

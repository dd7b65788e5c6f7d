package quire.dsl;

import java.math.RoundingMode;
import java.time.temporal.TemporalAmount;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Types;
import quire.core.internal.data.Values;
import quire.core.internal.function.scalar.Arithmetic;
import quire.core.internal.function.scalar.Cases;
import quire.core.internal.function.scalar.Comparison;
import quire.core.internal.function.scalar.Conversions;
import quire.core.internal.function.scalar.Logic;
import quire.core.internal.function.scalar.Maths;
import quire.core.internal.function.scalar.Membership;
import quire.core.internal.function.scalar.PerValue;
import quire.core.internal.operator.aggregate.Aggregate;
import quire.core.internal.operator.group.Grouping;
import quire.core.internal.operator.window.Moving;
import quire.core.internal.operator.window.Neighbours;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Vector;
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
  final Function<Scope, Named> binder;
  private final @Nullable String name;
  private final int depth;

  Expr(Term term, @Nullable String name, List<Expr> inputs, Function<Scope, Named> binder) {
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
    Constant constant = new Constant(type, value);
    boolean plain = value != null && Values.typeOf(value).equals(type);
    return new Expr(
        plain ? Term.of("lit", value) : Term.of("lit", value, type),
        null,
        List.of(),
        scope -> Named.of("literal", constant));
  }

  /** Returns an expression computed in a scope, under the name of the leftmost named input. */
  static Expr derive(Term term, List<Expr> inputs, Function<Scope, Vector> compute) {
    String name =
        inputs.stream().map(input -> input.name).filter(Objects::nonNull).findFirst().orElse(null);
    return new Expr(
        term,
        name,
        inputs,
        scope -> Named.of(Objects.requireNonNullElse(name, "literal"), compute.apply(scope)));
  }

  /** Returns an aggregate of some inputs, named after the first and the function. */
  static Expr aggregate(
      String function, Term term, List<Expr> inputs, Function<Scope, Aggregate> ofRows) {
    return named(function, term, inputs, scope -> scope.aggregate(ofRows));
  }

  /** Returns an expression named after its first input and its function. */
  static Expr named(
      String function, Term term, List<Expr> inputs, Function<Scope, Vector> compute) {
    String name =
        inputs.isEmpty() || inputs.get(0).name == null
            ? function
            : inputs.get(0).name + "_" + function;
    return new Expr(term, name, inputs, scope -> Named.of(name, compute.apply(scope)));
  }

  static List<Term> terms(List<Expr> expressions) {
    return expressions.stream().map(expression -> expression.term).toList();
  }

  /** Returns a function of this column. The options are part of the expression's text. */
  Expr unary(String method, Function<Named, Vector> compute, @Nullable Object... options) {
    return derive(
        term.call(method, options), List.of(this), scope -> compute.apply(scope.bind(this)));
  }

  Expr binary(String method, @Nullable Object operand, BiFunction<Named, Named, Vector> compute) {
    Expr other = of(operand);
    return derive(
        term.call(method, operand instanceof Expr ? other.term : operand),
        List.of(this, other),
        scope -> compute.apply(scope.bind(this), scope.bind(other)));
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
    return compare(Comparison.EQ, operand);
  }

  /** Returns whether this differs from the operand. */
  public Expr ne(Object operand) {
    return compare(Comparison.NE, operand);
  }

  /**
   * Returns whether this is below the operand. Text goes by code point, and NaN is the greatest.
   */
  public Expr lt(Object operand) {
    return compare(Comparison.LT, operand);
  }

  /** Returns whether this is at most the operand. */
  public Expr le(Object operand) {
    return compare(Comparison.LE, operand);
  }

  /** Returns whether this is above the operand. */
  public Expr gt(Object operand) {
    return compare(Comparison.GT, operand);
  }

  /** Returns whether this is at least the operand. */
  public Expr ge(Object operand) {
    return compare(Comparison.GE, operand);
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
    List<Named> literals =
        copy.stream()
            .map(value -> Named.of("literal", new Constant(Values.typeOf(value), value)))
            .toList();
    return unary("in", column -> Membership.of(column, literals), copy);
  }

  /** Returns whether this is null. NaN is not. */
  public Expr isNull() {
    return unary("isNull", column -> Logic.isNull(column.vector(), true));
  }

  /** Returns whether this is not null. */
  public Expr isNotNull() {
    return unary("isNotNull", column -> Logic.isNull(column.vector(), false));
  }

  /** Returns false if either is false, else null if either is null, else true. */
  public Expr and(Expr other) {
    return binary(
        "and", other, (a, b) -> Logic.and(a.requireBool().vector(), b.requireBool().vector()));
  }

  /** Returns true if either is true, else null if either is null, else false. */
  public Expr or(Expr other) {
    return binary(
        "or", other, (a, b) -> Logic.or(a.requireBool().vector(), b.requireBool().vector()));
  }

  /** Returns the opposite. Null stays null. */
  public Expr not() {
    return unary("not", column -> Logic.not(column.requireBool().vector()));
  }

  /** Returns the sum: a checked LONG of integers, an exact DECIMAL of decimals, or else DOUBLE. */
  public Expr plus(Object operand) {
    return binary("plus", notNull(operand), Arithmetic.PLUS::of);
  }

  /** Returns the difference, typed as {@link #plus} is. */
  public Expr minus(Object operand) {
    return binary("minus", notNull(operand), Arithmetic.MINUS::of);
  }

  /** Returns the product, typed as {@link #plus} is. */
  public Expr times(Object operand) {
    return binary("times", notNull(operand), Arithmetic.TIMES::of);
  }

  /** Returns the quotient as a DOUBLE. Dividing by zero gives an infinity or NaN. */
  public Expr div(Object operand) {
    return binary("div", notNull(operand), Arithmetic.DIV::of);
  }

  /** Returns the quotient rounded down. Dividing an integer or a decimal by zero is an error. */
  public Expr floorDiv(Object operand) {
    return binary("floorDiv", notNull(operand), Arithmetic.FLOOR_DIV::of);
  }

  /** Returns what {@link #floorDiv} leaves over, which has the sign of the operand. */
  public Expr mod(Object operand) {
    return binary("mod", notNull(operand), Arithmetic.MOD::of);
  }

  /** Returns this where it is not null, and the operand elsewhere. */
  public Expr fillNull(Object operand) {
    return binary("fillNull", operand, (a, b) -> Cases.coalesce(List.of(a, b)));
  }

  /**
   * Returns this in another type. A floating type takes the nearest value; any other must hold the
   * very value, or reading it is an error. Text is read and written as in a CSV file.
   */
  public Expr cast(DataType type) {
    return unary("cast", column -> Conversions.cast(column, type, false), type);
  }

  /** As {@link #cast}, with null for a value that does not convert. */
  public Expr tryCast(DataType type) {
    return unary("tryCast", column -> Conversions.cast(column, type, true), type);
  }

  /** Returns the magnitude. */
  public Expr abs() {
    return unary("abs", Maths::abs);
  }

  /** Returns this with the opposite sign. */
  public Expr negate() {
    return times(-1);
  }

  /** Returns -1, 0 or 1. */
  public Expr sign() {
    return unary("sign", Maths::sign);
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
    return unary("round", column -> Maths.round(column, digits, mode), digits, mode.name());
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
    return binary("pow", notNull(exponent), (a, b) -> Maths.real(a, b, Math::pow));
  }

  /** Returns the square root, which is NaN of a negative number. */
  public Expr sqrt() {
    return real("sqrt", Math::sqrt);
  }

  /** Returns e to this power. */
  public Expr exp() {
    return real("exp", Math::exp);
  }

  /** Returns the natural logarithm. */
  public Expr log() {
    return real("log", Math::log);
  }

  /** Returns the logarithm to base 10. */
  public Expr log10() {
    return real("log10", Math::log10);
  }

  /** Returns the natural logarithm of one more than this. */
  public Expr log1p() {
    return real("log1p", Math::log1p);
  }

  /** Returns the sine of an angle in radians. */
  public Expr sin() {
    return real("sin", Math::sin);
  }

  /** Returns the cosine of an angle in radians. */
  public Expr cos() {
    return real("cos", Math::cos);
  }

  /** Returns the tangent of an angle in radians. */
  public Expr tan() {
    return real("tan", Math::tan);
  }

  /** Returns the arc sine in radians. */
  public Expr asin() {
    return real("asin", Math::asin);
  }

  /** Returns the arc cosine in radians. */
  public Expr acos() {
    return real("acos", Math::acos);
  }

  /** Returns the angle, in radians, of the point with this as its y. */
  public Expr atan2(Object x) {
    return binary("atan2", notNull(x), (a, b) -> Maths.real(a, b, Math::atan2));
  }

  /** Returns whether this is NaN. */
  public Expr isNaN() {
    return unary("isNaN", column -> Maths.test(column, Double::isNaN));
  }

  /** Returns whether this is neither NaN nor infinite. */
  public Expr isFinite() {
    return unary("isFinite", column -> Maths.test(column, Double::isFinite));
  }

  /** Returns this where it is not NaN, and the operand, which may be null, elsewhere. */
  public Expr fillNaN(@Nullable Object operand) {
    return binary(
        "fillNaN",
        operand,
        (a, b) -> Cases.of(List.of(Maths.test(a, Double::isNaN)), List.of(b, a)));
  }

  /**
   * Returns the nearest value from {@code least} to {@code most}, both inclusive. Null is no bound.
   */
  public Expr clip(@Nullable Object least, @Nullable Object most) {
    List<Expr> all = List.of(this, of(least), of(most));
    return derive(
        term.call("clip", all.get(1).term, all.get(2).term),
        all,
        scope -> Cases.clip(scope.bind(this), scope.bind(all.get(1)), scope.bind(all.get(2))));
  }

  /**
   * Returns the INT number, from 0, of the bin from one edge (inclusive) to the next, or else null.
   */
  public Expr bin(double... edges) {
    double[] copy = edges.clone();
    return unary("bin", column -> Maths.bin(column, copy), DoubleStream.of(copy).boxed().toList());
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
    return bin(edges).unary("label", bins -> Cases.labels(bins.vector(), copy), copy);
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
  @SuppressWarnings("unchecked") // Class.cast would refuse the wrapper of a primitive class.
  public <T> Expr map(
      Class<T> javaClass, DataType type, Function<? super T, ? extends @Nullable Object> function) {
    return unary(
        "map",
        column -> {
          Types.requireClass(column.field(), javaClass);
          return PerValue.of(column, type, value -> function.apply((T) value));
        },
        type,
        Term.LAMBDA);
  }

  /**
   * Returns the value one row earlier, or null. Like every window, it keeps within {@link #over}.
   */
  public Expr lag() {
    return lag(1);
  }

  /** Returns the value some rows earlier, or null. */
  public Expr lag(int rows) {
    return window(
        "lag", (groups, column) -> Neighbours.shift(groups, column.vector(), -(long) rows), rows);
  }

  /** Returns the value one row later, or null. */
  public Expr lead() {
    return lead(1);
  }

  /** Returns the value some rows later, or null. */
  public Expr lead(int rows) {
    return window(
        "lead", (groups, column) -> Neighbours.shift(groups, column.vector(), rows), rows);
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
    return window("cumSum", Moving.SUM::cumulative);
  }

  /** Returns the mean so far, and null where this is null. */
  public Expr cumMean() {
    return window("cumMean", Moving.MEAN::cumulative);
  }

  /** Returns the least value so far, and null where this is null. */
  public Expr cumMin() {
    return window("cumMin", Moving.MIN::cumulative);
  }

  /** Returns the greatest value so far, and null where this is null. */
  public Expr cumMax() {
    return window("cumMax", Moving.MAX::cumulative);
  }

  /** Returns the number of values so far that are not null. */
  public Expr cumCount() {
    return window("cumCount", Moving.COUNT::cumulative);
  }

  /**
   * Returns the window of each row and those before it. It needs {@code rows} values by default.
   */
  public Rolling rolling(int rows) {
    return Rolling.byRows(this, rows, false);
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
    return window(
        "exponentialMean",
        (groups, column) -> Neighbours.exponentialMean(groups, column, alpha),
        alpha);
  }

  /** Fills each null with the last value before it. */
  public Expr fillForward() {
    return fillForward(Integer.MAX_VALUE);
  }

  /** Fills each null with the last value before it, if that is at most {@code rows} away. */
  public Expr fillForward(int rows) {
    return window(
        "fillForward",
        (groups, column) -> Neighbours.fill(groups, column.vector(), true, rows),
        Frame.checkCount(rows));
  }

  /** Fills each null with the next value after it. */
  public Expr fillBackward() {
    return fillBackward(Integer.MAX_VALUE);
  }

  /** Fills each null with the next value after it, if that is at most {@code rows} away. */
  public Expr fillBackward(int rows) {
    return window(
        "fillBackward",
        (groups, column) -> Neighbours.fill(groups, column.vector(), false, rows),
        Frame.checkCount(rows));
  }

  /** Returns DOUBLEs, with each null between two values filled in equal steps. */
  public Expr interpolate() {
    return window("interpolate", (groups, column) -> Neighbours.interpolate(groups, column, null));
  }

  /** As {@link #interpolate()}, along a column of times or numbers, which may be in any order. */
  public Expr interpolate(String along) {
    return derive(
        term.call("interpolate", along),
        List.of(this),
        scope ->
            Neighbours.interpolate(
                scope.window("interpolate"), scope.bind(this), scope.column(along)));
  }

  /** Returns the functions of text. */
  public TextFunctions str() {
    return new TextFunctions(this);
  }

  /** Returns the functions of dates and times. */
  public TimeFunctions dt() {
    return new TimeFunctions(this);
  }

  Expr window(
      String method, BiFunction<Supplier<Grouping>, Named, Vector> compute, Object... options) {
    return derive(
        term.call(method, options),
        List.of(this),
        scope -> compute.apply(scope.window(method), scope.bind(this)));
  }

  Expr withMetadata(String key, String value) {
    return new Expr(
        term.call("withMetadata", key, value),
        name,
        List.of(this),
        scope -> {
          Named column = scope.bind(this);
          return new Named(column.field().withMetadata(key, value), column.vector());
        });
  }

  private Expr real(String method, DoubleUnaryOperator function) {
    return unary(method, column -> Maths.real(column, function));
  }

  private Expr compare(Comparison comparison, Object operand) {
    return binary(comparison.name().toLowerCase(Locale.ROOT), notNull(operand), comparison::of);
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

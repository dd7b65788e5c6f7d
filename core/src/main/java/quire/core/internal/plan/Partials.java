package quire.core.internal.plan;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.function.Definition;
import quire.core.internal.function.ScalarFunction;
import quire.core.internal.operator.aggregate.AggregateFunction;
import quire.core.internal.operator.aggregate.Aggregates;
import quire.core.internal.operator.aggregate.Quantiles;
import quire.core.internal.operator.window.Moving;
import quire.core.internal.plan.Expression.Literal;
import quire.core.internal.plan.Expression.Ref;

/**
 * Takes aggregates in two steps: partial ones of some rows each, and then aggregates of those. The
 * first step is grouped by the same keys as the second, or by more.
 */
public final class Partials {
  private static final Set<String> POSITIONAL =
      Set.of("first", "last", "joined", "argMin", "argMax", "lastBy");

  private final Map<Expression, Output> columns = new LinkedHashMap<>();
  private final List<Expression> moreKeys = new ArrayList<>();
  private final String stem;
  private final List<Expression> keys;
  private boolean unmerged;
  private boolean positional;

  /**
   * Prepares a first step whose columns have names that begin with a stem.
   *
   * @param keys what the second step's groups are those of
   */
  public Partials(String stem, List<Expression> keys) {
    this.stem = stem;
    this.keys = keys;
  }

  /** Returns a sum of integers that cannot overflow, and the step from two values to a quantile. */
  static List<Definition> all() {
    return List.of(
        new AggregateFunction("wideSum", a -> Aggregates.wideSum(a.first()), false, a -> false),
        ScalarFunction.strict("quantileBetween", a -> Quantiles.between(a.columns())));
  }

  /** Returns what the first step must give. */
  public List<Output> outputs() {
    return List.copyOf(columns.values());
  }

  /** Returns what else the first step must be grouped by. */
  public List<Expression> moreKeys() {
    return List.copyOf(moreKeys);
  }

  /** Returns whether the functions that have been met can be taken in two steps together. */
  public boolean merges() {
    // With more keys, a group's partial results are no longer in the order of its rows.
    return !unmerged && (moreKeys.isEmpty() || !positional);
  }

  /** Returns whether one aggregate can be taken in two steps. */
  public static boolean merges(Call call) {
    Partials partials = new Partials("", List.of());
    partials.merged(call, "");
    return partials.merges();
  }

  /** Makes a key or a partial aggregate a column of the first step, and returns that column. */
  public Expression column(Expression value) {
    String name =
        columns.computeIfAbsent(value, any -> Output.of(stem + "#" + columns.size(), value)).name();
    return new Ref(name, value.type(), 1, false);
  }

  /**
   * Returns expressions with a value for each group, as the second step computes them.
   *
   * @param others gives the replacement of a part that is no aggregate, or null to look into it
   */
  public List<Output> merged(
      List<Output> outputs, Function<Expression, @Nullable Expression> others) {
    Rewriter rewriter =
        new Rewriter(
            part ->
                part instanceof Call call && call.function() instanceof AggregateFunction
                    ? merged(call, call.name().equals("sum") ? nameOf(call, outputs) : "")
                    : others.apply(part),
            part -> part);
    return outputs.stream().map(output -> output.with(rewriter.apply(output.value()))).toList();
  }

  private static String nameOf(Call call, List<Output> outputs) {
    return outputs.stream()
        .filter(output -> output.value().equals(call))
        .map(Output::name)
        .findFirst()
        .orElse("sum");
  }

  private Expression merged(Call call, String name) {
    List<Expression> in = call.inputs();
    String function = call.name();
    positional |= POSITIONAL.contains(function);
    boolean ofRows = in.stream().allMatch(Expression::isScalar);
    return switch (ofRows ? function : "") {
      case "count" -> count(call);
      case "countDistinct" -> Call.of(function, values(call));
      case "median" -> quantile(values(call), 0.5);
      case "quantile" -> quantile(values(call), (Double) call.options().get(0));
      case "mode" -> {
        Expression value = values(call);
        List<Expression> both =
            Stream.concat(keys.stream().map(this::column), Stream.of(value)).toList();
        Call rows = (Call) Call.of("sum", column(Call.of("count")));
        yield Call.of("argMax", value, new Over(rows, both, false));
      }
      case "argMin", "argMax", "lastBy" ->
          Call.of(
              function,
              column(call),
              column(Call.of(function, beside(in.get(1), in.get(0)), in.get(1))));
      case "sum" -> {
        Expression sum = sum(in.get(0));
        yield sum.type().equals(call.type())
            ? sum
            : Call.of("cast", List.of(Output.of(name, sum)), List.of(call.type()));
      }
      case "mean" -> Call.of("div", sum(in.get(0)), count(Call.of("count", in.get(0))));
      case "variance" -> covariance(in.get(0), in.get(0));
      case "std" -> Call.of("sqrt", covariance(in.get(0), in.get(0)));
      case "covariance" -> covariance(beside(in.get(0), in.get(1)), beside(in.get(1), in.get(0)));
      case "corr" -> correlation(beside(in.get(0), in.get(1)), beside(in.get(1), in.get(0)));
      case "min", "max", "any", "all", "first", "last", "joined" ->
          Call.of(function, List.of(Output.of("", column(call))), call.options());
      default -> {
        unmerged = true;
        yield call;
      }
    };
  }

  /** Has the first step keep each distinct value of a function's operand. */
  private Expression values(Call call) {

    moreKeys.add(call.inputs().get(0));
    return column(call.inputs().get(0));
  }

  /** Finds the values at the two nearest places by counting the rows up to each distinct one. */
  private Expression quantile(Expression values, double fraction) {
    Expression rows = beside(column(Call.of("count")), values);
    Call running =
        (Call) Call.of("cumulative", List.of(Output.of("", rows)), List.of(Moving.SUM, 0));
    Expression through =
        new Over(
            InOrder.of(running, List.of(Output.of("", values)), List.of(false)), List.of(), true);
    Expression place =
        Call.of("times", real(fraction), Call.of("minus", ofGroup("sum", rows), real(1)));

    Expression none = Literal.of(values.type(), null);
    return Call.of(
        "quantileBetween",
        Call.of("min", Call.of("when", Call.of("gt", through, place), values, none)),
        Call.of(
            "min",
            Call.of(
                "when", Call.of("ge", Call.of("minus", through, real(1)), place), values, none)),
        Call.of("max", place));
  }

  private Expression count(Expression partial) {
    return Call.of("coalesce", Call.of("sum", column(partial)), Literal.of(DataType.LONG, 0L));
  }

  private Expression sum(Expression values) {
    return Call.of(
        "sum", column(Call.of(values.type().equals(DataType.LONG) ? "wideSum" : "sum", values)));
  }

  /** Returns one column where another is not null. */
  private static Expression beside(Expression values, Expression other) {
    return Call.of("when", Call.of("isNotNull", other), values, Literal.of(values.type(), null));
  }

  private Expression correlation(Expression x, Expression y) {
    Expression spread =
        Call.of("times", Call.of("sqrt", covariance(x, x)), Call.of("sqrt", covariance(y, y)));
    return Call.of("clip", Call.of("div", covariance(x, y), spread), real(-1), real(1));
  }

  /** The parts' own products of deviations, and those of their means from the mean of all. */
  private Expression covariance(Expression x, Expression y) {
    Expression rows = column(Call.of("count", x));
    Expression own =
        Call.of("times", column(Call.of("covariance", x, y)), Call.of("minus", rows, real(1)));
    Expression apart =
        Call.of("times", rows, Call.of("times", deviation(x, rows), deviation(y, rows)));
    Expression total = Call.of("sum", Call.of("plus", Call.of("coalesce", own, real(0)), apart));
    Expression freedom = Call.of("minus", Call.of("sum", rows), real(1));
    return Call.of(
        "when",
        Call.of("gt", freedom, real(0)),
        Call.of("div", total, freedom),
        Literal.of(DataType.DOUBLE, null));
  }

  private Expression deviation(Expression values, Expression rows) {
    Expression mean = column(Call.of("mean", values));
    // Taken from one of the means, so that equal ones differ by exactly nothing.
    Expression shifted = Call.of("minus", mean, ofGroup("min", mean));
    return Call.of(
        "minus",
        shifted,
        Call.of("div", ofGroup("sum", Call.of("times", shifted, rows)), ofGroup("sum", rows)));
  }

  private static Expression ofGroup(String function, Expression values) {
    return new Over((Call) Call.of(function, values), List.of(), true);
  }

  private static Expression real(double value) {
    return Literal.of(DataType.DOUBLE, value);
  }
}

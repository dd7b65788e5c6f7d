package quire.core.internal.operator.window;

import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import quire.core.DataType;
import quire.core.internal.data.Slots;
import quire.core.internal.function.scalar.Casts;
import quire.core.internal.operator.aggregate.AggregateFunction;
import quire.core.internal.operator.aggregate.Aggregates;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Vector;

/**
 * The statistics of a moving window that merge, and so take constant time for each row. They are
 * typed as the aggregates of the same names are.
 */
public final class Moving extends Measure {
  public static final Moving COUNT =
      new Moving("COUNT", a -> totals(DataType.LONG, Total.Count::new, a.get(0).vector()));
  public static final Moving SUM = new Moving("SUM", a -> sum(a.get(0), false));
  public static final Moving MEAN = new Moving("MEAN", a -> sum(a.get(0), true));
  public static final Moving MIN = new Moving("MIN", a -> extreme(a.get(0), false));
  public static final Moving MAX = new Moving("MAX", a -> extreme(a.get(0), true));
  public static final Moving VARIANCE = real("VARIANCE", () -> new RealTotals.Spread(false));
  public static final Moving STD = real("STD", () -> new RealTotals.Spread(true));
  public static final Moving PRODUCT = real("PRODUCT", RealTotals.Product::new);
  public static final Moving SKEW = real("SKEW", () -> new RealTotals.Shape(false));
  public static final Moving KURTOSIS = real("KURTOSIS", () -> new RealTotals.Shape(true));
  public static final Moving COVARIANCE = new Moving("COVARIANCE", a -> pairs(a, false));
  public static final Moving CORR = new Moving("CORR", a -> pairs(a, true));

  private final String name;
  private final Function<List<Named>, Recipe> recipe;

  private Moving(String name, Function<List<Named>, Recipe> recipe) {
    this.name = name;
    this.recipe = recipe;
  }

  @Override
  Recipe recipe(List<Named> operands) {
    return recipe.apply(operands);
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  boolean mayFail(Named operand) {
    return this == SUM && AggregateFunction.mayOverflow(operand.type());
  }

  @Override
  public String toString() {
    return name;
  }

  private static Recipe totals(DataType type, Supplier<Total> create, Vector... inputs) {
    return new Recipe(
        type, List.of(inputs), (rows, reach) -> Slider.prepare(rows, reach, inputs.length, create));
  }

  private static Vector reals(Named column) {
    return Casts.toDouble(column.requireNumeric().vector());
  }

  private static Moving real(String name, Supplier<Total> create) {
    return new Moving(name, a -> totals(DataType.DOUBLE, create, reals(a.get(0))));
  }

  private static Recipe sum(Named column, boolean mean) {
    DataType type = (mean ? Aggregates.mean(column) : Aggregates.sum(column)).type();
    return totals(
        type,
        () ->
            column.type().isFloating() ? new Total.RealSum(mean) : new Total.ExactSum(column, type),
        column.vector());
  }

  private static Recipe extreme(Named column, boolean greatest) {
    column.require(
        type -> type.isNumeric() || !Slots.isText(type), "a number, a date, a time or BOOL");
    return totals(column.type(), () -> new Total.Extreme(column.type(), greatest), column.vector());
  }

  private static Recipe pairs(List<Named> operands, boolean correlation) {
    return totals(
        DataType.DOUBLE,
        () -> new RealTotals.Pairs(correlation),
        reals(operands.get(0)),
        reals(operands.get(1)));
  }
}

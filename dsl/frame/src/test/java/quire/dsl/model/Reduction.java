package quire.dsl.model;

import static quire.dsl.Quire.col;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import quire.core.DataType;
import quire.dsl.Expr;
import quire.dsl.Frame;
import quire.dsl.Quire;

/** An aggregate beside the plain way to compute it. */
record Reduction(Expr expression, DataType type, Function<Model, Object> function) {
  private static final MathContext PRECISE = new MathContext(100);

  /** Picks an aggregate that suits some column. */
  static Reduction pick(Dice dice, Model model) {
    String name = dice.pick(model.names());
    DataType type = model.type(name);
    List<Reduction> choices = new ArrayList<>();
    choices.add(new Reduction(Quire.count(), DataType.LONG, group -> (long) group.rows().size()));
    choices.add(
        new Reduction(
            Quire.count(name), DataType.LONG, group -> (long) present(group, name).size()));
    choices.add(
        new Reduction(
            Quire.countDistinct(name),
            DataType.LONG,
            group -> present(group, name).stream().map(Model::key).distinct().count()));
    choices.add(of(Quire.min(name), type, name, values -> extreme(values, -1)));
    choices.add(of(Quire.max(name), type, name, values -> extreme(values, 1)));
    choices.add(of(Quire.first(name), type, name, values -> values.get(0)));
    choices.add(of(Quire.last(name), type, name, values -> values.get(values.size() - 1)));
    choices.add(of(Quire.mode(name), type, name, Reduction::mode));
    choices.add(
        of(
            Quire.reduce(name, Object.class, (a, b) -> b),
            type,
            name,
            values -> values.get(values.size() - 1)));
    choices.add(
        new Reduction(
            Quire.aggregate("n", DataType.INT, Frame::size),
            DataType.INT,
            group -> group.rows().isEmpty() ? null : group.rows().size()));
    choices.addAll(inOrder(dice, model, name));
    if (type.equals(DataType.STRING)) {
      choices.add(
          of(
              Quire.joined(name, "é"),
              type,
              name,
              values -> values.stream().map(String.class::cast).collect(Collectors.joining("é"))));
    }
    if (type.equals(DataType.BOOL)) {
      choices.add(of(Quire.any(name), type, name, values -> values.contains(true)));
      choices.add(of(Quire.all(col(name)), type, name, values -> !values.contains(false)));
    }
    if (type.isNumeric() && dice.below(4) > 0) {
      choices = numeric(dice, model, name);
    }
    return dice.pick(choices);
  }

  /** Returns the aggregates that go by another column. */
  private static List<Reduction> inOrder(Dice dice, Model model, String name) {
    String by = dice.pick(model.names());
    DataType type = model.type(name);
    BiFunction<Model, Boolean, List<Object>> sorted =
        (group, descending) ->
            present(
                group
                    .withRows(
                        group.rows().stream()
                            .filter(row -> row.get(group.indexOf(by)) != null)
                            .toList())
                    .sort(List.of(by), List.of(descending)),
                name);
    return List.of(
        new Reduction(Quire.first(name, by), type, group -> at(sorted.apply(group, false), 0)),
        new Reduction(Quire.argMin(name, by), type, group -> at(sorted.apply(group, false), 0)),
        new Reduction(Quire.argMax(name, by), type, group -> at(sorted.apply(group, true), 0)),
        new Reduction(Quire.last(name, by), type, group -> at(sorted.apply(group, false), -1)),
        new Reduction(
            Quire.last(name).orderBy(Quire.desc(by)),
            type,
            group -> at(present(group.sort(List.of(by), List.of(true)), name), -1)));
  }

  private static Object at(List<Object> values, int index) {
    return values.isEmpty() ? null : values.get(Math.floorMod(index, values.size()));
  }

  /** Returns the skewness, of power 3, or the excess kurtosis, of power 4. */
  static Double shape(List<Object> values, int power) {
    double n = values.size();
    if (n < power || !areFinite(values)) {
      return n < power ? null : (Double) Double.NaN;
    }
    double deviation = Math.sqrt(variance(values));
    if (values.stream().map(Model::key).distinct().count() == 1) {
      return null;
    }
    double mean = total(values) / n;
    double sum =
        values.stream().mapToDouble(x -> Math.pow((real(x) - mean) / deviation, power)).sum();
    return (power == 3 ? n * sum : (n * (n + 1) * sum - 3 * Math.pow(n - 1, 3)) / (n - 3))
        / ((n - 1) * (n - 2));
  }

  private static List<Reduction> numeric(Dice dice, Model model, String name) {
    DataType type = model.type(name);
    double fraction = dice.pick(List.of(0.0, 0.1, 0.5, 0.75, 1.0));
    List<Reduction> choices = new ArrayList<>();
    choices.add(
        of(Quire.mean(name), DataType.DOUBLE, name, values -> total(values) / values.size()));
    choices.add(
        of(
            Quire.quantile(name, fraction),
            DataType.DOUBLE,
            name,
            values -> quantile(values, fraction)));
    choices.add(of(Quire.variance(name), DataType.DOUBLE, name, Reduction::variance));
    choices.add(
        of(
            Quire.std(name),
            DataType.DOUBLE,
            name,
            values -> values.size() < 2 ? null : (Object) Math.sqrt(variance(values))));
    choices.add(of(Quire.skew(name), DataType.DOUBLE, name, values -> shape(values, 3)));
    choices.add(of(Quire.kurtosis(name), DataType.DOUBLE, name, values -> shape(values, 4)));
    choices.add(
        of(
            Quire.weightedMean(col(name).abs(), col(name).abs()),
            DataType.DOUBLE,
            name,
            values ->
                values.stream().mapToDouble(x -> real(x) * real(x)).sum()
                    / values.stream().mapToDouble(x -> Math.abs(real(x))).sum()));
    if (type.isFloating()) {
      choices.add(of(Quire.sum(name), DataType.DOUBLE, name, Reduction::total));
    } else if (!type.isInteger()) {
      choices.add(
          of(
              Quire.sum(name),
              DataType.decimal(38, type.scale()),
              name,
              values -> exactTotal(values).setScale(type.scale())));
    } else if (present(model, name).stream().allMatch(value -> Math.abs(real(value)) < 1e15)) {
      choices.add(
          of(Quire.sum(name), DataType.LONG, name, values -> exactTotal(values).longValueExact()));
    }
    return choices;
  }

  private static Reduction of(
      Expr expression, DataType type, String name, Function<List<Object>, Object> function) {
    return new Reduction(
        expression,
        type,
        group -> present(group, name).isEmpty() ? null : function.apply(present(group, name)));
  }

  private static List<Object> present(Model group, String name) {
    return group.column(name).stream().filter(Objects::nonNull).toList();
  }

  private static Object extreme(List<Object> values, int sign) {
    return values.stream()
        .filter(value -> Model.key(value).equals(Double.NaN))
        .findFirst()
        .orElseGet(() -> Collections.max(values, (a, b) -> sign * Model.compare(a, b)));
  }

  private static Object mode(List<Object> values) {
    List<Object> keys = values.stream().map(Model::key).toList();
    return Collections.max(
        values, Comparator.comparing(value -> Collections.frequency(keys, Model.key(value))));
  }

  private static double real(Object value) {
    return ((Number) value).doubleValue();
  }

  private static boolean areFinite(List<Object> values) {
    return values.stream().allMatch(value -> Double.isFinite(real(value)));
  }

  private static BigDecimal exactTotal(List<Object> values) {
    return values.stream()
        .map(
            value ->
                Model.key(value) instanceof Double real
                    ? new BigDecimal(real)
                    : (BigDecimal) Model.key(value))
        .reduce(BigDecimal.ZERO, BigDecimal::add);
  }

  private static double total(List<Object> values) {
    return areFinite(values)
        ? exactTotal(values).doubleValue()
        : values.stream().map(Reduction::real).reduce(0.0, Double::sum);
  }

  static Double variance(List<Object> values) {
    if (values.size() < 2 || !areFinite(values)) {
      return values.size() < 2 ? null : (Double) Double.NaN;
    }
    List<Object> reals = values.stream().<Object>map(Reduction::real).toList();
    BigDecimal mean = exactTotal(reals).divide(BigDecimal.valueOf(values.size()), PRECISE);
    List<Object> squares =
        reals.stream()
            .<Object>map(value -> new BigDecimal(real(value)).subtract(mean).pow(2))
            .toList();
    return total(squares) / (values.size() - 1);
  }

  static double quantile(List<Object> values, double fraction) {
    double[] sorted = values.stream().mapToDouble(Reduction::real).sorted().toArray();
    double place = fraction * (sorted.length - 1);
    double low = sorted[(int) place];
    double high = sorted[(int) Math.ceil(place)];
    if (Double.isNaN(sorted[sorted.length - 1]) || low == high) {
      return Double.isNaN(sorted[sorted.length - 1]) ? Double.NaN : low;
    }
    return Double.isFinite(high - low) ? low + place % 1 * (high - low) : low + high;
  }
}

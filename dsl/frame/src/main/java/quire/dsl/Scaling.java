package quire.dsl;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Series;
import quire.core.internal.data.Names;
import quire.core.internal.vector.Pieces;

/**
 * Maps one column linearly, so that {@code origin} goes to {@code low}, and {@code spread} above
 * that to {@code high}. The origin is NaN if the column had no values to fit on.
 */
record Scaling(String column, double origin, double spread, double low, double high) {
  // Floating values that lie within so many of their last places differ by rounding alone.
  private static final int DOUBLE_NOISE = 10;
  private static final int FLOAT_NOISE = 2;
  // The plan of a column's statistics takes about 10 KB of heap.
  private static final int MOST_TOGETHER = 1000;

  Scaling {
    if (!(low < high && Double.isFinite(high - low))) {
      throw new QuireException(
          "A target range goes from a number to a greater one, not from " + low + " to " + high);
    }
    if (Double.isInfinite(origin) || !(Double.isFinite(spread) && spread > 0)) {
      throw new QuireException(
          "Column '"
              + column
              + "' cannot be scaled: it has an infinite value, or its values lie too far apart");
    }
  }

  /** Fits the named columns, or all numeric ones, in one pass over their values other than NaN. */
  static List<Scaling> fit(
      Cursor data, String[] columns, Function<Expr, List<Expr>> originAndSpread) {
    Frame frame = Frame.of(data);
    List<String> names =
        columns.length > 0
            ? frame.select(columns).schema().names()
            : frame.schema().stream()
                .filter(field -> field.type().isNumeric())
                .map(Field::name)
                .toList();
    if (names.isEmpty()) {
      throw new QuireException(
          "There is no numeric column to scale among " + Names.list(frame.schema().fields()));
    }
    return Pieces.pack(names, name -> 1, MOST_TOGETHER).stream()
        .flatMap(some -> fitTogether(frame, some, originAndSpread).stream())
        .toList();
  }

  private static List<Scaling> fitTogether(
      Frame frame, List<String> names, Function<Expr, List<Expr>> originAndSpread) {
    List<Expr> statistics = new ArrayList<>();
    for (String name : names) {
      Expr values = Quire.col(name).unary("withoutNaN");
      Stream.concat(
              originAndSpread.apply(values).stream(),
              Stream.of(Quire.min(values), Quire.max(values)))
          .forEach(each -> statistics.add(each.as("s" + statistics.size())));
    }
    Series<@Nullable Object> found = frame.agg(statistics).get(0).values();
    return IntStream.range(0, names.size())
        .mapToObj(
            i -> {
              double origin = found.get(4 * i) instanceof Double value ? value : Double.NaN;
              boolean varies =
                  found.get(4 * i + 2) instanceof Double least
                      && found.get(4 * i + 3) instanceof Double most
                      && !isRounding(frame.schema().field(names.get(i)).type(), least, most);
              double spread =
                  varies && found.get(4 * i + 1) instanceof Double value && value != 0 ? value : 1;
              return new Scaling(names.get(i), origin, spread, 0, 1);
            })
        .toList();
  }

  private static boolean isRounding(DataType type, double least, double most) {
    double noise =
        type.equals(DataType.FLOAT)
            ? FLOAT_NOISE * Math.ulp((float) most)
            : DOUBLE_NOISE * Math.ulp(most);
    return type.isFloating() && Double.isFinite(most) && most - least <= noise;
  }

  static Frame apply(List<Scaling> all, Cursor data, boolean forward) {
    return Frame.of(data).with(all.stream().map(each -> each.expression(forward)).toList());
  }

  private Expr expression(boolean forward) {
    double width = high - low;
    DoubleUnaryOperator function =
        Double.isNaN(origin)
            ? this::unfitted
            : forward
                ? x -> (x - origin) / spread * width + low
                : y -> (y - low) / width * spread + origin;
    return Quire.col(column)
        .mapReal(forward ? "scale" : "unscale", function, origin, spread, low, high);
  }

  private double unfitted(double value) {
    if (!Double.isNaN(value)) {
      throw new QuireException(
          "Column '"
              + column
              + "' had no values when the scaler was fitted, so "
              + value
              + " cannot be scaled");
    }
    return value;
  }

  static Frame save(String format, List<Scaling> all) {
    return saved(format)
        .write(
            all.stream()
                .map(each -> List.of(each.column, each.origin, each.spread, each.low, each.high))
                .toList());
  }

  static List<Scaling> restore(String format, Cursor saved) {
    return saved(format).read(saved).stream()
        .map(
            row ->
                new Scaling(
                    Saved.text(row, "column"),
                    row.isNull("origin") ? Double.NaN : row.getDouble("origin"),
                    row.getDouble("spread"),
                    row.getDouble("low"),
                    row.getDouble("high")))
        .toList();
  }

  private static Saved saved(String format) {
    return new Saved(
        format,
        Field.of("column", DataType.STRING),
        Field.of("origin", DataType.DOUBLE),
        Field.of("spread", DataType.DOUBLE),
        Field.of("low", DataType.DOUBLE),
        Field.of("high", DataType.DOUBLE));
  }
}

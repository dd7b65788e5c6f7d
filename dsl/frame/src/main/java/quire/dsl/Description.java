package quire.dsl;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.Field;
import quire.core.Row;
import quire.core.Schema;
import quire.core.Series;
import quire.core.internal.runtime.Once;
import quire.core.internal.vector.Columns;
import quire.core.internal.vector.Table;

/** The table of {@link Frame#describe}. A column is read when its row is. */
final class Description {
  private static final String BARS = " \u2581\u2582\u2583\u2584\u2585\u2586\u2587\u2588";
  private static final int BINS = 8;
  private static final Schema SCHEMA =
      Schema.of(
          Field.of("column", DataType.STRING),
          Field.of("type", DataType.STRING),
          Field.of("count", DataType.LONG),
          Field.of("nulls", DataType.LONG),
          Field.of("distinct", DataType.LONG),
          Field.of("mean", DataType.DOUBLE),
          Field.of("std", DataType.DOUBLE),
          Field.of("min", DataType.STRING),
          Field.of("median", DataType.DOUBLE),
          Field.of("max", DataType.STRING),
          Field.of("histogram", DataType.STRING));

  private Description() {}

  static Table of(Frame frame) {
    List<Once<List<?>>> rows =
        frame.schema().stream().map(field -> new Once<List<?>>(() -> row(frame, field))).toList();
    return Columns.ofRows(SCHEMA, Series.copyOf(rows).map(Once::get));
  }

  private static List<?> row(Frame frame, Field field) {
    Expr values = Quire.col(field.name());
    boolean numeric = field.type().isNumeric();
    Expr numbers = numeric ? values : Quire.lit(null, DataType.DOUBLE);
    Stream<Expr> cells =
        Stream.of(
            Quire.count(values),
            Quire.count().minus(Quire.count(values)),
            Quire.countDistinct(values),
            Quire.mean(numbers),
            Quire.std(numbers),
            Quire.min(values).cast(DataType.STRING),
            numeric ? Quire.median(values) : numbers,
            Quire.max(values).cast(DataType.STRING));
    Iterator<String> names = SCHEMA.names().listIterator(2);
    List<@Nullable Object> row = new ArrayList<>(List.of(field.name(), field.type().toString()));
    frame.agg(cells.map(cell -> cell.as(names.next())).toList()).get(0).values().forEach(row::add);
    row.add(numeric ? histogram(frame, values) : null);
    return row;
  }

  /** Draws equally wide bins from the least finite value to the greatest. */
  private static @Nullable String histogram(Frame frame, Expr values) {
    Expr finite = values.unary("finite");
    Row ends = frame.agg(Quire.min(finite).as("min"), Quire.max(finite).as("max")).get(0);
    if (ends.isNull("min")) {
      return null;
    }
    // Halves, whose differences cannot overflow.
    double low = ends.getDouble("min") / 2;
    double width = ends.getDouble("max") / 2 - low;
    Expr bin =
        finite.mapReal(
            "bin", value -> Math.min(BINS - 1, (int) ((value / 2 - low) / width * BINS)));
    long[] counts = new long[width > 0 ? BINS : 1];
    frame
        .groupBy(bin.as("bin"))
        .agg(Quire.count())
        .dropNulls()
        .forEach(row -> counts[(int) row.getDouble("bin")] = row.getLong("count"));
    long most = LongStream.of(counts).max().orElseThrow();
    return LongStream.of(counts)
        .mapToObj(count -> String.valueOf(BARS.charAt((int) ((count * 8 + most - 1) / most))))
        .collect(Collectors.joining());
  }
}

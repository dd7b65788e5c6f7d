package quire.dsl;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.Field;
import quire.core.Row;
import quire.core.Schema;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Layout;
import quire.core.internal.function.scalar.Casts;
import quire.core.internal.runtime.Once;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Columns;
import quire.core.internal.vector.Concat;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Kernel;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Pieces;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Sequence;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;

/**
 * The table of {@link Frame#describe}. A column is read when its row is. Many short columns are
 * stacked and described as groups, since planning a query costs more than reading one of them.
 */
final class Description {
  private static final String BARS = " \u2581\u2582\u2583\u2584\u2585\u2586\u2587\u2588";
  private static final int BINS = 8;
  private static final int FEW_COLUMNS = 64;
  private static final int STACKED_CELLS = 1 << 16;
  private static final int MOST_STACKED = 1024;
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
    Once<Map<Field, Supplier<List<?>>>> rows = new Once<>(() -> plan(frame));
    return Columns.ofRows(
        SCHEMA, frame.schema().map(field -> requireNonNull(rows.get().get(field)).get()));
  }

  private static Map<Field, Supplier<List<?>>> plan(Frame frame) {
    int together =
        frame.schema().size() <= FEW_COLUMNS
            ? 1
            : (int)
                Math.max(1, Math.min(MOST_STACKED, STACKED_CELLS / Math.max(1, frame.rowCount())));
    Map<Field, Supplier<List<?>>> rows = new HashMap<>();
    for (List<Field> alike :
        frame.schema().stream().collect(Collectors.groupingBy(Field::type)).values()) {
      for (int from = 0; from < alike.size(); from += together) {
        List<Field> some = alike.subList(from, Math.min(alike.size(), from + together));
        Once<List<List<?>>> described = new Once<>(() -> rows(frame, some));
        IntStream.range(0, some.size())
            .forEach(i -> rows.put(some.get(i), () -> described.get().get(i)));
      }
    }
    return rows;
  }

  /** Describes columns of one type. */
  private static List<List<?>> rows(Frame frame, List<Field> fields) {
    DataType type = fields.get(0).type();
    Table table = frame.table().select(fields.stream().map(Field::name).toList());
    boolean grouped = fields.size() > 1 && !table.isEmpty();
    List<Row> found =
        (grouped ? stacked(table).groupBy("id").agg(cells(type)) : alone(table).agg(cells(type)))
            .toList();
    List<List<?>> rows = new ArrayList<>();
    for (int i = 0; i < fields.size(); i++) {
      Row cells = found.get(grouped ? i : 0);
      List<@Nullable Object> row = new ArrayList<>(List.of(fields.get(i).name(), type.toString()));
      SCHEMA.names().subList(2, SCHEMA.size() - 1).forEach(name -> row.add(cells.get(name)));
      row.add(
          cells.isNull("low")
              ? null
              : histogram(table.selectAt(i), cells.getDouble("low"), cells.getDouble("high")));
      rows.add(row);
    }
    return rows;
  }

  private static Frame alone(Table table) {
    return Frame.of(Named.table(List.of(Named.of("value", table.vector(0))), table.extent()));
  }

  /** Returns the columns one under another, beside their positions. */
  private static Frame stacked(Table table) {
    int size = table.size();
    Layout stack = Layout.of(table.schema().size(), part -> size);
    Vector values =
        Materializer.vector(
            Concat.of(table.vector(0).type(), () -> stack, table.vectors()), stack.rows());
    Vector ids = Kernel.ofLongs(DataType.LONG, Sequence.ROWS, row -> row / size);
    return Frame.of(
        Named.table(
            List.of(Named.of("value", values), Named.of("id", ids)), Extent.of(stack.rows())));
  }

  private static List<Expr> cells(DataType type) {
    Expr values = Quire.col("value");
    Expr numbers = type.isNumeric() ? values : Quire.lit(null, DataType.DOUBLE);
    Expr finite = numbers.unary("finite");
    return List.of(
        Quire.count(values).as("count"),
        Quire.count().minus(Quire.count(values)).as("nulls"),
        Quire.countDistinct(values).as("distinct"),
        Quire.mean(numbers).as("mean"),
        Quire.std(numbers).as("std"),
        Quire.min(values).cast(DataType.STRING).as("min"),
        (type.isNumeric() ? Quire.median(values) : numbers).as("median"),
        Quire.max(values).cast(DataType.STRING).as("max"),
        Quire.min(finite).as("low"),
        Quire.max(finite).as("high"));
  }

  /** Draws equally wide bins from the least finite value of a column to the greatest. */
  private static String histogram(Table column, double least, double most) {
    // Halves, whose differences cannot overflow.
    double low = least / 2;
    double width = most / 2 - low;
    long[] counts = new long[width > 0 ? BINS : 1];
    for (Table piece : Pieces.of(column)) {
      Vector reals = Casts.toDouble(piece.vector(0));
      Layout blocks = Layout.blocks(piece.size());
      IntFunction<long[]> tally =
          block -> {
            long[] own = new long[counts.length];
            Scan scan = new Scan().over(blocks.start(block), blocks.end(block));
            while (scan.next()) {
              Batch batch = scan.read(reals);
              for (int i = 0; i < batch.size; i++) {
                if (!batch.isNull(i) && Double.isFinite(batch.real(i))) {
                  own[Math.min(own.length - 1, (int) ((batch.real(i) / 2 - low) / width * BINS))]++;
                }
              }
            }
            return own;
          };
      for (long[] own : Parallel.map("counting", blocks.parts(), tally)) {
        Arrays.setAll(counts, bin -> counts[bin] + own[bin]);
      }
    }
    long tallest = LongStream.of(counts).max().orElseThrow();
    return LongStream.of(counts)
        .mapToObj(count -> String.valueOf(BARS.charAt((int) ((count * 8 + tallest - 1) / tallest))))
        .collect(Collectors.joining());
  }
}

package quire.core.internal.operator.reshape;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.Row;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Names;
import quire.core.internal.data.Texts;
import quire.core.internal.function.scalar.Choice;
import quire.core.internal.function.scalar.Comparison;
import quire.core.internal.operator.aggregate.Aggregates;
import quire.core.internal.operator.aggregate.Aggregation;
import quire.core.internal.operator.aggregate.GroupBy;
import quire.core.internal.operator.aggregate.Summary;
import quire.core.internal.runtime.Once;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Filter;
import quire.core.internal.vector.Gather;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Sequence;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;

/** Turns the distinct keys of a table into columns. It reads those keys at once. */
public final class Pivot {
  /** The most columns that a pivot or a one-hot encoding may make. */
  public static final int MOST_COLUMNS = 200_000;

  private final GroupBy across;
  private final List<String> labels;

  /** Prepares to make a column for each of these groups. */
  public Pivot(GroupBy across) {
    this.across = across;
    checkWidth(across.groups().count(), across.keys());
    labels = across.withKeys(List.of()).stream().map(row -> text(row, "_")).toList();
  }

  /** Refuses to make more than {@link #MOST_COLUMNS} columns of some keys. */
  public static void checkWidth(long columns, List<Named> keys) {
    if (columns > MOST_COLUMNS) {
      throw new QuireException(
          "The values of "
              + Names.list(keys.stream().map(Named::name).toList())
              + " would make "
              + columns
              + " columns, and the most is "
              + MOST_COLUMNS);
    }
  }

  /** Returns a row for each input row, with each value in the column of its key. */
  public Table spread(List<String> names) {
    Table table = across.table();
    List<String> moved =
        Stream.concat(across.keys().stream().map(Named::name), names.stream()).toList();
    List<Named> columns = new ArrayList<>(Named.all(table.drop(moved)));
    Vector ids = across.grouping().ids();
    List<Named> values = names.stream().map(name -> Named.in(table, name)).toList();
    columns.addAll(
        columns(
            values,
            nulls(values),
            column -> Choice.where(Comparison.EQ.of(ids, Constant.of(column)), Sequence.ROWS)));
    return Named.table(columns, table.extent());
  }

  /** Returns a row for each of the groups {@code down}, with the summary of each cell. */
  public Table aggregate(GroupBy down, Summary summary) {
    Once<PivotCells> cells = new Once<>(() -> new PivotCells(down.grouping(), across.grouping()));
    Aggregation aggregation = new Aggregation(() -> cells.get().grouping());
    List<Named> values = summary.of(aggregation);
    return result(down, cells, aggregation.add(Aggregates.count()), values, summary.ofNoRows());
  }

  /** Returns a row for each of the groups {@code down}, where no cell may have two rows. */
  public Table values(GroupBy down, List<String> names) {
    List<Named> values = names.stream().map(name -> Named.in(across.table(), name)).toList();
    PivotCells cells = new PivotCells(down.grouping(), across.grouping());
    Aggregation aggregation = new Aggregation(cells::grouping);
    Vector sizes = aggregation.add(Aggregates.count());
    Vector rows = aggregation.add(Aggregates.min(Named.of("row", Sequence.ROWS)));
    List<Named> keys = Stream.concat(down.keys().stream(), across.keys().stream()).toList();
    Table crowded =
        Filter.of(
            Named.table(keys, down.table().extent())
                .take(rows, Extent.of(cells.grouping().count())),
            Comparison.GT.of(sizes, Constant.of(1)));
    if (!crowded.isEmpty()) {
      throw new QuireException(
          "Several rows fall in the pivot cell ("
              + text(crowded.get(0), ", ")
              + "); choose an aggregate, such as agg(sum(\""
              + names.get(0)
              + "\"))");
    }
    return result(
        down,
        () -> cells,
        sizes,
        values.stream().map(value -> value.with(Gather.of(value.vector(), rows))).toList(),
        nulls(values));
  }

  private static List<Constant> nulls(List<Named> values) {
    return values.stream().map(value -> new Constant(value.type(), null)).toList();
  }

  private Table result(
      GroupBy down,
      Supplier<PivotCells> cells,
      Vector sizes,
      List<Named> values,
      List<Constant> empty) {
    Once<Stored> stored =
        new Once<>(() -> Materializer.vector(sizes, cells.get().grouping().count()));
    return down.withKeys(
        columns(
            values,
            empty,
            column ->
                new Vector(DataType.LONG, sizes) {
                  @Override
                  protected Batch fill(Scan scan, Batch out) {
                    return cells.get().locate(column, stored.get(), scan, out);
                  }
                }));
  }

  private List<Named> columns(
      List<Named> values, List<Constant> empty, IntFunction<Vector> indexOfColumn) {
    checkWidth((long) labels.size() * values.size(), across.keys());
    List<Named> columns = new ArrayList<>();
    for (int column = 0; column < labels.size(); column++) {
      Vector index = indexOfColumn.apply(column);
      for (int i = 0; i < values.size(); i++) {
        Named value = values.get(i);
        String name = labels.get(column) + (values.size() > 1 ? "_" + value.name() : "");
        columns.add(Summary.pick(value, index, empty.get(i)).as(name));
      }
    }
    return columns;
  }

  private static String text(Row keys, String separator) {
    return keys.values().stream().map(Texts::of).collect(Collectors.joining(separator));
  }
}

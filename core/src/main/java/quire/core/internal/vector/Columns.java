package quire.core.internal.vector;

import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntSupplier;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import quire.core.Column;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.Series;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Names;
import quire.core.internal.data.Values;
import quire.core.internal.store.Store;

/** Makes columns and tables of users' own values. */
public final class Columns {
  private Columns() {}

  /** Returns a lazy column over a series. */
  public static Column of(Field field, Series<?> values) {
    if (values instanceof TableColumn column && column.type().equals(field.type())) {
      return column(field, column.vector(), column.table.extent());
    }
    return column(field, vector(field, values::get), Extent.of(values.size()));
  }

  /** Returns a column with a copy of the values. */
  public static Column copyOf(Field field, List<?> values) {
    ColumnBuilder builder = new ColumnBuilder(field.type(), new Store());
    for (Object value : values) {
      builder.add(field, value);
    }
    return column(field, builder.build(), Extent.of(values.size()));
  }

  /** Returns a column with a copy of the slots. */
  public static Column ofSlots(Field field, int size, IntToLongFunction slots) {
    return column(field, Stored.ofSlots(field.type(), size, slots), Extent.of(size));
  }

  /** Returns a table with a copy of some rows, each a list with one value per field. */
  public static Table copyOfRows(Schema schema, List<? extends List<?>> rows) {
    return Materializer.table(ofRows(schema, Series.copyOf(rows)));
  }

  /** Returns a lazy table over a series of rows, each a list with one value per field. */
  public static Table ofRows(Schema schema, Series<? extends List<?>> rows) {
    List<Vector> vectors =
        IntStream.range(0, schema.size())
            .mapToObj(
                column ->
                    vector(
                        schema.get(column),
                        row -> {
                          List<?> values = rows.get(row);
                          if (values.size() != schema.size()) {
                            throw new QuireException(
                                "Row "
                                    + row
                                    + " has "
                                    + values.size()
                                    + " values for "
                                    + schema.size()
                                    + " columns");
                          }
                          return values.get(column);
                        }))
            .toList();
    return new Table(schema, vectors, rows.size());
  }

  /** Returns the vector that calls a function for each row. */
  public static Vector vector(Field field, IntFunction<? extends @Nullable Object> values) {
    return new Vector(field.type()) {
      @Override
      protected Batch fill(Scan scan, Batch out) {
        for (int i = 0; i < out.size; i++) {
          Values.set(field, out, i, values.apply(scan.row(i)));
        }
        return out;
      }

      @Override
      public boolean mayFail() {
        return true;
      }
    };
  }

  /**
   * Returns the table of these columns, which is their own table if they are all of it, in order.
   */
  public static Table beside(List<Column> columns) {
    List<TableColumn> own =
        columns.stream()
            .map(
                column ->
                    (TableColumn)
                        (column instanceof TableColumn ? column : of(column.field(), column)))
            .toList();
    if (own.isEmpty()) {
      return new Table(Schema.of(), List.of(), 0);
    }
    Table first = own.get(0).table;
    if (first.schema().size() == own.size()
        && IntStream.range(0, own.size())
            .allMatch(i -> own.get(i).table == first && own.get(i).position == i)) {
      return first;
    }
    return besideTables(
        own.stream().map(column -> column.table.selectAt(column.position)).toList());
  }

  /**
   * Sets tables side by side. Their sizes are checked at once if known, or else on the first read.
   */
  public static Table besideTables(List<Table> tables) {
    Table whole = aligned(tables);
    return tables.stream().allMatch(table -> table.extent() == whole.extent())
        ? whole
        : Pieces.either(
            tables.get(0), whole, pieces -> besidePieces(tables, pieces, whole.schema()));
  }

  private static Table besidePieces(List<Table> tables, List<Table> first, Schema schema) {
    checkLengths(tables);
    List<List<Table>> cut =
        tables.stream().map(table -> Pieces.like(first, Pieces.of(table))).toList();
    return Pieces.stack(
        schema,
        IntStream.range(0, first.size())
            .mapToObj(piece -> aligned(cut.stream().map(own -> own.get(piece)).toList()))
            .toList());
  }

  private static void checkLengths(List<Table> tables) {
    long rows = tables.get(0).extent().rowCount();
    for (Table table : tables) {
      if (table.extent().rowCount() != rows) {
        throw new QuireException(
            "Columns side by side must be equally long, but "
                + Names.list(tables.get(0).schema().names())
                + " has "
                + rows
                + " rows and "
                + Names.list(table.schema().names())
                + " has "
                + table.extent().rowCount());
      }
    }
  }

  private static Table aligned(List<Table> tables) {
    List<Extent> extents = tables.stream().map(Table::extent).distinct().toList();
    IntSupplier common =
        () -> {
          checkLengths(tables);
          return tables.get(0).size();
        };
    Extent extent =
        extents.size() == 1
            ? extents.get(0)
            : extents.stream().allMatch(Extent::isKnown)
                ? Extent.of(common.getAsInt())
                : Extent.lazy(common);
    return new Table(
        Schema.of(tables.stream().flatMap(table -> table.schema().fields().stream()).toList()),
        tables.stream().flatMap(table -> table.vectors().stream()).toList(),
        extent);
  }

  private static Column column(Field field, Vector vector, Extent extent) {
    return new Table(Schema.of(field), List.of(vector), extent).column(0);
  }
}

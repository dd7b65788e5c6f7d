package quire.io.excel.internal;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.internal.data.Names;
import quire.core.internal.data.Tuning;
import quire.core.internal.store.Store;
import quire.core.internal.vector.ColumnBuilder;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;
import quire.io.excel.internal.SheetRows.Cells;
import quire.io.internal.Headers;
import quire.io.internal.columnar.MixedColumn;

/** Streams the table of a sheet into scratch. */
public final class SheetReader {
  private static final int MOST_PENDING = 1 << 21;
  private static final long MOST_CELLS = 1L << 30;

  private final SheetRows rows;
  private final SheetOptions options;
  private final SortedMap<Integer, MixedColumn> columns = new TreeMap<>();
  private int width = 1;
  private int size;

  public SheetReader(SheetRows rows, SheetOptions options) {
    this.rows = rows;
    this.options = options;
  }

  public Table read() throws IOException {
    List<Cells> head = new ArrayList<>();
    rows.visit(cells -> head.add(cells) && head.size() < SheetLayout.JUDGED_ROWS);
    if (head.isEmpty()) {
      throw new QuireException(
          "Cannot read "
              + rows.name
              + ": "
              + (options.range() == null ? "it" : "the range")
              + " is empty");
    }
    SheetLayout layout = new SheetLayout(rows, head, options);
    List<String> header = layout.heading.names();
    try (Store store = new Store()) {
      width = Math.max(1, header.size());
      for (int i = 0; i < header.size(); i++) {
        if (!header.get(i).isEmpty()) {
          column(layout.left + i, store);
        }
      }
      // The last rows wait until it is known whether they are totals or notes.
      Deque<Cells> tail = new ArrayDeque<>();
      rows.visit(
          cells -> {
            if (cells.row() >= layout.firstRow) {
              tail.addLast(cells);
            }
            if (tail.size() > SheetLayout.JUDGED_ROWS) {
              add(tail.removeFirst(), store);
            }
            return true;
          });
      tail.stream().limit(layout.dataRows(List.copyOf(tail))).forEach(cells -> add(cells, store));
      return table(layout);
    }
  }

  private MixedColumn column(int position, Store store) {
    return columns.computeIfAbsent(
        position,
        key -> {
          int blockRows = Math.min(Tuning.block(), MOST_PENDING / Math.max(width, columns.size()));
          return new MixedColumn(
              "column " + (key + 1), type -> new ColumnBuilder(type, store, null, blockRows));
        });
  }

  private void add(Cells cells, Store store) {
    for (int i = 0; i < cells.values().length; i++) {
      Object value = cells.values()[i];
      if (value != null) {
        column(i, store).set(size, value);
      }
    }
    if ((long) ++size * columns.size() > MOST_CELLS) {
      throw new QuireException(
          "Cannot read "
              + rows.name
              + ": it spans more than "
              + MOST_CELLS
              + " cells; give a range");
    }
  }

  private Table table(SheetLayout layout) {
    List<String> header = layout.heading.names();
    List<Integer> places = columns.keySet().stream().map(column -> column - layout.left).toList();
    List<String> names =
        Headers.distinct(
            places.stream().map(i -> i >= 0 && i < header.size() ? header.get(i) : "").toList());
    for (String name : options.types().keySet()) {
      if (!names.contains(name)) {
        throw Names.unknown("column", name, names);
      }
    }
    List<Field> fields = new ArrayList<>();
    List<Vector> vectors = new ArrayList<>();
    for (MixedColumn column : columns.values()) {
      int place = places.get(fields.size());
      String name = names.get(fields.size());
      Vector values =
          ColumnTypes.settle(
              column, size, options.types().get(name), "column '" + name + "' of " + rows.name);
      Field field = Field.of(name, values.type());
      fields.add(place < 0 ? field : layout.heading.describe(field, place));
      vectors.add(values);
    }
    return new Table(Schema.of(fields), vectors, size);
  }
}

package quire.dsl.internal;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import quire.core.Column;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Texts;
import quire.core.internal.function.scalar.Casts;
import quire.core.internal.function.scalar.Conversions;
import quire.core.internal.operator.combine.Widening;
import quire.core.internal.operator.reshape.Pivot;
import quire.core.internal.vector.Concat;
import quire.core.internal.vector.Deferred;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Gather;
import quire.core.internal.vector.Kernel;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Sequence;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;

/** Makes a column of each row, and a row of each column. */
public final class Transpose {
  private static final String NAMES = "name";

  private Transpose() {}

  /**
   * Returns the old columns' names, and then a column for each row.
   *
   * @param header the column whose values name the new ones, or null to number them
   */
  public static Table of(Table table, @Nullable String header) {
    List<Named> old = Named.all(header == null ? table : table.drop(header));
    int rows = table.extent().atMost(Pivot.MOST_COLUMNS + 1);
    if (rows > Pivot.MOST_COLUMNS) {
      throw new QuireException(
          "A transpose makes a column of each row, and at most " + Pivot.MOST_COLUMNS + " of them");
    }
    DataType type = common(old);
    Layout cells = Layout.of(old.size(), column -> rows);
    List<Vector> parts =
        old.stream()
            .map(
                column ->
                    type.equals(DataType.STRING)
                        ? Conversions.cast(column, type, false)
                        : Casts.exact(column, type))
            .toList();
    Vector all =
        new Deferred(
            type,
            () -> Materializer.vector(Concat.of(type, () -> cells, parts), cells.rows()),
            parts.toArray(Vector[]::new));
    List<String> oldNames = old.stream().map(Named::name).toList();
    List<Named> columns =
        new ArrayList<>(
            Named.all(Table.of(Cursor.of(Column.of(NAMES, DataType.STRING, oldNames)))));
    for (String name : names(table, header, rows)) {
      long row = columns.size() - 1L;
      Vector cell = Kernel.ofLongs(DataType.LONG, Sequence.ROWS, column -> column * rows + row);
      columns.add(Named.of(name, Gather.of(all, cell)));
    }
    return Named.table(columns, Extent.of(old.size()));
  }

  /** Returns the type that holds the values of all columns, which is text if no other does. */
  private static DataType common(List<Named> columns) {
    Optional<DataType> type = columns.stream().map(Named::type).findFirst();
    for (Named column : columns) {
      type = type.flatMap(known -> Widening.of(known, column.type()));
    }
    return type.orElse(DataType.STRING);
  }

  private static List<String> names(Table table, @Nullable String header, int rows) {
    List<String> names = new ArrayList<>();
    if (header == null) {
      while (names.size() < rows) {
        names.add(Integer.toString(names.size()));
      }
      return names;
    }
    Set<String> taken = new HashSet<>(Set.of(NAMES));
    for (Object value : table.column(header)) {
      String name = Texts.of(value);
      if (!taken.add(name)) {
        throw new QuireException(
            "Column '%s' cannot name the columns of a transpose: '%s' in row %s is taken"
                .formatted(header, name, names.size()));
      }
      names.add(name);
    }
    return names;
  }
}

package quire.core;

import java.util.List;
import org.jspecify.annotations.Nullable;
import quire.core.internal.vector.Columns;

/**
 * An immutable, lazy table: a series of rows with a schema. Every reader returns one and every
 * writer takes one. Cursors may be shared among threads, need no closing, and compare by identity.
 *
 * <p>Cursors come from readers, from verbs and from the factories here; do not implement this
 * interface.
 */
public interface Cursor extends Series<Row> {
  /** Returns the fields. Reads no data. */
  Schema schema();

  /**
   * Returns the column at a position. Reads no data.
   *
   * @throws IndexOutOfBoundsException unless {@code 0 <= position < schema().size()}
   */
  Column column(int position);

  /**
   * Returns the column with a name. Reads no data.
   *
   * @throws QuireException if there is none
   */
  default Column column(String name) {
    return column(schema().indexOf(name));
  }

  /**
   * Returns a column as a series of {@code javaClass}.
   *
   * @throws QuireException if its values are not of that class
   */
  default <T> Series<@Nullable T> column(String name, Class<T> javaClass) {
    return column(name).as(javaClass);
  }

  /** Returns the named columns, in the order given. */
  Cursor select(String... names);

  /** Returns the columns at these positions, in the order given. */
  Cursor selectAt(int... positions);

  /** Returns all columns but the named ones. */
  Cursor drop(String... names);

  @Override
  Cursor slice(int from, int to);

  @Override
  Cursor gather(int... indexes);

  @Override
  Cursor reverse();

  /**
   * Returns the cursor of these columns.
   *
   * @throws QuireException if their sizes differ or their names clash
   */
  static Cursor of(Column... columns) {
    return of(List.of(columns));
  }

  /** Returns the cursor of these columns, as {@link #of(Column...)} does. */
  static Cursor of(List<Column> columns) {
    return Columns.beside(columns);
  }

  /** Returns a lazy cursor over any series of rows, each a list with one value per field. */
  static Cursor ofRows(Schema schema, Series<? extends List<?>> rows) {
    return Columns.ofRows(schema, rows);
  }
}

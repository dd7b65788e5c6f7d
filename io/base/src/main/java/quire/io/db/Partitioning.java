package quire.io.db;

import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;
import quire.core.Cursor;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.Series;
import quire.core.internal.operator.space.Coordinates;
import quire.core.internal.vector.Table;
import quire.io.db.internal.Key;
import quire.io.db.internal.Scheme;
import quire.io.db.internal.Splitter;
import quire.io.db.internal.TableDef;

/**
 * How a table's rows are divided among partitions, and sorted within each. Immutable.
 *
 * <p>A partition is named by its <em>key</em>. Rows whose partition column is null form a partition
 * of their own, with a null key, after all others.
 */
public final class Partitioning {
  private final Scheme.Kind kind;
  private final String column;
  private final long size;
  private final List<?> starts;
  private final List<String> sort;
  private final List<String> cluster;

  private Partitioning(
      Scheme.Kind kind,
      String column,
      long size,
      List<?> starts,
      List<String> sort,
      List<String> cluster) {
    this.kind = kind;
    this.column = column;
    this.size = size;
    this.starts = starts;
    this.sort = sort;
    this.cluster = cluster;
  }

  /** Makes a partition of each value of a column that is not floating. The value is the key. */
  public static Partitioning byValue(String column) {
    return of(Scheme.Kind.VALUE, column, 0);
  }

  /** Makes a partition of each day of a timestamp, in UTC for an INSTANT. The date is the key. */
  public static Partitioning byDay(String column) {
    return of(Scheme.Kind.DAY, column, 0);
  }

  /** Makes a partition of each month of a date or timestamp. Its first day is the key. */
  public static Partitioning byMonth(String column) {
    return of(Scheme.Kind.MONTH, column, 0);
  }

  /** Divides an integer column at the multiples of a width. A range's first value is its key. */
  public static Partitioning byRange(String column, long width) {
    if (width < 1) {
      throw new QuireException("The width of a range must be at least 1, not " + width);
    }
    return of(Scheme.Kind.WIDTH, column, width);
  }

  /**
   * Divides a column of any type at these ascending values, which are the keys. The last range has
   * no end, and a row before the first is refused.
   */
  public static Partitioning byRange(String column, List<?> starts) {
    if (starts.isEmpty()) {
      throw new QuireException("Give the start of at least one range");
    }
    return new Partitioning(
        Scheme.Kind.RANGES, column, 0, new ArrayList<>(starts), List.of(), List.of());
  }

  /** Fills partitions of this many rows as the rows arrive. The keys count up from 0. */
  public static Partitioning byRowCount(int rows) {
    if (rows < 1) {
      throw new QuireException("A partition must have at least 1 row, not " + rows);
    }
    return of(Scheme.Kind.ROWS, "", rows);
  }

  private static Partitioning of(Scheme.Kind kind, String column, long size) {
    return new Partitioning(kind, column, size, List.of(), List.of(), List.of());
  }

  /**
   * Sorts each partition by these columns, ascending. Equal rows keep the order of their inserts.
   */
  public Partitioning sortedBy(String... columns) {
    return new Partitioning(kind, column, size, starts, Stream.of(columns).toList(), cluster);
  }

  /**
   * Stores each partition in the Hilbert order of these numeric or time columns, so that a filter
   * on any of them skips most blocks. With {@link #sortedBy}, it orders the rows that are equal
   * there.
   */
  public Partitioning clusteredBy(String... columns) {
    return new Partitioning(
        kind, column, size, starts, sort, Coordinates.requireNames(List.of(columns)));
  }

  /**
   * Divides rows as a table would, with no database: one lazy cursor for each partition, in the
   * order of their keys. Reads the partition column and the sort columns.
   */
  public Series<Cursor> split(Cursor rows) {
    TableDef table = define("", "split", rows.schema());
    return Series.copyOf(Splitter.split(table, Table.of(rows), new TreeMap<>()).values());
  }

  TableDef define(String id, String name, Schema schema) {
    sort.forEach(schema::indexOf);
    cluster.forEach(each -> Coordinates.require(schema.field(each)));
    List<Key> keys =
        starts.stream().map(start -> Key.of(schema.field(column).type(), start)).toList();
    Scheme scheme = new Scheme(kind, column, size, keys);
    scheme.check(schema);
    return new TableDef(id, name, "", schema, scheme, sort, cluster, List.of(), 0, 0);
  }
}

package quire.core.internal.operator.aggregate;

import java.util.List;
import java.util.stream.Stream;
import quire.core.DataType;
import quire.core.Series;
import quire.core.internal.operator.group.Grouping;
import quire.core.internal.operator.group.Groups;
import quire.core.internal.operator.sort.SortKey;
import quire.core.internal.runtime.Once;
import quire.core.internal.vector.Deferred;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Filter;
import quire.core.internal.vector.Gather;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Sequence;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;

/** The verbs that work on the groups of a table, which come in order of first appearance. */
public final class GroupBy {
  private final Table table;
  private final List<Named> keys;
  private final Once<Groups> groups;
  private final Vector firstRows;

  /** Groups by keys that have the table's rows. With no keys, all rows are one group. */
  public GroupBy(Table table, List<Named> keys) {
    this.table = table;
    this.keys = keys;
    groups = new Once<>(() -> Groups.of(keyVectors(), table.size()));
    firstRows =
        new Deferred(
            DataType.LONG, () -> groups().firstRows(), keyVectors().toArray(Vector[]::new));
  }

  public Table table() {
    return table;
  }

  public List<Named> keys() {
    return keys;
  }

  public Groups groups() {
    return groups.get();
  }

  public Grouping grouping() {
    return groups().grouping();
  }

  /** Returns the keys of each group, beside other columns with a row for each group. */
  public Table withKeys(List<Named> columns) {
    return Named.table(
        Stream.concat(keysAt(Sequence.ROWS).stream(), columns.stream()).toList(), size());
  }

  /** Returns the keys of the groups that an index names. */
  public List<Named> keysAt(Vector index) {
    Vector rows = Gather.of(firstRows, index);
    return keys.stream().map(key -> key.with(Gather.of(key.vector(), rows))).toList();
  }

  /** Returns a column's value in the first row of each group. */
  public Vector atFirstRows(Vector column) {
    return Gather.of(column, firstRows);
  }

  /** Returns the first {@code count} rows of each group in the order of some keys. */
  public Table top(int count, List<SortKey> order) {
    return Filter.byIndex(table, () -> Top.rows(grouping(), order, count), table.vectors());
  }

  /** Returns the rows of each group as a table. Finds the groups at once. */
  public Series<Table> split() {
    return Aggregates.split(table, grouping());
  }

  /** Returns the number of groups. */
  public Extent size() {
    return keys.isEmpty() ? Extent.of(1) : Extent.lazy(() -> groups().count());
  }

  private List<Vector> keyVectors() {
    return keys.stream().map(Named::vector).toList();
  }
}

package quire.io.db.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import quire.core.QuireException;
import quire.core.internal.operator.sort.KeyRanges;
import quire.core.internal.operator.sort.Sort;
import quire.core.internal.operator.sort.SortKey;
import quire.core.internal.operator.space.HilbertOrder;
import quire.core.internal.vector.Changes;
import quire.core.internal.vector.Pieces;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;
import quire.core.internal.vector.Where;

/** Divides a chunk among the partitions of its table, and sorts each piece. */
public final class Splitter {
  /** The most partitions of a table: its catalog, a line for each, is held in the heap. */
  public static final int MOST_PARTITIONS = 1_000_000;

  private static final int LONGEST_KEY = 1024;

  private Splitter() {}

  /** Returns the pieces of a chunk, none of them empty, given the partitions that exist. */
  public static NavigableMap<Key, Table> split(
      TableDef table, Table chunk, NavigableMap<Key, Partition> existing) {
    return table.scheme().kind() == Scheme.Kind.ROWS
        ? byCount(table, chunk, existing)
        : byKey(table, chunk, existing);
  }

  /** Returns the rows in the stable order of the table's sort columns, and then of its curve. */
  public static Table sorted(TableDef table, Table rows) {
    List<Table> pieces = Pieces.of(rows);
    if (pieces.size() == 1) {
      return sortedPiece(table, rows);
    }
    if (!table.sort().isEmpty()) {
      pieces = KeyRanges.sort(pieces, piece -> ascending(piece.vectors(table.sort())));
    }
    // In a large partition the curve is laid through each piece.
    return Pieces.join(
        table.cluster().isEmpty()
            ? pieces
            : pieces.stream().map(piece -> sortedPiece(table, piece)).toList());
  }

  private static List<SortKey> ascending(List<Vector> keys) {
    return keys.stream().map(SortKey::ascending).toList();
  }

  private static Table sortedPiece(TableDef table, Table rows) {
    List<Vector> keys = new ArrayList<>(rows.vectors(table.sort()));
    if (!table.cluster().isEmpty()) {
      keys.addAll(HilbertOrder.keys(rows, table.cluster()));
    }
    return sorted(rows, keys);
  }

  private static Table sorted(Table rows, List<Vector> keys) {
    return keys.isEmpty() ? rows : Sort.of(rows, ascending(keys));
  }

  private static NavigableMap<Key, Table> byKey(
      TableDef table, Table chunk, NavigableMap<Key, Partition> existing) {
    List<Table> all = Pieces.of(chunk);
    // The curve is laid through each partition's own values.
    boolean sortedAtOnce = all.size() == 1 && table.cluster().isEmpty();
    NavigableMap<Key, List<Table>> found = new TreeMap<>();
    int count = existing.size();
    for (Table piece : all) {
      for (Map.Entry<Key, Table> some :
          cut(table, piece, sortedAtOnce ? table.sort() : List.of())) {
        Key key = some.getKey();
        requireRoom(table, existing.containsKey(key) || found.containsKey(key) ? count : ++count);
        found.computeIfAbsent(key, any -> new ArrayList<>(1)).add(some.getValue());
      }
    }
    NavigableMap<Key, Table> pieces = new TreeMap<>();
    found.forEach(
        (key, some) ->
            pieces.put(key, sortedAtOnce ? some.get(0) : sorted(table, Pieces.join(some))));
    return pieces;
  }

  /** Returns the rows of each key, in the order of some columns. */
  private static List<Map.Entry<Key, Table>> cut(TableDef table, Table chunk, List<String> order) {
    Scheme scheme = table.scheme();
    List<Vector> keys = new ArrayList<>(chunk.vectors(order));
    keys.add(0, scheme.labels(chunk.vector(scheme.column())));
    Table rows = sorted(chunk, keys);
    Vector labels = scheme.labels(rows.vector(scheme.column()));
    Scan scan = new Scan();
    List<Map.Entry<Key, Table>> pieces = new ArrayList<>();
    Stored starts = Where.all(new Changes(labels), rows.size());
    requireRoom(table, starts.size());
    for (int i = 0; i < starts.size(); i++) {
      int from = (int) starts.slot(i);
      int to = i + 1 < starts.size() ? (int) starts.slot(i + 1) : rows.size();
      Key key = scheme.key(Key.of(labels.type(), scan.seek(from, 1).read(labels), 0));

      if (key.text().length() > LONGEST_KEY) {
        throw new QuireException(
            "Column '%s' names the partitions, so its values may have at most %d bytes"
                .formatted(scheme.column(), LONGEST_KEY));
      }
      pieces.add(Map.entry(key, rows.slice(from, to)));
    }
    return pieces;
  }

  private static NavigableMap<Key, Table> byCount(
      TableDef table, Table chunk, NavigableMap<Key, Partition> existing) {
    long size = table.scheme().size();
    long number = existing.isEmpty() ? 0 : existing.lastKey().slot();
    long room =
        size - (existing.isEmpty() ? 0 : Part.rows(existing.lastEntry().getValue().inputs()));
    List<Table> all = Pieces.of(chunk);
    long rows = Pieces.rows(all);
    requireRoom(table, Math.max(1, existing.size()) + (Math.max(0, rows - room) + size - 1) / size);
    NavigableMap<Key, Table> pieces = new TreeMap<>();
    for (long from = 0; from < rows; number++, room = size) {
      long to = Math.min(rows, from + room);
      if (to > from) {
        pieces.put(Key.of(number), Pieces.slice(all, from, to));
      }
      from = to;
    }
    pieces.replaceAll((key, piece) -> sorted(table, piece));
    return pieces;
  }

  private static void requireRoom(TableDef table, long partitions) {
    if (partitions > MOST_PARTITIONS) {
      throw new QuireException(
          "Table '%s' would have more than %d partitions; choose a coarser partitioning"
              .formatted(table.name(), MOST_PARTITIONS));
    }
  }
}

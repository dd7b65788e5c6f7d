package quire.io.db.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import quire.core.Column;
import quire.core.DataType;
import quire.core.Field;
import quire.core.Schema;
import quire.core.Series;
import quire.core.internal.operator.combine.Combine;
import quire.core.internal.operator.sort.Sort;
import quire.core.internal.operator.sort.SortKey;
import quire.core.internal.vector.Columns;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Sequence;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Table;

/** What happened to a table: its edits, and the rows by which two of its versions differ. */
public final class Differences {
  private Differences() {}

  /** Returns a row for each edit, and for each other version that changed a table. */
  public static Table journal(Catalog archive, String name) {
    String id = find(archive, name).id();
    List<List<?>> rows = new ArrayList<>();
    Long before =
        archive.history().isEmpty() || archive.history().get(0).version() == 1
            ? Long.valueOf(0)
            : null;
    for (Change change : archive.history()) {
      if (change.id().equals(id)) {
        if (change.steps().isEmpty()) {
          Long added =
              before != null && change.action().equals("publish")
                  ? Long.valueOf(change.rows() - before)
                  : null;
          rows.add(Arrays.asList(change.version(), change.time(), change.action(), null, added));
        }
        for (Change.Step step : change.steps()) {
          String expression = step.expression().isEmpty() ? null : step.expression();
          rows.add(
              Arrays.asList(
                  change.version(), change.time(), step.operation(), expression, step.rows()));
        }
        before = change.rows();
      }
    }
    return Columns.copyOfRows(
        Schema.of(
            Field.of("version", DataType.LONG),
            Field.of("time", DataType.INSTANT),
            Field.of("operation", DataType.STRING),
            Field.of("expression", DataType.STRING),
            Field.of("rows", DataType.LONG)),
        rows);
  }

  /** Returns the rows that only one of two versions has, with the columns of the second. */
  public static Table changes(Home home, Catalog archive, String name, long from, long to) {
    archive.requireVersion(from);
    archive.requireVersion(to);
    TableDef named = find(archive, name);
    TableDef second = in(archive, named, to);
    TableDef first = in(archive, named, from);
    List<Part> before = archive.partsIn(named, from);
    List<Part> after = archive.partsIn(named, to);
    // A column that a restore brought back has values in volumes that both versions share.
    boolean shared = first.dropped().stream().noneMatch(second.ids()::contains);
    Table removed =
        second.align(home.table(first, shared ? without(before, after) : before), first.dropped());
    Table added = home.table(second, shared ? without(after, before) : after);
    Table both = Combine.of(List.of(removed, added), false);

    // In sorted order equal rows lie together, the removed ones first, and cancel each other.
    int size = both.size();
    Table numbers =
        new Table(Schema.of(Field.of("row", DataType.LONG)), List.of(Sequence.ROWS), size);
    Stored order =
        Materializer.vector(
            Sort.of(numbers, both.vectors().stream().map(SortKey::ascending).toList()).vector(0),
            size);
    Table sorted = both.take(order, both.extent());
    BitSet repeats =
        size == 0
            ? new BitSet()
            : RowKeys.same(sorted.vectors(), sorted.slice(1, size).vectors(), size - 1);
    BitSet kept = new BitSet();
    for (int start = 0, end; start < size; start = end) {
      end = repeats.nextClearBit(start) + 1;
      int middle = start;
      while (middle < end && order.slot(middle) < removed.size()) {
        middle++;
      }
      int pairs = Math.min(middle - start, end - middle);
      for (int i = start; i < end; i++) {
        if (i >= (i < middle ? start : middle) + pairs) {
          kept.set((int) order.slot(i));
        }
      }
    }
    int[] rows = kept.stream().toArray();
    String label = "change";
    while (both.schema().contains(label)) {
      label = "_" + label;
    }
    Column change =
        Column.of(
            label,
            DataType.STRING,
            Series.of(rows.length, i -> rows[i] < removed.size() ? "removed" : "added"));
    return Columns.besideTables(List.of(Columns.beside(List.of(change)), both.gather(rows)));
  }

  /** Returns the present table of a name, or else the last that had it. */
  private static TableDef find(Catalog archive, String name) {
    return archive.definitions().stream()
        .filter(table -> table.name().equals(name))
        .reduce((older, newer) -> newer)
        .orElseGet(() -> archive.table(name));
  }

  private static TableDef in(Catalog archive, TableDef table, long version) {
    return archive.tables(version).stream()
        .filter(other -> other.id().equals(table.id()))
        .findFirst()
        .orElse(table);
  }

  /** Returns parts without the rows of volumes that other parts have too. */
  private static List<Part> without(List<Part> parts, List<Part> others) {
    Map<VolumeFile, NavigableMap<Integer, VolumePiece>> taken = new HashMap<>();
    for (Part other : others) {
      other
          .pieces()
          .forEach(
              piece ->
                  taken
                      .computeIfAbsent(piece.volume(), any -> new TreeMap<>())
                      .put(piece.to(), piece));
    }
    List<Part> rest = new ArrayList<>();
    for (Part part : parts) {
      List<VolumePiece> left = new ArrayList<>();
      for (VolumePiece piece : part.pieces()) {
        NavigableMap<Integer, VolumePiece> common =
            taken.getOrDefault(piece.volume(), Collections.emptyNavigableMap());
        for (int row = piece.from(); row < piece.to(); ) {
          Map.Entry<Integer, VolumePiece> next = common.higherEntry(row);
          int end = next == null ? piece.to() : Math.min(piece.to(), next.getValue().from());
          if (row < end) {
            left.add(new VolumePiece(piece.volume(), row, end));
          }
          row = next == null ? end : next.getKey();
        }
      }
      if (!left.isEmpty()) {
        rest.add(new Part(part.table(), part.key(), part.state(), 0, 0, left, List.of()));
      }
    }
    return rest;
  }
}

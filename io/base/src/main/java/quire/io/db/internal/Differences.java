package quire.io.db.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import quire.core.DataType;
import quire.core.Field;
import quire.core.Schema;
import quire.core.internal.operator.combine.Combine;
import quire.core.internal.vector.Columns;
import quire.core.internal.vector.Pieces;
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
    Table both =
        Combine.of(
            Stream.of(removed, added).flatMap(rows -> Pieces.of(rows).stream()).toList(), false);
    String label = "change";
    while (both.schema().contains(label)) {
      label = "_" + label;
    }
    List<Table> rows = Pieces.of(NumberedRows.number(both, label));
    Unmatched unmatched = new Unmatched(removed.extent().rowCount());
    return Pieces.join(
        (removed.isEmpty() || added.isEmpty() ? rows : unmatched.of(rows))
            .stream().map(unmatched::labelled).toList());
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

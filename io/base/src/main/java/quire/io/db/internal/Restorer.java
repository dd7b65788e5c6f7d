package quire.io.db.internal;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import quire.core.Join;
import quire.core.QuireException;

/** Makes a version in which some partitions, or whole tables, are as they were in an older one. */
public final class Restorer {
  private final Committer committer;
  private final Catalog archive;
  private final long version;
  private final Map<String, TableDef> then = new LinkedHashMap<>();
  private final NextVersion draft;

  /** Prepares to restore a version of a state that has all its history. */
  public Restorer(Committer committer, Catalog archive, long version) {
    archive.requireVersion(version);
    this.committer = committer;
    this.archive = archive;
    this.version = version;
    archive.tables(version).forEach(table -> then.put(table.id(), table));
    draft = new NextVersion(archive);
  }

  /** Returns the tables that were dropped since, and then the present ones. */
  public List<TableDef> tables() {
    Map<String, TableDef> gone = new LinkedHashMap<>(then);
    archive.tables().forEach(table -> gone.remove(table.id()));
    return Stream.concat(gone.values().stream(), archive.tables().stream()).toList();
  }

  /** Pairs each partition of the present or of the old version with its part in that version. */
  public NavigableMap<Key, Join<Partition, List<Part>>> nowAndThen(TableDef table) {
    NavigableMap<Key, Partition> now = archive.partitions(table);
    NavigableMap<Key, Join<Partition, List<Part>>> both = new TreeMap<>();
    now.forEach((key, partition) -> both.put(key, Join.of(partition, List.of())));
    for (Part part : archive.partsIn(table, version)) {
      Partition absent = new Partition(table, part.key(), List.of(), List.of(), List.of());
      both.put(part.key(), Join.of(now.getOrDefault(part.key(), absent), List.of(part)));
    }
    return both;
  }

  /** Gives a table its old columns, and brings it back if it was dropped. It keeps a new name. */
  public void table(TableDef now) throws IOException {
    TableDef old = then.getOrDefault(now.id(), now);
    boolean dropped = now.until() != 0;
    if (dropped || !old.hasColumnsOf(now)) {
      String folder = dropped ? committer.createFolder(now.name(), draft.tables()) : now.folder();
      // No id is used twice, so the columns that were added since count as dropped.
      int ids =
          archive.definitions().stream()
              .filter(table -> table.id().equals(now.id()))
              .mapToInt(TableDef::nextId)
              .max()
              .orElse(0);
      draft.sheet(now).table = old.skippingTo(ids).named(now.name(), folder);
    }
  }

  /** Gives a partition its old rows. */
  public void partition(Partition now, List<Part> old) {
    if (!now.staged().isEmpty()) {
      throw new QuireException(
          "Partition "
              + now.label()
              + " has staged rows; publish or discard them before a restore");
    }
    if (!pieces(now.live()).equals(pieces(old))) {
      NextVersion.Sheet sheet = draft.sheet(now.table());
      // A volume that has gone missing must not replace one that is there.
      old.forEach(
          part ->
              part.volumes()
                  .forEach(volume -> committer.home().open(sheet.table, now.key(), volume)));
      sheet.put(new Partition(sheet.table, now.key(), old, List.of(), List.of()));
    }
  }

  /** Throws unless a table can take old partitions one by one. */
  public void requireSameColumns(TableDef now) {
    if (now.until() != 0 || !then.getOrDefault(now.id(), now).hasColumnsOf(now)) {
      throw new QuireException(
          "Table '%s' was dropped or has other columns than in version %d, so it can only be restored whole"
              .formatted(now.name(), version));
    }
  }

  /** Returns the newest version. */
  public long commit() throws IOException {
    return draft.commit(committer, "restore " + version, null, false);
  }

  private static List<List<VolumePiece>> pieces(List<Part> parts) {
    return parts.stream().map(Part::pieces).toList();
  }
}

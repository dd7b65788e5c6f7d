package quire.io.db.internal;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import quire.core.QuireException;
import quire.core.internal.data.Names;

/**
 * The whole state of a database, with its history.
 *
 * @param sequence the number of changes made so far, inserts included
 * @param history what each kept version did to each table, oldest first
 * @param parts every volume in use; those staged for one partition are in the order of their
 *     inserts
 */
public record Catalog(
    long sequence, List<TableDef> tables, List<Change> history, List<Part> parts) {
  public static final Catalog EMPTY = new Catalog(0, List.of(), List.of(), List.of());

  /**
   * What a version did to a table.
   *
   * @param partitions how many it changed
   * @param rows how many the table had afterwards
   */
  public record Change(
      long version, Instant time, String action, String table, int partitions, long rows) {}

  /** Returns the newest version, which is 0 until something is published. */
  public long version() {
    return history.isEmpty() ? 0 : history.get(history.size() - 1).version();
  }

  /** Throws unless a version can be read. */
  public void requireVersion(long version) {
    long oldest = history.isEmpty() || history.get(0).version() == 1 ? 0 : history.get(0).version();
    if (version < oldest || version > version()) {
      throw new QuireException(
          "There is no version %d%s. The versions are %d to %d"
              .formatted(
                  version, version >= 0 && version < oldest ? " any more" : "", oldest, version()));
    }
  }

  /** Returns the version that was the newest at a moment, or 0 if no kept one is that old. */
  public long versionAt(Instant time) {
    return history.stream()
        .filter(change -> !change.time().isAfter(time))
        .mapToLong(Change::version)
        .max()
        .orElse(0);
  }

  public List<String> names() {
    return tables.stream().map(TableDef::name).toList();
  }

  public TableDef table(String name) {
    return tables.stream()
        .filter(table -> table.name().equals(name))
        .findFirst()
        .orElseThrow(() -> Names.unknown("table", String.valueOf(name), names()));
  }

  /** Returns the table that is kept in the folder with this name. */
  public TableDef tableIn(String folder) {
    return tables.stream()
        .filter(table -> table.folder().equalsIgnoreCase(folder))
        .findFirst()
        .orElseThrow(
            () ->
                Names.unknown(
                    "table folder", folder, tables.stream().map(TableDef::folder).toList()));
  }

  /** Returns the volumes of a table in one version, in the order of their keys. */
  public List<Part> partsIn(TableDef table, long version) {
    List<Part> found = new ArrayList<>();
    for (Part part : parts) {
      if (part.isIn(version) && part.table().equals(table.name())) {
        found.add(part);
      }
    }
    found.sort(Comparator.comparing(Part::key));
    return found;
  }

  /** Returns the live and the staged partitions of a table. */
  public NavigableMap<Key, Partition> partitions(TableDef table) {
    NavigableMap<Key, Partition> found = new TreeMap<>();
    for (Part part : parts) {
      if (part.until() == 0 && part.table().equals(table.name())) {
        Partition partition =
            found.computeIfAbsent(
                part.key(),
                key ->
                    new Partition(
                        table, key, new ArrayList<>(), new ArrayList<>(), new ArrayList<>()));
        List<Part> role =
            switch (part.state()) {
              case PUBLISHED -> partition.live();
              case STAGED -> partition.staged();
              case ORGANIZED -> partition.merged();
            };
        role.add(part);
      }
    }
    return found;
  }

  /** Returns the partitions of a table that have staged rows. */
  public List<Partition> staged(TableDef table) {
    return partitions(table).values().stream()
        .filter(partition -> !partition.staged().isEmpty())
        .toList();
  }

  /** Returns the next state, with one more table. */
  public Catalog with(TableDef table) {
    return new Catalog(
        sequence + 1, Stream.concat(tables.stream(), Stream.of(table)).toList(), history, parts);
  }

  /** Returns the next state, with some volumes exchanged for others. */
  public Catalog exchange(Collection<Part> removed, List<Part> added) {
    Set<Part> gone = Collections.newSetFromMap(new IdentityHashMap<>());
    gone.addAll(removed);
    return new Catalog(
        sequence + 1,
        tables,
        history,
        Stream.concat(
                parts.stream().filter(part -> gone.isEmpty() || !gone.contains(part)),
                added.stream())
            .toList());
  }

  /**
   * Returns the next state, as a new version.
   *
   * @param dropped staged volumes that are no longer needed
   * @param retired live volumes that go to the archive
   * @param raised volumes that become live
   */
  public Catalog release(
      String action, Instant now, List<Part> dropped, List<Part> retired, List<Part> raised) {
    long version = version() + 1;
    List<Part> added =
        Stream.concat(
                retired.stream().map(part -> part.as(Part.State.PUBLISHED, part.since(), version)),
                raised.stream().map(part -> part.as(Part.State.PUBLISHED, version, 0)))
            .toList();
    Catalog next = exchange(Stream.concat(dropped.stream(), retired.stream()).toList(), added);
    // Times ascend with the versions, even if the clock is set back.
    Instant least =
        history.isEmpty() ? Instant.MIN : history.get(history.size() - 1).time().plusNanos(1000);
    Instant time = (now.isBefore(least) ? least : now).truncatedTo(ChronoUnit.MICROS);
    List<Change> changes = new ArrayList<>(history);
    for (TableDef table : tables) {
      long touched =
          added.stream()
              .filter(part -> part.table().equals(table.name()))
              .map(Part::key)
              .distinct()
              .count();
      if (touched > 0) {
        changes.add(
            new Change(
                version,
                time,
                action,
                table.name(),
                (int) touched,
                Part.rows(next.partsIn(table, version))));
      }
    }
    return new Catalog(next.sequence, tables, List.copyOf(changes), next.parts);
  }

  /** Returns the next state, without the versions before this one. */
  public Catalog since(long oldest) {
    return new Catalog(
        sequence + 1,
        tables,
        history.stream().filter(change -> change.version() >= oldest).toList(),
        parts.stream().filter(part -> part.until() == 0 || part.until() > oldest).toList());
  }
}

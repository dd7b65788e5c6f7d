package quire.io.db.internal;

import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A version in the making: the tables as they will be. Nothing is visible before its commit. */
public final class NextVersion {
  private final Catalog state;
  private final Map<String, Sheet> sheets = new LinkedHashMap<>();
  private final Set<String> needed = new HashSet<>();

  /** One table of a draft. */
  static final class Sheet {
    TableDef table;
    boolean dropped;
    final @Nullable TableDef before;
    final NavigableMap<Key, Partition> partitions;
    final Set<Key> touched = new TreeSet<>();
    final List<Change.Step> steps = new ArrayList<>();

    Sheet(TableDef table, @Nullable TableDef before, NavigableMap<Key, Partition> partitions) {
      this.table = table;
      this.before = before;
      this.partitions = partitions;
    }

    List<Part> live() {
      return partitions.values().stream().flatMap(partition -> partition.live().stream()).toList();
    }

    Partition partition(Key key) {
      return partitions.getOrDefault(
          key, new Partition(table, key, List.of(), List.of(), List.of()));
    }

    /** Gives a partition other live rows, or none. What was organized from the old ones is void. */
    void set(Key key, List<VolumePiece> pieces, List<Part.Chunk> chunks) {
      List<Part> live =
          pieces.isEmpty()
              ? List.of()
              : List.of(new Part(table.id(), key, Part.State.PUBLISHED, 0, 0, pieces, chunks));
      put(new Partition(table, key, live, partition(key).staged(), List.of()));
    }

    void put(Partition partition) {
      touched.add(partition.key());
      if (partition.inputs().isEmpty()) {
        partitions.remove(partition.key());
      } else {
        partitions.put(partition.key(), partition);
      }
    }
  }

  public NextVersion(Catalog state) {
    this.state = state;
  }

  NextVersion copy() {
    NextVersion copy = new NextVersion(state);
    sheets.forEach(
        (id, sheet) -> {
          Sheet twin = new Sheet(sheet.table, sheet.before, new TreeMap<>(sheet.partitions));
          twin.dropped = sheet.dropped;
          twin.touched.addAll(sheet.touched);
          twin.steps.addAll(sheet.steps);
          copy.sheets.put(id, twin);
        });
    copy.needed.addAll(needed);
    return copy;
  }

  /** Keeps the volumes of some parts past the commit, even if a later edit replaces them. */
  void keep(List<Part> parts) {
    parts.forEach(part -> part.volumes().forEach(volume -> needed.add(volume.name())));
  }

  /** Returns the tables that will exist. */
  List<TableDef> tables() {
    return Stream.concat(
            state.tables().stream().filter(table -> !sheets.containsKey(table.id())),
            sheets.values().stream().filter(sheet -> !sheet.dropped).map(sheet -> sheet.table))
        .toList();
  }

  Sheet sheet(String name) {
    return sheet(Catalog.named(tables(), name));
  }

  /** Returns the sheet of a table, which comes back if it had been dropped. */
  Sheet sheet(TableDef table) {
    return sheets.computeIfAbsent(
        table.id(),
        id ->
            new Sheet(
                table, state.tables().contains(table) ? table : null, state.partitions(table)));
  }

  /** Makes the organized rows of a partition its live ones. */
  public void publish(Partition partition) {
    sheet(partition.table())
        .put(
            new Partition(
                partition.table(), partition.key(), partition.merged(), List.of(), List.of()));
  }

  /**
   * Commits the draft as a version, unless it changes nothing and has no id, and returns the newest
   * version.
   *
   * @param journaled whether the database must have layout 2 to hold it
   */
  public long commit(Committer committer, String action, @Nullable String id, boolean journaled)
      throws IOException {
    long version = state.version() + 1;
    Instant time = time();
    List<TableDef> defined = new ArrayList<>();
    List<String> dropped = new ArrayList<>();
    List<Change> changes = new ArrayList<>();
    List<Part.Role> cleared = new ArrayList<>();
    List<Part> added = new ArrayList<>();
    List<String> order = state.tables().stream().map(TableDef::id).toList();
    for (Sheet sheet :
        sheets.values().stream()
            .sorted(Comparator.comparing(one -> order.indexOf(one.table.id())))
            .toList()) {
      TableDef table = sheet.table;
      boolean altered = sheet.dropped || !table.equals(sheet.before);
      if (sheet.dropped) {
        dropped.add(table.id());
      } else if (altered) {
        defined.add(table.during(version, 0));
      }
      NavigableMap<Key, Partition> old = state.partitions(table);
      for (Key key : sheet.touched) {
        Partition now = sheet.partition(key);
        Partition was = old.get(key);
        if (was != null) {
          Stream.of(
                  was.live(),
                  now.staged().isEmpty() ? was.staged() : List.<Part>of(),
                  now.merged().isEmpty() ? was.merged() : List.<Part>of())
              .filter(parts -> !parts.isEmpty())
              .forEach(parts -> cleared.add(parts.get(0).role()));
        }
        now.live().forEach(part -> added.add(part.as(Part.State.PUBLISHED, version, 0)));
      }
      if (altered || !sheet.touched.isEmpty()) {
        changes.add(
            new Change(
                version,
                time,
                action,
                table.name(),
                table.id(),
                sheet.touched.size(),
                Part.rows(sheet.live()),
                List.copyOf(sheet.steps)));
      }
    }
    if (changes.isEmpty() && id == null) {
      return state.version();
    }
    keep(added);
    committer.keepOnly(needed);
    long newest = changes.isEmpty() ? state.version() : version;
    Map<String, Long> commits = id == null ? Map.of() : Map.of(id, newest);
    committer.commit(
        new JournalEntry(
            new Catalog(
                committer.state().sequence() + 1,
                0,
                defined,
                changes,
                added,
                commits,
                Set.copyOf(committer.newFolders())),
            cleared,
            dropped),
        journaled);
    return newest;
  }

  /** Times ascend with the versions, even if the clock is set back. */
  private Instant time() {
    List<Change> history = state.history();
    Instant least =
        history.isEmpty() ? Instant.MIN : history.get(history.size() - 1).time().plusNanos(1000);
    Instant now = Instant.now();
    return (now.isBefore(least) ? least : now).truncatedTo(ChronoUnit.MICROS);
  }
}

package quire.io.db.internal;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import quire.core.QuireException;
import quire.core.internal.data.Names;

/**
 * The state of a database, with all its kept history or only with the newest version.
 *
 * @param sequence the number of changes made so far, inserts included
 * @param base the sequence from which the journal starts, or {@link #LAYOUT_1}
 * @param definitions of the tables, past and present
 * @param history what each version did to each table, oldest first
 * @param parts those staged for one partition are in the order of their inserts
 * @param commits the version that each commit with an id made
 * @param folders every folder that a table has had
 */
public record Catalog(
    long sequence,
    long base,
    List<TableDef> definitions,
    List<Change> history,
    List<Part> parts,
    Map<String, Long> commits,
    Set<String> folders) {
  /** The base of a database that has no journal. */
  public static final long LAYOUT_1 = -1;

  public static final Catalog EMPTY =
      new Catalog(0, 0, List.of(), List.of(), List.of(), Map.of(), Set.of());

  public boolean hasJournal() {
    return base != LAYOUT_1;
  }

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

  /** Returns the tables that exist now, oldest first. */
  public List<TableDef> tables() {
    return definitions.stream().filter(table -> table.until() == 0).toList();
  }

  /** Returns the tables of a version. One created later is there, empty, if its name was free. */
  public List<TableDef> tables(long version) {
    Set<String> seen = new HashSet<>();
    return definitions.stream()
        .filter(
            table -> table.since() <= version && (table.until() == 0 || version < table.until()))
        .sorted(
            Comparator.comparingLong(table -> table.until() == 0 ? Long.MAX_VALUE : table.until()))
        .filter(table -> seen.add(table.name()))
        .toList();
  }

  public List<String> names() {
    return tables().stream().map(TableDef::name).toList();
  }

  public TableDef table(String name) {
    return named(tables(), name);
  }

  public static TableDef named(List<TableDef> tables, String name) {
    return tables.stream()
        .filter(table -> table.name().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                Names.unknown(
                    "table", String.valueOf(name), tables.stream().map(TableDef::name).toList()));
  }

  /** Returns the table that has the folder with this name in a version. */
  public TableDef tableIn(String folder, long version) {
    List<TableDef> tables = tables(version);
    return tables.stream()
        .filter(table -> table.folder().equalsIgnoreCase(folder))
        .findFirst()
        .orElseThrow(
            () ->
                Names.unknown(
                    "table folder", folder, tables.stream().map(TableDef::folder).toList()));
  }

  /** Returns the parts of a table in one version, in the order of their keys. */
  public List<Part> partsIn(TableDef table, long version) {
    List<Part> found = new ArrayList<>();
    for (Part part : parts) {
      if (part.isIn(version) && part.table().equals(table.id())) {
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
      if (part.until() == 0 && part.table().equals(table.id())) {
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

  /** Returns the next change, which adds a table and makes no version. */
  public JournalEntry create(TableDef table) {
    return new JournalEntry(
        new Catalog(
            sequence + 1,
            0,
            List.of(table),
            List.of(),
            List.of(),
            Map.of(),
            Set.of(table.folder())),
        List.of(),
        List.of());
  }

  /** Returns the next change, which exchanges parts that are not published. */
  public JournalEntry exchange(List<Part> removed, List<Part> added) {
    return new JournalEntry(
        new Catalog(sequence + 1, 0, List.of(), List.of(), added, Map.of(), Set.of()),
        removed.stream().map(Part::role).distinct().toList(),
        List.of());
  }

  /** Returns the state after some changes. What they end goes to the archive. */
  public Catalog after(List<JournalEntry> entries) {
    if (entries.isEmpty()) {
      return this;
    }
    List<TableDef> former = new ArrayList<>();
    Map<String, TableDef> tables = new LinkedHashMap<>();
    List<Change> changes = new ArrayList<>();
    List<Part> kept = new ArrayList<>();
    Map<Part.Role, List<Part>> current = new LinkedHashMap<>();
    Map<String, Long> ids = new LinkedHashMap<>();
    Set<String> used = new LinkedHashSet<>();
    List<JournalEntry> all = new ArrayList<>(entries);
    all.add(0, new JournalEntry(this, List.of(), List.of()));
    for (JournalEntry entry : all) {
      Catalog added = entry.added();
      for (Part.Role role : entry.cleared()) {
        List<Part> ended = current.remove(role);
        if (ended != null && role.state() == Part.State.PUBLISHED) {
          ended.forEach(part -> kept.add(part.as(part.state(), part.since(), added.version())));
        }
      }
      for (Part part : added.parts) {
        (part.until() == 0 ? current.computeIfAbsent(part.role(), any -> new ArrayList<>(1)) : kept)
            .add(part);
      }
      List<@Nullable TableDef> ended = new ArrayList<>();
      entry.dropped().forEach(id -> ended.add(tables.remove(id)));
      for (TableDef table : added.definitions) {
        if (table.until() == 0) {
          ended.add(tables.put(table.id(), table));
        } else {
          former.add(table);
        }
      }
      for (TableDef table : ended) {
        if (table != null) {
          former.add(table.during(table.since(), added.version()));
        }
      }
      changes.addAll(added.history);
      ids.putAll(added.commits);
      used.addAll(added.folders);
    }
    former.addAll(tables.values());
    current.values().forEach(kept::addAll);
    return new Catalog(
        all.get(entries.size()).added().sequence, base, former, changes, kept, ids, used);
  }

  /** Returns this without the versions before one, and without the expressions that led to it. */
  public Catalog since(long oldest) {
    return new Catalog(
        sequence,
        base,
        definitions.stream().filter(table -> table.until() == 0 || table.until() > oldest).toList(),
        history.stream()
            .filter(change -> change.version() >= oldest)
            .map(change -> change.version() == oldest ? change.withoutExpressions() : change)
            .toList(),
        parts.stream().filter(part -> part.until() == 0 || part.until() > oldest).toList(),
        commits,
        folders);
  }

  /** Returns the newest version alone, with the staged rows. */
  public Catalog newest() {
    return since(version());
  }

  Catalog at(long nextSequence, long nextBase) {
    return new Catalog(nextSequence, nextBase, definitions, history, parts, commits, folders);
  }

  /** Returns about how much there is to read in it, in parts. */
  long weight() {
    long weight = commits.size() / 4;
    for (Part part : parts) {
      weight += 1 + (part.pieces().size() + part.chunks().size()) / 8;
    }
    for (TableDef table : definitions) {
      weight += 1 + table.schema().size() / 8;
    }
    return weight;
  }
}

package quire.io.internal.folder;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.ints.IntRBTreeSet;
import it.unimi.dsi.fastutil.ints.IntSortedSet;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.Uncheck;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Row;
import quire.core.internal.data.Types;
import quire.core.internal.operator.sort.Sort;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Changes;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Pieces;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Where;
import quire.io.Format;
import quire.io.internal.AtomicFile;
import quire.io.internal.FileErrors;
import quire.io.internal.FileSets;
import quire.io.internal.Lakes;
import quire.io.internal.Workspace;

/**
 * Writes a table as a folder in Hive's layout. The rows are sorted by their keys, so each thread
 * has one file open however many partitions there are.
 */
public final class FolderWriter {
  private static final int MOST_PARTITIONS = 100_000;
  private static final String PART = "part-0";

  private final Format format;
  private final List<String> keys;

  public FolderWriter(Format format, List<String> keys) {
    this.format = format;
    this.keys = keys;
  }

  /** Replaces a folder of partitions, or makes one. On failure the old folder is untouched. */
  public void write(Table table, Path target) {
    check(table);
    try {
      Path place = AtomicFile.place(target).normalize();
      Path parent = requireNonNull(place.getParent());
      Path aside = parent.resolve("." + place.getFileName() + ".replaced");
      if (Files.exists(aside) && !Files.exists(place)) {
        AtomicFile.rename(aside, place);
      }
      requireReplaceable(target);
      try (Workspace workspace =
          new Workspace(Files.isDirectory(parent) ? parent : Files.createDirectories(parent))) {
        Path fresh = Files.createDirectory(workspace.files().resolve("new"));
        fill(table, fresh);
        AtomicFile.copyAccess(place, fresh);
        swap(fresh, place, aside);
      }
    } catch (IOException | UncheckedIOException e) {
      throw FileErrors.of("write", target, e);
    }
  }

  private void check(Table table) {
    for (Field field : table.select(keys).schema()) {
      Types.require(field, !field.type().equals(DataType.BINARY), "a type other than BINARY");
      Types.require(field, !field.type().isNested(), "a type other than LIST and STRUCT");
    }
    if (keys.isEmpty() || keys.contains("") || keys.size() == table.schema().size()) {
      throw new QuireException(
          "A partitioned folder needs a named column as its key, and another for its files");
    }
  }

  private static void requireReplaceable(Path target) throws IOException {
    if (!Files.exists(target)) {
      return;
    }
    if (!Files.isDirectory(target)) {
      throw new QuireException("Cannot write partitions to " + target + ": it is a file");
    }
    List<Path> entries;
    try (Stream<Path> listed = Files.list(target)) {
      entries = listed.toList();
    }
    Lakes.refuseEntries(target, entries);
    for (Path entry : entries) {
      String name = String.valueOf(entry.getFileName());
      boolean ours =
          Files.isDirectory(entry)
              ? name.contains("=") || name.equals("_temporary")
              : name.startsWith(PART + ".") || name.equals(PART) || FileSets.isHidden(name);
      if (!ours) {
        throw new QuireException(
            "Cannot replace %s: it holds %s, which is not a partition".formatted(target, name));
      }
    }
  }

  private void fill(Table table, Path folder) throws IOException {
    if (table.isEmpty()) {
      // There is no partition, but readers still need the columns.
      format.writeFile(table, folder.resolve(PART + format.extension()));
    } else {
      List<Table> pieces = Pieces.of(table);
      // Each piece of a large table has a file of its own in each partition, named in their order.
      String name = "part-%0" + Integer.toString(pieces.size() - 1).length() + "d%s";
      Set<String> made = ConcurrentHashMap.newKeySet();
      for (int i = 0; i < pieces.size(); i++) {
        fill(pieces.get(i), String.format(Locale.ROOT, name, i, format.extension()), folder, made);
      }
    }
    try (Stream<Path> written = Files.walk(folder)) {
      List<Path> paths = written.toList();
      Parallel.forEach(
          "syncing", paths.size(), i -> Uncheck.run(() -> AtomicFile.sync(paths.get(i))));
    }
  }

  private void fill(Table piece, String name, Path folder, Set<String> made) {
    // Each partition takes rows from all over, which most formats are slow to give.
    Table sorted = Sort.ascending(piece.isAtHand() ? piece : Materializer.table(piece), keys);
    int[] starts = starts(sorted);
    Table labels = sorted.select(keys);
    Table values = sorted.drop(keys);
    Parallel.forEach(
        "writing",
        starts.length - 1,
        part -> {
          try {
            Path place = place(folder, labels.get(starts[part]));
            if (made.add(place.toString())) {
              Files.createDirectories(requireNonNull(place.getParent()));
              // Where names ignore letter case, this fails rather than lose a partition.
              Files.createDirectory(place);
            }
            format.writeFile(values.slice(starts[part], starts[part + 1]), place.resolve(name));
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  private Path place(Path folder, Row label) {
    Path place = folder;
    for (int i = 0; i < keys.size(); i++) {
      place = HiveNames.folder(place, keys.get(i), label.get(i).a());
    }
    return place;
  }

  /** Returns the first row of each partition, and then the size. */
  private int[] starts(Table sorted) {
    IntSortedSet starts = new IntRBTreeSet();
    for (String key : keys) {
      Stored changes = Where.all(new Changes(sorted.vector(key)), sorted.size());
      for (int i = 0; i < changes.size() && starts.size() <= MOST_PARTITIONS; i++) {
        starts.add((int) changes.slot(i));
      }
    }
    if (starts.size() > MOST_PARTITIONS) {
      throw new QuireException(
          "The keys %s give more than %s partitions; choose coarser ones"
              .formatted(keys, MOST_PARTITIONS));
    }
    starts.add(sorted.size());
    return starts.toIntArray();
  }

  /**
   * No rename replaces a folder, so the old one steps aside, and comes back if the new one fails.
   */
  private static void swap(Path fresh, Path place, Path aside) throws IOException {
    FileUtils.deleteQuietly(aside.toFile());
    boolean replacing = Files.exists(place);
    if (replacing) {
      AtomicFile.rename(place, aside);
    }
    try {
      AtomicFile.rename(fresh, place);
    } catch (IOException e) {
      if (replacing) {
        AtomicFile.rename(aside, place);
      }
      throw e;
    }
    AtomicFile.sync(requireNonNull(place.getParent()));
    if (replacing) {
      // It goes with the workspace.
      AtomicFile.rename(aside, fresh);
    }
  }
}

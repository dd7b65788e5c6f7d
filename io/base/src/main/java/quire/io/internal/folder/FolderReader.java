package quire.io.internal.folder;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import quire.core.Column;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.internal.data.Names;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Table;
import quire.io.internal.FileSets;
import quire.io.internal.FormatProvider;
import quire.io.internal.Providers;

/**
 * Reads files as one table, with a column for each {@code key=value} in their paths.
 *
 * <p>A table must know its columns at once, but a filter on a key should not pay for the other
 * files. So where there are keys and opening all files would take long, a sample gives the columns;
 * the others are held to them when they are needed.
 */
public final class FolderReader {
  private static final int FEW_FILES = 64;
  private static final int SAMPLED_FILES = 16;

  /** Up to this many bytes, the text files of a partitioned folder are all read together. */
  public static final long LITTLE_TEXT = 64 << 20;

  private final List<Path> files;
  private final Path base;
  private final FolderOptions options;
  private final boolean parsed;
  private final List<Map<String, @Nullable String>> paths = new ArrayList<>();
  private final Set<String> keyNames = new LinkedHashSet<>();

  /** Takes the files, folders and globs that were asked for, and the files that they stand for. */
  public FolderReader(List<Path> asked, List<Path> found, FolderOptions options) {
    this.options = options;
    parsed = !Providers.find(found.get(0)).map(FormatProvider::storesTypes).orElse(false);
    // Spark leaves an empty text file for a task without rows.
    List<Path> filled = found.stream().filter(file -> !parsed || FileSets.size(file) != 0).toList();
    files = filled.isEmpty() ? found : filled;
    base = common(asked);
    for (Path file : files) {
      Map<String, @Nullable String> keys = HiveNames.keys(base, file);
      paths.add(keys);
      keyNames.addAll(keys.keySet());
    }
    for (String name : options.keyTypes().keySet()) {
      if (!keyNames.contains(name)) {
        throw Names.unknown("key", name, keyNames);
      }
    }
  }

  private static Path common(List<Path> asked) {
    Path common = null;
    for (Path path : asked) {
      Path own = FileSets.base(path).toAbsolutePath().normalize();
      common = common == null ? own : common;
      while (!own.startsWith(common) && common.getParent() != null) {
        common = common.getParent();
      }
    }
    return Objects.requireNonNull(common);
  }

  public List<Path> files() {
    return files;
  }

  /** Returns whether the paths add no column to those of the files. */
  public boolean isPlain() {
    return keyNames.isEmpty() && options.fileColumn() == null;
  }

  /**
   * Returns the table.
   *
   * @param apart whether files may be read at different times
   */
  public Table read(PartReader reader, boolean apart) {
    boolean lazy = apart && !keyNames.isEmpty() && !options.openAll();
    List<Integer> all = IntStream.range(0, files.size()).boxed().toList();
    Parts parts = new Parts(files, lazy ? readSample(reader) : readAll(reader, all), reader);
    Map<String, KeyColumn> keys = new LinkedHashMap<>();
    keyNames.forEach(name -> key(name, parts).ifPresent(key -> keys.put(name, key)));
    String name = options.fileColumn();
    if (name != null) {
      if (keys.containsKey(name) || parts.schema().contains(name)) {
        throw new QuireException(
            "There is a column '" + name + "' already; give fileColumn another name");
      }
      List<@Nullable String> names = new ArrayList<>();
      files.forEach(file -> names.add(String.join("/", HiveNames.names(base, file))));
      keys.put(name, KeyColumn.of(Field.of(name, DataType.STRING), names).orElseThrow());
    }
    return FolderTable.of(parts, keys, files.size());
  }

  private SortedMap<Integer, Table> readAll(PartReader reader, List<Integer> some) {
    List<Table> tables = reader.read(some.stream().map(files::get).toList());
    SortedMap<Integer, Table> read = new TreeMap<>();
    for (int i = 0; i < some.size(); i++) {
      read.put(some.get(i), tables.get(i));
    }
    return read;
  }

  /** A file that cannot be read is an error only for those who need its rows. */
  private SortedMap<Integer, Table> readSample(PartReader reader) {
    List<Integer> sample = sample();
    try {
      return readAll(reader, sample);
    } catch (QuireException e) {
      List<Integer> sound = sample.stream().filter(part -> isSound(reader, part)).toList();
      if (sound.size() == sample.size()) {
        throw e;
      }
      if (sound.isEmpty()) {
        sound =
            List.of(
                IntStream.range(0, parsed ? 0 : files.size())
                    .filter(part -> isSound(reader, part))
                    .findFirst()
                    .orElseThrow(() -> e));
      }
      return readAll(reader, sound);
    }
  }

  private boolean isSound(PartReader reader, int part) {
    try {
      return reader.read(List.of(files.get(part))).size() == 1;
    } catch (QuireException e) {
      Parallel.checkInterrupt();
      return false;
    }
  }

  /** Returns files spread evenly from the first to the last. Text costs by its size. */
  private List<Integer> sample() {
    int all = files.size();
    long bytes = parsed ? files.stream().mapToLong(FileSets::size).sum() : 0;
    long affordable =
        parsed ? all * LITTLE_TEXT / Math.max(1, bytes) : all > FEW_FILES ? SAMPLED_FILES : all;
    int count = (int) Math.min(all, Math.max(2, affordable));
    return IntStream.range(0, count)
        .mapToObj(i -> (int) ((all - 1L) * i / Math.max(1, count - 1)))
        .toList();
  }

  /** Returns a key, unless the files have a column of its name that means something else. */
  private Optional<KeyColumn> key(String name, Parts parts) {
    List<@Nullable String> texts = new ArrayList<>();
    paths.forEach(path -> texts.add(path.get(name)));
    DataType given = options.keyTypes().get(name);
    if (parts.schema().contains(name)) {
      Field stored = parts.schema().field(name);
      if (given != null && !given.equals(stored.type())) {
        throw new QuireException("The files hold the key " + stored + " too; cast that column");
      }
      return KeyColumn.of(stored, texts).filter(key -> agrees(key, parts));
    }
    if (given == null) {
      return Optional.of(KeyColumn.inferred(name, texts));
    }
    Field field = Field.of(name, given);
    return Optional.of(KeyColumn.of(field, texts).orElseThrow(() -> misfit(field, texts)));
  }

  private QuireException misfit(Field field, List<@Nullable String> texts) {
    int part = 0;
    while (KeyColumn.of(field, texts.subList(part, part + 1)).isPresent()) {
      part++;
    }
    return new QuireException(
        "The key '%s' of %s is not a value of type %s"
            .formatted(field.name(), files.get(part), field.type()));
  }

  private static boolean agrees(KeyColumn key, Parts parts) {
    for (Map.Entry<Integer, List<Table>> part : parts.sample().entrySet()) {
      for (Table table : part.getValue()) {
        if (table.schema().contains(key.field().name()) && !table.isEmpty()) {
          Column stored = table.column(key.field().name());
          Object value = key.values().get(part.getKey()).value();
          if (!Objects.equals(value, stored.get(0))
              || !Objects.equals(value, stored.get(table.size() - 1))) {
            return false;
          }
        }
      }
    }
    return true;
  }
}

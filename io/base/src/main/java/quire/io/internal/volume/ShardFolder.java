package quire.io.internal.volume;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.file.PathUtils;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Row;
import quire.core.Schema;
import quire.core.internal.data.Layout;
import quire.core.internal.operator.digest.Digests;
import quire.core.internal.vector.Columns;
import quire.core.internal.vector.Concat;
import quire.core.internal.vector.Parted;
import quire.core.internal.vector.Pieces;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;
import quire.io.Formats;
import quire.io.Volume;
import quire.io.internal.AtomicFile;
import quire.io.internal.Workspace;

/**
 * A table as a folder of volumes, and a manifest that lists them. The manifest is itself a volume,
 * and replacing it is the one step that replaces the table.
 */
public final class ShardFolder {
  /** The most volumes in one folder. All are mapped when it is opened. */
  public static final int MOST_SHARDS = 20_000;

  public static final String MANIFEST = "_shards";
  private static final Pattern FILE_NAME = Pattern.compile("[\\w-]+\\.isam");
  private static final Schema LISTING =
      Schema.of(
          Field.of("part", DataType.INT),
          Field.of("file", DataType.STRING),
          Field.of("digest", DataType.STRING));

  /** Writes one shard to a new file and returns its digest. */
  @FunctionalInterface
  public interface Writer {
    String write(Table shard, Path file) throws IOException;
  }

  /** A volume with some columns of the stretch of rows numbered {@code part}. */
  public record Shard(int part, String file, String digest) {}

  private ShardFolder() {}

  public static boolean isOne(Path folder) {
    return Files.isRegularFile(folder.resolve(MANIFEST));
  }

  /** Opens every shard, so the table outlasts a replacement of the folder. */
  public static Table read(Path folder) throws IOException {
    List<Shard> shards = manifest(folder);
    try {
      return open(folder, shards);
    } catch (NoSuchFileException e) {
      if (!manifest(folder).equals(shards)) {
        return read(folder);
      }
      throw new QuireException("The shard " + e.getFile() + " is missing", e);
    }
  }

  /** Returns the volumes of a folder, in order. */
  static List<Path> files(Path folder) throws IOException {
    return manifest(folder).stream().map(shard -> folder.resolve(shard.file)).toList();
  }

  /** Replaces a folder of shards, or makes one. On failure the old table is untouched. */
  public static void write(Table table, Path target, int rows, int columns, Writer writer)
      throws IOException {
    List<Table> pieces = Pieces.of(table);
    long parts =
        pieces.stream()
            .mapToLong(piece -> Math.max(1, ((long) piece.size() + rows - 1) / rows))
            .sum();
    long groups = Math.max(1, ((long) table.schema().size() + columns - 1) / columns);
    if (parts * groups > MOST_SHARDS) {
      throw new QuireException(
          "Cannot write "
              + target
              + " as "
              + parts * groups
              + " shards: a folder holds at most "
              + MOST_SHARDS
              + ", so make them larger");
    }
    boolean replacing = isOne(target);
    if (!replacing && Files.exists(target) && !isEmptyFolder(target)) {
      throw new QuireException(
          "Cannot write shards to " + target + ": it exists, and is not a folder of shards");
    }
    Path folder = Files.exists(target) ? target.toRealPath() : target.toAbsolutePath();
    String id = UUID.randomUUID().toString().substring(0, 8);
    Path parent = replacing ? folder : requireNonNull(folder.getParent());
    try (Workspace workspace =
        new Workspace(Files.isDirectory(parent) ? parent : Files.createDirectories(parent))) {
      Path staging = workspace.files();
      List<Shard> shards = new ArrayList<>();
      List<Table> slices =
          pieces.stream().flatMap(piece -> Pieces.cut(piece, rows).stream()).toList();
      for (int part = 0; part < parts; part++) {
        Table slice = slices.get(part);
        for (int group = 0; group < groups; group++) {
          int last = (int) Math.min(table.schema().size(), (group + 1L) * columns);
          Table shard = slice.selectAt(IntStream.range(group * columns, last).toArray());
          String file = String.format(Locale.ROOT, "r%05d-c%05d-%s.isam", part, group, id);
          shards.add(new Shard(part, file, writer.write(shard, staging.resolve(file))));
          AtomicFile.sync(staging.resolve(file));
        }
      }
      if (replacing) {
        swap(staging, folder, shards);
      } else {
        writeManifest(staging, shards);
        Files.move(staging, folder, StandardCopyOption.ATOMIC_MOVE);
        AtomicFile.sync(requireNonNull(folder.getParent()));
      }
    }
  }

  /** Moves new shards in beside the old ones, names them in the manifest, and drops the old. */
  private static void swap(Path staging, Path folder, List<Shard> shards) throws IOException {
    List<Path> old = files(folder);
    for (Shard shard : shards) {
      Files.move(staging.resolve(shard.file), folder.resolve(shard.file));
    }
    AtomicFile.sync(folder);
    writeManifest(folder, shards);
    old.forEach(file -> FileUtils.deleteQuietly(file.toFile()));
  }

  private static void writeManifest(Path folder, List<Shard> shards) {
    Formats.write(listing(shards), folder.resolve(MANIFEST), Volume.format());
  }

  /** Returns the content of the manifest of these shards. */
  public static Table listing(List<Shard> shards) {
    return Columns.copyOfRows(
        LISTING,
        shards.stream().map(shard -> List.of(shard.part, shard.file, shard.digest)).toList());
  }

  private static List<Shard> manifest(Path folder) throws IOException {
    if (!isOne(folder)) {
      throw new QuireException(folder + " is not a folder of shards: it has no " + MANIFEST);
    }
    return shards(folder.toString(), VolumeReader.open(folder.resolve(MANIFEST)).table());
  }

  /** Returns the shards that the manifest of a folder lists. */
  public static List<Shard> shards(String folder, Table listing) {
    boolean sound = listing.schema().fields().containsAll(LISTING.fields());
    require(folder, sound && !listing.isEmpty() && listing.size() <= MOST_SHARDS);
    List<Shard> shards = new ArrayList<>();
    for (Row row : listing) {
      if (row.get("part") instanceof Integer part
          && row.get("file") instanceof String file
          && row.get("digest") instanceof String digest
          && FILE_NAME.matcher(file).matches()) {
        shards.add(new Shard(part, file, digest));
      }
    }
    require(folder, shards.size() == listing.size());
    return shards;
  }

  private static Table open(Path folder, List<Shard> shards) throws IOException {
    Map<Integer, List<Table>> byPart = new TreeMap<>();
    for (Shard shard : shards) {
      Path file = folder.resolve(shard.file);
      Table table = VolumeReader.open(file).table();
      if (!Digests.of(table).equals(shard.digest)) {
        throw new QuireException(file + " is not the shard that was written under that name");
      }
      byPart.computeIfAbsent(shard.part, part -> new ArrayList<>()).add(table);
    }
    List<Table> parts = byPart.values().stream().map(Columns::besideTables).toList();
    Schema schema = parts.get(0).schema();
    require(folder.toString(), parts.stream().allMatch(part -> part.schema().equals(schema)));
    if (parts.size() == 1) {
      return parts.get(0);
    }
    Layout layout = Layout.ofAnySize(parts.size(), part -> parts.get(part).size());
    List<Vector> vectors =
        IntStream.range(0, schema.size())
            .mapToObj(
                i ->
                    Concat.of(
                        schema.get(i).type(),
                        () -> layout,
                        parts.stream().map(part -> part.vector(i)).toList()))
            .toList();
    return new Table(schema, vectors, Parted.of(layout));
  }

  private static void require(String folder, boolean sound) {
    if (!sound) {
      throw new QuireException(folder + "/" + MANIFEST + " is damaged: it lists no one table");
    }
  }

  private static boolean isEmptyFolder(Path path) throws IOException {
    return Files.isDirectory(path) && PathUtils.isEmptyDirectory(path);
  }
}

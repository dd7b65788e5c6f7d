package quire.io.spark.internal;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Names;
import quire.core.internal.data.Tuning;
import quire.core.internal.data.Zone;
import quire.core.internal.operator.digest.Digests;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;
import quire.io.db.internal.Catalog;
import quire.io.db.internal.CatalogText;
import quire.io.db.internal.Home;
import quire.io.db.internal.Journal;
import quire.io.db.internal.Key;
import quire.io.db.internal.Part;
import quire.io.db.internal.TableDef;
import quire.io.db.internal.VolumeFile;
import quire.io.db.internal.VolumePiece;
import quire.io.internal.FileErrors;
import quire.io.internal.FileSets;
import quire.io.internal.volume.ShardFolder;
import quire.io.internal.volume.ShardFolder.Shard;
import quire.io.internal.volume.VolumeReader;

/**
 * The volumes that a path stood for when it was loaded.
 *
 * @param bounds has a row for each stretch, with zones but no values: what is known without opening
 *     it
 */
record Listing(Schema schema, List<Stretch> stretches, Table bounds) {
  private record Head(Schema schema, Stretch.VolumeFile file, int blockRows, long bytes) {}

  /** Lists a volume, a glob or folder of them, a folder of shards, or a version of a table. */
  static Listing of(Disks disks, Path path, @Nullable Long version) throws IOException {
    if (version != null && !disks.exists(new Path(path, Home.MARKER))) {
      throw new QuireException(path + " is not a table of a database, so it has no versions");
    }
    if (!disks.exists(path)) {
      FileStatus[] matches = disks.of(path).globStatus(path);
      if (matches == null || matches.length == 0) {
        throw new QuireException("There is no file " + path);
      }
      return volumes(disks, path, Stream.of(matches));
    }
    FileStatus status = disks.of(path).getFileStatus(path);
    if (status.isFile()) {
      return volumes(List.of(List.of(head(disks, path))));
    }
    if (disks.exists(new Path(path, Home.CATALOG))) {
      throw new QuireException(
          path
              + " is a database; load the folder of one of its tables: "
              + Names.list(
                  journal(disks, path).newest().tables().stream().map(TableDef::folder).toList()));
    }
    if (disks.exists(new Path(path, Home.MARKER))) {
      return table(disks, path, version);
    }
    if (disks.exists(new Path(path, ShardFolder.MANIFEST))) {
      return volumes(shards(disks, path));
    }
    List<String> others = new ArrayList<>();
    List<FileStatus> parts = new ArrayList<>();
    for (FileStatus entry : disks.of(path).listStatus(path)) {
      String name = entry.getPath().getName();
      if (entry.isFile() && name.toLowerCase(Locale.ROOT).endsWith(".isam")) {
        parts.add(entry);
      } else if (!FileSets.isHidden(name) && !FileSets.isCompanion(name)) {
        others.add(name);
      }
    }
    if (!parts.isEmpty() && !others.isEmpty()) {
      throw new QuireException(
          "%s also holds %s, which would be left out; choose volumes with a glob"
              .formatted(path, Names.list(others)));
    }
    return volumes(disks, path, parts.stream());
  }

  /** Returns what the manifest of a folder lists. */
  static List<Shard> manifest(Disks disks, Path folder) throws IOException {
    try (Disks.Opened file = disks.open(new Path(folder, ShardFolder.MANIFEST))) {
      return ShardFolder.shards(folder.toString(), VolumeReader.open(file.region()).table());
    }
  }

  /** Returns the columns of a folder of shards, opening only those of its first rows. */
  static Schema schemaOf(Disks disks, Path folder, List<Shard> shards) {
    return schemaOf(
        shards.stream()
            .filter(shard -> shard.part() == shards.get(0).part())
            .map(shard -> head(disks, new Path(folder, shard.file())))
            .toList());
  }

  private static Schema schemaOf(List<Head> beside) {
    return Schema.of(beside.stream().flatMap(head -> head.schema.stream()).toList());
  }

  private static List<List<Head>> shards(Disks disks, Path folder) throws IOException {
    List<Shard> shards = manifest(disks, folder);
    List<Head> heads =
        Parallel.map(
            "opening", shards.size(), i -> head(disks, new Path(folder, shards.get(i).file())));
    Map<Integer, List<Head>> parts = new TreeMap<>();
    for (int i = 0; i < heads.size(); i++) {
      Stretch.VolumeFile file = heads.get(i).file;
      List<Head> part = parts.computeIfAbsent(shards.get(i).part(), number -> new ArrayList<>());
      part.add(heads.get(i));
      if (!file.digest().equals(shards.get(i).digest()) || file.rows() != part.get(0).file.rows()) {
        throw new QuireException(
            file.path() + " is not the shard that was written under that name");
      }
    }
    return List.copyOf(parts.values());
  }

  private static Listing volumes(Disks disks, Path path, Stream<FileStatus> found) {
    List<Path> files =
        found
            .map(FileStatus::getPath)
            .filter(file -> !file.getName().matches("(?s)[._].*"))
            .sorted()
            .toList();
    if (files.isEmpty()) {
      throw new QuireException("There are no volumes (.isam) in " + path + " itself");
    }
    return volumes(Parallel.map("opening", files.size(), i -> List.of(head(disks, files.get(i)))));
  }

  private static Listing volumes(List<List<Head>> parts) {
    Schema schema = schemaOf(parts.get(0));
    List<Stretch> stretches = new ArrayList<>();
    for (List<Head> part : parts) {
      Head first = part.get(0);
      if (!schemaOf(part).equals(schema)) {
        throw new QuireException(
            first.file.path() + " has other columns than " + parts.get(0).get(0).file.path());
      }
      stretches.add(
          new Stretch(
              part.stream().map(Head::file).toList(),
              first.blockRows,
              0,
              first.file.rows(),
              part.stream().mapToLong(Head::bytes).sum()));
    }
    return of(schema, stretches, (field, part) -> Zone.UNKNOWN);
  }

  private static Head head(Disks disks, Path path) {
    try (Disks.Opened file = disks.open(path)) {
      VolumeReader volume = VolumeReader.open(file.region());
      Table table = volume.table();
      return new Head(
          table.schema(),
          new Stretch.VolumeFile(path, table.size(), Digests.of(table)),
          volume.blockRows(),
          file.region().size());
    } catch (IOException e) {
      throw FileErrors.of("read", path, e);
    }
  }

  private static Listing table(Disks disks, Path folder, @Nullable Long wanted) throws IOException {
    if (!disks.exists(new Path(folder.getParent(), Home.CATALOG))) {
      throw new QuireException(
          "%s is a table of a database, and needs the %s of the folder above it"
              .formatted(folder, Home.CATALOG));
    }
    Journal journal = journal(disks, folder.getParent());
    Catalog catalog = wanted == null ? journal.newest() : journal.all();
    long version = wanted == null ? catalog.version() : wanted;
    catalog.requireVersion(version);
    TableDef table = catalog.tableIn(folder.getName(), version);
    List<Part> parts = catalog.partsIn(table, version);
    Map<String, Long> sizes = new HashMap<>();
    for (String name :
        parts.stream()
            .flatMap(part -> part.volumes().stream())
            .map(VolumeFile::folder)
            .distinct()
            .toList()) {
      for (FileStatus file : disks.of(folder).listStatus(new Path(folder.getParent(), name))) {
        sizes.put(file.getPath().getName(), file.getLen());
      }
    }
    String definition = new String(CatalogText.format(table), StandardCharsets.US_ASCII);
    List<Stretch> stretches = new ArrayList<>();
    List<Key> keys = new ArrayList<>();
    for (Part part : parts) {
      for (VolumePiece piece : part.pieces()) {
        VolumeFile volume = piece.volume();
        var file =
            new Stretch.VolumeFile(
                new Path(folder.getParent(), volume.path()),
                volume.rows(),
                "",
                new Stretch.Shape(definition, volume.dropped()));
        long bytes =
            (long) ((double) sizes.getOrDefault(volume.name(), 0L) * piece.rows() / volume.rows());
        stretches.add(new Stretch(List.of(file), Tuning.block(), piece.from(), piece.to(), bytes));
        keys.add(part.key());
      }
    }
    return of(
        table.schema(),
        stretches,
        (field, part) ->
            field.name().equals(table.scheme().column())
                ? table.scheme().zone(field.type(), keys.get(part))
                : Zone.UNKNOWN);
  }

  private static Journal journal(Disks disks, Path database) {
    return new Journal(
        database.toString(),
        name -> {
          Path file = new Path(database, name);
          if (!disks.exists(file)) {
            return null;
          }
          try (InputStream in = disks.of(file).open(file)) {
            return in.readAllBytes();
          } catch (FileNotFoundException e) {
            // A prune may have come between. Hadoop says the same of a file that may not be read.
            if (disks.exists(file)) {
              throw e;
            }
            return null;
          }
        });
  }

  private static Listing of(
      Schema schema, List<Stretch> stretches, BiFunction<Field, Integer, Zone> zones) {
    Function<Field, Vector> bounds =
        field ->
            new Vector(field.type()) {
              @Override
              protected Batch fill(Scan scan, Batch out) {
                throw new IllegalStateException("Bounds have no values");
              }

              @Override
              public Zone zone(int row, boolean open) {
                return zones.apply(field, row).endingAt(row + 1);
              }
            };
    return new Listing(
        schema, stretches, new Table(schema, schema.map(bounds).toList(), stretches.size()));
  }
}

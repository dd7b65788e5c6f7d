package quire.io.spark.internal;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import quire.core.Column;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Names;
import quire.core.internal.data.Tuning;
import quire.core.internal.data.Zone;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;
import quire.io.db.internal.Catalog;
import quire.io.db.internal.CatalogText;
import quire.io.db.internal.Home;
import quire.io.db.internal.Journal;
import quire.io.db.internal.Key;
import quire.io.db.internal.Part;
import quire.io.db.internal.Scheme;
import quire.io.db.internal.TableDef;
import quire.io.db.internal.VolumeFile;
import quire.io.db.internal.VolumePiece;
import quire.io.internal.volume.ShardFolder;
import quire.io.internal.volume.ShardFolder.Shard;
import quire.io.internal.volume.VolumeReader;

/**
 * The files that a path stood for when it was loaded.
 *
 * @param keys the columns that have one known value in each stretch
 * @param bounds has a row for each stretch, with zones but no values: what is known without opening
 *     it
 */
record Listing(Schema schema, List<Stretch> stretches, List<String> keys, Table bounds) {
  /** Lists a volume, a glob or folder of them, a folder of shards, or a version of a table. */
  static Listing of(Disks disks, Path path, @Nullable Long version) throws IOException {
    if (version != null && !disks.exists(new Path(path, Home.MARKER))) {
      throw new QuireException(path + " is not a table of a database, so it has no versions");
    }
    if (!disks.exists(path)) {
      return VolumeFolder.ofGlob(disks, path).listing(disks);
    }
    FileStatus status = disks.of(path).getFileStatus(path);
    if (status.isFile()) {
      return of(List.of(List.of(Head.of(disks, path))));
    }
    if (disks.exists(new Path(path, Home.CATALOG))) {
      throw new QuireException(
          path
              + " is a database; load the folder of one of its tables: "
              + Names.list(
                  journal(disks, path).newest().tables().stream().map(TableDef::folder).toList()));
    }
    if (disks.exists(new Path(path, Home.MARKER))) {
      return table(disks, path, version, key -> true);
    }
    if (disks.exists(new Path(path, ShardFolder.MANIFEST))) {
      return of(shards(disks, path));
    }
    return VolumeFolder.of(disks, path).listing(disks);
  }

  /** Returns the stretches that hold the first rows, and perhaps more. */
  Listing head(int count) {
    List<Stretch> first = new ArrayList<>();
    long left = count;
    for (int i = 0; i < stretches.size() && left > 0; i++) {
      first.add(stretches.get(i).head(left));
      left -= Math.max(0, first.get(i).to() - first.get(i).from());
    }
    return new Listing(schema, first, keys, bounds);
  }

  /** Returns what the manifest of a folder lists. */
  static List<Shard> manifest(Disks disks, Path folder) throws IOException {
    try (Disks.Opened file = disks.open(new Path(folder, ShardFolder.MANIFEST))) {
      return ShardFolder.shards(folder.toString(), VolumeReader.open(file.region()).table());
    }
  }

  /** Returns the columns of a folder of shards, opening only those of its first rows. */
  static Schema schemaOf(Disks disks, Path folder, List<Shard> shards) {
    return Head.schemaOf(
        shards.stream()
            .filter(shard -> shard.part() == shards.get(0).part())
            .map(shard -> Head.of(disks, new Path(folder, shard.file())))
            .toList());
  }

  private static List<List<Head>> shards(Disks disks, Path folder) throws IOException {
    List<Shard> shards = manifest(disks, folder);
    List<Head> heads =
        Parallel.map(
            "opening", shards.size(), i -> Head.of(disks, new Path(folder, shards.get(i).file())));
    Map<Integer, List<Head>> parts = new TreeMap<>();
    for (int i = 0; i < heads.size(); i++) {
      LoadedVolume file = heads.get(i).file();
      List<Head> part = parts.computeIfAbsent(shards.get(i).part(), number -> new ArrayList<>());
      part.add(heads.get(i));
      if (!file.digest().equals(shards.get(i).digest())
          || file.rows() != part.get(0).file().rows()) {
        throw new QuireException(
            file.path() + " is not the shard that was written under that name");
      }
    }
    return List.copyOf(parts.values());
  }

  /** Lists consecutive parts of a table, each some volumes side by side. */
  static Listing of(List<List<Head>> parts) {
    Schema schema = Head.schemaOf(parts.get(0));
    for (List<Head> part : parts) {
      if (!Head.schemaOf(part).equals(schema)) {
        throw new QuireException(
            part.get(0).file().path()
                + " has other columns than "
                + parts.get(0).get(0).file().path());
      }
    }
    return keyed(schema, parts.stream().map(Head::stretchOf).toList(), List.of());
  }

  /** Lists stretches whose keys are given as columns, with a value for each. */
  static Listing keyed(Schema schema, List<Stretch> stretches, List<Column> keys) {
    List<Stretch> keyed = new ArrayList<>();
    for (Stretch stretch : stretches) {
      Map<String, @Nullable Object> values = new HashMap<>();
      keys.forEach(key -> values.put(key.name(), key.get(keyed.size())));
      keyed.add(stretch.withKeys(values));
    }
    List<String> names = keys.stream().map(Column::name).toList();
    return of(
        schema,
        keyed,
        names,
        (field, part) ->
            names.contains(field.name())
                ? new Constant(field.type(), keyed.get(part).keys().get(field.name())).summary()
                : Zone.UNKNOWN);
  }

  /** Lists some partitions of a version of a database's table, or of the newest. */
  static Listing table(Disks disks, Path folder, @Nullable Long wanted, Predicate<Key> chosen)
      throws IOException {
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
    List<Part> parts =
        catalog.partsIn(table, version).stream().filter(part -> chosen.test(part.key())).toList();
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
    List<String> exact =
        table.scheme().kind() == Scheme.Kind.VALUE ? List.of(table.scheme().column()) : List.of();
    for (Part part : parts) {
      Map<String, @Nullable Object> values = new HashMap<>();
      exact.forEach(name -> values.put(name, part.key().value(table.keyType())));
      for (VolumePiece piece : part.pieces()) {
        VolumeFile volume = piece.volume();
        var file =
            new LoadedVolume(
                new Path(folder.getParent(), volume.path()),
                volume.rows(),
                "",
                new LoadedVolume.Shape(definition, volume.dropped()));
        long bytes =
            (long) ((double) sizes.getOrDefault(volume.name(), 0L) * piece.rows() / volume.rows());
        stretches.add(
            new Stretch(List.of(file), Tuning.block(), piece.from(), piece.to(), bytes, values));
        keys.add(part.key());
      }
    }
    return of(
        table.schema(),
        stretches,
        exact,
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
      Schema schema,
      List<Stretch> stretches,
      List<String> keys,
      BiFunction<Field, Integer, Zone> zones) {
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
        schema, stretches, keys, new Table(schema, schema.map(bounds).toList(), stretches.size()));
  }
}

package quire.io.spark.internal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.builder.EqualsBuilder;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.internal.data.Tuning;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Keyed;
import quire.core.internal.vector.Table;
import quire.io.Format;
import quire.io.db.internal.TableVersion;
import quire.io.internal.FileErrors;
import quire.io.internal.FormatProvider;
import quire.io.internal.Location;
import quire.io.internal.Provenance;
import quire.io.internal.Providers;
import quire.io.internal.Streams;
import quire.io.internal.csv.CsvProvider;
import quire.io.internal.volume.VolumeProvider;

/** Shows Spark the files that a table was read from, so that executors read the same rows. */
public final class FrameTables {
  private final Disks disks;

  public FrameTables(SparkSession session) {
    disks = Disks.of(session);
  }

  /**
   * Returns a table's columns, and then one that rises from row to row; or nothing if it is not the
   * content of files, or was read with options.
   */
  public Optional<SupportsRead> of(Table table) {
    Provenance.Place place = Provenance.of(table).orElse(null);
    if (table.schema().contains(StretchReader.ROW)) {
      return Optional.empty();
    }
    if (place instanceof TableVersion stored) {
      Path folder = path(stored.folder().toAbsolutePath().normalize().toString());
      return Optional.of(
          numbered(folder, () -> Listing.table(disks, folder, stored.version(), stored.keys())));
    }
    return place instanceof Provenance.InFiles read
        ? provider(read)
            .map(
                provider ->
                    numbered(
                        path(read.files().get(0).location()), () -> files(table, read, provider)))
        : Optional.empty();
  }

  private SupportsRead numbered(Path name, IOSupplier<Listing> listing) {
    try {
      return new Numbered(name.toString(), disks, listing.get());
    } catch (IOException e) {
      throw FileErrors.of("read", name, e);
    }
  }

  private static Optional<FormatProvider> provider(Provenance.InFiles read) {
    Format format = read.format();
    if (format != null) {
      return Providers.all()
          .filter(
              provider ->
                  isSame(provider.format(Map.of()), format)
                      || isSame(provider.format(Map.of()).nested(), format))
          .findFirst();
    }
    // Only a folder of shards has no extension.
    return Providers.find(
            java.nio.file.Path.of(
                path(read.files().get(0).location()).getName().replaceAll("[^\\w.]", "_")))
        .or(() -> Optional.of(new VolumeProvider()));
  }

  /** Formats have no equality of their own. Two with the same options may be taken to differ. */
  private static boolean isSame(Format a, Format b) {
    return a.getClass().equals(b.getClass())
        && a.getClass().getName().startsWith("quire.")
        && EqualsBuilder.reflectionEquals(a, b);
  }

  private static Path path(String location) {
    return new Path(Location.isUrl(location) ? location : "file:" + location);
  }

  private Listing files(Table table, Provenance.InFiles read, FormatProvider provider)
      throws IOException {
    Format format = read.format();
    boolean nested = format != null && !isSame(provider.format(Map.of()), format);
    List<LoadedFile> files = new ArrayList<>();
    for (Provenance.Stamped file : read.files()) {
      files.add(
          new LoadedFile(
              path(file.location()),
              provider.getClass().getName(),
              file.bytes(),
              file.modified(),
              nested));
    }
    Path first = files.get(0).path();
    if (disks.of(first).getFileStatus(first).isDirectory()) {
      if (files.size() > 1 || table.extent() instanceof Keyed) {
        throw new QuireException(
            "Spark cannot read " + first + " as a part of a folder; read it alone");
      }
      Listing shards = Listing.of(disks, first, null);
      if (Disks.isLocal(first)) {
        files.get(0).requireUnchanged(disks);
      }
      return shards;
    }
    if (provider instanceof CsvProvider && LoadedTexts.areOne(read, table)) {
      return Listing.keyed(table.schema(), List.of(LoadedTexts.stretch(first, read)), List.of());
    }
    List<Stretch> stretches =
        Parallel.map(
            "opening",
            files.size(),
            i -> Uncheck.get(() -> stretch(files.get(i), provider, table.schema())));
    Table keys = table.extent() instanceof Keyed parts ? parts.keys(table) : table.select();
    return Listing.keyed(
        table.schema(), stretches, keys.schema().map(key -> keys.column(key.name())).toList());
  }

  /** A file is cut into tasks only if its rows can be counted, and reached, without reading all. */
  private Stretch stretch(LoadedFile file, FormatProvider provider, Schema schema)
      throws IOException {
    file.requireUnchanged(disks);
    boolean compressed = !Streams.plainName(file.path().getName()).equals(file.path().getName());
    if (provider instanceof VolumeProvider && !compressed) {
      return Head.stretchOf(List.of(Head.of(disks, file.path())));
    }
    int rows =
        provider.storesTypes() && !compressed && Disks.isLocal(file.path())
            ? file.open(disks, schema, List.of()).size()
            : Stretch.UNCOUNTED;
    return new Stretch(List.of(file), Tuning.block(), 0, rows, file.bytes(), Map.of());
  }

  /** The columns of a listing, and the numbers of its rows. */
  private static final class Numbered implements SupportsRead {
    private final String name;
    private final Disks disks;
    private final Listing listing;

    Numbered(String name, Disks disks, Listing listing) {
      this.name = name;
      this.disks = disks;
      this.listing = listing;
    }

    @Override
    public String name() {
      return name;
    }

    @Override
    @SuppressWarnings("deprecation") // The default of columns() is built on it.
    public StructType schema() {
      return new StructType(
              listing.schema().stream().map(SparkTypes::withoutMaps).toArray(StructField[]::new))
          .add(StretchReader.ROW, DataTypes.LongType, false);
    }

    @Override
    public Set<TableCapability> capabilities() {
      return Set.of(TableCapability.BATCH_READ);
    }

    @Override
    public ScanBuilder newScanBuilder(CaseInsensitiveStringMap options) {
      return new VolumeScan.Builder(disks, listing, schema(), schema());
    }
  }
}

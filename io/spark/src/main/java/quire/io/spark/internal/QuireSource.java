package quire.io.spark.internal;

import java.io.IOException;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SQLContext;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.catalog.TableProvider;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.sources.BaseRelation;
import org.apache.spark.sql.sources.CreatableRelationProvider;
import org.apache.spark.sql.sources.DataSourceRegister;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.QuireException;
import quire.io.internal.FileErrors;
import scala.jdk.javaapi.CollectionConverters;

/**
 * The data source {@code quire}. Spark makes one for each load or save.
 *
 * <p>Spark refuses the default save mode for a V2 table without a catalog. So a table claims no
 * writes, which sends every save to {@link #createRelation}; that checks the target, and starts the
 * V2 write.
 */
public final class QuireSource
    implements TableProvider, DataSourceRegister, CreatableRelationProvider {

  // The schema and every later scan must see the same version.
  private final Map<Map<String, String>, Listing> listings = new ConcurrentHashMap<>();

  @Override
  public String shortName() {
    return "quire";
  }

  @Override
  public boolean supportsExternalMetadata() {
    return true;
  }

  @Override
  public boolean supportsDataType(org.apache.spark.sql.types.DataType type) {
    return true;
  }

  @Override
  public StructType inferSchema(CaseInsensitiveStringMap options) {
    return SparkTypes.of(listing(options).schema());
  }

  @Override
  public Table getTable(StructType columns, Transform[] partitioning, Map<String, String> options) {
    if (!Stream.of(partitioning).allMatch(by -> by.name().equals("identity"))) {
      throw new QuireException("A folder of volumes has partitionBy, but no buckets or clusters");
    }
    return new Volumes(columns, new CaseInsensitiveStringMap(options));
  }

  @Override
  public BaseRelation createRelation(
      SQLContext context,
      SaveMode mode,
      scala.collection.immutable.Map<String, String> given,
      Dataset<Row> rows) {
    CaseInsensitiveStringMap options =
        new CaseInsensitiveStringMap(CollectionConverters.asJava(given));
    try {
      Disks disks = Disks.of(rows.sparkSession());
      Destination.of(disks, disks.resolve(path(options)), mode, rows.schema(), options)
          .ifPresent(save -> save.run(disks, rows));
    } catch (IOException e) {
      throw FileErrors.of("write", path(options), e);
    }
    return new BaseRelation() {
      @Override
      public SQLContext sqlContext() {
        return context;
      }

      @Override
      public StructType schema() {
        return rows.schema();
      }
    };
  }

  private Listing listing(CaseInsensitiveStringMap options) {
    return listings.computeIfAbsent(
        options.asCaseSensitiveMap(),
        key -> {
          try {
            Disks disks = disks();
            return Listing.of(
                disks, disks.resolve(path(options)), number(options, "version", 0, Long.MAX_VALUE));
          } catch (IOException e) {
            throw FileErrors.of("read", path(options), e);
          }
        });
  }

  private static Disks disks() {
    return Disks.of(SparkSession.active());
  }

  private static String path(CaseInsensitiveStringMap options) {
    String path = options.getOrDefault("path", "");
    if (path.isEmpty() || options.containsKey("paths")) {
      throw new QuireException(
          "The format quire takes one path: a volume, a folder, a glob or a table");
    }
    return path;
  }

  static @Nullable Long number(
      CaseInsensitiveStringMap options, String name, long least, long most) {
    String text = options.get(name);
    if (text == null) {
      return null;
    }
    long value = text.strip().matches("\\d{1,18}") ? Long.parseLong(text.strip()) : -1;
    if (value < least || value > most) {
      throw new QuireException(
          "The option %s must be a whole number from %d to %d, not '%s'"
              .formatted(name, least, most, text));
    }
    return value;
  }

  /** What one path holds, or is about to. */
  private final class Volumes implements SupportsRead {
    private final StructType columns;
    private final CaseInsensitiveStringMap options;

    Volumes(StructType columns, CaseInsensitiveStringMap options) {
      this.columns = columns;
      this.options = options;
    }

    @Override
    public String name() {
      return path(options);
    }

    @Override
    @SuppressWarnings("deprecation") // The default of columns() is built on it.
    public StructType schema() {
      return columns;
    }

    @Override
    public Set<TableCapability> capabilities() {
      return Set.of(TableCapability.BATCH_READ);
    }

    @Override
    public ScanBuilder newScanBuilder(CaseInsensitiveStringMap scanOptions) {
      Listing listing = listing(options);
      for (StructField column : columns.fields()) {
        DataType type = listing.schema().field(column.name()).type();
        if (!SparkTypes.of(listing.schema().field(column.name()))
            .dataType()
            .equals(column.dataType())) {
          throw new QuireException(
              "Column '%s' of %s is %s, not %s"
                  .formatted(column.name(), name(), type, column.dataType().sql()));
        }
      }
      return new VolumeScan.Builder(disks(), listing, SparkTypes.of(listing.schema()), columns);
    }
  }
}

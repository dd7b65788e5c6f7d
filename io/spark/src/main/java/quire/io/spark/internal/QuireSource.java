package quire.io.spark.internal;

import java.io.IOException;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SQLContext;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.SupportsWrite;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.catalog.TableProvider;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.connector.write.LogicalWriteInfo;
import org.apache.spark.sql.connector.write.Write;
import org.apache.spark.sql.connector.write.WriteBuilder;
import org.apache.spark.sql.sources.BaseRelation;
import org.apache.spark.sql.sources.CreatableRelationProvider;
import org.apache.spark.sql.sources.DataSourceRegister;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Schema;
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
  private static final String MODE = "quire.checked.mode";
  private static final String SHARD_ROWS = "shardRows";
  private static final int USUAL_SHARD_ROWS = 1 << 25;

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
    if (partitioning.length > 0) {
      throw new QuireException(
          "A folder of volumes has no partitionBy. Sort or repartitionByRange the rows, and filters will skip blocks");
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
      save(rows, mode, options);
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

  private static void save(Dataset<Row> rows, SaveMode mode, CaseInsensitiveStringMap options)
      throws IOException {
    Schema schema = SparkTypes.schema(rows.schema());
    if (schema.isEmpty()) {
      throw new QuireException("Cannot write " + path(options) + ": there are no columns");
    }
    Disks disks = disks();
    Path target = disks.resolve(path(options));
    if (disks.exists(target)
        && (disks.of(target).getFileStatus(target).isFile()
            || disks.of(target).listStatus(target).length > 0)) {
      if (mode == SaveMode.Ignore) {
        return;
      }
      if (!ShardCommit.isShards(disks, target)) {
        throw new QuireException(
            "Cannot write " + target + ": it exists, and is not a folder of shards");
      }
      if (mode == SaveMode.ErrorIfExists) {
        throw new QuireException(
            "Cannot write " + target + ": it exists. Choose the mode overwrite or append");
      }
      if (mode == SaveMode.Append) {
        schema =
            conform(
                schema, Listing.schemaOf(disks, target, Listing.manifest(disks, target)), target);
      }
    }
    rows.select(
            Stream.of(SparkTypes.of(schema).fields())
                .map(
                    field ->
                        rows.col("`" + field.name().replace("`", "``") + "`")
                            .as(field.name(), field.metadata()))
                .toArray(Column[]::new))
        .write()
        .format(QuireSource.class.getName())
        .options(options.asCaseSensitiveMap())
        .option(MODE, mode.name())
        .mode(SaveMode.Append)
        .save();
  }

  /** Returns a folder's schema, if rows of another can be added: the same columns in any order. */
  private static Schema conform(Schema given, Schema present, Path target) {
    Predicate<Field> fits =
        field -> {
          if (!given.contains(field.name())) {
            return false;
          }
          DataType type = given.field(field.name()).type();
          return field.type().equals(type)
              || (DataType.LONG.equals(type)
                  && SparkTypes.of(type).equals(SparkTypes.of(field.type())));
        };
    if (given.size() != present.size() || !present.stream().allMatch(fits)) {
      throw new QuireException(
          "Cannot append %s to %s, which has %s".formatted(given, target, present));
    }
    return present;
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
    return new Disks(SparkSession.active().sessionState().newHadoopConf());
  }

  private static String path(CaseInsensitiveStringMap options) {
    String path = options.getOrDefault("path", "");
    if (path.isEmpty() || options.containsKey("paths")) {
      throw new QuireException(
          "The format quire takes one path: a volume, a folder, a glob or a table");
    }
    return path;
  }

  private static @Nullable Long number(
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
  private final class Volumes implements SupportsRead, SupportsWrite {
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
      return Set.of(
          options.containsKey(MODE) ? TableCapability.BATCH_WRITE : TableCapability.BATCH_READ);
    }

    @Override
    public ScanBuilder newScanBuilder(CaseInsensitiveStringMap scanOptions) {
      Listing listing = listing(options);
      StretchReader.requireColumns(name(), listing.schema(), columns);
      return new VolumeScan.Builder(disks(), listing, columns);
    }

    @Override
    public WriteBuilder newWriteBuilder(LogicalWriteInfo info) {
      Long rows = number(options, SHARD_ROWS, 1, Integer.MAX_VALUE);
      return new WriteBuilder() {
        @Override
        public Write build() {
          try {
            Disks disks = disks();
            return new ShardCommit(
                disks,
                disks.resolve(name()),
                SaveMode.valueOf(options.get(MODE)),
                columns,
                rows == null ? USUAL_SHARD_ROWS : rows.intValue());
          } catch (IOException e) {
            throw FileErrors.of("write", name(), e);
          }
        }
      };
    }
  }
}

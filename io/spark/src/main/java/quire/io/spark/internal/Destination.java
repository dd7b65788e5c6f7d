package quire.io.spark.internal;

import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.catalyst.plans.logical.AppendData;
import org.apache.spark.sql.connector.catalog.SupportsWrite;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.write.LogicalWriteInfo;
import org.apache.spark.sql.connector.write.Write;
import org.apache.spark.sql.connector.write.WriteBuilder;
import org.apache.spark.sql.execution.CommandExecutionMode;
import org.apache.spark.sql.execution.datasources.DataSourceUtils;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.internal.data.Types;
import scala.Option;
import scala.jdk.javaapi.CollectionConverters;

/**
 * A write that has been checked against its target.
 *
 * @param columns in the target's order, if it keeps rows
 * @param keys the columns of {@code partitionBy}
 * @param storesKeys whether the volumes hold the keys too, and so their types
 * @param dynamic whether an overwrite keeps the partitions that it has no rows for
 */
record Destination(
    Path target,
    SaveMode mode,
    StructType columns,
    int shardRows,
    List<String> keys,
    boolean storesKeys,
    boolean dynamic)
    implements Serializable {
  private static final int USUAL_SHARD_ROWS = 1 << 25;

  /** Checks a write, and returns nothing if it is to be ignored. */
  static Optional<Destination> of(
      Disks disks, Path target, SaveMode mode, StructType given, CaseInsensitiveStringMap options)
      throws IOException {
    Schema schema = SparkTypes.schema(given);
    if (schema.isEmpty()) {
      throw new QuireException("Cannot write " + target + ": there are no columns");
    }
    Long shardRows = QuireSource.number(options, "shardRows", 1, Integer.MAX_VALUE);
    List<String> keys = keys(schema, options);
    boolean dynamic =
        !keys.isEmpty()
            && options
                .getOrDefault(
                    "partitionOverwriteMode", SQLConf.get().partitionOverwriteMode().toString())
                .equalsIgnoreCase("dynamic");
    boolean storesKeys = true;
    if (disks.holdsAnything(target)) {
      if (mode == SaveMode.Ignore) {
        return Optional.empty();
      }
      VolumeFolder folder = keys.isEmpty() ? null : PartitionCommit.partitions(disks, target);
      if (folder == null && !ShardCommit.isShards(disks, target)) {
        throw new QuireException(
            "Cannot write " + target + ": it exists, and is not a folder of shards");
      }
      if (mode == SaveMode.ErrorIfExists) {
        throw new QuireException(
            "Cannot write " + target + ": it exists. Choose the mode overwrite or append");
      }
      if (folder == null && mode == SaveMode.Append) {
        schema =
            conform(
                schema, Listing.schemaOf(disks, target, Listing.manifest(disks, target)), target);
      } else if (folder != null
          && (mode == SaveMode.Append || dynamic)
          && !folder.files().isEmpty()) {
        Schema present = PartitionCommit.columns(disks, folder, keys);
        storesKeys = keys.stream().anyMatch(present::contains);
        List<Field> fields = new ArrayList<>(present.fields());
        fields.addAll(storesKeys ? List.of() : keys.stream().map(schema::field).toList());
        schema = conform(schema, Schema.of(fields), target);
      }
    }
    return Optional.of(
        new Destination(
            target,
            mode,
            SparkTypes.of(schema),
            shardRows == null ? USUAL_SHARD_ROWS : shardRows.intValue(),
            keys,
            storesKeys,
            dynamic));
  }

  private static List<String> keys(Schema schema, CaseInsensitiveStringMap options) {
    String text = options.getOrDefault(DataSourceUtils.PARTITIONING_COLUMNS_KEY(), "[]");
    List<String> keys = new ArrayList<>();
    for (String given :
        CollectionConverters.asJava(DataSourceUtils.decodePartitioningColumns(text))) {
      Field key =
          schema.field(
              schema.contains(given)
                  ? given
                  : schema.names().stream()
                      .filter(given::equalsIgnoreCase)
                      .findFirst()
                      .orElse(given));
      DataType type = key.type();
      Types.require(
          key,
          type.isNumeric()
              || type.isTemporal()
              || type.equals(DataType.STRING)
              || type.equals(DataType.BOOL),
          "a number, a time, a BOOL or a STRING");
      if (key.name().isEmpty() || keys.contains(key.name())) {
        throw new QuireException(
            "The columns of partitionBy need names, and each may be given once");
      }
      keys.add(key.name());
    }
    return keys;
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
              || (!SparkTypes.hasNanos(type)
                  && SparkTypes.of(type).equals(SparkTypes.of(field.type())));
        };
    if (given.size() != present.size() || !present.stream().allMatch(fits)) {
      throw new QuireException(
          "Cannot append %s to %s, which has %s".formatted(given, target, present));
    }
    return present;
  }

  /** Returns the columns that each volume holds. */
  Schema stored() {
    return Schema.of(
        SparkTypes.schema(columns).stream()
            .filter(field -> storesKeys || !keys.contains(field.name()))
            .toList());
  }

  /** Runs the job. Each task's rows are sorted by the keys, and keep their order among equals. */
  void run(Disks disks, Dataset<Row> rows) {
    Dataset<Row> named =
        rows.select(
            Stream.of(columns.fields())
                .map(
                    field ->
                        rows.col(SparkTypes.quoted(field.name()))
                            .as(field.name(), field.metadata()))
                .toArray(Column[]::new));
    if (!keys.isEmpty()) {
      named =
          named
              .withColumn(StretchReader.ROW, functions.monotonically_increasing_id())
              .sortWithinPartitions(
                  Stream.concat(keys.stream(), Stream.of(StretchReader.ROW))
                      .map(SparkTypes::quoted)
                      .map(functions::col)
                      .toArray(Column[]::new))
              .drop(StretchReader.ROW);
    }
    DataSourceV2Relation sink =
        DataSourceV2Relation.create(new Sink(disks, this), Option.empty(), Option.empty());
    var session = (org.apache.spark.sql.classic.SparkSession) rows.sparkSession();
    session
        .sessionState()
        .executePlan(
            AppendData.byPosition(
                sink,
                named.queryExecution().analyzed(),
                scala.collection.immutable.Map.from(
                    CollectionConverters.asScala(Map.<String, String>of())),
                false),
            CommandExecutionMode.ALL())
        .assertCommandExecuted();
  }

  private record Sink(Disks disks, Destination save) implements SupportsWrite {
    @Override
    public String name() {
      return save.target.toString();
    }

    @Override
    @SuppressWarnings("deprecation") // The default of columns() is built on it.
    public StructType schema() {
      return save.columns;
    }

    @Override
    public Set<TableCapability> capabilities() {
      return Set.of(TableCapability.BATCH_WRITE);
    }

    @Override
    public WriteBuilder newWriteBuilder(LogicalWriteInfo info) {
      return new WriteBuilder() {
        @Override
        public Write build() {
          return Uncheck.get(() -> new ShardCommit(disks, save));
        }
      };
    }
  }
}

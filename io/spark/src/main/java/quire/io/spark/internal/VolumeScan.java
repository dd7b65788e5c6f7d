package quire.io.spark.internal;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.connector.expressions.Expressions;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.expressions.SortDirection;
import org.apache.spark.sql.connector.expressions.SortOrder;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.Statistics;
import org.apache.spark.sql.connector.read.SupportsPushDownRequiredColumns;
import org.apache.spark.sql.connector.read.SupportsPushDownTopN;
import org.apache.spark.sql.connector.read.SupportsPushDownV2Filters;
import org.apache.spark.sql.connector.read.SupportsReportPartitioning;
import org.apache.spark.sql.connector.read.SupportsReportStatistics;
import org.apache.spark.sql.connector.read.partitioning.KeyGroupedPartitioning;
import org.apache.spark.sql.connector.read.partitioning.Partitioning;
import org.apache.spark.sql.connector.read.partitioning.UnknownPartitioning;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.Field;
import quire.core.internal.runtime.Once;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Vector;
import quire.io.spark.internal.StretchReader.Piece;

/**
 * The driver's side of a read: it drops the partitions that a filter rules out, and deals out the
 * rest.
 */
final class VolumeScan implements Batch, SupportsReportStatistics, SupportsReportPartitioning {
  private static final int MOST_REPORTED_PARTITIONS = 2000;
  private static final int MOST_TASKS_JOINED = 8;

  private final Disks disks;
  private final Listing listing;
  private final StructType whole;
  private final StructType columns;
  private final List<Predicate> filters;
  private final List<Piece> pieces;
  private final List<Field> keys;
  private final Once<Statistics> statistics;

  /** Collects the columns and the filters of a query. */
  static final class Builder
      implements SupportsPushDownRequiredColumns, SupportsPushDownV2Filters, SupportsPushDownTopN {
    private final Disks disks;
    private Listing listing;
    private final StructType all;
    private StructType columns;
    private List<Predicate> filters = List.of();

    /** Takes the types of all columns, and those that the query's table has. */
    Builder(Disks disks, Listing listing, StructType all, StructType columns) {
      this.disks = disks;
      this.listing = listing;
      this.all = all;
      this.columns = columns;
    }

    @Override
    public void pruneColumns(StructType required) {
      columns = required;
    }

    /** Filters only skip blocks, so Spark still applies every one to the rows that it gets. */
    @Override
    public Predicate[] pushPredicates(Predicate[] predicates) {
      filters =
          Stream.of(predicates)
              .filter(predicate -> Conditions.of(predicate, listing.bounds()).isPresent())
              .limit(Vector.MAX_DEPTH / 2)
              .toList();
      return predicates;
    }

    @Override
    public Predicate[] pushedPredicates() {
      return filters.toArray(Predicate[]::new);
    }

    /** Spark asks only where there is no filter, and still sorts the rows that it gets. */
    @Override
    public boolean pushTopN(SortOrder[] order, int count) {
      boolean first =
          order.length == 1
              && order[0].direction() == SortDirection.ASCENDING
              && order[0].expression() instanceof NamedReference column
              && List.of(column.fieldNames()).equals(List.of(StretchReader.ROW))
              && !listing.schema().contains(StretchReader.ROW);
      listing = first ? listing.head(count) : listing;
      return first;
    }

    @Override
    public Scan build() {
      StructType whole =
          new StructType(
              Stream.of(columns.fieldNames()).map(all::apply).toArray(StructField[]::new));
      return new VolumeScan(disks, listing, whole, columns, filters);
    }
  }

  private VolumeScan(
      Disks disks, Listing listing, StructType whole, StructType columns, List<Predicate> filters) {
    this.whole = whole;
    this.disks = disks;
    this.columns = columns;
    this.filters = filters;
    this.listing = listing;
    Vector condition = Conditions.all(filters, listing.bounds());
    pieces =
        IntStream.range(0, listing.stretches().size())
            .filter(i -> condition.zone(i, false).mayBeTrue())
            .mapToObj(i -> new Piece(i, listing.stretches().get(i)))
            .toList();
    // The two zeros are one key to Spark, and two folders.
    List<Field> read =
        listing.keys().stream()
            .filter(List.of(columns.fieldNames())::contains)
            .map(listing.schema()::field)
            .filter(key -> !key.type().isFloating() && !key.type().equals(DataType.BINARY))
            .toList();
    keys = areSmall(pieces, read) ? read : List.of();
    statistics =
        new Once<>(
            () -> ScanStatistics.of(disks, pieces.stream().map(Piece::stretch).toList(), whole));
  }

  /** Spark makes one task of each partition that it is told of, so they must be few and small. */
  private static boolean areSmall(List<Piece> pieces, List<Field> keys) {
    SQLConf settings = SQLConf.get();
    Collection<Long> weights =
        pieces.stream()
            .collect(
                Collectors.groupingBy(
                    piece -> key(piece, keys),
                    Collectors.summingLong(piece -> piece.stretch().weight())))
            .values();
    return settings.v2BucketingEnabled()
        && weights.size() > 1
        && weights.size() <= MOST_REPORTED_PARTITIONS
        && Collections.max(weights) / MOST_TASKS_JOINED <= settings.filesMaxPartitionBytes();
  }

  private static InternalRow key(Piece piece, List<Field> keys) {
    return new GenericInternalRow(
        keys.stream()
            .map(
                key ->
                    SparkValues.of(
                        new Constant(key.type(), piece.stretch().keys().get(key.name()))))
            .toArray());
  }

  @Override
  public StructType readSchema() {
    return columns;
  }

  @Override
  public String description() {
    List<? extends StoredFile> files =
        pieces.stream().flatMap(piece -> piece.stretch().files().stream()).distinct().toList();
    return "quire, %s: %d, pushed filters: %s"
        .formatted(
            files.stream().allMatch(LoadedVolume.class::isInstance) ? "volumes" : "files",
            files.size(),
            filters);
  }

  @Override
  public Statistics estimateStatistics() {
    return statistics.get();
  }

  @Override
  public Partitioning outputPartitioning() {
    int tasks = planInputPartitions().length;
    return keys.isEmpty() || tasks == 0
        ? new UnknownPartitioning(tasks)
        : new KeyGroupedPartitioning(
            keys.stream()
                .map(key -> Expressions.identity(SparkTypes.quoted(key.name())))
                .toArray(Transform[]::new),
            tasks);
  }

  @Override
  public Batch toBatch() {
    return this;
  }

  @Override
  public ColumnarSupportMode columnarSupportMode() {
    return ColumnarSupportMode.SUPPORTED;
  }

  /**
   * Sizes tasks by the rule, and the settings, of Spark's own file sources. Rows keep their order.
   */
  @Override
  public InputPartition[] planInputPartitions() {
    SparkSession session = SparkSession.active();
    SQLConf settings = session.sessionState().conf();
    long opening = settings.filesOpenCostInBytes();
    long total = pieces.stream().mapToLong(piece -> piece.stretch().weight() + opening).sum();
    long most =
        Math.min(
            settings.filesMaxPartitionBytes(),
            Math.max(opening, total / session.sparkContext().defaultParallelism()));
    List<StretchReader.Task> tasks = new ArrayList<>();
    long load = 0;
    for (Piece piece : pieces) {
      InternalRow key = key(piece, keys);
      for (Stretch part : piece.stretch().cut(most)) {
        if (tasks.isEmpty()
            || load + part.weight() > most
            || !tasks.get(tasks.size() - 1).partitionKey().equals(key)) {
          tasks.add(new StretchReader.Task(new ArrayList<>(), key));
          load = 0;
        }
        tasks.get(tasks.size() - 1).pieces().add(new Piece(piece.position(), part));
        load += part.weight() + opening;
      }
    }
    return tasks.toArray(InputPartition[]::new);
  }

  @Override
  public PartitionReaderFactory createReaderFactory() {
    return new StretchReader.Factory(
        disks, whole, columns, filters, !listing.schema().contains(StretchReader.ROW));
  }

  /** Spark shuffles equal scans once. */
  @Override
  @SuppressWarnings("ReferenceEquality")
  public boolean equals(@Nullable Object other) {
    return other instanceof VolumeScan that
        && listing == that.listing
        && columns.equals(that.columns)
        && filters.equals(that.filters);
  }

  @Override
  public int hashCode() {
    return columns.hashCode();
  }
}

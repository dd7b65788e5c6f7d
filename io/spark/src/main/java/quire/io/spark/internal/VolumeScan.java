package quire.io.spark.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.Statistics;
import org.apache.spark.sql.connector.read.SupportsPushDownRequiredColumns;
import org.apache.spark.sql.connector.read.SupportsPushDownV2Filters;
import org.apache.spark.sql.connector.read.SupportsReportStatistics;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.StructType;
import quire.core.internal.vector.Vector;

/**
 * The driver's side of a read: it drops the partitions that a filter rules out, and deals out the
 * rest.
 */
final class VolumeScan implements Batch, SupportsReportStatistics {
  private final Disks disks;
  private final StructType columns;
  private final List<Predicate> filters;
  private final List<Stretch> stretches;

  /** Collects the columns and the filters of a query. */
  static final class Builder implements SupportsPushDownRequiredColumns, SupportsPushDownV2Filters {
    private final Disks disks;
    private final Listing listing;
    private StructType columns;
    private List<Predicate> filters = List.of();

    Builder(Disks disks, Listing listing, StructType columns) {
      this.disks = disks;
      this.listing = listing;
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

    @Override
    public Scan build() {
      return new VolumeScan(disks, listing, columns, filters);
    }
  }

  private record Estimate(OptionalLong sizeInBytes, OptionalLong numRows) implements Statistics {}

  private VolumeScan(Disks disks, Listing listing, StructType columns, List<Predicate> filters) {
    this.disks = disks;
    this.columns = columns;
    this.filters = filters;
    Vector condition = Conditions.all(filters, listing.bounds());
    stretches =
        IntStream.range(0, listing.stretches().size())
            .filter(i -> condition.zone(i, false).mayBeTrue())
            .mapToObj(listing.stretches()::get)
            .toList();
  }

  @Override
  public StructType readSchema() {
    return columns;
  }

  @Override
  public String description() {
    return "quire, volumes: %d, pushed filters: %s"
        .formatted(
            stretches.stream().flatMap(stretch -> stretch.files().stream()).distinct().count(),
            filters);
  }

  @Override
  public Statistics estimateStatistics() {
    long rows = stretches.stream().mapToLong(stretch -> stretch.to() - stretch.from()).sum();
    // Too small an estimate makes Spark broadcast a table that does not fit.
    long bytes =
        Math.max(
            rows * (8L + columns.defaultSize()),
            stretches.stream().mapToLong(Stretch::bytes).sum());
    return new Estimate(OptionalLong.of(bytes), OptionalLong.of(rows));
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
    long total = stretches.stream().mapToLong(stretch -> stretch.weight() + opening).sum();
    long most =
        Math.min(
            settings.filesMaxPartitionBytes(),
            Math.max(opening, total / session.sparkContext().defaultParallelism()));
    List<List<Stretch>> tasks = new ArrayList<>();
    long load = 0;
    for (Stretch piece :
        stretches.stream().flatMap(stretch -> stretch.cut(most).stream()).toList()) {
      if (tasks.isEmpty() || load + piece.weight() > most) {
        tasks.add(new ArrayList<>());
        load = 0;
      }
      tasks.get(tasks.size() - 1).add(piece);
      load += piece.weight() + opening;
    }
    return tasks.stream().map(StretchReader.Task::new).toArray(InputPartition[]::new);
  }

  @Override
  public PartitionReaderFactory createReaderFactory() {
    return new StretchReader.Factory(disks, columns, filters);
  }
}

package quire.io.spark.internal;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.connector.expressions.Expressions;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.read.Statistics;
import org.apache.spark.sql.connector.read.colstats.ColumnStatistics;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.StructType;
import quire.core.DataType;
import quire.core.Field;
import quire.core.Schema;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Zone;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Vector;

/** What Spark's planner is told of the stretches that a scan reads. */
record ScanStatistics(
    OptionalLong sizeInBytes,
    OptionalLong numRows,
    Map<NamedReference, ColumnStatistics> columnStats)
    implements Statistics {
  // How much larger than its file an uncounted stretch is taken to be, since it may be compressed.
  private static final int GROWTH = 5;

  private record Known(
      OptionalLong distinctCount,
      Optional<Object> min,
      Optional<Object> max,
      OptionalLong nullCount)
      implements ColumnStatistics {}

  /**
   * Only the cost-based optimiser reads what is known of columns, and for that files are opened.
   */
  static Statistics of(Disks disks, List<Stretch> stretches, StructType columns) {
    long stored = stretches.stream().mapToLong(Stretch::bytes).sum();
    if (stretches.stream().anyMatch(stretch -> stretch.to() == Stretch.UNCOUNTED)) {
      return new ScanStatistics(OptionalLong.of(GROWTH * stored), OptionalLong.empty(), Map.of());
    }
    long rows = stretches.stream().mapToLong(stretch -> stretch.to() - stretch.from()).sum();
    // Too small an estimate makes Spark broadcast a table that does not fit.
    boolean fixed =
        Stream.of(columns.fields()).allMatch(column -> UnsafeRow.isMutable(column.dataType()));
    long bytes = Math.max(rows * (8L + columns.defaultSize()), fixed ? 0 : stored);
    return new ScanStatistics(
        OptionalLong.of(bytes),
        OptionalLong.of(rows),
        SQLConf.get().cboEnabled()
            ? ofColumns(disks, stretches, SparkTypes.schema(columns), rows)
            : Map.of());
  }

  private static Map<NamedReference, ColumnStatistics> ofColumns(
      Disks disks, List<Stretch> stretches, Schema columns, long rows) {
    List<List<Zone>> zones =
        Parallel.map(
            "opening",
            stretches.size(),
            i -> Uncheck.get(() -> zones(disks, stretches.get(i), columns)));
    Map<NamedReference, ColumnStatistics> known = new HashMap<>();
    for (int i = 0; i < columns.size(); i++) {
      int position = i;
      Field field = columns.get(i);
      Zone all = zones.stream().map(each -> each.get(position)).reduce(Zone.EMPTY, Zone::union);
      if (!field.name().equals(StretchReader.ROW)) {
        known.put(
            Expressions.column(SparkTypes.quoted(field.name())),
            ofColumn(field, all, stretches, rows));
      }
    }
    return known;
  }

  private static List<Zone> zones(Disks disks, Stretch stretch, Schema columns) throws IOException {
    List<Closeable> opened = new ArrayList<>();
    try {
      return stretch.open(disks, columns, opened).vectors().stream().map(Vector::summary).toList();
    } finally {
      IOUtils.close(opened.toArray(Closeable[]::new));
    }
  }

  /** The count of distinct values is exact for a key, and otherwise as many as the bounds allow. */
  private static Known ofColumn(Field field, Zone all, List<Stretch> stretches, long rows) {
    DataType type = field.type();
    boolean bounded =
        all.values()
            && !Slots.isText(type)
            && !type.isFloating()
            && all.min() > Long.MIN_VALUE
            && all.min() >= Slots.min(type)
            && all.max() <= Slots.max(type);
    OptionalLong distinct = OptionalLong.empty();
    if (stretches.stream().allMatch(stretch -> stretch.keys().containsKey(field.name()))) {
      distinct =
          OptionalLong.of(
              stretches.stream()
                  .map(stretch -> stretch.keys().get(field.name()))
                  .filter(Objects::nonNull)
                  .distinct()
                  .count());
    } else if (bounded) {
      distinct =
          OptionalLong.of(
              (long) Math.min((double) rows, (double) all.max() - (double) all.min() + 1));
    }
    return new Known(
        distinct,
        bounded ? value(type, all.min()) : Optional.empty(),
        bounded ? value(type, all.max()) : Optional.empty(),
        all.nulls() ? OptionalLong.empty() : OptionalLong.of(0));
  }

  private static Optional<Object> value(DataType type, long slot) {
    Batch one = new Batch().reset(1);
    one.values[0] = slot;
    return Optional.ofNullable(SparkValues.get(type, one, 0));
  }
}

package quire.io.orc.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcProto;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.StripeInformation;
import org.apache.orc.TypeDescription;
import org.apache.orc.impl.ReaderImpl;
import org.apache.orc.impl.TypeUtils;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Zone;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.store.Region;
import quire.core.internal.vector.Table;
import quire.io.internal.columnar.Damage;
import quire.io.internal.columnar.PartedTable;
import quire.io.orc.internal.OrcTypes.Flat;

/** Opens an ORC file as a table whose columns are decoded a stripe at a time, on first use. */
public final class OrcReader {
  // Each pass of orc-core over a stripe costs as much as the whole schema, so the columns of a
  // wide file are read in bands.
  private static final int MOST_BANDS = 64;

  private final Reader file;
  private final List<StripeInformation> stripes;
  private final List<OrcProto.StripeStatistics> statistics;
  private final PartedTable table;

  @SuppressWarnings("deprecation") // Its successor does not tell which statistics are absent.
  private OrcReader(Region region) throws IOException {
    file = OneFile.read(region);
    stripes = file.getStripes();
    statistics = file.getOrcProtoStripeStatistics();
    table = new PartedTable(region, stripes.size(), i -> stripes.get(i).getNumberOfRows());
    // The first pass would take this stream for itself, and two may start at once.
    ((ReaderImpl) file).takeFile().close();
  }

  public static Table read(Path path, boolean nanoseconds) throws IOException {
    Region region = Region.map(path);
    return Damage.guard(region, () -> new OrcReader(region).build(nanoseconds));
  }

  private Table build(boolean nanoseconds) {
    List<Flat> columns = OrcTypes.flatten(file.getSchema());
    Layout bands = Layout.uniform(columns.size(), 1 + (columns.size() - 1) / MOST_BANDS);
    for (int i = 0; i < bands.parts(); i++) {
      List<Flat> band = columns.subList(bands.start(i), bands.end(i));
      List<PartedTable.Member> members =
          band.stream().map(column -> member(column, nanoseconds)).toList();
      table.addDecoded(
          members,
          (stripe, into) -> {
            Batch batch = new Batch();
            pass(
                stripe,
                band,
                rows -> {
                  for (int k = 0; k < band.size(); k++) {
                    ColumnVector in = OrcValues.vector(rows, band.get(k));
                    OrcValues.copy(
                        band.get(k).type(), members.get(k).type(), in, 0, batch.reset(rows.size));
                    into.get(k).add(batch);
                  }
                  return true;
                });
          });
    }
    return table.build();
  }

  private PartedTable.Member member(Flat column, boolean nanoseconds) {
    TypeDescription stored = column.type();
    boolean unstated = OrcTypes.isMoment(stored) && !OrcTypes.isNoted(stored);
    DataType type =
        OrcTypes.toQuire(
            stored,
            nanoseconds
                || (unstated
                    && table.anySampled(column.name(), stripe -> hasNanos(stripe, column))));
    return new PartedTable.Member(column.name(), type, stripe -> zone(stripe, stored, type));
  }

  private Zone zone(int stripe, TypeDescription stored, DataType type) {
    if (statistics.size() != stripes.size()
        || stored.getId() >= statistics.get(stripe).getColStatsCount()) {
      return Zone.UNKNOWN;
    }
    return OrcZones.of(
        statistics.get(stripe).getColStats(stored.getId()),
        table.layout().size(stripe),
        stored,
        type,
        file.getWriterVersion());
  }

  private boolean hasNanos(int stripe, Flat column) throws IOException {
    int[] left = {table.sampled(stripe)};
    boolean[] found = {false};
    pass(
        stripe,
        List.of(column),
        rows -> {
          ColumnVector in = OrcValues.vector(rows, column);
          for (int i = 0; i < rows.size && left[0] > 0; i++, left[0]--) {
            found[0] |=
                !OrcValues.isNull(in, i)
                    && ((TimestampColumnVector) in).nanos[in.isRepeating ? 0 : i] % 1000 != 0;
          }
          return !found[0] && left[0] > 0;
        });
    return found[0];
  }

  /** Reads some columns of a stripe, for as long as {@code more} asks for another batch. */
  private void pass(int stripe, List<Flat> columns, Predicate<VectorizedRowBatch> more)
      throws IOException {
    TypeDescription root = file.getSchema();
    List<TypeDescription> top =
        root.getCategory() == TypeDescription.Category.STRUCT ? root.getChildren() : List.of(root);
    int size = Math.min(VectorizedRowBatch.DEFAULT_SIZE, table.layout().size(stripe));
    VectorizedRowBatch rows = new VectorizedRowBatch(top.size(), size);
    Arrays.fill(rows.cols, new LongColumnVector(size));
    columns.stream()
        .map(column -> column.path().get(0))
        .distinct()
        .forEach(
            i ->
                rows.cols[i] =
                    TypeUtils.createColumn(
                        top.get(i), TypeDescription.RowBatchVersion.ORIGINAL, size));
    boolean[] included = new boolean[root.getMaximumId() + 1];
    for (Flat column : columns) {
      Arrays.fill(included, column.type().getId(), column.type().getMaximumId() + 1, true);
      for (TypeDescription up = column.type(); up != null; up = up.getParent()) {
        included[up.getId()] = true;
      }
    }
    StripeInformation place = stripes.get(stripe);
    try (RecordReader reader =
        file.rows(file.options().include(included).range(place.getOffset(), place.getLength()))) {
      while (reader.nextBatch(rows) && more.test(rows)) {
        Parallel.checkInterrupt();
      }
    }
  }
}

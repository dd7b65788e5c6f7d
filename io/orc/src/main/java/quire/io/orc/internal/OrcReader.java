package quire.io.orc.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcProto;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.StripeInformation;
import org.apache.orc.TypeDescription;
import org.apache.orc.TypeDescription.Category;
import org.apache.orc.impl.ReaderImpl;
import org.apache.orc.impl.TypeUtils;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Zone;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.store.Region;
import quire.core.internal.vector.Sequence;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;
import quire.io.internal.columnar.Damage;
import quire.io.internal.columnar.DecodedParts;
import quire.io.internal.columnar.Nester;
import quire.io.internal.columnar.PartedTable;
import quire.io.internal.columnar.UniqueNames;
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
  private final boolean nanoseconds;
  private final List<TypeDescription> top;

  // By the ids of the types: each node, and where its results are.
  private final Map<Integer, OrcNode> nodes = new HashMap<>();
  private final Map<Integer, Results> results = new HashMap<>();

  /** The nodes that are of no use without each other. */
  private final List<List<OrcNode>> groups = new ArrayList<>();

  private record Results(DecodedParts parts, int first) {}

  @SuppressWarnings("deprecation") // Its successor does not tell which statistics are absent.
  private OrcReader(Region region, boolean nanoseconds) throws IOException {
    file = OneFile.read(region);
    this.nanoseconds = nanoseconds;
    TypeDescription root = file.getSchema();
    top = root.getCategory() == Category.STRUCT ? root.getChildren() : List.of(root);
    stripes = file.getStripes();
    statistics = file.getOrcProtoStripeStatistics();
    table = new PartedTable(region, stripes.size(), i -> stripes.get(i).getNumberOfRows());
    // The first pass would take this stream for itself, and two may start at once.
    ((ReaderImpl) file).takeFile().close();
  }

  public static Table read(Path path, boolean nanoseconds, boolean nested) throws IOException {
    Region region = Region.map(path);
    return Damage.guard(region, () -> new OrcReader(region, nanoseconds).build(nested));
  }

  private Table build(boolean nested) {
    List<Flat> columns =
        nested ? OrcTypes.outermost(file.getSchema()) : OrcTypes.flatten(file.getSchema());
    Nester nester = Nester.of(nested);
    columns.forEach(column -> list(column.name(), column.type(), column.path(), nester));
    Layout bands = Layout.uniform(groups.size(), 1 + (groups.size() - 1) / MOST_BANDS);
    for (int i = 0; i < bands.parts(); i++) {
      addBand(groups.subList(bands.start(i), bands.end(i)).stream().flatMap(List::stream).toList());
    }
    columns.forEach(column -> table.add(column.name(), column(column.type(), nester)));
    return table.build();
  }

  /** Makes the nodes of a type and of its parts. */
  private void list(String column, TypeDescription stored, List<Integer> path, Nester nester) {
    OrcNode node = new OrcNode(column, stored, path, DataType.LONG);
    if (stored.getCategory().isPrimitive()) {
      node = new OrcNode(column, stored, path, scalarType(node, nester));
    }
    nodes.put(stored.getId(), node);
    if (!nester.isText()) {
      groups.add(new ArrayList<>());
    }
    groups.get(groups.size() - 1).add(node);
    List<TypeDescription> children = children(stored);
    for (int i = 0; i < children.size(); i++) {
      String name =
          stored.getCategory() == Category.STRUCT && nester.room() > 0
              ? UniqueNames.member(column, stored.getFieldNames().get(i))
              : column;
      list(
          name,
          children.get(i),
          Stream.concat(path.stream(), Stream.of(i)).toList(),
          inner(stored, nester));
    }
  }

  private static List<TypeDescription> children(TypeDescription type) {
    return type.getCategory().isPrimitive() ? List.of() : type.getChildren();
  }

  private static Nester inner(TypeDescription type, Nester nester) {
    return switch (type.getCategory()) {
      case UNION -> Nester.TEXT;
      case MAP -> nester.entries();
      default -> nester.inner();
    };
  }

  private DataType scalarType(OrcNode node, Nester nester) {
    TypeDescription stored = node.stored();
    if (OrcTypes.isMoment(stored) && nester.isText()) {
      // Within JSON, any year has room for any fraction.
      return DataType.STRING;
    }
    boolean unstated = OrcTypes.isMoment(stored) && !OrcTypes.isNoted(stored);
    return OrcTypes.toQuire(
        stored,
        nanoseconds
            || (unstated && table.anySampled(node.column(), stripe -> hasNanos(stripe, node))));
  }

  private void addBand(List<OrcNode> band) {
    Layout places = Layout.of(band.size(), i -> band.get(i).results().size());
    DecodedParts parts =
        table.decoded(
            band.stream().map(OrcNode::column).distinct().toList(),
            band.stream().flatMap(node -> node.results().stream()).toList(),
            (stripe, into) -> {
              Batch batch = new Batch();
              long[] elements = new long[band.size()];
              long[] count = {0};
              pass(
                  stripe,
                  band,
                  rows -> {
                    for (int i = 0; i < band.size(); i++) {
                      OrcNode node = band.get(i);
                      elements[i] =
                          node.append(
                              node.find(top, rows),
                              elements[i],
                              batch,
                              into.subList(places.start(i), places.end(i)));
                    }
                    count[0] += rows.size;
                    return true;
                  });
              Damage.check(
                  count[0] == table.layout().size(stripe), "it has the wrong number of rows");
            });
    for (int i = 0; i < band.size(); i++) {
      results.put(band.get(i).stored().getId(), new Results(parts, places.start(i)));
    }
  }

  /** Returns a field that lies in no list, and so has the rows of the table. */
  private Vector column(TypeDescription stored, Nester nester) {
    OrcNode node = Objects.requireNonNull(nodes.get(stored.getId()));
    if (stored.getCategory().isPrimitive() && !nester.isText()) {
      return table.opened(
          new PartedTable.Member(
              node.column(), node.type(), stripe -> zone(stripe, stored, node.type())),
          stripe -> result(stored, stripe, 0));
    }
    if (stored.getCategory() != Category.STRUCT) {
      return table.joined(node.column(), stripe -> part(stored, stripe, nester));
    }
    return nester.struct(
        table.joined(node.column(), stripe -> result(stored, stripe, 0)),
        stored.getFieldNames(),
        stored.getChildren().stream().map(child -> column(child, nester.inner())).toList());
  }

  private Vector part(TypeDescription stored, int stripe, Nester nester) {
    Vector own = result(stored, stripe, 0);
    List<Vector> parts =
        children(stored).stream().map(child -> part(child, stripe, inner(stored, nester))).toList();
    return switch (stored.getCategory()) {
      case STRUCT -> nester.struct(own, stored.getFieldNames(), parts);
      case LIST -> nester.list(own, result(stored, stripe, 1), parts.get(0), true);
      case MAP -> nester.map(own, result(stored, stripe, 1), parts.get(0), parts.get(1), true);
      case UNION ->
          Nester.TEXT.struct(
              own,
              List.of("tag", "value"),
              List.of(Nester.TEXT.scalar(own), Nester.union(own, Sequence.ROWS, parts)));
      default -> nester.scalar(own);
    };
  }

  private Vector result(TypeDescription stored, int stripe, int which) {
    Results found = Objects.requireNonNull(results.get(stored.getId()));
    DataType type = Objects.requireNonNull(nodes.get(stored.getId())).type();
    boolean asText = OrcTypes.isMoment(stored) && !type.isTemporal();
    return found.parts.column(
        stripe, found.first + which, () -> asText ? Zone.UNKNOWN : zone(stripe, stored, type));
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

  private boolean hasNanos(int stripe, OrcNode node) throws IOException {
    int[] left = {table.sampled(stripe)};
    boolean[] found = {false};
    pass(
        stripe,
        List.of(node),
        rows -> {
          OrcNode.Found values = node.find(top, rows);
          ColumnVector in = values.vector();
          for (int i = 0; i < values.count() && left[0] > 0; i++, left[0]--) {
            found[0] |=
                in != null
                    && !OrcValues.isNull(in, i)
                    && ((TimestampColumnVector) in).nanos[in.isRepeating ? 0 : i] % 1000 != 0;
          }
          return !found[0] && left[0] > 0;
        });
    return found[0];
  }

  /** Reads some columns of a stripe, for as long as {@code more} asks for another batch. */
  private void pass(int stripe, List<OrcNode> columns, Predicate<VectorizedRowBatch> more)
      throws IOException {
    TypeDescription root = file.getSchema();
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
    for (OrcNode column : columns) {
      for (TypeDescription up = column.stored(); up != null; up = up.getParent()) {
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

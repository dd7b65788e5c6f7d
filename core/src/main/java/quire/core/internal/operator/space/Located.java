package quire.core.internal.operator.space;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Names;
import quire.core.internal.data.Tuning;
import quire.core.internal.function.scalar.Operands;
import quire.core.internal.function.space.GreatCircle;
import quire.core.internal.runtime.Once;
import quire.core.internal.vector.Filter;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;

/**
 * The rows of a table as boxes, whose lower and upper corners are some of its columns. For points
 * the two are the same. The tree is that of the table's source, or is built on first use.
 */
public final class Located {
  private static final int MOST_NEAREST = 1 << 20;
  // A row costs a search about as much as this many cost a scan.
  private static final int SCAN_GAIN = 32;

  /** A tree with its columns, and the axes that the corners are on. */
  private record Found(RTree tree, List<Vector> coordinates, int[] low, int[] high) {}

  private final Table table;
  private final List<String> low;
  private final List<String> high;
  private final Metric metric;
  private final Once<Found> found;
  private final Once<Found> places = new Once<>(this::checkPlaces);

  private Located(
      Table table, List<String> low, List<String> high, Metric metric, Once<Found> found) {
    this.table = table;
    this.low = low;
    this.high = high;
    this.metric = metric;
    this.found = found;
  }

  /** Checks the columns, and reads none. */
  public static Located of(Table table, List<String> low, List<String> high) {
    Coordinates.requireNames(low);
    Coordinates.requireNames(high);
    Located located =
        new Located(table, low, high, Metric.FLAT, new Once<>(() -> find(table, low, high)));
    located.probes(table, low);
    located.probes(table, high);
    return located;
  }

  /** Returns the same points and tree, with distances along great circles. */
  public Located onEarth() {
    if (low.size() != 2 || !low.equals(high)) {
      throw new QuireException("Great circles need an index of points, by latitude and longitude");
    }
    low.forEach(name -> Named.in(table, name).requireNumeric());
    return new Located(table, low, high, Metric.GREAT_CIRCLE, found);
  }

  Table table() {
    return table;
  }

  /** Returns the rows, in their order, that lie wholly in a box, or that touch it. */
  public Table inBox(double[] from, double[] to, boolean wholly) {
    requireAxes(from.length);
    requireAxes(to.length);
    requireWestToEast(from, to);
    return rows(
        () -> {
          Boxes search = new Boxes();
          return search.find(from, to, wholly).map(Located::stored).orElseGet(search::scan);
        });
  }

  /** Returns so many of the rows, the nearest to a point first. */
  public Table nearest(int count, double[] point) {
    requireAxes(point.length);
    requirePlace(List.of("the point", "the point"), point);
    return rows(
        () -> {
          NearestSearch search = nearestSearch(count);
          return Stored.ofSlots(DataType.LONG, search.find(point), search::row);
        });
  }

  private Table rows(Supplier<Stored> search) {
    return Filter.byIndex(table, search, List.of());
  }

  private static Stored stored(int[] rows) {
    return Stored.ofSlots(DataType.LONG, rows.length, i -> rows[i]);
  }

  /** Returns the coordinates of some columns that are to be compared with the corners. */
  List<Vector> probes(Table other, List<String> names) {
    requireAxes(names.size());
    List<Vector> coordinates = Coordinates.of(other, names);
    for (int axis = 0; axis < names.size(); axis++) {
      Named mine = Named.in(table, low.get(axis));
      Named theirs = Named.in(other, names.get(axis));
      if (!mine.type().equals(theirs.type())
          && (mine.type().isTemporal() || theirs.type().isTemporal())) {
        throw Operands.mismatch("compare", theirs, mine);
      }
    }
    return coordinates;
  }

  private void requireAxes(int count) {
    if (count != low.size()) {
      throw new QuireException(
          "An index by %s takes %s coordinates for a point or a corner, not %s"
              .formatted(Names.list(low), low.size(), count));
    }
  }

  /** Throws unless a point is a place on the Earth, if distances are measured there. */
  void requirePlace(List<String> names, double[] point) {
    if (metric == Metric.GREAT_CIRCLE) {
      GreatCircle.requireLatitude(names.get(0), point[0]);
      GreatCircle.requireLongitude(names.get(1), point[1]);
    }
  }

  /** On the Earth, an empty result for such a box would pass for an answer. */
  void requireWestToEast(double[] from, double[] to) {
    if (metric == Metric.GREAT_CIRCLE && from[1] > to[1]) {
      throw new QuireException(
          "A box cannot run from longitude %s to %s; ask for one on each side of the date line"
              .formatted(from[1], to[1]));
    }
  }

  /** Finds or builds the tree now, and not in the first of many tasks that need it. */
  void prepare() {
    found.get();
  }

  NearestSearch nearestSearch(int count) {
    int most = Math.min(count, table.size());
    if (most > MOST_NEAREST) {
      throw new QuireException(
          "An index finds at most %s nearest rows, not %s; sort by the distance instead"
              .formatted(MOST_NEAREST, count));
    }
    Found in = (metric == Metric.FLAT ? found : places).get();
    return new NearestSearch(in.tree, in.low, in.high, metric, most);
  }

  /** Throws if some row is no place on the Earth. */
  private Found checkPlaces() {
    Found in = found.get();
    long infinity = Coordinates.key(Double.POSITIVE_INFINITY);
    long[] wrong = {Coordinates.key(90) + 1, infinity};
    for (int axis = 0; axis < wrong.length; axis++) {
      for (long[] range : new long[][] {{wrong[axis], infinity}, {-infinity, -wrong[axis]}}) {
        BoxSearch search = new BoxSearch(in.tree);
        search.narrow(in.low[axis], range[0], range[1]);
        Stored rows =
            search
                .find(Long.MAX_VALUE)
                .map(Located::stored)
                .orElseGet(() -> search.scan(in.coordinates));
        if (rows.size() > 0) {
          Scan row = new Scan().seek((int) rows.slot(0), 1);
          requirePlace(
              low,
              IntStream.of(in.low)
                  .mapToDouble(at -> Coordinates.real(row.read(in.coordinates.get(at)).values[0]))
                  .toArray());
        }
      }
    }
    return in;
  }

  private static Found find(Table table, List<String> low, List<String> high) {
    List<String> names = Stream.concat(low.stream(), high.stream()).distinct().toList();
    List<RTree.Axis> axes =
        names.stream().flatMap(name -> RTree.Axis.of(table, name).stream()).distinct().toList();
    boolean stored =
        axes.size() == names.size()
            && axes.get(0).tree().shape.dimensions() == names.size()
            && axes.stream().allMatch(axis -> axis.tree() == axes.get(0).tree());
    List<String> order = new ArrayList<>(names);
    for (int i = 0; stored && i < names.size(); i++) {
      order.set(axes.get(i).number(), names.get(i));
    }
    List<Vector> coordinates = Coordinates.of(table, order);
    if (!table.select(names).isAtHand()) {
      // They are read several times.
      coordinates = List.copyOf(Materializer.vectors(coordinates, table.size()));
    }
    return new Found(
        stored ? axes.get(0).tree() : RTree.build(coordinates, table.size()),
        coordinates,
        low.stream().mapToInt(order::indexOf).toArray(),
        high.stream().mapToInt(order::indexOf).toArray());
  }

  /** One thread's searches for boxes. */
  final class Boxes {
    private final Found in = found.get();
    private final BoxSearch search = new BoxSearch(in.tree);

    /** Returns the rows, ascending, unless they are so many that {@link #scan} is due. */
    Optional<int[]> find(double[] from, double[] to, boolean wholly) {
      long infinity = Coordinates.key(Double.POSITIVE_INFINITY);
      search.clear();
      for (int axis = 0; axis < from.length; axis++) {
        if (Double.isNaN(from[axis]) || Double.isNaN(to[axis])) {
          return Optional.of(new int[0]);
        }
        search.narrow((wholly ? in.low : in.high)[axis], Coordinates.key(from[axis]), infinity);
        search.narrow((wholly ? in.high : in.low)[axis], -infinity, Coordinates.key(to[axis]));
      }
      return search.find(Math.max(Tuning.batch(), in.tree.shape.rows() / SCAN_GAIN));
    }

    /** Returns the rows that the last search gave up on. */
    Stored scan() {
      return search.scan(in.coordinates);
    }
  }
}

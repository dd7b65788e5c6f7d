package quire.dsl;

import java.util.List;
import quire.core.QuireException;
import quire.core.internal.data.Names;
import quire.core.internal.operator.space.Located;
import quire.core.internal.vector.Table;
import quire.dsl.internal.Term;

/**
 * Finds a frame's points or boxes by where they lie, in any number of dimensions. It uses the
 * R-tree of the frame's volume, or builds one for the first query. An index may be shared among
 * threads.
 *
 * <pre>{@code
 * SpatialIndex index = points.spatialIndex("x", "y");
 * index.within(new double[] {0, 0}, new double[] {10, 5}).show();
 * index.nearest(5, 2.5, 3.5).show();
 * }</pre>
 *
 * <p>Coordinates are compared as doubles, and a time as the count of its unit from 1970. A row or a
 * query with a null or NaN coordinate matches nothing.
 */
public final class SpatialIndex {
  final Frame frame;
  final Located rows;
  final Term term;
  private final List<String> names;

  SpatialIndex(Frame frame, Located rows, Term term, List<String> names) {
    this.frame = frame;
    this.rows = rows;
    this.term = term;
    this.names = names;
  }

  /** Returns the rows, in their order, that lie wholly in a box. Both its ends are included. */
  public Frame within(double[] low, double[] high) {
    return found(rows.inBox(low.clone(), high.clone(), true), "within", list(low), list(high));
  }

  /** As {@link #within}, and also the boxes that lie partly in it or touch it. */
  public Frame intersecting(double[] low, double[] high) {
    return found(
        rows.inBox(low.clone(), high.clone(), false), "intersecting", list(low), list(high));
  }

  /**
   * Returns the {@code count} rows nearest to a point, or all if there are fewer: the nearest
   * first, and equally near ones in their order. A box is as near as its nearest part.
   */
  public Frame nearest(int count, double... point) {
    return found(
        rows.nearest(Frame.checkCount(count), point.clone()), "nearest", count, list(point));
  }

  /**
   * Returns this index with distances as by {@link Quire#greatCircle}, on the same tree.
   *
   * @throws QuireException unless it is of points, by latitude and then longitude
   */
  public SpatialIndex greatCircle() {
    return new SpatialIndex(frame, rows.onEarth(), term.call("greatCircle"), names);
  }

  private Frame found(Table result, String verb, Object... arguments) {
    return frame.derived(verb, result, term.call(verb, arguments));
  }

  private static Term list(double[] coordinates) {
    return Term.numbers(coordinates.clone());
  }

  @Override
  public String toString() {
    return "A spatial index by " + Names.list(names) + "; within(...) and nearest(...) find rows";
  }
}

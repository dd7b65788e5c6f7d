package quire.dsl;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.Series;
import quire.core.internal.operator.space.HilbertGrid;
import quire.core.internal.operator.space.HilbertOrder;
import quire.core.internal.operator.space.Located;
import quire.core.internal.operator.space.SpatialJoin;
import quire.core.internal.plan.Query;
import quire.core.internal.plan.Verbs;
import quire.core.internal.vector.Table;
import quire.dsl.internal.Term;

/** The verbs that take rows for points or boxes. */
interface SpaceVerbs {
  /**
   * @hidden
   */
  @SuppressWarnings("InvalidBlockTag")
  abstract class Layer extends OutputVerbs.Layer {
    Layer(Query query, Term term) {
      super(query, term);
    }

    /**
     * Sorts stably along a Hilbert curve through some numeric or time columns, so that rows that
     * are near in all of them come near each other. Each column counts alike, whatever its unit or
     * skew. Rows with a null or NaN among them come last.
     */
    public Frame hilbertOrder(String... columns) {
      return next(HilbertOrder.of(table(), List.of(columns)), "hilbertOrder", (Object[]) columns);
    }

    /**
     * Returns all cells along a Hilbert curve through the grid of rows and columns, from the first
     * cell of the first row. It counts the rows at once, and reads each value when it is asked for.
     *
     * @throws QuireException if there are more than 2,147,483,647 cells
     */
    public Series<FrameCell> hilbertCells() {
      Table table = table();
      HilbertGrid grid = new HilbertGrid(table.size(), schema().size());
      long cells = (long) grid.rows() * grid.columns();
      if (cells > Integer.MAX_VALUE) {
        throw new QuireException(
            "A series holds at most "
                + Integer.MAX_VALUE
                + " cells, not "
                + cells
                + "; take a slice at a time");
      }
      return Series.of(
          (int) cells,
          i -> {
            HilbertGrid.Place at = grid.get(i);
            return new FrameCell(at.row(), at.column(), table.column(at.column()).get(at.row()));
          });
    }

    /** Returns an index of the rows as points, whose coordinates are numeric or time columns. */
    public SpatialIndex spatialIndex(String... columns) {
      return spatialIndex(List.of(columns), List.of(columns));
    }

    /** Returns an index of the rows as boxes, with a column for each axis of either corner. */
    public SpatialIndex spatialIndex(List<String> low, List<String> high) {
      return new SpatialIndex(
          self(),
          Located.of(table(), List.copyOf(low), List.copyOf(high)),
          term.step("spatialIndex", low, high),
          Stream.concat(low.stream(), high.stream()).distinct().toList());
    }

    /**
     * Returns each row, as a point, beside each box of an index that holds it, edges included, in
     * the order of this frame and then of the other. A right column whose name is taken gets {@code
     * _right}.
     */
    public Frame spatialJoin(SpatialIndex right, String... point) {
      return spatialJoin(right, List.of(point), List.of(point));
    }

    /**
     * As {@link #spatialJoin(SpatialIndex, String...)}, with each row as a box, beside each point
     * or box that it touches.
     */
    public Frame spatialJoin(SpatialIndex right, List<String> low, List<String> high) {
      Table pairs =
          SpatialJoin.touching(
              table(), List.copyOf(low), List.copyOf(high), right.rows, fields(right));
      return paired("Spatial join", pairs, right, term.step("spatialJoin", right.term, low, high));
    }

    /**
     * Returns each row, as a point, beside each of its {@code count} {@linkplain
     * SpatialIndex#nearest nearest} rows of an index, and their {@code distance}. A row with a null
     * or NaN coordinate is left out. A new column whose name is taken gets {@code _right}.
     */
    public Frame nearestJoin(SpatialIndex right, int count, String... point) {
      List<Field> fields = fields(right);
      String distance = "distance";
      while (Schema.of(fields).contains(distance)) {
        distance += "_right";
      }
      fields.add(Field.of(distance, DataType.DOUBLE));
      Table pairs =
          SpatialJoin.nearest(table(), List.of(point), right.rows, checkCount(count), fields);
      return paired(
          "Nearest join", pairs, right, term.step("nearestJoin", right.term, count, point));
    }

    private List<Field> fields(SpatialIndex right) {
      List<Field> fields = new ArrayList<>(schema().fields());
      fields.addAll(Verbs.apart(query, right.frame.query).heading().schema().fields());
      return fields;
    }

    private Frame paired(String label, Table pairs, SpatialIndex right, Term text) {
      return new Frame(Query.of(label, pairs, List.of(query, right.frame.query)), text);
    }
  }
}

package quire.plot;

import static java.util.Objects.requireNonNull;
import static quire.dsl.Quire.col;
import static quire.dsl.Quire.count;
import static quire.dsl.Quire.lit;
import static quire.dsl.Quire.mean;
import static quire.dsl.Quire.sum;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import quire.core.Column;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.Field;
import quire.core.Join;
import quire.core.QuireException;
import quire.core.Row;
import quire.core.Series;
import quire.dsl.Frame;
import quire.dsl.Quire;
import quire.dsl.internal.render.Cells;

/** Reduces any number of rows to the few that a picture can show. */
final class Traces {
  private static final int MOST_SERIES = 20;
  private static final int MOST_CATEGORIES = 200;
  private static final int FEW_POINTS = 5000;
  private static final int MOST_PANELS = 36;
  private static final String FACET = "facet";
  private static final String KEY = "key";
  private static final String X = "x";
  private static final String Y = "y";

  /** One series in one panel: a frame of {@code x} and {@code y}. */
  record Trace(String name, String facet, Frame points) {
    List<@Nullable Double> positions(String column) {
      return points.column(column, Double.class).stream().toList();
    }
  }

  /** One side of a heat map. */
  record Side(int count, Ruler ruler) {}

  /** A cell of a heat map, counted from the bottom left. */
  record Cell(String facet, long column, long row, double mean) {}

  record Grid(Side across, Side up, List<Cell> cells) {}

  private final Spec spec;
  private final List<Trace> traces = new ArrayList<>();

  private Traces(Spec spec) {
    this.spec = spec;
  }

  /** Returns the series of any chart but a heat map. */
  static List<Trace> of(Spec spec) {
    Traces result = new Traces(spec);
    if (spec.key() != null) {
      requireFew(
          spec.data(), spec.key(), MOST_SERIES / Math.max(1, spec.values().size()), "series");
    }
    if (spec.kind() == Spec.Kind.HISTOGRAM) {
      result.histogram();
    } else if (spec.kind() == Spec.Kind.BAR) {
      requireFew(spec.data(), spec.x(), MOST_CATEGORIES, "bars");
      spec.values().forEach(result::bars);
    } else {
      spec.values().forEach(result::points);
    }
    requireSome(!result.traces.isEmpty());
    return result.traces;
  }

  /** Returns the names of the panels, in order. A chart without facets has one. */
  static List<String> facets(Spec spec) {
    if (spec.facet() == null) {
      return List.of(Cells.exact(true));
    }
    Frame values = spec.data().select(spec.facet()).distinct();
    requireFew(values, spec.facet(), MOST_PANELS, "panels");
    return values.sort(spec.facet()).column(0).stream().map(Cells::exact).toList();
  }

  /** Returns the ruler of the different values of a frame's one column, in their order. */
  static Ruler categories(Frame values) {
    Field field = values.schema().get(0);
    List<String> labels = values.column(0).stream().map(Cells::exact).toList();
    if (Axis.fits(field.type())) {
      List<Double> positions =
          Frame.of(Axis.positions(values, field.name(), X))
              .filter(Axis.isFinite(X))
              .column(X, Double.class)
              .stream()
              .toList();
      if (positions.size() == labels.size()
          && positions.equals(positions.stream().sorted().toList())) {
        return Ruler.ofValues(labels, positions, field.type());
      }
    }
    return Ruler.ofNames(labels);
  }

  private static void requireFew(Frame data, String column, int most, String what) {
    int found = data.select(column).distinct().size();
    if (found > most) {
      throw new QuireException(
          "'%s' has %s different values, and a chart has room for %s %s of it; filter or group them first"
              .formatted(column, found, most, what));
    }
  }

  private static void requireSome(boolean present) {
    if (!present) {
      throw new QuireException(
          "There is nothing to draw: no row has a value in all of the chart's columns");
    }
  }

  /** Returns all rows, as key, facet, x and y. */
  private Frame positions(String value) {
    Frame data = spec.data();
    return Frame.of(
        keys(spec.key(), KEY),
        keys(spec.facet(), FACET),
        isNamed() ? keys(spec.x(), X) : Axis.positions(data, spec.x(), X),
        Axis.positions(data, value, Y));
  }

  private Column keys(@Nullable String column, String name) {
    return spec.data().select((column == null ? lit(true) : col(column)).as(name)).column(0);
  }

  private boolean isNamed() {
    return spec.kind() == Spec.Kind.BAR || spec.kind() == Spec.Kind.HEAT_MAP;
  }

  /** Returns the rows that can be drawn. */
  private Frame rows(String value) {
    return positions(value)
        .filter(isNamed() ? Axis.isFinite(Y) : Axis.isFinite(X).and(Axis.isFinite(Y)));
  }

  private void add(String value, Frame reduced, UnaryOperator<Frame> complete) {
    for (Join<Row, Frame> group : reduced.materialize().sort(KEY).groupBy(KEY, FACET).split()) {
      String key = Cells.exact(group.a().values().get(0));
      String name = spec.key() == null ? value : spec.values().size() > 1 ? value + " " + key : key;
      String facet = Cells.exact(group.a().values().get(1));
      traces.add(new Trace(name, facet, complete.apply(group.b()).select(X, Y).materialize()));
    }
  }

  private void points(String value) {
    Frame rows = rows(value);
    if (spec.data().size() > FEW_POINTS) {
      int panels = facets(spec).size();
      int columns = Picture.columns(spec, panels);
      rows =
          Thinning.of(
              positions(value),
              List.of(KEY, FACET),
              spec.kind() == Spec.Kind.SCATTER,
              spec.width() / columns,
              spec.height() / ((panels + columns - 1) / columns));
    }
    add(value, rows, series -> series.sort(X));
  }

  private void bars(String value) {
    Frame categories = spec.data().select(col(spec.x()).as(X)).distinct();
    add(
        value,
        rows(value).groupBy(KEY, FACET, X).agg(sum(Y).as(Y)),
        sums -> everyOf(categories, sums));
  }

  /** Returns a row for each {@code x}, null among them, in their order. */
  private static Frame everyOf(Frame categories, Frame some) {
    return categories.combineFilling(some.select(X, Y)).groupBy(X).agg(Quire.max(Y).as(Y));
  }

  private void histogram() {
    Frame rows = rows(spec.x());
    requireSome(!rows.isEmpty());
    Axis.Bins bins = Axis.of(rows, X, spec.type(spec.x())).rounded(spec.bins());
    Frame edges = Frame.ofColumn(X, DataType.INT, Series.of(bins.count() + 1, i -> i));
    add(
        "rows",
        rows.groupBy(col(KEY), col(FACET), bins.of(X).cast(DataType.INT).as(X))
            .agg(count().cast(DataType.DOUBLE).as(Y)),
        counts ->
            everyOf(edges, counts)
                .with(col(X).times(bins.width()).plus(bins.start()), col(Y).fillNull(0.0)));
  }

  static Grid grid(Spec spec) {
    Frame rows = new Traces(spec).rows(spec.values().get(0));
    List<Side> sides = new ArrayList<>();
    rows = place(spec, spec.x(), rows, X, sides);
    rows = place(spec, requireNonNull(spec.key()), rows, KEY, sides);
    return new Grid(
        sides.get(0),
        sides.get(1),
        rows.groupBy(FACET, X, KEY).agg(mean(Y).as(Y)).stream()
            .map(
                cell ->
                    new Cell(
                        Cells.exact(cell.values().get(0)),
                        cell.getLong(X),
                        cell.getLong(KEY),
                        cell.getDouble(Y)))
            .toList());
  }

  /** Replaces a column with its places along a side, and adds that side. */
  private static Frame place(Spec spec, String source, Frame all, String column, List<Side> sides) {
    DataType type = spec.type(source);
    Frame rows = all;
    Frame values = rows.select(column).distinct();
    requireSome(!values.isEmpty());
    if (values.size() > MOST_CATEGORIES && Axis.fits(type)) {
      rows =
          rows.drop(column)
              .beside(Cursor.of(Axis.positions(rows, column, column)))
              .filter(Axis.isFinite(column));
      Axis axis = Axis.of(rows, column, type);
      Axis.Bins bins = axis.rounded(spec.bins());
      Axis edges = new Axis(type, bins.start(), bins.edge(bins.count()));
      sides.add(new Side(bins.count(), Ruler.of(edges.padded(0))));
      return rows.with(bins.of(column).as(column));
    }
    requireFew(values.rename(column, source), source, MOST_CATEGORIES, "cells");
    Frame sorted = values.sort(column);
    sides.add(new Side(sorted.size(), categories(sorted)));
    Frame places =
        sorted.beside(Frame.ofColumn("place", DataType.INT, Series.of(sorted.size(), i -> i)));
    // Null matches nothing, and is sorted last.
    return rows.leftJoin(places, column)
        .with(col("place").fillNull(sorted.size() - 1).as(column))
        .drop("place");
  }
}

package quire.plot;

import static java.util.Objects.requireNonNull;
import static quire.dsl.Quire.asc;
import static quire.dsl.Quire.col;
import static quire.dsl.Quire.count;
import static quire.dsl.Quire.desc;
import static quire.dsl.Quire.lit;
import static quire.dsl.Quire.mean;
import static quire.dsl.Quire.sum;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.Join;
import quire.core.QuireException;
import quire.core.Row;
import quire.core.Series;
import quire.dsl.Frame;
import quire.dsl.Grouped;
import quire.dsl.Quire;
import quire.dsl.internal.render.Cells;

/** Reduces any number of rows to the few that a picture can show. */
final class Traces {
  private static final int MOST_SERIES = 20;
  private static final int MOST_CATEGORIES = 200;
  private static final int FEW_POINTS = 5000;
  private static final int DOT_PIXELS = 3;
  private static final String KEY = "key";
  private static final String X = "x";
  private static final String Y = "y";

  /** One series: a frame of {@code x} and {@code y}. */
  record Trace(String name, Frame points) {
    List<@Nullable Double> positions(String column) {
      return points.column(column, Double.class).stream().toList();
    }
  }

  /** The cells of a heat map: the places of their labels, and their values. */
  record Grid(List<String> across, List<String> up, List<Number[]> cells) {}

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

  /** Returns the rows that can be drawn, as key, x and y. */
  private Frame rows(String value) {
    Frame data = spec.data();
    boolean named = spec.kind() == Spec.Kind.BAR || spec.kind() == Spec.Kind.HEAT_MAP;
    Frame rows =
        Frame.of(
            data.select((spec.key() == null ? lit(true) : col(spec.key())).as(KEY)).column(0),
            named ? data.select(col(spec.x()).as(X)).column(0) : Axis.positions(data, spec.x(), X),
            Axis.positions(data, value, Y));
    return rows.filter(named ? Axis.isFinite(Y) : Axis.isFinite(X).and(Axis.isFinite(Y)));
  }

  private void add(String value, Frame reduced, UnaryOperator<Frame> complete) {
    for (Join<Row, Frame> group : reduced.materialize().sort(KEY).groupBy(KEY).split()) {
      String key = Cells.exact(group.a().values().get(0));
      String name = spec.key() == null ? value : spec.values().size() > 1 ? value + " " + key : key;
      traces.add(new Trace(name, complete.apply(group.b()).select(X, Y)));
    }
  }

  private void points(String value) {
    Frame rows = rows(value);
    if (rows.size() > FEW_POINTS) {
      Axis across = Axis.of(rows, X, DataType.DOUBLE);
      if (spec.kind() == Spec.Kind.LINE) {
        rows =
            extremes(
                rows.with(across.split(spec.width()).of(X).as("column")).groupBy(KEY, "column"));
      } else {
        Frame dots =
            rows.with(
                    across.split(spec.width() / DOT_PIXELS).of(X).as("column"),
                    Axis.of(rows, Y, DataType.DOUBLE)
                        .split(spec.height() / DOT_PIXELS)
                        .of(Y)
                        .as("row"))
                .distinct(KEY, "column", "row");
        rows = dots.select(KEY, X, Y).combine(extremes(rows.groupBy(KEY)));
      }
    }
    add(value, rows, series -> series.sort(X));
  }

  private static Frame extremes(Grouped groups) {
    return groups
        .top(1, asc(X))
        .combine(groups.top(1, asc(Y)), groups.top(1, desc(Y)), groups.top(1, desc(X)))
        .select(KEY, X, Y)
        .distinct();
  }

  private void bars(String value) {
    Frame categories = spec.data().select(col(spec.x()).as(X)).distinct();
    add(value, rows(value).groupBy(KEY, X).agg(sum(Y).as(Y)), sums -> everyOf(categories, sums));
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
        rows.groupBy(col(KEY), bins.of(X).cast(DataType.INT).as(X))
            .agg(count().cast(DataType.DOUBLE).as(Y)),
        counts ->
            everyOf(edges, counts)
                .with(col(X).times(bins.width()).plus(bins.start()), col(Y).fillNull(0.0)));
  }

  static Grid grid(Spec spec) {
    Frame rows = new Traces(spec).rows(spec.values().get(0));
    List<String> across = new ArrayList<>();
    List<String> up = new ArrayList<>();
    rows = place(spec, spec.x(), rows, X, across);
    rows = place(spec, requireNonNull(spec.key()), rows, KEY, up);
    return new Grid(
        across,
        up,
        rows.groupBy(X, KEY).agg(mean(Y).as(Y)).stream()
            .map(cell -> new Number[] {cell.getLong(X), cell.getLong(KEY), cell.getDouble(Y)})
            .toList());
  }

  /** Replaces a column with its places along an axis, and adds the labels of those. */
  private static Frame place(
      Spec spec, String source, Frame all, String column, List<String> labels) {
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
      IntStream.range(0, bins.count()).forEach(bin -> labels.add(axis.label(bins.edge(bin))));
      return rows.with(bins.of(column).as(column));
    }
    requireFew(values.rename(column, source), source, MOST_CATEGORIES, "cells");
    Frame sorted = values.sort(column);
    sorted.column(0).forEach(value -> labels.add(Cells.exact(value)));
    Frame places =
        sorted.beside(Frame.ofColumn("place", DataType.INT, Series.of(sorted.size(), i -> i)));
    // Null matches nothing, and is sorted last.
    return rows.leftJoin(places, column)
        .with(col("place").fillNull(sorted.size() - 1).as(column))
        .drop("place");
  }
}

package quire.core.internal.operator.window;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Slots;
import quire.core.internal.function.scalar.Casts;
import quire.core.internal.operator.sort.SortKey;
import quire.core.internal.vector.Deferred;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Vector;

/** The windows that take a row's value from the rows next to it. */
final class Neighbours {
  private Neighbours() {}

  /** Returns each row's number in its group, from 0. */
  static Vector rowNumbers(WindowGroups groups) {
    Vector swept =
        groups.sweep(
            DataType.LONG,
            rows ->
                () ->
                    (portion, out) ->
                        out.addSeries(portion.first() - portion.from(), 1, portion.size()),
            List.of());
    return new Deferred(
        DataType.LONG, () -> Objects.requireNonNullElse(groups.plainNumbers(), swept));
  }

  /** Returns the value {@code offset} rows later in the group, or null if there is no such row. */
  static Vector shift(WindowGroups groups, Vector values, long offset) {
    return groups.copy(
        rows ->
            () -> {
              ColumnReader source = rows.column(0).reader();
              return (portion, out) -> {
                long first = portion.first() + offset;
                long before = Math.max(0, Math.min(portion.size(), portion.from() - first));
                long after =
                    Math.max(0, Math.min(portion.size(), first + portion.size() - portion.to()));
                out.addNulls(before);
                if (before + after < portion.size()) {
                  out.copy(source, first + before, first + portion.size() - after);
                }
                out.addNulls(after);
              };
            },
        values);
  }

  /**
   * Fills each null with the last value before it, or the next after it, within {@code limit} rows.
   */
  static Vector fill(WindowGroups groups, Vector values, boolean forward, long limit) {
    return groups.copy(
        rows -> {
          Landmarks marks = Landmarks.ofValues(rows, rows.column(0));
          return () -> {
            ColumnReader source = rows.column(0).reader();
            return marks.sweep(
                (walk, first, last, out) -> {
                  for (long position = first; position < last; position++) {
                    long nearest = forward || position == walk.previous ? walk.previous : walk.next;
                    if (nearest < 0 || nearest == walk.to || Math.abs(position - nearest) > limit) {
                      out.addNulls(1);
                    } else {
                      out.copy(source, nearest);
                    }
                  }
                });
          };
        },
        values);
  }

  /**
   * Fills each null that lies between two values from the straight line through them.
   *
   * @param by a number or a time to measure along, or null to count rows
   */
  static Vector interpolate(WindowGroups groups, Named column, @Nullable Named by) {
    Vector values = Casts.toDouble(column.requireNumeric().vector());
    if (by == null) {
      return line(groups, List.of(values), Lineup::positions);
    }
    by.require(type -> type.isNumeric() || type.isTemporal(), "a number, a date or a time");
    Vector along =
        by.type().isNumeric() && !by.type().isInteger() ? Casts.toDouble(by.vector()) : by.vector();
    return line(
        groups.orderedBy(List.of(SortKey.ascending(along))),
        List.of(values, along),
        rows -> rows.column(1));
  }

  private static Vector line(
      WindowGroups groups, List<Vector> inputs, Function<Lineup, Track> along) {
    return groups.sweep(
        DataType.DOUBLE,
        rows -> {
          Landmarks marks = Landmarks.ofValues(rows, rows.column(0));
          Track places = along.apply(rows);
          return () ->
              marks.sweep(
                  new Line(
                      rows.column(0).reader(), places.reader(), places.reader(), places.type()));
        },
        inputs);
  }

  /** Draws the line from each value to the next. */
  private record Line(ColumnReader values, ColumnReader here, ColumnReader ahead, DataType type)
      implements Landmarks.Span {
    @Override
    public void add(Landmarks.Walk walk, long first, long last, WindowOutput out) {
      double before = walk.previous < 0 ? 0 : values.real(walk.previous);
      long gap = first;
      if (first == walk.previous) {
        out.addReal(before);
        gap++;
      }
      if (gap == last || walk.previous < 0 || walk.next == walk.to || ahead.isNull(walk.next)) {
        out.addNulls(last - gap);
        return;
      }
      double after = values.real(walk.next);
      long origin = here.slot(walk.previous);
      double width = distance(origin, ahead.slot(walk.next));
      for (; gap < last; gap++) {
        double share = width == 0 ? 0 : distance(origin, here.slot(gap)) / width;
        out.addReal(
            before == after || share == 0
                ? before
                : Double.isFinite(after - before)
                    ? before + share * (after - before)
                    : before * (1 - share) + after * share);
      }
    }

    private double distance(long from, long to) {
      if (type.isFloating()) {
        return Slots.real(to) - Slots.real(from);
      }
      return to - from < 0 ? (double) (to - from) + 0x1p64 : (double) (to - from);
    }
  }

  /**
   * Returns the mean of the values so far, where each row back weighs {@code 1 - alpha} as much.
   */
  static Vector exponentialMean(WindowGroups groups, Named column, double alpha) {
    if (!(alpha > 0 && alpha <= 1)) {
      throw new QuireException(
          "The alpha of an exponential mean is above 0 and at most 1, not " + alpha);
    }
    double decay = 1 - alpha;
    return groups.sweep(
        DataType.DOUBLE,
        rows -> {
          List<Fading> own =
              rows.survey(
                  () -> {
                    ColumnReader values = rows.column(0).reader();
                    return portion -> Fading.NONE.through(portion, values, decay, null);
                  });
          List<Fading> before = new ArrayList<>();
          Fading sofar = Fading.NONE;
          for (Portion portion : rows.portions()) {
            sofar = portion.first() == portion.from() ? Fading.NONE : sofar;
            before.add(sofar);
            sofar = sofar.then(own.get(portion.index()), decay, portion.size());
          }
          return () -> {
            ColumnReader values = rows.column(0).reader();
            return (portion, out) ->
                (portion.isCut() ? before.get(portion.index()) : Fading.NONE)
                    .through(portion, values, decay, out);
          };
        },
        List.of(Casts.toDouble(column.requireNumeric().vector())));
  }

  /** The weighted sum of the values so far, and the sum of their weights. */
  private record Fading(double sum, double weight) {
    static final Fading NONE = new Fading(0, 0);

    Fading through(Portion portion, ColumnReader values, double decay, @Nullable WindowOutput out) {
      double total = sum;
      double weights = weight;
      for (long position = portion.first(); position < portion.last(); position++) {
        boolean missing = values.isNull(position);
        total = (decay == 0 ? 0 : total * decay) + (missing ? 0 : values.real(position));
        weights = weights * decay + (missing ? 0 : 1);
        if (out != null && missing) {
          out.addNulls(1);
        } else if (out != null) {
          out.addReal(total / weights);
        }
      }
      return new Fading(total, weights);
    }

    /** Goes on through rows whose own sums are known. An infinity does not fade. */
    Fading then(Fading later, double decay, int rows) {
      double left = Math.pow(decay, rows);
      double kept = decay == 0 ? 0 : Double.isFinite(sum) ? sum * left : sum;
      return new Fading(kept + later.sum, weight * left + later.weight);
    }
  }
}

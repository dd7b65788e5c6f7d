package quire.core.internal.operator.window;

import java.time.ZoneOffset;
import java.time.temporal.TemporalAmount;
import java.util.List;
import java.util.function.UnaryOperator;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Batch;
import quire.core.internal.function.scalar.Logic;
import quire.core.internal.function.scalar.Steps;
import quire.core.internal.operator.sort.SortKey;
import quire.core.internal.vector.Changes;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Vector;

/** The windows that number runs of rows, or place a row among them. */
enum Ties {
  /** The place of the run's first row, from 1. */
  RANK,
  /** The number of the run, from 1. */
  DENSE,
  /** The row's own place, from 1. */
  ORDINAL,
  /** The rows before the run. */
  START,
  /** The rows up to the end of the run. */
  END;

  /** Takes the runs of rows that are equal in some keys, as they follow each other. */
  Vector ofRuns(WindowGroups groups, List<Vector> keys) {
    return groups.sweep(
        DataType.LONG,
        rows -> {
          Track changes =
              rows.columns().stream()
                  .map(column -> column.map(Changes::new))
                  .reduce((a, b) -> a.with(b, Logic::or))
                  .orElse(rows.positions().map(any -> new Constant(DataType.BOOL, false)));
          Landmarks marks = Landmarks.ofRuns(rows, changes);
          return () -> marks.sweep(this::add);
        },
        keys);
  }

  /** Takes the runs of equal values in their order. Null has no place. */
  Vector ofValues(WindowGroups groups, Vector values, boolean descending) {
    return sorted(groups, new SortKey(values, descending), Changes::new);
  }

  /** Numbers the sessions of some times: each pause of more than {@code gap} starts another. */
  static Vector sessions(WindowGroups groups, Named time, TemporalAmount gap) {
    long longest = new Steps(time, gap, ZoneOffset.UTC).length();
    if (longest == 0) {
      throw new QuireException("The gap between sessions is days or less, not " + gap);
    }
    return DENSE.sorted(
        groups,
        SortKey.ascending(time.vector()),
        times ->
            new Vector(DataType.BOOL, times) {
              private final Vector before = Changes.previous(times);

              @Override
              protected Batch fill(Scan scan, Batch out) {
                Batch now = scan.read(times);
                Batch then = scan.read(before);
                for (int i = 0; i < out.size; i++) {
                  long pause = now.values[i] - then.values[i];
                  out.values[i] = now.isNull(i) || pause > longest || pause < 0 ? 1 : 0;
                }
                return out;
              }
            });
  }

  private Vector sorted(WindowGroups groups, SortKey key, UnaryOperator<Vector> starts) {
    return groups
        .orderedBy(List.of(key))
        .sweep(
            DataType.LONG,
            rows -> {
              Landmarks marks = Landmarks.ofRuns(rows, rows.column(0).map(starts));
              boolean nulls = rows.column(0).nulls();
              return () -> {
                ColumnReader values = rows.column(0).reader();
                return marks.sweep(
                    (walk, first, last, out) -> {
                      if (nulls && values.isNull(first)) {
                        out.addNulls(last - first);
                      } else {
                        add(walk, first, last, out);
                      }
                    });
              };
            },
            List.of(key.vector()));
  }

  private void add(Landmarks.Walk walk, long first, long last, WindowOutput out) {
    long value =
        switch (this) {
          case RANK -> walk.previous - walk.from + 1;
          case DENSE -> walk.count;
          case ORDINAL -> first - walk.from + 1;
          case START -> walk.previous - walk.from;
          case END -> walk.next - walk.from;
        };
    out.addSeries(value, this == ORDINAL ? 1 : 0, last - first);
  }
}

package quire.core.internal.operator.window;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.TemporalAmount;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongPredicate;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import quire.core.DataType;
import quire.core.internal.data.Tuning;
import quire.core.internal.function.scalar.Steps;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Vector;

/** Which rows a moving window covers at each position. Both of its ends should mostly rise. */
abstract class Reach {
  /** The start of the window of a row whose result is null. */
  static final int NONE = -1;

  /** The columns that it reads, which are the last of the lineup. */
  final List<Vector> inputs;

  /** The most rows that it may cover. */
  final long longest;

  private Reach(List<Vector> inputs, long longest) {
    this.inputs = inputs;
    this.longest = longest;
  }

  /** One thread's windows: for each position of a portion, the first covered and the one after. */
  abstract static class Bounds {
    long[] starts = new long[0];
    long[] ends = starts;

    final void find(Portion portion) {
      if (starts.length < portion.size()) {
        starts = new long[Math.max(portion.size(), Math.min(2 * starts.length, Tuning.block()))];
        ends = new long[starts.length];
      }
      fill(portion);
    }

    abstract void fill(Portion portion);

    /** Covers the positions from one up to another, as far as the group has them. */
    final void cover(Portion portion, int i, long start, long end) {
      starts[i] = Math.max(portion.from(), Math.min(portion.to(), start));
      ends[i] = Math.max(starts[i], Math.min(portion.to(), end));
    }
  }

  abstract Bounds bounds(Lineup rows);

  /** Returns whether some window of these rows is longer than a limit. It may take a pass. */
  final boolean exceeds(Lineup rows, int limit) {
    if (Math.min(longest, rows.size()) <= limit) {
      return false;
    }
    AtomicBoolean found = new AtomicBoolean();
    rows.visit(
        () -> {
          Bounds bounds = bounds(rows);
          return portion -> {
            if (portion.to() - portion.from() > limit && !found.get()) {
              bounds.find(portion);
              if (IntStream.range(0, portion.size())
                  .anyMatch(
                      i -> bounds.starts[i] != NONE && bounds.ends[i] - bounds.starts[i] > limit)) {
                found.set(true);
              }
            }
          };
        });
    return found.get();
  }

  final ColumnReader reader(Lineup rows, int input) {
    return rows.column(rows.columns().size() - inputs.size() + input).reader();
  }

  /** Covers the rows from one offset to another, both included. */
  static Reach rows(long first, long last) {
    return new Reach(List.of(), last - first + 1) {
      @Override
      Bounds bounds(Lineup rows) {
        return new Bounds() {
          @Override
          void fill(Portion portion) {
            for (int i = 0; i < portion.size(); i++) {
              cover(portion, i, first + portion.first() + i, last + portion.first() + i + 1);
            }
          }
        };
      }
    };
  }

  /** Covers each row at which the lineup's first column has a value, and all before it. */
  static Reach soFar() {
    return new Reach(List.of(), Long.MAX_VALUE) {
      @Override
      Bounds bounds(Lineup rows) {
        ColumnReader values = rows.column(0).reader();
        boolean nulls = rows.column(0).nulls();
        return new Bounds() {
          @Override
          void fill(Portion portion) {
            for (int i = 0; i < portion.size(); i++) {
              starts[i] = nulls && values.isNull(portion.first() + i) ? NONE : portion.from();
              ends[i] = portion.first() + i + 1;
            }
          }
        };
      }
    };
  }

  /** Covers the places of the group from each start up to each end. */
  static Reach places(Vector firsts, Vector lasts) {
    return new Reach(List.of(firsts, lasts), Long.MAX_VALUE) {
      @Override
      Bounds bounds(Lineup rows) {
        ColumnReader first = reader(rows, 0);
        ColumnReader last = reader(rows, 1);
        return new Bounds() {
          @Override
          void fill(Portion portion) {
            for (int i = 0; i < portion.size(); i++) {
              long at = portion.first() + i;
              cover(portion, i, portion.from() + first.slot(at), portion.from() + last.slot(at));
            }
          }
        };
      }
    };
  }

  /**
   * Covers the rows whose times are after {@code span} ago and not after a row's own. The lineup
   * must be in the order of the times.
   */
  static Reach time(Named time, TemporalAmount span) {
    LongUnaryOperator opening = opening(time, span);
    return new Reach(List.of(time.vector()), Long.MAX_VALUE) {
      @Override
      Bounds bounds(Lineup rows) {
        ColumnReader here = reader(rows, 0);
        Later oldest = new Later(reader(rows, 0));
        Later newest = new Later(reader(rows, 0));
        return new Bounds() {
          @Override
          void fill(Portion portion) {
            long start = portion.from();
            long end = portion.first();
            for (int i = 0; i < portion.size(); i++) {
              long at = portion.first() + i;
              if (at == end && here.isNull(at)) {
                Arrays.fill(starts, i, portion.size(), NONE);
                return;
              }
              if (at == end) {
                newest.bound = here.slot(at);
                long first = opening.applyAsLong(newest.bound);
                oldest.bound = first - 1;
                if (first > Long.MIN_VALUE) {
                  start =
                      i == 0
                          ? ColumnReader.bisect(oldest, start, at)
                          : ColumnReader.advance(oldest, start, at);
                }
                end = ColumnReader.advance(newest, at + 1, portion.to());
              }
              starts[i] = start;
              ends[i] = end;
            }
          }
        };
      }
    };
  }

  /** Tells whether a time is null or after a bound. */
  private static final class Later implements LongPredicate {
    private final ColumnReader times;
    long bound;

    Later(ColumnReader times) {
      this.times = times;
    }

    @Override
    public boolean test(long position) {
      int i = times.seek(position);
      return times.batch.values[i] > bound || times.batch.isNull(i);
    }
  }

  /** Returns the function from a time to the earliest that its window covers. */
  private static LongUnaryOperator opening(Named time, TemporalAmount span) {
    long length = new Steps(time, span, ZoneOffset.UTC).length();
    if (length > 0) {
      return now -> now < Long.MIN_VALUE + length ? Long.MIN_VALUE : now - length + 1;
    }
    // Near a month's end, a later time of day can lie a month after an earlier one.
    time.require(DataType.DATE::equals, "DATE, for a span of months,");
    return now -> {
      try {
        return LocalDate.ofEpochDay(now).minus(span).toEpochDay() + 1;
      } catch (DateTimeException beforeAllDates) {
        return Long.MIN_VALUE;
      }
    };
  }
}

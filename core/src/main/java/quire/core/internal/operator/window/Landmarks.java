package quire.core.internal.operator.window;

import java.util.List;
import quire.core.internal.function.scalar.Logic;

/**
 * Positions that stand out, such as those with a value or those that start a run. A {@link Walk}
 * tells each position the nearest mark on either side, however far off in the group that is.
 */
final class Landmarks {
  private final Track flags;
  private final boolean atStarts;
  // For each portion of a large group: the marks before it, the last of those, and the first after.
  private final long[] counts;
  private final long[] earlier;
  private final long[] later;

  private record Found(long count, long first, long last) {}

  private Landmarks(Lineup rows, Track flags, boolean atStarts) {
    this.flags = flags;
    this.atStarts = atStarts;
    List<Portion> portions = rows.portions();
    List<Found> found =
        rows.survey(
            () -> {
              ColumnReader reader = flags.reader();
              return portion -> find(reader, portion);
            });
    counts = new long[found.size()];
    earlier = new long[found.size()];
    later = new long[found.size()];
    for (int i = 0; i < found.size(); i++) {
      if (portions.get(i).first() == portions.get(i).from()) {
        earlier[i] = -1;
      } else {
        counts[i] = counts[i - 1] + found.get(i - 1).count;
        earlier[i] = Math.max(earlier[i - 1], found.get(i - 1).last);
      }
    }
    for (int i = found.size() - 1; i >= 0; i--) {
      later[i] =
          portions.get(i).last() == portions.get(i).to()
              ? portions.get(i).to()
              : found.get(i + 1).count > 0 ? found.get(i + 1).first : later[i + 1];
    }
  }

  /** Marks the positions at which a column is not null. */
  static Landmarks ofValues(Lineup rows, Track column) {
    return new Landmarks(rows, column.map(values -> Logic.isNull(values, false)), false);
  }

  /** Marks the start of each group, and the positions at which a BOOL with no nulls is true. */
  static Landmarks ofRuns(Lineup rows, Track starts) {
    return new Landmarks(rows, starts, true);
  }

  private long firstIn(ColumnReader reader, Portion portion) {
    return atStarts && portion.first() == portion.from()
        ? portion.first()
        : reader.nextTrue(portion.first(), portion.last());
  }

  private Found find(ColumnReader reader, Portion portion) {
    long first = firstIn(reader, portion);
    long count = 0;
    long last = -1;
    for (long at = first; at < portion.last(); at = reader.nextTrue(at + 1, portion.last())) {
      count++;
      last = at;
    }
    return new Found(count, first, last);
  }

  /**
   * What a window makes of the positions from one mark up to the next, as far as a portion goes.
   */
  interface Span {
    void add(Walk walk, long first, long last, WindowOutput out);
  }

  /** Returns a sweep that hands each stretch between marks to a span. */
  Sweep sweep(Span span) {
    Walk walk = new Walk();
    ColumnReader reader = flags.reader();
    return (portion, out) -> {
      long beyond = portion.isCut() ? later[portion.index()] : portion.to();
      walk.from = portion.from();
      walk.to = portion.to();
      walk.count = portion.isCut() ? counts[portion.index()] : 0;
      walk.previous = portion.isCut() ? earlier[portion.index()] : -1;
      long start = portion.first();
      for (long end = firstIn(reader, portion); ; end = reader.nextTrue(end + 1, portion.last())) {
        walk.next = end < portion.last() ? end : beyond;
        if (end > start) {
          span.add(walk, start, end, out);
        }
        if (end == portion.last()) {
          return;
        }
        walk.count++;
        walk.previous = end;
        start = end;
      }
    };
  }

  /** What is known of some positions that have no mark after the first of them. */
  static final class Walk {
    /** The bounds of the group. */
    long from;

    long to;

    /** The group's marks up to these positions. */
    long count;

    /** The last of those, or -1. */
    long previous;

    /** The first mark after these positions, or the end of the group. */
    long next;
  }
}

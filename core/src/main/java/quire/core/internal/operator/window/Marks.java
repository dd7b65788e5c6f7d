package quire.core.internal.operator.window;

import java.util.List;
import quire.core.internal.function.scalar.Logic;
import quire.core.internal.vector.Vector;

/**
 * Positions that stand out, such as those with a value or those that start a run. A {@link Walk}
 * tells each position the nearest mark on either side, however far off in the group that is.
 */
final class Marks {
  private final Lineup rows;
  private final Vector flags;
  private final boolean atStarts;
  // For each piece of a large group: the marks before it, the last of those, and the first after.
  private final int[] counts;
  private final int[] earlier;
  private final int[] later;

  private record Found(int count, int first, int last) {}

  private Marks(Lineup rows, Vector flags, boolean atStarts) {
    this.rows = rows;
    this.flags = flags;
    this.atStarts = atStarts;
    List<Piece> pieces = rows.pieces();
    List<Found> found =
        rows.survey(
            () -> {
              ColumnReader reader = rows.reader(flags);
              return piece -> find(reader, piece);
            });
    counts = new int[found.size()];
    earlier = new int[found.size()];
    later = new int[found.size()];
    for (int i = 0; i < found.size(); i++) {
      if (pieces.get(i).first() == pieces.get(i).from()) {
        earlier[i] = -1;
      } else {
        counts[i] = counts[i - 1] + found.get(i - 1).count;
        earlier[i] = Math.max(earlier[i - 1], found.get(i - 1).last);
      }
    }
    for (int i = found.size() - 1; i >= 0; i--) {
      later[i] =
          pieces.get(i).last() == pieces.get(i).to()
              ? pieces.get(i).to()
              : found.get(i + 1).count > 0 ? found.get(i + 1).first : later[i + 1];
    }
  }

  /** Marks the positions at which a column is not null. */
  static Marks ofValues(Lineup rows, Vector column) {
    return new Marks(rows, Logic.isNull(column, false), false);
  }

  /** Marks the start of each group, and the positions at which a BOOL with no nulls is true. */
  static Marks ofRuns(Lineup rows, Vector starts) {
    return new Marks(rows, starts, true);
  }

  private int firstIn(ColumnReader reader, Piece piece) {
    return atStarts && piece.first() == piece.from()
        ? piece.first()
        : reader.nextTrue(piece.first(), piece.last());
  }

  private Found find(ColumnReader reader, Piece piece) {
    int first = firstIn(reader, piece);
    int count = 0;
    int last = -1;
    for (int at = first; at < piece.last(); at = reader.nextTrue(at + 1, piece.last())) {
      count++;
      last = at;
    }
    return new Found(count, first, last);
  }

  /** What a window makes of the positions from one mark up to the next, as far as a piece goes. */
  interface Span {
    void add(Walk walk, int first, int last, WindowOutput out);
  }

  /** Returns a sweep that hands each stretch between marks to a span. */
  Sweep sweep(Span span) {
    Walk walk = new Walk();
    ColumnReader reader = rows.reader(flags);
    return (piece, out) -> {
      int beyond = piece.isCut() ? later[piece.index()] : piece.to();
      walk.from = piece.from();
      walk.to = piece.to();
      walk.count = piece.isCut() ? counts[piece.index()] : 0;
      walk.previous = piece.isCut() ? earlier[piece.index()] : -1;
      int start = piece.first();
      for (int end = firstIn(reader, piece); ; end = reader.nextTrue(end + 1, piece.last())) {
        walk.next = end < piece.last() ? end : beyond;
        if (end > start) {
          span.add(walk, start, end, out);
        }
        if (end == piece.last()) {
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
    int from;

    int to;

    /** The group's marks up to these positions. */
    int count;

    /** The last of those, or -1. */
    int previous;

    /** The first mark after these positions, or the end of the group. */
    int next;
  }
}

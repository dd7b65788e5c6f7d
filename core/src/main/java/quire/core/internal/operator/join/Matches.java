package quire.core.internal.operator.join;

import java.util.List;
import quire.core.DataType;
import quire.core.internal.data.TooManyRows;
import quire.core.internal.data.Tuning;
import quire.core.internal.function.scalar.Arithmetic;
import quire.core.internal.function.scalar.Choice;
import quire.core.internal.function.scalar.Logic;
import quire.core.internal.operator.group.Clusters;
import quire.core.internal.operator.group.Grouping;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Deferred;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Gather;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Sequence;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Stretches;
import quire.core.internal.vector.Vector;
import quire.core.internal.vector.Where;

/**
 * Which built rows have the key of each probing row. Each distinct key of the built side has a
 * number, which is its row if no key repeats.
 *
 * @param found whether each probing row has a match; never null
 * @param numbers the number of each probing row's key, or null if it has no match
 * @param built the number of each built row's key, or null if the key is null and others repeat
 * @param unique whether no two built rows have the same key
 * @param carried what {@code found} and {@code numbers} are both computed from
 */
public record Matches(
    Vector found, Vector numbers, Grouping built, boolean unique, List<Vector> carried) {
  // A stored pair is several times quicker to look up. This many for each row are worth storing.
  private static final int MOST_STORED = 4;

  /** The rows of a join's result, as an index into each side. */
  public record Pairs(Vector probing, Vector built, Extent size) {}

  /**
   * Pairs each probing row with each of its matches, in their order. Pairs that are far more than
   * the rows are not stored, so they cost no more than the two sides, however many they are.
   *
   * @param matched {@link #numbers}, perhaps of fewer rows
   * @param keepLonely whether a row with no match is paired with null
   */
  public Pairs pairs(Vector matched, int rows, boolean keepLonely) {
    Stored keyed = Where.all(Logic.isNull(built.ids(), false), built.rows());
    Vector index = keyed.size() == built.rows() ? Sequence.ROWS : keyed;
    Clusters clusters =
        new Clusters(
            new Grouping(Gather.of(built.ids(), index), keyed.size(), built.count(), false),
            List.of(index));
    Vector groups = Materializer.stored(matched, rows);
    Vector from = Gather.of(clusters.starts(), groups);
    Vector to = Gather.of(clusters.starts(), Arithmetic.PLUS.of(groups, Constant.of(1)));
    Vector counts = Choice.coalesce(Arithmetic.MINUS.of(to, from), Constant.of(keepLonely ? 1 : 0));
    Stretches stretches = Stretches.of(counts, rows, Matches::checkRows);
    Vector owners = stretches.owners();
    Vector shift = Gather.of(Arithmetic.MINUS.of(from, stretches.starts()), owners);
    Vector matches = Gather.of(clusters.column(0), Arithmetic.PLUS.of(Sequence.ROWS, shift));
    int total = stretches.total();
    if (total > MOST_STORED * ((long) rows + built.rows())) {
      return new Pairs(owners, matches, Extent.of(total));
    }
    return new Pairs(stored(owners, total), stored(matches, total), Extent.of(total));
  }

  private static Vector stored(Vector index, int size) {
    return new Deferred(DataType.LONG, () -> Materializer.vector(index, size));
  }

  private static int checkRows(long rows) {
    if (Tuning.isLarge(rows)) {
      throw new TooManyRows(
          rows,
          "The join would have "
              + rows
              + " rows in one piece, which holds at most "
              + Integer.MAX_VALUE
              + "; its keys repeat on both sides");
    }
    return (int) rows;
  }
}

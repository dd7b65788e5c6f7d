package quire.core.internal.operator.join;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import quire.core.QuireException;
import quire.core.internal.data.Layout;
import quire.core.internal.function.scalar.Choice;
import quire.core.internal.function.scalar.Logic;
import quire.core.internal.operator.group.Groups;
import quire.core.internal.vector.Concat;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Gather;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Sequence;
import quire.core.internal.vector.Vector;

/**
 * Which rows of the right side of a join have the key of each left row. The right rows are grouped,
 * and each left row is given the group of its key.
 *
 * @param right the groups of the right rows
 * @param ofLeft for each left row a group, or null if none has its key or the key has a null
 */
record Matches(Groups right, Vector ofLeft) {
  /** Matches keys that have the same type on both sides. */
  static Matches of(List<Vector> leftKeys, int leftRows, List<Vector> rightKeys, int rightRows) {
    if ((long) leftRows + rightRows > Integer.MAX_VALUE) {
      throw new QuireException(
          "The two sides of a join may have at most "
              + Integer.MAX_VALUE
              + " rows together, but have "
              + leftRows
              + " and "
              + rightRows
              + "; join a slice at a time");
    }
    Layout layout = Layout.of(2, side -> side == 0 ? rightRows : leftRows);
    List<Vector> keys =
        IntStream.range(0, leftKeys.size())
            .mapToObj(
                i ->
                    Concat.of(
                        leftKeys.get(i).type(),
                        () -> layout,
                        List.of(rightKeys.get(i), leftKeys.get(i))))
            .toList();
    Groups groups = Groups.of(keys, rightRows, layout.rows());
    Vector ids = Gather.of(groups.ids(), new Sequence(Extent.of(rightRows)));
    Optional<Vector> complete =
        rightKeys.stream()
            .filter(key -> key.summary().nulls())
            .map(key -> Logic.isNull(key, false))
            .reduce(Logic::and);
    if (complete.isPresent()) {
      Vector usable = Choice.where(Gather.of(complete.get(), groups.firstRows()), Sequence.ROWS);
      ids = Gather.of(Materializer.vector(usable, groups.count()), ids);
    }
    return new Matches(groups, ids);
  }

  /** Returns whether no two right rows have the same key, so that each group is its row. */
  boolean isUnique() {
    return right.count() == right.grouping().rows();
  }
}

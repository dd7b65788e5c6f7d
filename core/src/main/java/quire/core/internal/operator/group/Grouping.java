package quire.core.internal.operator.group;

import org.jspecify.annotations.Nullable;
import quire.core.internal.vector.Bounded;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Sequence;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Vector;

/**
 * Says which group each row is in.
 *
 * @param ids for each row a number from 0 to {@code count} (exclusive)
 * @param full whether every group is known to have a row
 * @param firstRows where each group starts, if the rows are known to be in the order of their
 *     groups
 */
public record Grouping(Vector ids, int rows, int count, boolean full, @Nullable Stored firstRows) {
  public Grouping(Vector ids, int rows, int count, boolean full) {
    this(ids, rows, count, full, null);
  }

  /** Returns one group of all rows, even if there are none. */
  public static Grouping whole(int rows) {
    return new Grouping(Constant.of(0), rows, 1, rows > 0);
  }

  /** Returns whether the rows are known to be in the order of their groups. */
  public boolean isOrdered() {
    return count <= 1 || ids == Sequence.ROWS || firstRows != null;
  }

  /** Returns the ids with their range, as a key to group or sort by. */
  public Vector key() {
    return new Bounded(ids, count, false);
  }
}

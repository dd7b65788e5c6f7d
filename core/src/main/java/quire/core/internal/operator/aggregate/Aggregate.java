package quire.core.internal.operator.aggregate;

import java.util.function.Function;
import quire.core.DataType;
import quire.core.internal.operator.group.Grouping;
import quire.core.internal.vector.Vector;

/**
 * A way to reduce each group to a value of some type.
 *
 * @param plan asks a pass for what it needs, and returns the vector that has a row for each group
 */
public record Aggregate(DataType type, Function<Pass, Vector> plan, Vector... inputs) {
  /** Returns this aggregate of some groups, in a pass of its own. */
  public Vector over(Grouping grouping) {
    return plan.apply(new Pass(grouping));
  }
}

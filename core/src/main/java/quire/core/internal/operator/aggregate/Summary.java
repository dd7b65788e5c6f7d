package quire.core.internal.operator.aggregate;

import java.util.List;
import quire.core.internal.function.scalar.Choice;
import quire.core.internal.function.scalar.Logic;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Gather;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Vector;

/** Gives the columns that summarise each group, such as a user's aggregate expressions. */
public interface Summary {
  /** Adds what it needs to an aggregation, and returns columns with a row for each group. */
  List<Named> of(Aggregation aggregation);

  /** Returns each column's value in a cell with no rows, where every aggregate is null. */
  List<Constant> ofNoRows();

  /** Returns a column's value for the group that an index names, or else that of no rows. */
  static Named pick(Named column, Vector index, Constant empty) {
    Vector found = Gather.of(column.vector(), index);
    return column.with(
        empty.value() == null ? found : new Choice(Logic.isNull(index, false), found, empty));
  }
}

package quire.core.internal.operator.aggregate;

import java.util.List;
import quire.core.internal.vector.Named;

/** Gives the columns that summarise each group, such as a user's aggregate expressions. */
@FunctionalInterface
public interface Summary {
  /** Adds what it needs to an aggregation, and returns columns with a row for each group. */
  List<Named> of(Aggregation aggregation);
}

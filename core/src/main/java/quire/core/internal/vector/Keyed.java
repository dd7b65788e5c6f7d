package quire.core.internal.vector;

import java.util.Optional;

/**
 * The size of a table of parts, each with one known value in some columns. Even the size of a part
 * may be costly to learn, so a condition on those columns picks parts before any row is counted.
 */
public interface Keyed extends Parted {
  /** Returns a row for each part, with those of a table's columns that are keys. */
  Table keys(Table table);

  /**
   * Returns a table's rows in some of the parts, given in ascending order. There is none if one of
   * its columns was computed, and so is not the source's own.
   */
  Optional<Table> only(Table table, int[] parts);
}

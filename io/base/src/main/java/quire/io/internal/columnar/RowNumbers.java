package quire.io.internal.columnar;

import quire.core.Field;
import quire.core.internal.vector.Table;

/**
 * Marks the column of a pandas range index that has no name. The slices of one frame have it from
 * the second on, so the files of a folder are read without it.
 */
public final class RowNumbers {
  private static final String KEY = "pandas.index";

  private RowNumbers() {}

  public static Field mark(Field field) {
    return field.withMetadata(KEY, "range");
  }

  /** Returns the table of one file as a part of many. */
  public static Table drop(Table part) {
    boolean marked = !part.schema().isEmpty() && part.schema().get(0).metadata().containsKey(KEY);
    return marked ? part.drop(part.schema().get(0).name()) : part;
  }
}

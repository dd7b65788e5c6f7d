package quire.io.hdf5.internal.read;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import quire.io.hdf5.internal.file.Dataset;
import quire.io.hdf5.internal.file.Type;
import quire.io.hdf5.internal.file.Unsupported;

/**
 * The part of a dataset that makes one column.
 *
 * @param type neither a compound nor an array
 * @param column the place along the second dimension, if that makes columns
 * @param offset the place within an element
 */
public record DatasetPart(String name, Type type, int column, int offset) {
  private static final int MOST_COLUMNS = 1_000_000;

  /** Returns whether each element of a dataset makes a row of its own. */
  static boolean isNested(Type type) {
    return type instanceof Type.Compound || type instanceof Type.Array;
  }

  /** Returns the columns of a dataset. */
  static List<DatasetPart> of(Dataset dataset) {
    if (isNested(dataset.type())) {
      return of(dataset.type(), 0);
    }
    List<DatasetPart> leaves = new ArrayList<>();
    for (int column = 0; column < dataset.space().length(1); column++) {
      add(leaves, new DatasetPart("col_" + column, dataset.type(), column, 0));
    }
    return leaves;
  }

  /** Returns the columns of the part of an element that starts at an offset. */
  public static List<DatasetPart> of(Type type, int offset) {
    List<DatasetPart> leaves = new ArrayList<>();
    flatten(type, offset, null, leaves);
    return leaves;
  }

  private static void flatten(
      Type type, int offset, @Nullable String name, List<DatasetPart> leaves) {
    if (type instanceof Type.Compound compound) {
      for (Type.Member member : compound.members()) {
        String prefix = name == null ? "" : "C" + name + "_";
        flatten(member.type(), offset + member.offset(), prefix + member.name(), leaves);
      }
    } else if (type instanceof Type.Array array) {
      String prefix = name == null ? "array_" : "A" + name + "_";
      int size = array.item().size();
      for (int i = 0; i < array.count(); i++) {
        flatten(array.item(), offset + i * size, prefix + (i + 1), leaves);
      }
    } else {
      add(leaves, new DatasetPart(String.valueOf(name), type, 0, offset));
    }
  }

  private static void add(List<DatasetPart> leaves, DatasetPart leaf) {
    if (leaves.size() == MOST_COLUMNS) {
      throw new Unsupported("would have more than " + MOST_COLUMNS + " columns");
    }
    leaves.add(leaf);
  }
}

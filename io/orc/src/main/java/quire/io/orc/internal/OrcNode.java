package quire.io.orc.internal;

import java.util.Collections;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.UnionColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.TypeDescription;
import org.apache.orc.TypeDescription.Category;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Layout;
import quire.core.internal.vector.ColumnBuilder;
import quire.io.internal.columnar.Damage;

/**
 * One type in a file's schema, and what it has of its own: a scalar's values, a struct's presence,
 * a union's tags, or the starts and lengths of a list or a map.
 *
 * @param column the name of the column that it is part of
 * @param path its position among the children at each level
 * @param type what a scalar is read as
 */
record OrcNode(String column, TypeDescription stored, List<Integer> path, DataType type) {
  /** The values of a node in a batch of rows. Without a vector, they are all null. */
  record Found(@Nullable ColumnVector vector, int count) {}

  private boolean isCollection() {
    return isCollection(stored);
  }

  private static boolean isCollection(TypeDescription type) {
    return type.getCategory() == Category.LIST || type.getCategory() == Category.MAP;
  }

  /** Returns the types of what {@link #append} fills. */
  List<DataType> results() {
    return Collections.nCopies(isCollection() ? 2 : 1, type);
  }

  /**
   * Finds the values. The library leaves unread what lies in something that is null in every row.
   */
  Found find(List<TypeDescription> top, VectorizedRowBatch rows) {
    TypeDescription at = top.get(path.get(0));
    ColumnVector vector = present(rows.cols[path.get(0)]);
    int count = rows.size;
    for (int step : path.subList(1, path.size())) {
      if (isCollection(at)) {
        count = vector instanceof MultiValuedColumnVector lists ? lists.childCount : 0;
      }
      vector = vector == null || count == 0 ? null : present(child(vector, step));
      at = at.getChildren().get(step);
    }
    return new Found(vector, count);
  }

  private static @Nullable ColumnVector present(ColumnVector vector) {
    return vector.isRepeating && OrcValues.isNull(vector, 0) ? null : vector;
  }

  private static ColumnVector child(ColumnVector vector, int position) {
    if (vector instanceof MapColumnVector map) {
      return position == 0 ? map.keys : map.values;
    }
    if (vector instanceof UnionColumnVector union) {
      return union.fields[position];
    }
    return vector instanceof ListColumnVector list
        ? list.child
        : ((StructColumnVector) vector).fields[position];
  }

  /**
   * Appends some values to the results.
   *
   * @param elements how many the lists before them have
   * @return that number after them
   */
  long append(Found found, long elements, Batch batch, List<ColumnBuilder> results) {
    ColumnVector in = found.vector;
    batch.reset(found.count);
    if (in != null && stored.getCategory().isPrimitive()) {
      OrcValues.copy(stored, type, in, batch);
      results.get(0).add(batch);
      return elements;
    }
    long next = elements;
    for (int i = 0; i < batch.size; i++) {
      if (isCollection()) {
        results.get(0).add(next);
      }
      if (in == null || OrcValues.isNull(in, i)) {
        batch.setNull(i);
      } else if (in instanceof MultiValuedColumnVector lists) {
        batch.values[i] = lists.lengths[i];
        Damage.check(lists.lengths[i] >= 0, "a length is negative");
        next = Layout.checkRows(next + lists.lengths[i]);
      } else if (in instanceof UnionColumnVector union) {
        batch.values[i] = union.tags[i];
        Damage.check(
            union.tags[i] >= 0 && union.tags[i] < union.fields.length, "a union has no such tag");
      } else {
        batch.values[i] = 1;
      }
    }
    results.get(results.size() - 1).add(batch);
    return next;
  }
}

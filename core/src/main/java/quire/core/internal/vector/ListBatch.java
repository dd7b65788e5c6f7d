package quire.core.internal.vector;

import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.BatchTooLarge;
import quire.core.internal.data.NestedBatches;

/**
 * The lists that a scan is on, taken apart: list {@code i} is the {@link #values} from {@code
 * offsets[i]} to {@code offsets[i + 1]}. A null list has none. It is valid until the scan moves.
 */
public final class ListBatch {
  private static final int MOST_AT_ONCE = 1 << 18;
  private static final int MOST = 1 << 27;

  /** A batch that is null where the list is. */
  public Batch lists = new Batch();

  public int[] offsets = new int[1];
  public Batch values = new Batch();

  private final Batch own = new Batch();
  private final Scan inner = new Scan();
  private int[] rows = new int[0];
  private long stamp = -1;

  private ListBatch() {
    own.scanned = true;
  }

  /** Reads any vector of lists. A {@link ListVector} is read without being put together first. */
  public static ListBatch read(Scan scan, Vector list) {
    Vector bare = Deferred.force(list);
    ListBatch beneath =
        bare instanceof Gather gather
            ? gather.lists(scan)
            : bare instanceof Concat concat ? concat.lists(scan) : null;
    if (beneath != null) {
      return beneath;
    }
    ListBatch elements = scan.state(list.routeKey(), ListBatch.class, ListBatch::new);
    if (elements.stamp != scan.stamp()) {
      if (bare instanceof ListVector columns) {
        elements.gather(scan, columns);
      } else {
        elements.lists = scan.read(list);
        elements.offsets = NestedBatches.elements(list.type(), elements.lists, elements.own);
        elements.values = elements.own;
      }
      elements.stamp = scan.stamp();
    }
    return elements;
  }

  /** Returns these lists as a column, from which an element is read without the others. */
  public Vector asVector(DataType type) {
    Batch starts = new Batch().reset(lists.size);
    for (int i = 0; i < starts.size; i++) {
      starts.values[i] = offsets[i];
    }
    return ListVector.dense(
        new BatchVector(DataType.LONG, starts),
        new BatchVector(DataType.LONG, lengths(new Batch())),
        new BatchVector(type.element(), values));
  }

  /** Makes a batch the lengths of these lists. */
  Batch lengths(Batch out) {
    out.reset(lists.size).addNulls(lists);
    for (int i = 0; i < out.size; i++) {
      out.values[i] = length(i);
    }
    return out;
  }

  public int length(int i) {
    return offsets[i + 1] - offsets[i];
  }

  private void gather(Scan scan, ListVector list) {
    lists = scan.read(list.lengths);
    long[] starts = scan.read(list.starts).values;
    int count = lists.size;
    if (offsets.length <= count) {
      offsets = new int[count + 1];
    }
    long total = 0;
    long first = 0;
    boolean consecutive = true;
    for (int i = 0; i < count; i++) {
      long length = lists.isNull(i) ? 0 : lists.values[i];
      first = total == 0 && length > 0 ? starts[i] : first;
      consecutive &= length == 0 || starts[i] == first + total;
      total += length;
      offsets[i + 1] = (int) total;
    }
    if (total > MOST_AT_ONCE) {
      BatchTooLarge.signal();
    }
    if (total > MOST) {
      throw NestedBatches.tooLarge();
    }
    if (!consecutive && rows.length < total) {
      rows = new int[(int) total];
    }
    for (int i = 0; i < count && !consecutive; i++) {
      for (int at = offsets[i], row = (int) starts[i]; at < offsets[i + 1]; at++) {
        rows[at] = row++;
      }
    }
    values =
        BatchVector.readAll(
            list.elements, consecutive ? null : rows, (int) first, (int) total, inner, own);
  }
}

package quire.core.internal.vector;

import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Zone;

/** True in the first row, and wherever a value differs from the one before. Nulls are equal. */
public final class Changes extends Vector {
  private final Vector current;
  private final Vector previous;

  public Changes(Vector values) {
    super(DataType.BOOL, values);
    current = OrderKeys.of(values);
    previous = previous(current);
  }

  /** Returns the value in the row before, and in the first row its own. */
  public static Vector previous(Vector values) {
    Vector before =
        new Kernel(
            DataType.LONG,
            (in, out) -> {
              for (int i = 0; i < out.size; i++) {
                out.values[i] = Math.max(0, in[0].values[i] - 1);
              }
            },
            Sequence.ROWS);
    return Gather.of(values, before);
  }

  @Override
  protected Batch fill(Scan scan, Batch out) {
    Batch a = scan.read(current);
    Batch b = scan.read(previous);
    boolean text = Slots.isText(current.type());
    for (int i = 0; i < out.size; i++) {
      boolean same;
      if (a.isNull(i) || b.isNull(i)) {
        same = a.isNull(i) == b.isNull(i);
      } else if (text) {
        same = a.dictionary.compare(a.code(i), b.dictionary, b.code(i)) == 0;
      } else {
        same = a.values[i] == b.values[i];
      }
      out.values[i] = same && scan.row(i) > 0 ? 0 : 1;
    }
    return out;
  }

  @Override
  public Zone summary() {
    return Zone.of(false, 0, 1);
  }
}

package quire.core.internal.operator.sort;

import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Zone;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Vector;

/** Row numbers in an array. */
final class Ints extends Vector {
  private final int[] numbers;

  private Ints(int[] numbers) {
    super(DataType.LONG);
    this.numbers = numbers;
  }

  /** Fills an array with some numbers, each at its place, and returns it as a vector. */
  static Vector placed(Vector numbers, Vector places, int[] target) {
    Layout blocks = Layout.blocks(target.length);
    Parallel.forEach(
        "sorting",
        blocks.parts(),
        block -> {
          for (Scan scan = new Scan().over(blocks.start(block), blocks.end(block)); scan.next(); ) {
            put(scan.read(numbers).values, scan.read(places).values, scan.count(), target);
          }
        });
    return new Ints(target);
  }

  private static void put(long[] numbers, long[] places, int count, int[] target) {
    for (int i = 0; i < count; i++) {
      target[(int) places[i]] = (int) numbers[i];
    }
  }

  @Override
  public Zone summary() {
    return Zone.UNKNOWN.withNulls(false);
  }

  @Override
  protected Batch fill(Scan scan, Batch out) {
    for (int i = 0; i < out.size; i++) {
      out.values[i] = numbers[scan.row(i)];
    }
    return out;
  }
}

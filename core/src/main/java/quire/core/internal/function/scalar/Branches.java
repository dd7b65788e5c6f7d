package quire.core.internal.function.scalar;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Vector;

/**
 * A choice among any number of values, with no more depth or buffers than one among a few. A
 * condition or a value that may fail is read only at the rows that reach it.
 */
final class Branches {
  // A scan keeps a batch for each vector that it has read, so it is replaced after some conditions.
  private static final int CONDITIONS_PER_SCAN = 16;

  private Branches() {}

  /** Returns the number of the first condition that is true, or the number of conditions. */
  static Vector firstTrue(List<Vector> conditions) {
    return new Vector(DataType.LONG, conditions.toArray(Vector[]::new)) {
      @Override
      protected Batch fill(Scan scan, Batch out) {
        Arrays.fill(out.values, 0, out.size, conditions.size());
        int[] open = IntStream.range(0, out.size).toArray();
        int[] hits = new int[out.size];
        Scan rest = scan;
        boolean stale = false;
        for (int c = 0; c < conditions.size() && open.length > 0; c++) {
          if (c % CONDITIONS_PER_SCAN == 0 || (stale && conditions.get(c).mayFail())) {
            Parallel.checkInterrupt();
            open =
                IntStream.of(open).filter(slot -> out.values[slot] == conditions.size()).toArray();
            rest = scan.at(open, open.length);
            stale = false;
          }
          int count = rest.read(conditions.get(c)).select(hits);
          for (int i = 0; i < count; i++) {
            out.values[open[hits[i]]] = Math.min(c, out.values[open[hits[i]]]);
          }
          stale |= count > 0;
        }
        return out;
      }
    };
  }

  /** Returns the value of the side that each number names. */
  static Vector pick(Vector numbers, List<Vector> sides) {
    Vector[] inputs = Stream.concat(Stream.of(numbers), sides.stream()).toArray(Vector[]::new);
    return new Vector(sides.get(0).type(), inputs) {
      @Override
      protected Batch fill(Scan scan, Batch out) {
        Batch chosen = scan.read(numbers);
        Map<Integer, IntArrayList> slots = new TreeMap<>();
        for (int i = 0; i < out.size; i++) {
          slots.computeIfAbsent(chosen.code(i), side -> new IntArrayList()).add(i);
        }
        slots.forEach(
            (side, own) -> {
              Batch values = scan.at(own.elements(), own.size()).read(sides.get(side));
              for (int i = 0; i < values.size; i++) {
                out.copy(own.getInt(i), values, i);
              }
            });
        return out;
      }
    };
  }
}

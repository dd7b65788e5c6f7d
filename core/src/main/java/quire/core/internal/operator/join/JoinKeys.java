package quire.core.internal.operator.join;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Slots;
import quire.core.internal.function.scalar.NullSafe;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Kernel;
import quire.core.internal.vector.OrderKeys;
import quire.core.internal.vector.Packed;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Vector;

/**
 * Makes one key of a join's several, which is null if any of them is: a number where the ranges of
 * the built side allow it, and otherwise their bytes one after another.
 */
final class JoinKeys {
  // Empty if the keys do not pack.
  private final List<Packed.Digit> digits = new ArrayList<>();

  // The places of the keys in which a null of the built side must find its match.
  private final BitSet nullable = new BitSet();

  JoinKeys(List<Vector> columns) {
    for (int i = 0; i < columns.size(); i++) {
      nullable.set(i, columns.get(i) instanceof NullSafe && columns.get(i).summary().nulls());
    }
    List<Vector> built = withNulls(columns);
    for (Vector key : built.size() > 1 ? built : List.<Vector>of()) {
      Packed.Digit digit =
          Slots.isText(key.type()) ? null : Packed.Digit.of(key, false).orElse(null);
      if (digit == null || !Packed.fit(digits, digit)) {
        digits.clear();
        break;
      }
      digits.add(digit);
    }
  }

  /** Returns the one key of either side. With no keys, all rows have the same. */
  Vector of(List<Vector> columns) {
    List<Vector> keys = withNulls(columns);
    if (keys.size() <= 1) {
      return keys.isEmpty() ? Constant.of(0) : OrderKeys.of(keys.get(0));
    }
    Vector[] parts = keys.stream().map(OrderKeys::of).toArray(Vector[]::new);
    return digits.isEmpty()
        ? new Kernel(DataType.BINARY, (in, out) -> join(parts, in, out), parts)
        : packed(parts);
  }

  private List<Vector> withNulls(List<Vector> keys) {
    return IntStream.range(0, keys.size())
        .mapToObj(i -> nullable.get(i) ? NullSafe.split(keys.get(i)) : List.of(keys.get(i)))
        .flatMap(List::stream)
        .toList();
  }

  private Vector packed(Vector[] parts) {
    return new Vector(DataType.LONG, parts) {
      @Override
      protected Batch fill(Scan scan, Batch out) {
        long[] packed = out.values;
        Arrays.fill(packed, 0, out.size, 0);
        for (int k = 0; k < parts.length; k++) {
          Batch in = scan.read(parts[k]);
          Packed.Digit digit = digits.get(k);
          out.addNulls(in);
          long least = digit.min();
          long range = digit.range();
          long last = digit.max() - least;
          long[] values = in.values;
          // A key out of range makes the whole negative for good, and so equal to no built key.
          for (int i = 0, count = out.size; i < count; i++) {
            long place = values[i] - least;
            packed[i] = (packed[i] * range + place) | ((packed[i] | place | (last - place)) >> 63);
          }
        }
        return out;
      }
    };
  }

  private static void join(Vector[] parts, Batch[] in, Batch out) {
    ByteBuffer key = ByteBuffer.allocate(64);
    for (int i = 0; i < out.size; i++) {
      key.clear();
      for (int k = 0; k < parts.length && !out.isNull(i); k++) {
        boolean text = Slots.isText(parts[k].type());
        int length = text ? in[k].dictionary.length(in[k].code(i)) : 0;
        if (key.remaining() < Long.BYTES + length) {
          key = ByteBuffer.allocate(2 * key.capacity() + length).put(key.flip());
        }
        if (text) {
          key.putInt(length)
              .put(in[k].dictionary.bytes(), in[k].dictionary.start(in[k].code(i)), length);
        } else {
          key.putLong(in[k].values[i]);
        }
      }
      out.setText(i, key.array(), 0, key.position());
    }
  }
}

package quire.core.internal.operator.aggregate;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Slots;
import quire.core.internal.vector.Vector;

/** Finds the least or the greatest value. NaN wins in both directions. */
final class Extreme extends Accumulator {
  private final boolean floating;
  // Flipping the bits of an integer, or the sign of a double, turns the least into the greatest.
  private final long flip;
  private final long[] best;

  private Extreme(DataType type, boolean greatest, int groups) {
    floating = type.isFloating();
    flip = greatest ? 0 : floating ? Long.MIN_VALUE : -1;
    best = new long[groups];
    Arrays.fill(best, Long.MIN_VALUE);
  }

  static Statistic of(Vector values, boolean greatest) {
    DataType type = values.type();
    String kind = greatest ? "max" : "min";
    return Slots.isText(type)
        ? new Statistic(kind, type, 128, groups -> new OfText(greatest, groups), values)
        : new Statistic(kind, type, 8, groups -> new Extreme(type, greatest, groups), values);
  }

  @Override
  void add(long[] ids, Batch[] in, int count) {
    long[] values = in[0].values;
    if (best.length == 1) {
      addToLoneGroup(values, count);
      return;
    }
    for (int i = 0; i < count; i++) {
      offer((int) ids[i], values[i]);
    }
  }

  /** Keeps the best in a register, and computes a key only for a value that may beat it. */
  private void addToLoneGroup(long[] values, int count) {
    if (floating) {
      double sign = flip == 0 ? 1 : -1;
      double most = Double.NaN;
      for (int i = 0; i < count; i++) {
        double value = sign * Slots.real(values[i]);
        if (!(value <= most)) {
          most = value;
          offer(0, values[i]);
        }
      }
    } else {
      long most = best[0];
      for (int i = 0; i < count; i++) {
        most = Math.max(most, values[i] ^ flip);
      }
      best[0] = most;
    }
  }

  private void offer(int group, long slot) {
    best[group] = Math.max(best[group], floating ? Slots.orderKey(slot ^ flip) : slot ^ flip);
  }

  @Override
  void merge(Accumulator later) {
    long[] other = ((Extreme) later).best;
    for (int group = 0; group < best.length; group++) {
      best[group] = Math.max(best[group], other[group]);
    }
  }

  @Override
  void emit(int result, Batch out, int i) {
    long key = best[result];
    out.values[i] =
        floating ? Slots.bits(Slots.real(Slots.fromOrderKey(key) ^ flip) + 0.0) : key ^ flip;
  }

  private static final class OfText extends Accumulator {
    private final int sign;
    private final byte[] @Nullable [] best;

    OfText(boolean greatest, int groups) {
      sign = greatest ? 1 : -1;
      best = new byte[groups][];
    }

    @Override
    void add(long[] ids, Batch[] in, int count) {
      Dictionary text = in[0].dictionary;
      for (int i = 0; i < count; i++) {
        offer((int) ids[i], text.bytes(), text.start(in[0].code(i)), text.end(in[0].code(i)));
      }
    }

    private void offer(int group, byte[] bytes, int from, int to) {
      byte[] old = best[group];
      // Most values lose by their first byte.
      if (old != null
          && old.length > 0
          && from < to
          && sign * ((bytes[from] & 0xFF) - (old[0] & 0xFF)) < 0) {
        return;
      }
      if (old == null || sign * Arrays.compareUnsigned(bytes, from, to, old, 0, old.length) > 0) {
        best[group] = Arrays.copyOfRange(bytes, from, to);
      }
    }

    @Override
    void merge(Accumulator later) {
      for (int group = 0; group < best.length; group++) {
        byte[] other = ((OfText) later).best[group];
        if (other != null) {
          offer(group, other, 0, other.length);
        }
      }
    }

    @Override
    void emit(int result, Batch out, int i) {
      byte[] found = best[result];
      if (found == null) {
        out.setNull(i);
      } else {
        out.setText(i, found);
      }
    }
  }
}

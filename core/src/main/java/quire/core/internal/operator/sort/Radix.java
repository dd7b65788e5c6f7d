package quire.core.internal.operator.sort;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;

/** Sorts a batch that has no nulls, stably, by its most significant digits first. */
final class Radix {
  private static final int FEW = 32;
  private static final int MOST_BITS = 16;
  private static final int TEXT_STEP = 7;
  private final List<int[]> countsByDepth = new ArrayList<>();
  private long[] keys = new long[0];
  private long[] spareKeys = keys;
  private int[] order = new int[0];
  private int[] spareOrder = order;

  /** Returns the slots of a batch of longs in ascending order. The array is reused. */
  int[] sort(Batch batch) {
    prepare(batch.size);
    System.arraycopy(batch.values, 0, keys, 0, batch.size);
    sort(0, batch.size, 0);
    return order;
  }

  /** Returns the slots of a batch of text in order, sorting by seven bytes at a time. */
  int[] sortText(Batch batch, boolean descending) {
    prepare(batch.size);
    long flip = descending ? Long.MAX_VALUE : Long.MIN_VALUE;
    IntArrayList pending = IntArrayList.of(0, batch.size, 0);
    while (!pending.isEmpty()) {
      int offset = pending.popInt();
      int to = pending.popInt();
      int from = pending.popInt();
      for (int i = from; i < to; i++) {
        keys[i] = prefix(batch.dictionary, batch.code(order[i]), offset) ^ flip;
      }
      sort(from, to, 0);
      for (int start = from, end = from; start < to; start = end) {
        while (end < to && keys[end] == keys[start]) {
          end++;
        }
        if (end - start > 1 && ((keys[start] ^ flip) & 0xFF) > TEXT_STEP) {
          pending.addAll(IntList.of(start, end, offset + TEXT_STEP));
        }
      }
    }
    return order;
  }

  /** Returns seven bytes from an offset, and then how many are left, up to eight. */
  private static long prefix(Dictionary text, int code, int offset) {
    int start = text.start(code) + offset;
    int left = Math.min(text.end(code) - start, TEXT_STEP + 1);
    long prefix = left;
    for (int i = 0; i < Math.min(left, TEXT_STEP); i++) {
      prefix |= (text.bytes()[start + i] & 0xFFL) << (56 - 8 * i);
    }
    return prefix;
  }

  private void prepare(int size) {
    if (keys.length < size) {
      int room = size + size / 4;
      keys = new long[room];
      spareKeys = new long[room];
      order = new int[room];
      spareOrder = new int[room];
    }
    for (int i = 0; i < size; i++) {
      order[i] = i;
    }
  }

  private void sort(int from, int to, int depth) {
    if (to - from > FEW && !isSorted(from, to)) {
      long min = Long.MAX_VALUE;
      long max = Long.MIN_VALUE;
      for (int i = from; i < to; i++) {
        min = Math.min(min, keys[i]);
        max = Math.max(max, keys[i]);
      }
      int bits = 64 - Long.numberOfLeadingZeros(max - min);
      int shift =
          Math.max(0, bits - Math.min(MOST_BITS, 33 - Integer.numberOfLeadingZeros(to - from)));
      int digits = (int) ((max - min) >>> shift) + 1;
      int[] ends = distribute(from, to, min, shift, counts(depth, digits), digits);
      if (shift == 0) {
        return;
      }
      for (int digit = 0, start = from; digit < digits; start = ends[digit++]) {
        if (ends[digit] - start > FEW) {
          sort(start, ends[digit], depth + 1);
        }
      }
    }
    insert(from, to);
  }

  private boolean isSorted(int from, int to) {
    int i = from + 1;
    while (i < to && keys[i - 1] <= keys[i]) {
      i++;
    }
    return i >= to;
  }

  private int[] counts(int depth, int digits) {
    if (depth == countsByDepth.size()) {
      countsByDepth.add(new int[digits + 1]);
    } else if (countsByDepth.get(depth).length <= digits) {
      countsByDepth.set(depth, new int[2 * digits]);
    } else {
      Arrays.fill(countsByDepth.get(depth), 0, digits + 1, 0);
    }
    return countsByDepth.get(depth);
  }

  /** Moves the keys into the order of one digit, and returns where each digit ends. */
  private int[] distribute(int from, int to, long min, int shift, int[] next, int digits) {
    for (int i = from; i < to; i++) {
      next[(int) ((keys[i] - min) >>> shift) + 1]++;
    }
    next[0] = from;
    for (int digit = 0; digit < digits; digit++) {
      next[digit + 1] += next[digit];
    }
    for (int i = from; i < to; i++) {
      int at = next[(int) ((keys[i] - min) >>> shift)]++;
      spareKeys[at] = keys[i];
      spareOrder[at] = order[i];
    }
    System.arraycopy(spareKeys, from, keys, from, to - from);
    System.arraycopy(spareOrder, from, order, from, to - from);
    return next;
  }

  /** Finishes keys that are each near their place. */
  private void insert(int from, int to) {
    for (int i = from + 1; i < to; i++) {
      long key = keys[i];
      if (key < keys[i - 1]) {
        int slot = order[i];
        int at = i;
        for (; at > from && keys[at - 1] > key; at--) {
          keys[at] = keys[at - 1];
          order[at] = order[at - 1];
        }
        keys[at] = key;
        order[at] = slot;
      }
    }
  }
}

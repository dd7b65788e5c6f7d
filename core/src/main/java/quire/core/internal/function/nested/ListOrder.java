package quire.core.internal.function.nested;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparator;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntBinaryOperator;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Slots;
import quire.core.internal.function.scalar.Comparison;
import quire.core.internal.function.scalar.Operands;
import quire.core.internal.vector.BatchVector;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.ListBatch;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.OrderKeys;
import quire.core.internal.vector.Placeholder;
import quire.core.internal.vector.Vector;

/** The functions of lists that compare their elements, in the order that sorting uses. */
final class ListOrder {
  /** The elements of a batch of lists, in a form that compares. */
  private record Keys(Batch keys, boolean text) {
    static Keys of(DataType type, Batch values) {
      return new Keys(
          BatchVector.readAll(OrderKeys.of(new BatchVector(type, values)), values.size),
          Slots.isText(type));
    }

    /** Compares a value with one of another batch. Neither may be null. */
    int compare(int i, Batch other, int j) {
      return text
          ? keys.dictionary.compare(keys.code(i), other.dictionary, other.code(j))
          : Long.compare(keys.values[i], other.values[j]);
    }

    IntComparator order(boolean descending, boolean nullsFirst) {
      return (i, j) -> {
        if (keys.isNull(i) || keys.isNull(j)) {
          return Boolean.compare(keys.isNull(i), keys.isNull(j)) * (nullsFirst ? -1 : 1);
        }
        return descending ? compare(j, keys, i) : compare(i, keys, j);
      };
    }
  }

  private ListOrder() {}

  static Vector sort(Vector list, boolean descending, boolean nullsFirst) {
    return ListKernel.choosing(
        (in, none) -> {
          IntComparator order =
              Keys.of(list.type().element(), in.values).order(descending, nullsFirst);
          return (i, positions) -> sort(in, i, order, positions);
        },
        list);
  }

  private static void sort(ListBatch in, int i, IntComparator order, IntArrayList positions) {
    for (int at = in.offsets[i]; at < in.offsets[i + 1]; at++) {
      positions.add(at);
    }
    IntArrays.mergeSort(positions.elements(), 0, positions.size(), order);
  }

  /** Keeps the first of equal elements. */
  static Vector distinct(Vector list) {
    return ListKernel.choosing(
        (in, none) -> {
          IntComparator order = Keys.of(list.type().element(), in.values).order(false, false);
          return (i, positions) -> {
            sort(in, i, order, positions);
            int[] all = positions.elements();
            int kept = 0;
            for (int k = 0; k < positions.size(); k++) {
              if (kept == 0 || order.compare(all[kept - 1], all[k]) != 0) {
                all[kept++] = all[k];
              }
            }
            positions.size(kept);
            Arrays.sort(all, 0, kept);
          };
        },
        list);
  }

  static Vector extreme(Vector list, boolean greatest) {
    return ListKernel.picking(
        (in, none) -> {
          IntComparator order = Keys.of(list.type().element(), in.values).order(greatest, false);
          return i -> {
            int best = -1;
            for (int at = in.offsets[i]; at < in.offsets[i + 1]; at++) {
              best = best < 0 || order.compare(at, best) < 0 ? at : best;
            }
            return best;
          };
        },
        list);
  }

  /** Returns where a value is first found, as an INT, or -1. */
  static Vector indexOf(Named list, Named value) {
    Named element = list.with(new Placeholder(list.type().element(), 1));
    Vector wanted = Operands.unify("compare", List.of(element, value)).get(1);
    DataType type = wanted.type();
    ListKernel.Loop loop =
        (in, others, out) -> {
          IntBinaryOperator equal = equality(type, in.values, wanted, others[0]);
          for (int i = 0; i < out.size; i++) {
            int at = in.offsets[i];
            int end = out.isNull(i) ? at : in.offsets[i + 1];
            while (at < end && (in.values.isNull(at) || equal.applyAsInt(at, i) == 0)) {
              at++;
            }
            out.values[i] = at < end ? at - in.offsets[i] : -1;
          }
        };
    return ListKernel.of(
        DataType.INT,
        loop,
        false,
        Operands.convert(list, DataType.list(type)),
        OrderKeys.of(wanted));
  }

  /** Returns 1 where an element equals what is wanted in a row. A constant is looked up by code. */
  private static IntBinaryOperator equality(
      DataType type, Batch elements, Vector wanted, Batch wantedKeys) {
    if (wanted instanceof Constant) {
      long[] hits =
          BatchVector.readAll(
                  Comparison.EQ.of(new BatchVector(type, elements), wanted), elements.size)
              .values;
      return (at, row) -> (int) hits[at];
    }
    Keys keys = Keys.of(type, elements);
    return (at, row) -> keys.compare(at, wantedKeys, row) == 0 ? 1 : 0;
  }
}

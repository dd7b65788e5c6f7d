package quire.io.arrow.internal;

import static java.util.Objects.requireNonNull;

import java.nio.ByteOrder;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Layout;
import quire.core.internal.runtime.Once;
import quire.core.internal.vector.Scan;
import quire.io.internal.columnar.Damage;
import quire.io.internal.columnar.Foreign;
import quire.io.internal.columnar.PartedTable;

/**
 * The values that one field has in one record batch, read in place.
 *
 * @param entries the dictionary, if the values are codes
 */
record Array(
    Node node,
    long length,
    boolean hasNulls,
    List<Once<Slice>> buffers,
    List<Array> children,
    @Nullable Entries entries) {
  private static final int INLINE_BYTES = 12;

  /** Fills a batch with the scalars at the rows of a scan. Those that are null in it stay so. */
  void read(Scan scan, Batch out) {
    addNulls(scan, out);
    Batch shared = entries == null ? null : entries.shared();
    if (node.form != Node.Form.NUMBER && shared == null) {
      for (int i = 0; i < out.size; i++) {
        if (!out.isNull(i)) {
          set(scan.row(i), out, i);
        }
      }
      return;
    }
    if (scan.isRun()) {
      buffer(1).numbers(scan.from(), out.size, node.width, node.signed, out.values);
    } else {
      for (int i = 0; i < out.size; i++) {
        out.values[i] = number(1, scan.row(i));
      }
    }
    if (shared != null) {
      lookUp(shared, out);
    } else {
      node.meaning.apply(out);
    }
  }

  void addNulls(Scan scan, Batch out) {
    for (int i = 0; hasNulls && i < out.size; i++) {
      if (isNull(scan.row(i))) {
        out.setNull(i);
      }
    }
  }

  /** Sets a slot to the value of a row. */
  void set(long row, Batch out, int i) {
    if (node.unsupported != null) {
      throw PartedTable.unsupported(node.unsupported);
    }
    if (isNull(row)) {
      out.setNull(i);
      return;
    }
    switch (node.form) {
      case BITS -> out.values[i] = buffer(1).bit(row) ? 1 : 0;
      case NUMBER -> node.meaning.set(out, i, number(1, row));
      case DECIMAL ->
          Foreign.setDecimal(
              node.type, out, i, fixed(row), 0, node.width, ByteOrder.LITTLE_ENDIAN, node.signed);
      case UUID -> Foreign.setUuid(out, i, fixed(row), 0, node.width);
      case FIXED_BYTES -> buffer(1).text(row * node.width, node.width, out, i);
      case BYTES -> {
        long start = number(1, row);
        buffer(2).text(start, number(1, row + 1) - start, out, i);
      }
      case VIEW -> {
        long size = word(4 * row);
        if (size <= INLINE_BYTES) {
          buffer(1).text(16 * row + 4, size, out, i);
        } else {
          buffer(2 + (int) word(4 * row + 2)).text(word(4 * row + 3), size, out, i);
        }
      }
      case CODES -> requireNonNull(entries).set(number(1, row), out, i);
      default -> children.get(1).set(runOf(row), out, i);
    }
  }

  /** Returns where the elements of a list start. */
  long start(long row) {
    return node.form == Node.Form.FIXED_LIST ? row * node.width : number(1, row);
  }

  /** Returns the length of a list. */
  long size(long row) {
    long start = start(row);
    long size = node.form == Node.Form.LIST_VIEW ? number(2, row) : start(row + 1) - start;
    Damage.check(
        size == 0 || (size > 0 && start >= 0 && size <= children.get(0).length - start),
        "a list lies outside its elements");
    return size == 0 ? 0 : Layout.checkRows(start + size) - start;
  }

  /** Returns the child that a union has chosen. */
  int option(long row) {
    long id = buffer(0).number(row, 1, true);
    return IntStream.range(0, children.size())
        .filter(k -> node.unionIds[k] == id)
        .findFirst()
        .orElseThrow();
  }

  long placeInOption(long row) {
    return inside(
        node.form == Node.Form.DENSE_UNION ? number(1, row) : row,
        children.get(option(row)).length);
  }

  /** Returns the entry of the dictionary that a row has. */
  long code(long row) {
    return inside(number(1, row), requireNonNull(entries).size());
  }

  private static long inside(long row, long length) {
    Damage.check(row >= 0 && row < length, "an array is too short");
    return Layout.checkRows(row);
  }

  private static void lookUp(Batch shared, Batch out) {
    out.dictionary = shared.dictionary;
    for (int i = 0; i < out.size; i++) {
      if (!out.isNull(i)) {
        Damage.check(
            out.values[i] >= 0 && out.values[i] < shared.size,
            "a code lies outside the dictionary");
        out.copy(i, shared, out.code(i));
      }
    }
  }

  private boolean isNull(long row) {
    Damage.check(row >= 0 && row < length, "an array is too short");
    return node.form == Node.Form.NULL || (hasNulls && !buffer(0).bit(row));
  }

  long runOf(long row) {
    Array ends = children.get(0);
    long low = 0;
    for (long high = ends.length; low < high; ) {
      long middle = (low + high) >>> 1;
      if (ends.number(1, middle) > row) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return inside(low, children.get(1).length);
  }

  private byte[] fixed(long row) {
    return buffer(1).bytes(row * node.width, node.width);
  }

  private long word(long index) {
    return buffer(1).number(index, Integer.BYTES, true);
  }

  private long number(int buffer, long index) {
    return buffer(buffer).number(index, node.width, node.signed);
  }

  private Slice buffer(int position) {
    return buffers.get(position).get();
  }
}

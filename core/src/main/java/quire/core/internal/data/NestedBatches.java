package quire.core.internal.data;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.Schema;

/**
 * Lists and structs in a batch: puts them together from batches of their parts, and takes them
 * apart. A part that is nested itself is a batch like any other, so callers recurse on the type.
 *
 * <p>In a batch, a nested value is <em>text</em>: bytes that are equal just if the values are, and
 * that sort as the values do, part by part, with null last. So whatever moves, stores, groups,
 * joins or sorts text does the same for these. Digests hash the bytes, so they must never change:
 *
 * <ul>
 *   <li>A struct is its fields. A list is its elements, and then 0.
 *   <li>A field or an element is 2 if it is null, and otherwise 1 and then its value.
 *   <li>A slot is 8 big-endian bytes with the sign bit flipped. Before that, a negative double has
 *       its other bits flipped, and any NaN becomes Java's. A wide decimal is its 16 bytes.
 *   <li>STRING and BINARY have 1 1 for 0 and 1 2 for 1, and end with 0.
 * </ul>
 */
public final class NestedBatches {
  static final byte END = 0;
  static final byte VALUE = 1;
  static final byte NULL = 2;
  static final byte ESCAPE = 1;
  static final int MOST_BYTES = 1 << 30;

  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

  private NestedBatches() {}

  /**
   * Fills a batch with lists: list {@code i} is the elements from {@code offsets[i]} to {@code
   * offsets[i + 1]}.
   *
   * @param out is reset to its size, and has its nulls set already
   */
  public static Batch list(DataType type, int[] offsets, Batch elements, Batch out) {
    DataType element = type.element();
    NestedWriter writer = new NestedWriter();
    for (int i = 0; i < out.size; i++) {
      if (!out.isNull(i)) {
        writer.add(element, elements, offsets[i], offsets[i + 1]).endList().finish(out, i);
      }
    }
    return out;
  }

  /**
   * Fills a batch with structs, from a batch of the same size for each field.
   *
   * @param out is reset to its size, and has its nulls set already
   */
  public static Batch struct(DataType type, Batch[] fields, Batch out) {
    DataType[] types = type.fields().types().toArray(DataType[]::new);
    NestedWriter writer = new NestedWriter();
    for (int i = 0; i < out.size; i++) {
      if (!out.isNull(i)) {
        for (int field = 0; field < types.length; field++) {
          writer.add(types[field], fields[field], i);
        }
        writer.finish(out, i);
      }
    }
    return out;
  }

  /**
   * Makes {@code out} the elements of all lists of a batch, one list after another.
   *
   * @return where the elements of each list start, and then their number. A null list has none
   */
  public static int[] elements(DataType type, Batch lists, Batch out) {
    int[] offsets = new int[lists.size + 1];
    out.reset(0);
    for (int i = 0; i < lists.size; i++) {
      if (!lists.isNull(i)) {
        append(type.element(), lists.dictionary, lists.code(i), out);
      }
      offsets[i + 1] = out.size;
    }
    return offsets;
  }

  static void append(DataType element, Dictionary lists, int code, Batch out) {
    byte[] data = lists.bytes();
    for (int at = lists.start(code); data[at] != END; ) {
      out.resize(out.size + 1);
      at = read(element, data, at, out, out.size - 1);
    }
  }

  /** Returns a batch for each field of some structs. A field is null where its struct is. */
  public static Batch[] fields(DataType type, Batch structs) {
    int[] places = starts(structs);
    Batch[] fields = new Batch[type.fields().size()];
    Arrays.setAll(
        fields,
        i -> field(type.fields().get(i).type(), structs, places, new Batch().reset(structs.size)));
    return fields;
  }

  /** Returns where the first field of each struct is, for {@link #field} and {@link #skipField}. */
  public static int[] starts(Batch structs) {
    int[] places = new int[structs.size];
    Arrays.setAll(places, i -> structs.isNull(i) ? 0 : structs.dictionary.start(structs.code(i)));
    return places;
  }

  /** Fills a batch with the next field of each struct, and moves the places past it. */
  public static Batch field(DataType field, Batch structs, int[] places, Batch out) {
    out.addNulls(structs);
    for (int i = 0; i < structs.size; i++) {
      if (!structs.isNull(i)) {
        places[i] = read(field, structs.dictionary.bytes(), places[i], out, i);
      }
    }
    return out;
  }

  /** Moves the places past the next field of each struct. */
  public static void skipField(DataType field, Batch structs, int[] places) {
    for (int i = 0; i < structs.size; i++) {
      if (!structs.isNull(i)) {
        places[i] = skip(field, structs.dictionary.bytes(), places[i], false);
      }
    }
  }

  /** Returns the number of elements in list {@code i} of a batch, which must not be null. */
  public static int length(DataType type, Batch lists, int i) {
    DataType element = type.element();
    byte[] data = lists.dictionary.bytes();
    int count = 0;
    for (int at = lists.dictionary.start(lists.code(i)); data[at] != END; count++) {
      at = skip(element, data, at, false);
    }
    return count;
  }

  /** Copies value {@code i} of a batch, which must not be null, with 0.0 for each -0.0 in it. */
  public static void copyAsKey(DataType type, Batch in, int i, Batch out) {
    out.values[i] = out.ownDictionary().add(in.dictionary, in.code(i));
    skipValue(type, out.dictionary.bytes(), out.dictionary.start(out.code(i)), true);
  }

  /** Sets a slot to the field or element that is at some place, and returns the place after it. */
  static int read(DataType type, byte[] data, int at, Batch out, int i) {
    int from = at + 1;
    if (data[at] == NULL) {
      out.setNull(i);
      return from;
    }
    if (!Slots.isText(type)) {
      long slot = slot(data, from);
      out.values[i] = type.isFloating() ? flip(slot) : slot;
      return from + Long.BYTES;
    }
    int end = skipValue(type, data, from, false);
    if (!isEscaped(type)) {
      out.setText(i, data, from, end - from);
      return end;
    }
    int length = end - 1 - from;
    for (int next = from; next < end; next++) {
      if (data[next] == ESCAPE) {
        length--;
        next++;
      }
    }
    if (length == end - 1 - from) {
      out.setText(i, data, from, length);
      return end;
    }
    byte[] plain = new byte[length];
    for (int k = 0, next = from; k < length; k++, next++) {
      plain[k] = data[next] == ESCAPE ? (byte) (data[++next] - 1) : data[next];
    }
    out.setText(i, plain);
    return end;
  }

  private static int skip(DataType type, byte[] data, int at, boolean joinZeros) {
    return data[at] == NULL ? at + 1 : skipValue(type, data, at + 1, joinZeros);
  }

  private static int skipValue(DataType type, byte[] data, int from, boolean joinZeros) {
    int at = from;
    switch (TypeKind.of(type)) {
      case STRING, BINARY -> {
        while (data[at] != END) {
          at++;
        }
        return at + 1;
      }
      case LIST -> {
        for (DataType element = type.element(); data[at] != END; ) {
          at = skip(element, data, at, joinZeros);
        }
        return at + 1;
      }
      case STRUCT -> {
        Schema fields = type.fields();
        for (int i = 0; i < fields.size(); i++) {
          at = skip(fields.get(i).type(), data, at, joinZeros);
        }
        return at;
      }
      default -> {
        if (joinZeros && type.isFloating() && slot(data, at) == flip(Slots.bits(-0.0))) {
          putSlot(data, at, 0);
        }
        return at + (Slots.isText(type) ? 2 : 1) * Long.BYTES;
      }
    }
  }

  static boolean isEscaped(DataType type) {
    return TypeKind.of(type) == TypeKind.STRING || TypeKind.of(type) == TypeKind.BINARY;
  }

  static long ofReal(long slot) {
    return flip(Double.doubleToLongBits(Slots.real(slot)));
  }

  private static long flip(long bits) {
    return bits ^ ((bits >> 63) >>> 1);
  }

  private static long slot(byte[] data, int at) {
    return (long) LONGS.get(data, at) ^ Long.MIN_VALUE;
  }

  static void putSlot(byte[] data, int at, long slot) {
    LONGS.set(data, at, slot ^ Long.MIN_VALUE);
  }

  /** Returns the error for a value of more than {@link #MOST_BYTES}. */
  public static QuireException tooLarge() {
    return new QuireException(
        "One list or struct may take at most 1 GB, which is about 100 million numbers");
  }
}

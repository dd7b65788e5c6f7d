package quire.io.parquet.internal;

import java.util.function.LongPredicate;
import org.apache.parquet.io.api.Binary;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Values;
import quire.io.internal.columnar.Damage;
import quire.io.internal.columnar.Meaning;

/**
 * How the values of a primitive Parquet column become slots. A column stores either numbers, which
 * arrive as longs (a float or double as its slot), or bytes.
 *
 * @param orders whether the slots of the values from a stored lower bound up are in the order of
 *     the statistics; bytes are tested as 0
 */
record Leaf(Meaning numbers, Bytes bytes, LongPredicate orders) {
  /** Takes the bytes as they are. */
  static final Bytes VERBATIM = Batch::setText;

  /** Sets a slot of a batch from some bytes. */
  @FunctionalInterface
  interface Bytes {
    void set(Batch out, int i, byte[] data, int from, int length);
  }

  static Leaf of(Meaning numbers) {
    return new Leaf(
        numbers,
        (out, i, data, from, length) -> {
          throw new Damage("it holds a value that its type does not allow");
        },
        least -> true);
  }

  static Leaf of(DataType type, Bytes bytes) {
    return new Leaf(Meaning.same(type), bytes, least -> true);
  }

  Leaf orderedIf(LongPredicate test) {
    return new Leaf(numbers, bytes, test);
  }

  DataType type() {
    return numbers.type();
  }

  /** Returns the Java object of a value as parquet-java boxes it. */
  @Nullable Object object(Object value) {
    Batch one = new Batch().reset(1);
    setBoxed(one, 0, value);
    return Values.get(type(), one, 0);
  }

  /** Sets a slot from a value as parquet-java boxes it. */
  void setBoxed(Batch out, int i, Object value) {
    if (value instanceof Binary binary) {
      bytes.set(out, i, binary.getBytesUnsafe(), 0, binary.length());
    } else if (value instanceof Boolean bool) {
      numbers.set(out, i, bool ? 1 : 0);
    } else {
      Number number = (Number) value;
      numbers.set(
          out, i, type().isFloating() ? Slots.bits(number.doubleValue()) : number.longValue());
    }
  }
}

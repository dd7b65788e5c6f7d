package quire.core;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import quire.core.internal.data.Slots;
import quire.core.internal.vector.Columns;

/**
 * A named, typed series. Its values are null or of its type's {@link DataType#javaClass()}.
 *
 * <p>Columns come from cursors and from the factories here; do not implement this interface.
 */
public interface Column extends Series<@Nullable Object> {
  /** Returns the name, type and metadata. */
  Field field();

  /** Returns the name. */
  default String name() {
    return field().name();
  }

  /** Returns the type. */
  default DataType type() {
    return field().type();
  }

  /**
   * Returns this column as a series of {@code javaClass}.
   *
   * @throws QuireException if the values are not of that class
   */
  <T> Series<@Nullable T> as(Class<T> javaClass);

  @Override
  Column slice(int from, int to);

  @Override
  Column gather(int... indexes);

  /**
   * Copies an integer column into an array, without boxing.
   *
   * @throws QuireException if it has another type, or holds a null
   */
  long[] toLongArray();

  /**
   * Copies a numeric column into an array, without boxing.
   *
   * @throws QuireException if it has another type, or holds a null
   */
  double[] toDoubleArray();

  /**
   * Returns a lazy column over any series. A value that the type cannot hold exactly is an error
   * when it is read.
   */
  static Column of(Field field, Series<?> values) {
    return Columns.of(field, values);
  }

  /** Returns a lazy column over any series, as {@link #of(Field, Series)} does. */
  static Column of(String name, DataType type, Series<?> values) {
    return of(Field.of(name, type), values);
  }

  /** Returns a column with a copy of the values, which may be null. */
  static Column of(String name, DataType type, List<?> values) {
    return Columns.copyOf(Field.of(name, type), values);
  }

  /** Returns an INT column with a copy of the values. */
  static Column ofInts(String name, int... values) {
    return Columns.ofSlots(Field.of(name, DataType.INT), values.length, i -> values[i]);
  }

  /** Returns a LONG column with a copy of the values. */
  static Column ofLongs(String name, long... values) {
    return Columns.ofSlots(Field.of(name, DataType.LONG), values.length, i -> values[i]);
  }

  /** Returns a DOUBLE column with a copy of the values. */
  static Column ofDoubles(String name, double... values) {
    return Columns.ofSlots(
        Field.of(name, DataType.DOUBLE), values.length, i -> Slots.bits(values[i]));
  }

  /** Returns a STRING column with a copy of the values, which may be null. */
  static Column ofStrings(String name, @Nullable String... values) {
    return of(name, DataType.STRING, Arrays.asList(values));
  }
}

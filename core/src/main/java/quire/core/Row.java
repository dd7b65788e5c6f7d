package quire.core;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One row of a cursor: a view, as a series of values paired with their fields. Rows compare by
 * their fields and values.
 *
 * <p>A getter throws {@link QuireException} if the column is unknown or of another type. Those that
 * return a primitive also throw on null. Do not implement this interface.
 */
public interface Row extends Series<Join<@Nullable Object, Field>> {
  /** Returns the fields. */
  Schema schema();

  /** Returns the value of a column of any type. */
  @Nullable Object get(String name);

  /** Returns the value of a column whose values are of {@code javaClass}. */
  <T> @Nullable T get(String name, Class<T> javaClass);

  /** Returns whether the value is null. */
  boolean isNull(String name);

  /** Returns the value of an integer column. */
  long getLong(String name);

  /** Returns the value of an integer column, which must fit an {@code int}. */
  int getInt(String name);

  /** Returns the value of a numeric column. */
  double getDouble(String name);

  /** Returns the value of a BOOL column. */
  boolean getBoolean(String name);

  /** Returns the value of a STRING column. */
  default @Nullable String getString(String name) {
    return get(name, String.class);
  }

  /** Returns the value of a DECIMAL column. */
  default @Nullable BigDecimal getDecimal(String name) {
    return get(name, BigDecimal.class);
  }

  /** Returns the value of a DATE column. */
  default @Nullable LocalDate getDate(String name) {
    return get(name, LocalDate.class);
  }

  /** Returns the value of a TIME column. */
  default @Nullable LocalTime getTime(String name) {
    return get(name, LocalTime.class);
  }

  /** Returns the value of a DATETIME column. */
  default @Nullable LocalDateTime getDateTime(String name) {
    return get(name, LocalDateTime.class);
  }

  /** Returns the value of an INSTANT column. */
  default @Nullable Instant getInstant(String name) {
    return get(name, Instant.class);
  }

  /** Returns the elements of a LIST column. */
  @SuppressWarnings("unchecked") // The list cannot be changed.
  default @Nullable List<@Nullable Object> getList(String name) {
    return get(name, List.class);
  }

  /** Returns the fields of a STRUCT column, by name and in order. */
  @SuppressWarnings("unchecked") // The map cannot be changed.
  default @Nullable Map<String, @Nullable Object> getStruct(String name) {
    return get(name, Map.class);
  }

  /** Returns the values without their fields. */
  default Series<@Nullable Object> values() {
    return Series.left(this);
  }
}

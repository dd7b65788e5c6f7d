package quire.core.internal.vector;

import java.util.Arrays;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.Field;
import quire.core.Join;
import quire.core.QuireException;
import quire.core.Row;
import quire.core.Schema;
import quire.core.internal.data.Batch;
import quire.core.internal.data.NestedValues;
import quire.core.internal.data.Texts;
import quire.core.internal.data.Types;
import quire.core.internal.data.Values;

/** One row of a {@link Page}. */
final class PageRow implements Row {
  private final Page page;
  private final int slot;

  PageRow(Page page, int slot) {
    this.page = page;
    this.slot = slot;
  }

  @Override
  public Schema schema() {
    return page.schema;
  }

  @Override
  public int size() {
    return schema().size();
  }

  @Override
  @SuppressWarnings("NullAway") // It does not read nullable type arguments on JDK 17.
  public Join<@Nullable Object, Field> get(int index) {
    return Join.of(value(index), schema().get(index));
  }

  @Override
  public @Nullable Object get(String name) {
    return value(schema().indexOf(name));
  }

  @Override
  @SuppressWarnings("unchecked") // Class.cast would refuse the wrapper of a primitive class.
  public <T> @Nullable T get(String name, Class<T> javaClass) {
    Types.requireClass(schema().field(name), javaClass);
    return (T) get(name);
  }

  @Override
  public boolean isNull(String name) {
    int column = schema().indexOf(name);
    Batch batch = page.batch(column);
    return batch.size > 0 ? batch.isNull(slot) : page.single(column, slot).isNull(0);
  }

  @Override
  public long getLong(String name) {
    return bits(name, DataType::isInteger, "an integer type");
  }

  @Override
  public int getInt(String name) {
    long value = getLong(name);
    if (value != (int) value) {
      throw new QuireException(
          "The value " + value + " of column '" + name + "' would overflow an int; use getLong");
    }
    return (int) value;
  }

  @Override
  public double getDouble(String name) {
    DataType type = schema().field(name).type();
    int column = column(name, DataType::isNumeric, "a numeric type");
    Batch batch = page.batch(column);
    return batch.size > 0
        ? Values.real(type, present(name, batch, slot), slot)
        : Values.real(type, present(name, page.single(column, slot), 0), 0);
  }

  @Override
  public boolean getBoolean(String name) {
    return bits(name, DataType.BOOL::equals, "BOOL") != 0;
  }

  private @Nullable Object value(int column) {
    return page.value(column, slot);
  }

  private long bits(String name, Predicate<DataType> accepted, String needed) {
    int column = column(name, accepted, needed);
    Batch batch = page.batch(column);
    return batch.size > 0
        ? present(name, batch, slot).values[slot]
        : present(name, page.single(column, slot), 0).values[0];
  }

  private int column(String name, Predicate<DataType> accepted, String needed) {
    int column = schema().indexOf(name);
    Field field = schema().get(column);
    Types.require(field, accepted.test(field.type()), needed);
    return column;
  }

  private static Batch present(String name, Batch batch, int i) {
    if (batch.isNull(i)) {
      throw new QuireException(
          "Column '" + name + "' is null in this row; test it with isNull first");
    }
    return batch;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Row that
        && schema().equals(that.schema())
        && Objects.equals(
            NestedValues.comparable(values().stream().toList()),
            NestedValues.comparable(that.values().stream().toList()));
  }

  @Override
  public int hashCode() {
    return Arrays.deepHashCode(
        values().stream()
            .map(value -> value instanceof byte[] ? value : NestedValues.comparable(value))
            .toArray());
  }

  @Override
  public String toString() {
    try {
      return stream()
          .map(cell -> cell.b().name() + "=" + Texts.of(cell.a()))
          .collect(Collectors.joining(", ", "{", "}"));
    } catch (RuntimeException e) {
      return "{unreadable row: " + e.getMessage() + "}";
    }
  }
}

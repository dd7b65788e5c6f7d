package quire.sql.internal.jdbc;

import java.sql.Array;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.function.scalar.SqlSpelling;

/** A list as JDBC has it. Its elements are what {@code getObject} gives for their type. */
abstract class QuireArray extends Partial implements Array {
  private final DataType element;
  private final List<?> values;

  QuireArray(DataType element, List<?> values) {
    this.element = element;
    this.values = values;
  }

  /** Returns a value of a column as {@code getObject} gives it. */
  static @Nullable Object of(DataType type, @Nullable Object value) throws SQLException {
    if (value instanceof List<?> list) {
      return create(QuireArray.class, type.element(), list);
    }
    if (value instanceof Map<?, ?> fields) {
      return new QuireStruct(type, fields);
    }
    return value == null ? null : JavaValues.toJdbc(value, Object.class, null);
  }

  @Override
  public String getBaseTypeName() {
    return JdbcTypes.name(element);
  }

  @Override
  public int getBaseType() {
    return JdbcTypes.code(element);
  }

  @Override
  public Object getArray() throws SQLException {
    return getArray(1, values.size());
  }

  @Override
  public Object getArray(long index, int count) throws SQLException {
    if (index < 1 || count < 0 || index - 1 > values.size()) {
      throw Errors.of(Errors.BAD_ARGUMENT, "The list has no " + count + " elements from " + index);
    }
    @Nullable Object[] elements = new Object[(int) Math.min(count, values.size() - index + 1)];
    for (int i = 0; i < elements.length; i++) {
      elements[i] = of(element, values.get((int) index - 1 + i));
    }
    return elements;
  }

  @Override
  public void free() {
    // The elements are plain objects.
  }

  @Override
  public String toString() {
    return SqlSpelling.text(values);
  }
}

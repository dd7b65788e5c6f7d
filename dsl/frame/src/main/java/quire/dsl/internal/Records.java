package quire.dsl.internal;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import quire.core.Column;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.Row;
import quire.core.internal.data.Names;
import quire.core.internal.data.Types;
import quire.core.internal.data.Values;
import quire.core.internal.function.scalar.Conversions;
import quire.core.internal.vector.Columns;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Table;

/** Copies Java records into tables and back, matching components to columns by name. */
public final class Records {
  private Records() {}

  /** Returns a column for each component. Decimals and moments get a type that holds them all. */
  public static <R extends Record> Table toTable(Class<R> type, Iterable<? extends R> records) {
    List<R> all = new ArrayList<>();
    records.forEach(all::add);
    if (all.contains(null)) {
      throw new QuireException("Record " + all.indexOf(null) + " is null");
    }
    List<Column> columns = new ArrayList<>();
    for (RecordComponent component : components(type)) {
      Method accessor = open(component.getAccessor(), type);
      List<@Nullable Object> values = new ArrayList<>(all.size());
      for (R record : all) {
        Object value = call(type, () -> accessor.invoke(record));
        values.add(value instanceof Enum<?> constant ? constant.name() : value);
      }
      columns.add(Column.of(component.getName(), typeOf(component, values), values));
    }
    return Columns.beside(columns);
  }

  /** Returns a record for each row. Numbers are cast to their components' types, and checked. */
  public static <R extends Record> List<R> toList(Table table, Class<R> type) {
    List<RecordComponent> components = components(type);
    Constructor<R> constructor =
        open(
            call(
                type,
                () ->
                    type.getDeclaredConstructor(
                        components.stream()
                            .map(RecordComponent::getType)
                            .toArray(Class<?>[]::new))),
            type);
    List<Named> columns =
        components.stream().map(component -> columnFor(table, component)).toList();
    List<R> records = new ArrayList<>();
    for (Row row : Named.table(columns, table.extent())) {
      Object[] values = new Object[components.size()];
      for (int i = 0; i < values.length; i++) {
        values[i] = argument(components.get(i), row.get(i).a(), records.size());
      }
      records.add(call(type, () -> constructor.newInstance(values)));
    }
    return Collections.unmodifiableList(records);
  }

  private static List<RecordComponent> components(Class<?> type) {
    if (!type.isRecord() || type.getRecordComponents().length == 0) {
      throw new QuireException(type.getName() + " is not a record class with components");
    }
    return List.of(type.getRecordComponents());
  }

  private static DataType typeOf(RecordComponent component, List<@Nullable Object> values) {
    Class<?> javaClass = component.getType();
    try {
      DataType type =
          javaClass.isEnum()
              ? DataType.STRING
              : javaClass == BigDecimal.class
                  ? DataType.decimal(1, 0)
                  : Values.typeOfClass(javaClass);
      if (javaClass == BigDecimal.class
          || javaClass == Instant.class
          || javaClass == LocalDateTime.class) {
        for (Object value : values) {
          type =
              value == null
                  ? type
                  : Types.widen(type, Values.typeOf(value))
                      .orElseThrow(() -> new QuireException("Its values need more than 38 digits"));
        }
      }
      return javaClass == BigDecimal.class ? roomy(type) : type;
    } catch (QuireException e) {
      throw new QuireException(
          "Cannot use the component '" + component.getName() + "'. " + e.getMessage(), e);
    }
  }

  /** Returns a decimal type with room for other records' values, in 64 bits for usual scales. */
  private static DataType roomy(DataType least) {
    int precision = Math.max(least.precision(), Math.max(18, least.scale() + 12));
    return DataType.decimal(Math.min(DataType.MAX_PRECISION, precision), least.scale());
  }

  private static Named columnFor(Table table, RecordComponent component) {
    Named column = Named.in(table, component.getName());
    Class<?> wanted =
        component.getType().isEnum() ? String.class : Values.wrap(component.getType());
    if (column.type().isNumeric()
        && Number.class.isAssignableFrom(wanted)
        && wanted != column.type().javaClass()) {
      if (wanted != BigDecimal.class) {
        return column.with(Conversions.cast(column, Values.typeOfClass(wanted), false));
      }
      return column.with(Conversions.cast(column, DataType.STRING, false));
    }
    Types.requireClass(column.field(), wanted);
    return column;
  }

  private static @Nullable Object argument(
      RecordComponent component, @Nullable Object value, int row) {
    Class<?> wanted = component.getType();
    if (value == null && wanted.isPrimitive()) {
      throw new QuireException(
          "Column '"
              + component.getName()
              + "' is null in row "
              + row
              + ", which a "
              + wanted
              + " cannot hold; use "
              + Values.wrap(wanted).getSimpleName()
              + ", fillNull or dropNulls");
    }
    if (value instanceof String name && wanted.isEnum()) {
      List<String> names =
          Stream.of(wanted.getEnumConstants()).map(each -> ((Enum<?>) each).name()).toList();
      if (!names.contains(name)) {
        throw Names.unknown(wanted.getSimpleName() + " constant", name, names);
      }
      return wanted.getEnumConstants()[names.indexOf(name)];
    }
    if (value instanceof String digits && wanted == BigDecimal.class) {
      if (!Double.isFinite(Double.parseDouble(digits))) {
        throw new QuireException(
            "Column '"
                + component.getName()
                + "' is "
                + digits
                + " in row "
                + row
                + ", which a BigDecimal cannot hold");
      }
      return new BigDecimal(digits);
    }
    return value;
  }

  private static <T extends AccessibleObject> T open(T member, Class<?> type) {
    if (!member.trySetAccessible()) {
      throw new QuireException(
          "The record "
              + type.getName()
              + " is closed to Quire; make it public, or open its package");
    }
    return member;
  }

  private interface Reflective<T> {
    T call() throws ReflectiveOperationException;
  }

  private static <T> T call(Class<?> type, Reflective<T> action) {
    try {
      return action.call();
    } catch (ReflectiveOperationException e) {
      Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
      throw new QuireException("The record " + type.getSimpleName() + " threw " + cause, cause);
    }
  }
}

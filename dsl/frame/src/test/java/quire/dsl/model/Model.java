package quire.dsl.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.Field;

/** A table as lists of boxed values, with each verb written in the plainest way. */
public record Model(List<Field> fields, List<List<Object>> rows) {
  public static Model of(Cursor cursor) {
    return new Model(
        cursor.schema().fields(), cursor.stream().map(row -> row.values().toList()).toList());
  }

  public List<String> names() {
    return fields.stream().map(Field::name).toList();
  }

  public int indexOf(String name) {
    return names().indexOf(name);
  }

  public DataType type(String name) {
    return fields.get(indexOf(name)).type();
  }

  public List<Object> column(String name) {
    int position = indexOf(name);
    return rows.stream().map(row -> row.get(position)).toList();
  }

  public Model withRows(List<List<Object>> others) {
    return new Model(fields, others);
  }

  public Model select(List<String> names) {
    return new Model(
        names.stream().map(name -> fields.get(indexOf(name))).toList(),
        rows.stream().map(row -> pick(row, names)).toList());
  }

  public Model drop(List<String> names) {
    return select(names().stream().filter(name -> !names.contains(name)).toList());
  }

  /** Appends a column, computed from each row's number. */
  public Model with(String name, DataType type, IntFunction<Object> values) {
    return new Model(
        concat(fields, List.of(Field.of(name, type))),
        IntStream.range(0, rows.size())
            .mapToObj(i -> concat(rows.get(i), Collections.singletonList(values.apply(i))))
            .toList());
  }

  public Model sort(List<String> keys, List<Boolean> descending) {
    Comparator<List<Object>> order = (a, b) -> 0;
    for (int k = 0; k < keys.size(); k++) {
      int position = indexOf(keys.get(k));
      Comparator<Object> values = Model::compare;
      order =
          order.thenComparing(
              row -> row.get(position),
              Comparator.nullsLast(descending.get(k) ? values.reversed() : values));
    }
    return withRows(rows.stream().sorted(order).toList());
  }

  /** Returns the groups in order of first appearance. With no keys there is always one. */
  public List<Model> groups(List<String> keys) {
    if (keys.isEmpty()) {
      return List.of(this);
    }
    Map<List<Object>, List<List<Object>>> groups = new LinkedHashMap<>();
    rows.forEach(row -> groups.computeIfAbsent(key(row, keys), key -> new ArrayList<>()).add(row));
    return groups.values().stream().map(this::withRows).toList();
  }

  public List<Object> pick(List<Object> row, List<String> names) {
    return names.stream().map(name -> row.get(indexOf(name))).toList();
  }

  /** Returns some values of a row in a form that is equal where they are equal as keys. */
  public List<Object> key(List<Object> row, List<String> names) {
    return pick(row, names).stream().map(Model::key).toList();
  }

  public static Object key(Object value) {
    if (parts(value) != null) {
      return parts(value).stream().map(Model::key).toList();
    }
    if (value instanceof Double || value instanceof Float) {
      return ((Number) value).doubleValue() + 0.0;
    }
    if (value instanceof Number number) {
      return new BigDecimal(number.toString()).stripTrailingZeros();
    }
    return value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : value;
  }

  private static Collection<?> parts(Object value) {
    return value instanceof Map<?, ?> struct
        ? struct.values()
        : value instanceof List<?> list ? list : null;
  }

  @SuppressWarnings("unchecked")
  public static int compare(Object a, Object b) {
    if (parts(a) != null) {
      return Arrays.compare(
          parts(a).toArray(), parts(b).toArray(), Comparator.nullsLast(Model::compare));
    }
    if (a instanceof String text) {
      return Arrays.compare(text.codePoints().toArray(), ((String) b).codePoints().toArray());
    }
    return ((Comparable<Object>) key(a)).compareTo(key(b));
  }

  public static <T> List<T> concat(List<? extends T> a, List<? extends T> b) {
    return Stream.<T>concat(a.stream().map(x -> x), b.stream()).toList();
  }

  public static List<Object> nulls(int count) {
    return Collections.nCopies(count, null);
  }

  /** Asserts that a cursor has these names, types and values. Doubles agree to a relative 1e-9. */
  public void assertMatches(Cursor cursor, String description) {
    Model actual = of(cursor);
    assertThat(actual.fields.toString()).as(description).isEqualTo(fields.toString());
    assertThat(cursor.size()).as(description).isEqualTo(rows.size()).isEqualTo(actual.rows.size());
    for (int i = 0; i < rows.size(); i++) {
      for (int j = 0; j < fields.size(); j++) {
        Object expected = rows.get(i).get(j);
        Object found = actual.rows.get(i).get(j);
        if (!isClose(expected, found) && !Objects.deepEquals(expected, found)) {
          assertThat(found)
              .as("row %d of %s in %s", i, fields.get(j), description)
              .isEqualTo(expected);
        }
      }
    }
  }

  private static boolean isClose(Object expected, Object found) {
    if (parts(expected) != null && parts(found) != null) {
      return Arrays.equals(
          parts(expected).toArray(),
          parts(found).toArray(),
          (a, b) -> isClose(a, b) || Objects.deepEquals(a, b) ? 0 : 1);
    }
    if (expected instanceof Float a && found instanceof Float b) {
      return a.floatValue() == b.floatValue();
    }
    return expected instanceof Double a
        && found instanceof Double b
        && Double.isFinite(a)
        && Math.abs(a - b) <= 1e-9 * Math.max(1, Math.abs(a));
  }
}

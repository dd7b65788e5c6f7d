package quire.core.internal.data;

import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Row;
import quire.core.Schema;

/** Lists and structs as the Java objects that users see: see {@link DataType}. */
public final class NestedValues {
  private NestedValues() {}

  static Object get(DataType type, Batch batch, int i) {
    Batch parts = new Batch();
    if (type.isList()) {
      NestedBatches.append(type.element(), batch.dictionary, batch.code(i), parts);
      List<@Nullable Object> elements = new ArrayList<>(parts.size);
      for (int k = 0; k < parts.size; k++) {
        elements.add(Values.get(type.element(), parts, k));
      }
      return Collections.unmodifiableList(elements);
    }
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    int at = batch.dictionary.start(batch.code(i));
    for (Field field : type.fields().fields()) {
      at = NestedBatches.read(field.type(), batch.dictionary.bytes(), at, parts.reset(1), 0);
      fields.put(field.name(), Values.get(field.type(), parts, 0));
    }
    return Collections.unmodifiableMap(fields);
  }

  static boolean trySet(DataType type, Batch batch, int i, Object value) {
    NestedWriter writer = new NestedWriter();
    boolean fits = write(type, value, writer, new Batch());
    if (fits) {
      writer.finish(batch, i);
    }
    return fits;
  }

  private static boolean write(DataType type, Object value, NestedWriter out, Batch one) {
    if (type.isList()) {
      Collection<?> elements =
          value instanceof Map<?, ?> map && Types.isMap(type) ? map.entrySet() : elements(value);
      if (elements == null) {
        return false;
      }
      for (Object element : elements) {
        if (!writePart(type.element(), element, out, one)) {
          return false;
        }
      }
      out.endList();
      return true;
    }
    Map<?, ?> fields = fields(value);
    if (fields == null
        || !fields.keySet().stream()
            .allMatch(key -> key instanceof String name && type.fields().contains(name))) {
      return false;
    }
    for (Field field : type.fields().fields()) {
      if (!writePart(field.type(), fields.get(field.name()), out, one)) {
        return false;
      }
    }
    return true;
  }

  private static boolean writePart(
      DataType type, @Nullable Object value, NestedWriter out, Batch one) {
    if (value != null && type.isNested()) {
      return write(type, value, out.begin(), one);
    }
    boolean fits = Values.trySet(type, one.reset(1), 0, value);
    if (fits) {
      out.add(type, one, 0);
    }
    return fits;
  }

  /** Returns the elements of a collection or an array, and null for anything else. */
  public static @Nullable Collection<?> elements(Object value) {
    if (value.getClass().isArray() && !(value instanceof byte[])) {
      return IntStream.range(0, Array.getLength(value)).mapToObj(i -> Array.get(value, i)).toList();
    }
    return value instanceof Collection<?> collection ? collection : null;
  }

  /** Returns the fields of a map, a row, an entry or a record, and null for anything else. */
  public static @Nullable Map<?, ?> fields(Object value) {
    if (value instanceof Map<?, ?> map) {
      return map;
    }
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    if (value instanceof Row row) {
      row.schema().names().forEach(name -> fields.put(name, row.get(name)));
    } else if (value instanceof Map.Entry<?, ?> entry) {
      fields.put("key", entry.getKey());
      fields.put("value", entry.getValue());
    } else if (value instanceof Record) {
      for (RecordComponent component : value.getClass().getRecordComponents()) {
        fields.put(component.getName(), component(value, component.getAccessor()));
      }
    } else {
      return null;
    }
    return fields;
  }

  private static @Nullable Object component(Object record, Method accessor) {
    try {
      accessor.trySetAccessible();
      return accessor.invoke(record);
    } catch (ReflectiveOperationException e) {
      throw new QuireException("Cannot call " + accessor, e);
    }
  }

  /** Returns whether an object stands for a list or a struct. */
  public static boolean isNested(Object value) {
    return elements(value) != null || fields(value) != null;
  }

  /** Returns the type that holds all of some objects. Where there are only nulls, that is INT. */
  static DataType typeOf(Collection<?> all, int depth) {
    Types.checkDepth(depth);
    List<@Nullable Object> elements = new ArrayList<>();
    Map<String, List<@Nullable Object>> fields = new LinkedHashMap<>();
    Set<DataType> kinds = new LinkedHashSet<>();
    for (Object value : all.stream().filter(Objects::nonNull).toList()) {
      Collection<?> list = elements(value);
      Map<?, ?> struct = fields(value);
      if (struct != null && struct.keySet().stream().allMatch(String.class::isInstance)) {
        struct.forEach(
            (name, field) ->
                fields.computeIfAbsent((String) name, any -> new ArrayList<>()).add(field));
        kinds.add(DataType.struct(Schema.of()));
      } else if (struct != null || list != null) {
        elements.addAll(struct != null ? struct.entrySet() : Objects.requireNonNull(list));
        kinds.add(DataType.list(DataType.INT));
      } else {
        kinds.add(Values.typeOf(value));
      }
    }
    DataType type = kinds.stream().reduce(NestedValues::common).orElse(DataType.INT);
    if (!type.isStruct()) {
      return type.isList() ? DataType.list(typeOf(elements, depth + 1)) : type;
    }
    List<Field> typed = new ArrayList<>();
    fields.forEach((name, values) -> typed.add(Field.of(name, typeOf(values, depth + 1))));
    return DataType.struct(Schema.of(typed));
  }

  private static DataType common(DataType a, DataType b) {
    return Types.widen(a, b)
        .orElseThrow(
            () ->
                new QuireException(
                    "A list cannot hold both " + TypeKind.of(a) + " and " + TypeKind.of(b)));
  }

  /** Returns a cell's value in a form whose {@code equals} also compares bytes by their content. */
  public static @Nullable Object comparable(@Nullable Object value) {
    Collection<?> parts =
        value instanceof Map<?, ?> map ? map.values() : value instanceof List<?> list ? list : null;
    if (parts != null) {
      return parts.stream().map(NestedValues::comparable).toList();
    }
    return value instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : value;
  }
}

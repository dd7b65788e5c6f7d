package quire.dsl.internal.records;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Row;
import quire.core.Schema;
import quire.core.internal.data.Names;
import quire.core.internal.data.Types;
import quire.core.internal.data.Values;
import quire.core.internal.vector.Table;

/**
 * Copies a table into records. Names and types are checked first, which makes a reader for each
 * component.
 */
public final class ToRecords {
  /** Makes a component's value of a cell. */
  private interface Reader {
    @Nullable Object read(@Nullable Object cell);
  }

  /** Makes a component's value of some columns, or of the fields of a struct, by their names. */
  private interface Part {
    @Nullable Object read(Function<String, @Nullable Object> cells);
  }

  private int row;

  private ToRecords() {}

  /** Returns a record for each row. Only the columns that it has components for are read. */
  public static <R extends Record> List<R> toList(Table table, Class<R> type) {
    ToRecords copy = new ToRecords();
    Set<String> used = new LinkedHashSet<>();
    Part reader = copy.new Fields(table.schema(), "", "", used).record(JavaType.of(type));
    List<R> records = new ArrayList<>();
    for (Row row : table.select(List.copyOf(used))) {
      copy.row = records.size();
      records.add(type.cast(requireNonNull(reader.read(row::get))));
    }
    return Collections.unmodifiableList(records);
  }

  /** The columns, or the fields of a struct, whose names start alike. */
  private final class Fields {
    private final Schema schema;
    private final String path;
    private final String prefix;
    private final Set<String> used;

    /**
     * Takes the fields with a prefix.
     *
     * @param path what messages put before their names
     * @param used is given the names of those that are read
     */
    Fields(Schema schema, String path, String prefix, Set<String> used) {
      this.schema = schema;
      this.path = path;
      this.prefix = prefix;
      this.used = used;
    }

    Part record(JavaType type) {
      List<RecordComponent> components = type.components();
      Class<?>[] classes =
          components.stream().map(RecordComponent::getType).toArray(Class<?>[]::new);
      Constructor<?> constructor =
          type.open(type.call(() -> type.raw().getDeclaredConstructor(classes)));
      List<Part> parts =
          components.stream()
              .map(each -> component(each.getName(), type.resolve(each.getGenericType())))
              .toList();
      return cells -> {
        @Nullable Object[] values = new Object[parts.size()];
        for (int i = 0; i < values.length; i++) {
          values[i] = parts.get(i).read(cells);
        }
        try {
          return type.call(() -> constructor.newInstance(values));
        } catch (QuireException e) {
          throw new QuireException(e.getMessage() + ", in row " + row, e.getCause());
        }
      };
    }

    private Part component(String component, JavaType type) {
      JavaType inner = type.isOptional() ? type.argument(0) : type;
      Optional<String> column = find(component, name -> name);
      Optional<String> group =
          column.isEmpty() && inner.raw().isRecord()
              ? find(component, name -> name.substring(0, Math.max(0, name.indexOf('.'))))
              : Optional.empty();
      if (group.isPresent()) {
        Part record = flattened(group.get() + ".", inner);
        return type.isOptional() ? cells -> optional(type.raw(), record.read(cells)) : record;
      }
      Field field = schema.field(column.orElse(prefix + component));
      used.add(field.name());
      Reader reader = reader(field.withName(path + field.name()), type);
      return cells -> reader.read(cells.apply(field.name()));
    }

    /** Reads a record from columns such as {@code address.city}. It is null if they all are. */
    private Part flattened(String start, JavaType type) {
      Set<String> own = new LinkedHashSet<>();
      Part record = new Fields(schema, path, start, own).record(type);
      used.addAll(own);
      return cells ->
          own.stream().allMatch(name -> cells.apply(name) == null) ? null : record.read(cells);
    }

    /**
     * Returns the name that a component has, as it is or else in another case or with separators.
     */
    private Optional<String> find(String component, UnaryOperator<String> piece) {
      List<String> alike =
          schema.names().stream()
              .filter(name -> name.startsWith(prefix))
              .map(name -> piece.apply(name.substring(prefix.length())))
              .filter(name -> !name.isEmpty() && plain(name).equals(plain(component)))
              .distinct()
              .toList();
      if (alike.size() > 1 && !alike.contains(component)) {
        throw new QuireException(
            "The component '%s' could be any of %s; drop or rename all but one"
                .formatted(component, Names.list(alike)));
      }
      return (alike.contains(component) ? Optional.of(component) : alike.stream().findFirst())
          .map(prefix::concat);
    }
  }

  private static String plain(String name) {
    return name.replace("_", "").replace("-", "").replace(" ", "").toLowerCase(Locale.ROOT);
  }

  private Reader reader(Field column, JavaType type) {
    if (type.isOptional()) {
      Reader content = reader(column, type.argument(0));
      return cell -> optional(type.raw(), content.read(cell));
    }
    UnaryOperator<Object> present = present(column, type);
    return cell -> {
      if (cell == null && type.raw().isPrimitive()) {
        throw new QuireException(
            "Column '%s' is null in row %s, which a %s cannot hold; use %s, fillNull or dropNulls"
                .formatted(
                    column.name(), row, type.raw(), Values.wrap(type.raw()).getSimpleName()));
      }
      return cell == null ? null : present.apply(cell);
    };
  }

  private UnaryOperator<Object> present(Field column, JavaType type) {
    if (type.raw().isRecord()) {
      Types.require(column, column.type().isStruct(), "a STRUCT");
      Part record =
          new Fields(column.type().fields(), column.name() + ".", "", new LinkedHashSet<>())
              .record(type);
      return cell -> requireNonNull(record.read(((Map<?, ?>) cell)::get));
    }
    if (type.isList()) {
      return list(column, type);
    }
    if (type.raw() == Map.class) {
      return map(column, type);
    }
    UnaryOperator<Object> value = CellReaders.of(column, Values.wrap(type.raw()));
    return cell -> {
      try {
        return value.apply(cell);
      } catch (QuireException e) {
        throw new QuireException(
            "Cannot take column '%s' in row %s. %s".formatted(column.name(), row, e.getMessage()),
            e);
      }
    };
  }

  private UnaryOperator<Object> list(Field column, JavaType type) {
    Class<?> raw = type.raw();
    Types.require(column, column.type().isList(), "a LIST, as readNested gives,");
    if (!raw.isArray() && raw != Set.class) {
      Types.requireClass(column, raw);
    }
    Reader element =
        reader(Field.of(column.name() + "[]", column.type().element()), type.argument(0));
    return cell -> {
      List<@Nullable Object> all = new ArrayList<>();
      ((List<?>) cell).forEach(each -> all.add(element.read(each)));
      if (!raw.isArray()) {
        return raw == Set.class
            ? Collections.unmodifiableSet(new LinkedHashSet<>(all))
            : Collections.unmodifiableList(all);
      }
      Object array = Array.newInstance(raw.getComponentType(), all.size());
      for (int i = 0; i < all.size(); i++) {
        Array.set(array, i, all.get(i));
      }
      return array;
    };
  }

  /**
   * Reads a map from a list of keys and values, or from a struct, whose names are then the keys.
   */
  private UnaryOperator<Object> map(Field column, JavaType type) {
    DataType from = column.type();
    boolean struct = from.isStruct();
    Types.require(column, struct || Types.isMap(from), "a map or a STRUCT");
    Schema fields = struct ? from.fields() : from.element().fields();
    Reader keys =
        reader(
            Field.of(column.name() + ".key", struct ? DataType.STRING : fields.get(0).type()),
            type.argument(0));
    List<Reader> values =
        fields.fields().stream()
            .skip(struct ? 0 : 1)
            .map(
                field ->
                    reader(
                        Field.of(column.name() + "." + field.name(), field.type()),
                        type.argument(1)))
            .toList();
    return cell -> {
      Map<@Nullable Object, @Nullable Object> all = new LinkedHashMap<>();
      if (cell instanceof Map<?, ?> named) {
        named.forEach(
            (name, value) ->
                all.put(keys.read(name), values.get(fields.indexOf((String) name)).read(value)));
        return Collections.unmodifiableMap(all);
      }
      for (Object each : (List<?>) cell) {
        int before = all.size();
        if (each instanceof Map<?, ?> entry) {
          all.put(keys.read(entry.get("key")), values.get(0).read(entry.get("value")));
        }
        if (all.size() == before) {
          throw new QuireException(
              "Column '%s' in row %s has the entry %s, which is null or repeats a key"
                  .formatted(column.name(), row, each));
        }
      }
      return Collections.unmodifiableMap(all);
    };
  }

  private static Object optional(Class<?> raw, @Nullable Object value) {
    if (raw == OptionalInt.class) {
      return value == null ? OptionalInt.empty() : OptionalInt.of((Integer) value);
    }
    if (raw == OptionalLong.class) {
      return value == null ? OptionalLong.empty() : OptionalLong.of((Long) value);
    }
    if (raw == OptionalDouble.class) {
      return value == null ? OptionalDouble.empty() : OptionalDouble.of((Double) value);
    }
    return Optional.ofNullable(value);
  }
}

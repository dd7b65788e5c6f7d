package quire.dsl.internal.records;

import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import quire.core.Column;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.internal.data.NestedValues;
import quire.core.internal.data.Types;
import quire.core.internal.data.Values;
import quire.core.internal.vector.Columns;
import quire.core.internal.vector.Table;

/** Copies records into a table. A component's values are taken all at once, to find their type. */
public final class FromRecords {
  /** Some values as a column takes them. */
  private record Converted(Field field, List<@Nullable Object> cells) {}

  // The records, and the names of their components, on the way to the one at hand.
  private final Deque<JavaType> outer = new ArrayDeque<>();
  private final Deque<String> path = new ArrayDeque<>();

  private FromRecords() {}

  /** Returns a column for each component. Decimals and moments get a type that holds them all. */
  public static <R extends Record> Table toTable(Class<R> type, Iterable<? extends R> records) {
    List<@Nullable Object> all = new ArrayList<>();
    records.forEach(all::add);
    if (all.contains(null)) {
      throw new QuireException("Record " + all.indexOf(null) + " is null");
    }
    List<Column> columns = new ArrayList<>();
    for (Converted part : new FromRecords().components(JavaType.of(type), all)) {
      columns.add(Columns.copyOf(part.field, part.cells));
    }
    return Columns.beside(columns);
  }

  private List<Converted> components(JavaType type, List<@Nullable Object> records) {
    if (outer.contains(type) || outer.size() == Types.MAX_DEPTH) {
      throw refused("The record " + type.raw().getSimpleName() + " is within itself", null);
    }
    outer.push(type);
    List<Converted> parts = new ArrayList<>();
    for (RecordComponent component : type.components()) {
      Method accessor = type.open(component.getAccessor());
      path.addLast(component.getName());
      parts.add(
          convert(
              type.resolve(component.getGenericType()),
              map(records, record -> type.call(() -> accessor.invoke(record)))));
      path.removeLast();
    }
    outer.pop();
    return parts;
  }

  private Converted convert(JavaType type, List<@Nullable Object> values) {
    Class<?> raw = type.raw();
    if (type.isOptional()) {
      return convert(type.argument(0), map(values, FromRecords::content));
    }
    if (raw.isRecord()) {
      return structs(components(type, values), values);
    }
    if (type.isList()) {
      List<@Nullable Object> lists = map(values, NestedValues::elements);
      return lists(convert(type.argument(0), flattened(lists)), lists);
    }
    if (type.isMap()) {
      List<@Nullable Object> lists = map(values, value -> ((Map<?, ?>) value).entrySet());
      List<@Nullable Object> entries = flattened(lists);
      Converted keys = convert(type.argument(0), map(entries, e -> ((Map.Entry<?, ?>) e).getKey()));
      Converted held =
          convert(type.argument(1), map(entries, e -> ((Map.Entry<?, ?>) e).getValue()));
      return lists(structs(List.of(named("key", keys), named("value", held)), entries), lists);
    }
    if (raw == OffsetDateTime.class || raw == ZonedDateTime.class) {
      return zoned(values);
    }
    try {
      return scalars(raw, values);
    } catch (QuireException e) {
      throw refused("" + e.getMessage(), e);
    }
  }

  private Converted scalars(Class<?> raw, List<@Nullable Object> values) {
    if (raw.isEnum() || raw == UUID.class) {
      return column(
          DataType.STRING,
          map(
              values,
              value -> value instanceof Enum<?> constant ? constant.name() : value.toString()));
    }
    if (raw == Duration.class) {
      List<@Nullable Object> seconds = map(values, value -> seconds((Duration) value));
      DataType least = widest(DataType.decimal(18, 6), seconds);
      return column(least.scale() > 6 ? DataType.decimal(28, 9) : least, seconds);
    }
    if (raw == BigDecimal.class) {
      return column(roomy(widest(DataType.decimal(1, 0), values)), values);
    }
    DataType type = Values.typeOfClass(raw);
    return column(
        raw == Instant.class || raw == LocalDateTime.class ? widest(type, values) : type, values);
  }

  private Converted zoned(List<@Nullable Object> values) {
    Converted moments =
        scalars(Instant.class, map(values, value -> Instant.from((TemporalAccessor) value)));
    List<ZoneId> zones =
        values.stream()
            .filter(Objects::nonNull)
            .map(value -> ZoneId.from((TemporalAccessor) value))
            .distinct()
            .limit(2)
            .toList();
    return zones.size() == 1
        ? new Converted(
            moments.field.withMetadata(JavaType.ZONE, zones.get(0).getId()), moments.cells)
        : moments;
  }

  private Converted structs(List<Converted> parts, List<@Nullable Object> owners) {
    List<@Nullable Object> cells = new ArrayList<>(owners.size());
    for (Object owner : owners) {
      Map<String, @Nullable Object> fields = new HashMap<>();
      parts.forEach(part -> fields.put(part.field.name(), part.cells.get(cells.size())));
      cells.add(owner == null ? null : fields);
    }
    return column(DataType.struct(Schema.of(parts.stream().map(Converted::field).toList())), cells);
  }

  private Converted lists(Converted elements, List<@Nullable Object> lists) {
    Iterator<@Nullable Object> next = elements.cells.iterator();
    return column(
        DataType.list(elements.field.type()),
        map(
            lists,
            list -> {
              List<@Nullable Object> own = new ArrayList<>();
              ((Collection<?>) list).forEach(element -> own.add(next.next()));
              return own;
            }));
  }

  private Converted column(DataType type, List<@Nullable Object> cells) {
    return new Converted(Field.of(path.getLast(), type), cells);
  }

  private QuireException refused(String reason, @Nullable Throwable cause) {
    return new QuireException(
        "Cannot use the component '" + String.join(".", path) + "'. " + reason, cause);
  }

  private static Converted named(String name, Converted values) {
    return new Converted(Field.of(name, values.field.type()), values.cells);
  }

  private static DataType widest(DataType least, List<@Nullable Object> values) {
    DataType type = least;
    for (Object value : values) {
      if (value != null) {
        type =
            Types.widen(type, Values.typeOf(value))
                .orElseThrow(() -> new QuireException("Its values need more than 38 digits"));
      }
    }
    return type;
  }

  /** Returns a decimal type with room for other records' values, in 64 bits for usual scales. */
  private static DataType roomy(DataType least) {
    int precision = Math.max(least.precision(), Math.max(18, least.scale() + 12));
    return DataType.decimal(Math.min(DataType.MAX_PRECISION, precision), least.scale());
  }

  private static BigDecimal seconds(Duration span) {
    return BigDecimal.valueOf(span.getSeconds())
        .add(BigDecimal.valueOf(span.getNano(), 9))
        .stripTrailingZeros();
  }

  private static @Nullable Object content(Object optional) {
    if (optional instanceof OptionalInt number) {
      return number.isPresent() ? number.getAsInt() : null;
    }
    if (optional instanceof OptionalLong number) {
      return number.isPresent() ? number.getAsLong() : null;
    }
    if (optional instanceof OptionalDouble number) {
      return number.isPresent() ? number.getAsDouble() : null;
    }
    return ((Optional<?>) optional).orElse(null);
  }

  private static List<@Nullable Object> flattened(List<@Nullable Object> lists) {
    List<@Nullable Object> all = new ArrayList<>();
    for (Object list : lists) {
      all.addAll(list == null ? List.of() : (Collection<?>) list);
    }
    return all;
  }

  /** Applies a function to the values that are not null. */
  private static List<@Nullable Object> map(
      List<@Nullable Object> values, Function<Object, @Nullable Object> function) {
    List<@Nullable Object> results = new ArrayList<>(values.size());
    for (Object value : values) {
      results.add(value == null ? null : function.apply(value));
    }
    return results;
  }
}

package quire.dsl.internal.records;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.Stream;
import quire.core.QuireException;

/** The declared type of a component: a class with its type arguments, or an array's element. */
record JavaType(Class<?> raw, List<JavaType> arguments) {
  /** The key of the note that a column has if all its moments were in one zone. */
  static final String ZONE = "zone";

  private static final Map<Class<?>, Class<?>> OPTIONAL_NUMBERS =
      Map.of(
          OptionalInt.class, Integer.class,
          OptionalLong.class, Long.class,
          OptionalDouble.class, Double.class);

  /** A call through reflection. */
  interface Reflective<T> {
    T call() throws ReflectiveOperationException;
  }

  static JavaType of(Class<?> raw) {
    Class<?> inner = raw.isArray() ? raw.getComponentType() : OPTIONAL_NUMBERS.get(raw);
    return new JavaType(raw, inner == null ? List.of() : List.of(of(inner)));
  }

  /** Returns a type that is written within this record. */
  JavaType resolve(Type type) {
    if (type instanceof ParameterizedType generic) {
      return new JavaType(
          (Class<?>) generic.getRawType(),
          Stream.of(generic.getActualTypeArguments()).map(this::resolve).toList());
    }
    if (type instanceof GenericArrayType array) {
      JavaType element = resolve(array.getGenericComponentType());
      return new JavaType(Array.newInstance(element.raw, 0).getClass(), List.of(element));
    }
    if (type instanceof WildcardType wildcard) {
      return resolve(wildcard.getUpperBounds()[0]);
    }
    if (type instanceof TypeVariable<?> variable) {
      return arguments.isEmpty()
          ? of(erased(variable))
          : argument(List.of(raw.getTypeParameters()).indexOf(variable));
    }
    return of((Class<?>) type);
  }

  private static Class<?> erased(Type type) {
    if (type instanceof TypeVariable<?> variable) {
      return erased(variable.getBounds()[0]);
    }
    return (Class<?>) (type instanceof ParameterizedType generic ? generic.getRawType() : type);
  }

  JavaType argument(int position) {
    return position < arguments.size() ? arguments.get(position) : of(Object.class);
  }

  boolean isOptional() {
    return raw == Optional.class || OPTIONAL_NUMBERS.containsKey(raw);
  }

  boolean isList() {
    return Collection.class.isAssignableFrom(raw) || (raw.isArray() && raw != byte[].class);
  }

  boolean isMap() {
    return Map.class.isAssignableFrom(raw);
  }

  List<RecordComponent> components() {
    if (!raw.isRecord() || raw.getRecordComponents().length == 0) {
      throw new QuireException(raw.getName() + " is not a record class with components");
    }
    return List.of(raw.getRecordComponents());
  }

  <T extends AccessibleObject> T open(T member) {
    if (!member.trySetAccessible()) {
      throw new QuireException(
          "The record "
              + raw.getName()
              + " is closed to Quire; make it public, or open its package");
    }
    return member;
  }

  /** Calls the record's own code. */
  <T> T call(Reflective<T> action) {
    try {
      return action.call();
    } catch (ReflectiveOperationException e) {
      Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
      throw new QuireException("The record " + raw.getSimpleName() + " threw " + cause, cause);
    }
  }
}

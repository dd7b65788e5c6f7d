package quire.core.internal.data;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Schema;

/** Rules about types: what an operation accepts, and which type holds the values of two others. */
public final class Types {
  /** The most lists and structs that may lie one inside the other. */
  public static final int MAX_DEPTH = 64;

  private Types() {}

  /** Throws unless {@code accepted}, naming the column, its type and the type that is needed. */
  public static void require(Field field, boolean accepted, String needed) {
    if (!accepted) {
      throw new QuireException(
          "Column '"
              + field.name()
              + "' is "
              + field.type()
              + ", but "
              + needed
              + " is needed here");
    }
  }

  /** Throws unless the values of a column are of this class. */
  public static void requireClass(Field field, Class<?> javaClass) {
    Class<?> actual = field.type().javaClass();
    if (!Values.wrap(javaClass).isAssignableFrom(actual)) {
      throw new QuireException(
          "Column '"
              + field.name()
              + "' is "
              + field.type()
              + " and holds "
              + actual.getSimpleName()
              + " values, not "
              + javaClass.getSimpleName());
    }
  }

  /** Returns whether this is a decimal or an integer type. */
  public static boolean isExact(DataType type) {
    return type.isNumeric() && !type.isFloating();
  }

  /**
   * Returns the type that holds every value of both without loss, if there is one. Microseconds
   * widen to nanoseconds, where a moment out of range is an error when it is read.
   */
  public static Optional<DataType> widen(DataType a, DataType b) {
    if (a.equals(b)) {
      return Optional.of(a);
    }
    if (a.isNested() || b.isNested()) {
      return merge(a, b, Types::widen);
    }
    if (a.isInteger() && b.isInteger()) {
      return Optional.of(a.precision() > b.precision() ? a : b);
    }
    if (isExact(a) && isExact(b)) {
      int scale = Math.max(a.scale(), b.scale());
      int precision = Math.max(a.precision() - a.scale(), b.precision() - b.scale()) + scale;
      return precision > DataType.MAX_PRECISION
          ? Optional.empty()
          : Optional.of(DataType.decimal(precision, scale));
    }
    if (fitsDouble(a) && fitsDouble(b)) {
      return Optional.of(DataType.DOUBLE);
    }
    return TypeKind.of(a) == TypeKind.of(b)
        ? Optional.of(a.scale() > b.scale() ? a : b)
        : Optional.empty();
  }

  /**
   * Returns the type that two lists or two structs meet in, given where their parts do. Structs
   * meet in the fields of both, matched by name.
   */
  public static Optional<DataType> merge(
      DataType a, DataType b, BiFunction<DataType, DataType, Optional<DataType>> parts) {
    if (TypeKind.of(a) != TypeKind.of(b)) {
      return Optional.empty();
    }
    if (a.isList()) {
      return parts.apply(a.element(), b.element()).map(DataType::list);
    }
    Map<String, Field> fields = new LinkedHashMap<>();
    a.fields().forEach(field -> fields.put(field.name(), field));
    for (Field field : b.fields()) {
      Field known = fields.getOrDefault(field.name(), field);
      Optional<DataType> common = parts.apply(known.type(), field.type());
      if (common.isEmpty()) {
        return common;
      }
      fields.put(field.name(), field.withType(common.get()));
    }
    return Optional.of(DataType.struct(Schema.of(List.copyOf(fields.values()))));
  }

  /**
   * Returns whether this is a list of structs with just the fields {@code key} and {@code value}.
   */
  public static boolean isMap(DataType type) {
    return type.isList()
        && type.element().isStruct()
        && type.element().fields().size() == 2
        && type.element().fields().names().equals(List.of("key", "value"));
  }

  /** Returns whether a type, or one anywhere inside it, passes a test. */
  public static boolean contains(DataType type, Predicate<DataType> test) {
    return test.test(type)
        || (type.isList() && contains(type.element(), test))
        || (type.isStruct()
            && type.fields().types().stream().anyMatch(part -> contains(part, test)));
  }

  /** Returns a number of lists and structs, one inside the other, or refuses it. */
  public static int checkDepth(int depth) {
    if (depth > MAX_DEPTH) {
      throw new QuireException("Lists and structs may be nested at most " + MAX_DEPTH + " deep");
    }
    return depth;
  }

  /** Returns the error for a list or a struct in a place that has none. */
  public static QuireException notFlat(DataType type) {
    return new QuireException(
        type + " cannot be used here; explode or unnest the column, or cast it to STRING");
  }

  private static boolean fitsDouble(DataType type) {
    return type.isFloating() || (type.isInteger() && !type.equals(DataType.LONG));
  }
}

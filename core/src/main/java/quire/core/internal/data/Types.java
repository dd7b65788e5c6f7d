package quire.core.internal.data;

import java.util.Optional;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;

/** Rules about types: what an operation accepts, and which type holds the values of two others. */
public final class Types {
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
    return a.kind() == b.kind() ? Optional.of(a.scale() > b.scale() ? a : b) : Optional.empty();
  }

  private static boolean fitsDouble(DataType type) {
    return type.isFloating() || (type.isInteger() && !type.equals(DataType.LONG));
  }
}

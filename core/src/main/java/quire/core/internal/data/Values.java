package quire.core.internal.data;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;

/** Converts between slots and the Java objects that users see. Nothing is ever rounded or cut. */
public final class Values {
  private static final Map<Class<?>, DataType> BY_CLASS =
      Stream.of(TypeKind.values())
          .filter(kind -> kind != TypeKind.DECIMAL && kind.compareTo(TypeKind.LIST) < 0)
          .map(kind -> DataType.parse(kind.name()))
          .collect(Collectors.toMap(DataType::javaClass, type -> type));

  private Values() {}

  /** Returns value {@code i} of a batch as an object of the type's Java class. */
  public static @Nullable Object get(DataType type, Batch batch, int i) {
    if (batch.isNull(i)) {
      return null;
    }
    long slot = batch.values[i];
    return switch (TypeKind.of(type)) {
      case BOOL -> slot != 0;
      case BYTE -> (byte) slot;
      case SHORT -> (short) slot;
      case INT -> (int) slot;
      case LONG -> slot;
      case FLOAT -> (float) Slots.real(slot);
      case DOUBLE -> Slots.real(slot);
      case DECIMAL -> decimal(type, batch, i);
      case STRING -> batch.string(i);
      case BINARY -> batch.dictionary.copy((int) slot);
      case DATE -> LocalDate.ofEpochDay(slot);
      case TIME -> LocalTime.ofNanoOfDay(slot);
      case DATETIME -> LocalDateTime.ofInstant(instant(type, slot), ZoneOffset.UTC);
      case INSTANT -> instant(type, slot);
      case LIST, STRUCT -> NestedValues.get(type, batch, i);
    };
  }

  /** Returns a value of a decimal or integer type, which must not be null. */
  public static BigDecimal decimal(DataType type, Batch batch, int i) {
    return Slots.isText(type)
        ? new BigDecimal(Slots.wideValue(batch.dictionary, batch.code(i)), type.scale())
        : BigDecimal.valueOf(batch.values[i], type.scale());
  }

  /** Returns the double nearest to a value of a numeric type, which must not be null. */
  public static double real(DataType type, Batch batch, int i) {
    if (type.isFloating()) {
      return batch.real(i);
    }
    return type.isInteger() ? (double) batch.values[i] : decimal(type, batch, i).doubleValue();
  }

  /** Returns the moment of a DATETIME or INSTANT slot, as if in UTC. */
  public static Instant instant(DataType type, long slot) {
    long unit = Slots.perSecond(type);
    return Instant.ofEpochSecond(
        Math.floorDiv(slot, unit), Math.floorMod(slot, unit) * (1_000_000_000 / unit));
  }

  /**
   * Returns the DATETIME or INSTANT slot of a moment.
   *
   * @throws ArithmeticException if it is out of range or finer than the type's unit
   */
  public static long slot(DataType type, Instant moment) {
    long unit = Slots.perSecond(type);
    long nanosPerUnit = 1_000_000_000 / unit;
    if (moment.getNano() % nanosPerUnit != 0) {
      throw new ArithmeticException("finer than a microsecond");
    }
    // Counting a negative moment back from the next second keeps the earliest one from overflowing.
    int borrow = moment.getEpochSecond() < 0 ? 1 : 0;
    return Math.addExact(
        Math.multiplyExact(moment.getEpochSecond() + borrow, unit),
        moment.getNano() / nanosPerUnit - borrow * unit);
  }

  /**
   * Sets slot {@code i} of a batch to an object.
   *
   * @throws QuireException naming the column, if its type cannot hold exactly that value
   */
  public static void set(Field field, Batch batch, int i, @Nullable Object value) {
    if (!trySet(field.type(), batch, i, value)) {
      throw new QuireException(
          "Column '"
              + field.name()
              + "' is "
              + field.type()
              + " and cannot hold the "
              + (value instanceof List
                  ? "List"
                  : value instanceof Map ? "Map" : requireNonNull(value).getClass().getSimpleName())
              + " "
              + Texts.of(value)
              + hint(field.type(), value));
    }
  }

  private static String hint(DataType type, Object value) {
    boolean moment = type.isTemporal() && type.scale() == 6 && type.javaClass().isInstance(value);
    return moment ? "; it counts microseconds, and " + type + "(ns) counts nanoseconds" : "";
  }

  /** Sets slot {@code i} of a batch to an object, if the type can hold exactly that value. */
  public static boolean trySet(DataType type, Batch batch, int i, @Nullable Object value) {
    if (value == null) {
      batch.setNull(i);
      return true;
    }
    try {
      if (type.isNumeric()) {
        return value instanceof Number number && setNumber(type, batch, i, number);
      }
      if (type.isNested()) {
        return NestedValues.trySet(type, batch, i, value);
      }
      if (!type.javaClass().isInstance(value)) {
        return false;
      }
      switch (TypeKind.of(type)) {
        case BOOL -> batch.values[i] = (Boolean) value ? 1 : 0;
        case STRING -> {
          batch.setString(i, (String) value);
          return isUnicode((String) value);
        }
        case BINARY -> batch.setText(i, (byte[]) value);
        case DATE -> batch.values[i] = Math.toIntExact(((LocalDate) value).toEpochDay());
        case TIME -> batch.values[i] = ((LocalTime) value).toNanoOfDay();
        case DATETIME ->
            batch.values[i] = slot(type, ((LocalDateTime) value).toInstant(ZoneOffset.UTC));
        default -> batch.values[i] = slot(type, (Instant) value);
      }
      return true;
    } catch (ArithmeticException e) {
      return false;
    }
  }

  /** Half a surrogate pair has no UTF-8 form, and would silently become a question mark. */
  public static boolean isUnicode(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))
          && !Character.isSupplementaryCodePoint(text.codePointAt(i++))) {
        return false;
      }
    }
    return true;
  }

  private static boolean setNumber(DataType type, Batch batch, int i, Number number) {
    boolean floating = number instanceof Double || number instanceof Float;
    boolean integer =
        number instanceof Long
            || number instanceof Integer
            || number instanceof Short
            || number instanceof Byte;
    if (type.isFloating()) {
      double real =
          TypeKind.of(type) == TypeKind.FLOAT ? number.floatValue() : number.doubleValue();
      batch.values[i] = Slots.bits(real);
      return floating
          ? Double.compare(real, number.doubleValue()) == 0
          : integer && real != 0x1p63 && (long) real == number.longValue();
    }
    if (integer && type.isInteger()) {
      batch.values[i] = number.longValue();
      return batch.values[i] >= Slots.min(type) && batch.values[i] <= Slots.max(type);
    }
    BigDecimal exact =
        integer
            ? BigDecimal.valueOf(number.longValue())
            : number instanceof BigInteger big
                ? new BigDecimal(big)
                : number instanceof BigDecimal given ? given.stripTrailingZeros() : null;
    if (exact == null
        || exact.scale() > type.scale()
        || (exact.signum() != 0
            && (long) exact.precision() - exact.scale() > type.precision() - type.scale())) {
      return false;
    }
    BigInteger unscaled = exact.setScale(type.scale(), RoundingMode.UNNECESSARY).unscaledValue();
    if (Slots.isText(type)) {
      batch.setText(i, Slots.wideBytes(unscaled));
      return true;
    }
    batch.values[i] = unscaled.longValueExact();
    return batch.values[i] >= Slots.min(type) && batch.values[i] <= Slots.max(type);
  }

  /** Returns the type that holds an object. */
  public static DataType typeOf(Object value) {
    if (NestedValues.isNested(value)) {
      return NestedValues.typeOf(List.of(value), 0);
    }
    if (value instanceof BigInteger big) {
      return typeOf(new BigDecimal(big));
    }
    if (value instanceof BigDecimal decimal) {
      int scale = Math.max(0, decimal.scale());
      return DataType.decimal(
          Math.max(scale, decimal.precision() - decimal.scale() + scale), scale);
    }
    if (value instanceof Instant moment && moment.getNano() % 1000 != 0) {
      return DataType.INSTANT_NS;
    }
    if (value instanceof LocalDateTime moment && moment.getNano() % 1000 != 0) {
      return DataType.DATETIME_NS;
    }
    return typeOfClass(value.getClass());
  }

  /** Returns the type whose values have this class or its wrapper. A decimal has no one type. */
  public static DataType typeOfClass(Class<?> javaClass) {
    DataType type = BY_CLASS.get(wrap(javaClass));
    if (type == null) {
      throw new QuireException("No column type corresponds to " + javaClass.getName());
    }
    return type;
  }

  /** Returns the wrapper of a primitive class, and any other class as it is. */
  public static Class<?> wrap(Class<?> javaClass) {
    return javaClass.isPrimitive()
        ? java.lang.invoke.MethodType.methodType(javaClass).wrap().returnType()
        : javaClass;
  }
}

package quire.core.internal.function.scalar;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.function.UnaryOperator;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Texts;
import quire.core.internal.data.TypeKind;
import quire.core.internal.data.Types;
import quire.core.internal.data.Values;
import quire.core.internal.function.text.Reading;
import quire.core.internal.function.text.Spans;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Vector;

/**
 * The casts that users ask for. Only a floating type rounds; any other must hold the very value.
 */
public final class Conversions {
  private interface Attempt {
    boolean convert(Batch in, int from, Batch out, int to);
  }

  private Conversions() {}

  /** Casts a column. A value that does not convert is null if {@code lenient}, or else an error. */
  public static Vector cast(Named column, DataType to, boolean lenient) {
    DataType from = column.type();
    if (from.equals(to)) {
      return column.vector();
    }
    if (from.isNested() && to.isNested()) {
      return NestedCasts.convert(column, to, (part, type) -> cast(part, type, lenient));
    }
    if (to.equals(DataType.DOUBLE) && isNumber(from)) {
      return Casts.toDouble(column.vector());
    }
    if (!lenient && from.isInteger() && Types.isExact(to)) {
      return Casts.exact(column, to);
    }
    return from.equals(DataType.STRING)
        ? parse(column, Reading.of(to), lenient)
        : checked(column, to, lenient, attempt(column, to));
  }

  /** Reads text, without the spaces around it. Blank text is null. */
  public static Vector parse(Named column, Reading reading, boolean lenient) {
    if (reading.type().equals(DataType.STRING)) {
      return column.vector();
    }
    return checked(
        column,
        reading.type(),
        lenient,
        (in, i, out, j) -> {
          int length = in.dictionary.length(in.code(i));
          byte[] padded = new byte[length + Spans.SLACK];
          System.arraycopy(
              in.dictionary.bytes(), in.dictionary.start(in.code(i)), padded, 0, length);
          long cell = Spans.trim(padded, Spans.cell(0, length));
          if (cell == Spans.NULL) {
            out.setNull(j);
            return true;
          }
          return reading.parse(padded, Spans.from(cell), Spans.to(cell), out, j);
        });
  }

  private static boolean isNumber(DataType type) {
    return type.isNumeric() || type.equals(DataType.BOOL);
  }

  private static Attempt attempt(Named column, DataType to) {
    DataType from = column.type();
    UnaryOperator<Object> change;
    if (to.equals(DataType.STRING)) {
      change = Texts::of;
    } else if (isNumber(from) && isNumber(to)) {
      change =
          value ->
              number(
                  value instanceof Boolean truth ? (Number) (truth ? 1 : 0) : (Number) value, to);
    } else if (TypeKind.of(from) == TypeKind.of(to)) {
      change = value -> value;
    } else if (from.equals(DataType.DATE) && TypeKind.of(to) == TypeKind.DATETIME) {
      change = value -> ((LocalDate) value).atStartOfDay();
    } else {
      throw refusal(
          column,
          to,
          from.isTemporal() ? "; dt() has date(), time(), toDateTime() and toInstant()" : "");
    }
    return (in, i, out, j) ->
        Values.trySet(to, out, j, change.apply(requireNonNull(Values.get(from, in, i))));
  }

  /** Returns a number in a form that a type takes if it can hold it, and refuses otherwise. */
  public static Object number(Number value, DataType to) {
    double real = value.doubleValue();
    if (to.equals(DataType.BOOL)) {
      return real == 0 || real == 1 ? (Object) (real == 1) : value;
    }
    if (to.isFloating()) {
      return Float.isInfinite(value.floatValue()) ? value : (Object) value.floatValue();
    }
    if (!(value instanceof Double || value instanceof Float) || !Double.isFinite(real)) {
      return value;
    }
    return to.isInteger() ? new BigDecimal(real) : new BigDecimal(Texts.of(value));
  }

  private static Vector checked(Named column, DataType to, boolean lenient, Attempt attempt) {
    return new PerValue(
            to,
            column.vector(),
            (in, i, out, j) -> {
              if (!attempt.convert(in, i, out, j)) {
                if (!lenient) {
                  throw new QuireException(
                      "The value "
                          + Spans.show(Texts.of(Values.get(column.type(), in, i)))
                          + " of '"
                          + column.name()
                          + "' does not convert to "
                          + to
                          + " exactly; "
                          + (column.type().isNumeric() ? "round it first, or " : "")
                          + "the forms that start with try give null instead");
                }
                out.setNull(j);
              }
            })
        .failingIf(!lenient && !to.equals(DataType.STRING));
  }

  /** Returns the error for a cast that no value could pass. */
  static QuireException refusal(Named column, DataType to, String more) {
    return new QuireException(
        "Cannot cast the %s column '%s' to %s%s".formatted(column.type(), column.name(), to, more));
  }
}

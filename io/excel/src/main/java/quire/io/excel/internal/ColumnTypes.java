package quire.io.excel.internal;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Texts;
import quire.core.internal.data.TypeKind;
import quire.core.internal.function.text.CellKind;
import quire.core.internal.function.text.Reading;
import quire.core.internal.function.text.Spans;
import quire.core.internal.vector.Vector;
import quire.io.internal.columnar.MixedColumn;

/**
 * Finds the type of a column from the types of its cells. Text stays text, unless it stands among
 * values and is either the plain spelling of one or a mark for a missing one.
 */
final class ColumnTypes {
  private static final Pattern PLAIN = Pattern.compile("-?(0|[1-9]\\d{0,37})(\\.\\d{1,38})?");
  private static final Pattern NOT_FINITE = Pattern.compile("NaN|-?(inf|Infinity)");

  private ColumnTypes() {}

  static Vector settle(MixedColumn column, int rows, @Nullable DataType given, String where) {
    if (given != null) {
      AtomicReference<Object> last = new AtomicReference<>();
      Reading reading = Reading.of(given);
      Vector all =
          column.as(
              given,
              rows,
              value -> {
                last.set(value);
                return declared(reading, value);
              });
      if (all == null) {
        throw new QuireException(
            "Cannot read %s: %s is not a value of type %s"
                .formatted(where, Spans.show(Texts.of(last.get())), given));
      }
      return all;
    }
    for (DataType type : candidates(column.types())) {
      Reading reading = Reading.of(type);
      Vector all = column.as(type, rows, value -> exact(reading, value));
      if (all != null) {
        return all;
      }
    }
    return requireNonNull(column.as(DataType.STRING, rows, Texts::of));
  }

  private static List<DataType> candidates(List<DataType> found) {
    List<DataType> types = new ArrayList<>(found);
    types.remove(DataType.STRING);
    for (DataType type : found) {
      types.addAll(
          switch (TypeKind.of(type)) {
            case LONG -> List.of(DataType.DOUBLE);
            case DATE, DATETIME -> List.of(DataType.DATETIME, DataType.DATETIME_NS);
            case INSTANT -> List.of(DataType.INSTANT_NS);
            default -> List.of();
          });
    }
    // Seconds and plain numbers have nothing in common.
    boolean durations = found.stream().anyMatch(type -> TypeKind.of(type) == TypeKind.DECIMAL);
    return durations && types.size() > 1 ? List.of() : types.stream().distinct().toList();
  }

  /** Returns a value in the form of a type, null for a mark, and otherwise the value as it is. */
  private static @Nullable Object exact(Reading reading, Object value) {
    DataType type = reading.type();
    if (value instanceof LocalDate day && TypeKind.of(type) == TypeKind.DATETIME) {
      return day.atStartOfDay();
    }
    if (!(value instanceof String written)) {
      return value;
    }
    String text = written.strip();
    if (type.isNumeric() && NOT_FINITE.matcher(text).matches()) {
      return Double.valueOf(text.replace("inf", "Infinity"));
    }
    if (CellKind.of(text) == CellKind.MISSING) {
      return null;
    }
    if (!type.isNumeric()) {
      return Objects.requireNonNullElse(reading.value(text), value);
    }
    if (!PLAIN.matcher(text).matches() || TypeKind.of(type) == TypeKind.DECIMAL) {
      return value;
    }
    BigDecimal number = new BigDecimal(text);
    boolean real = type.isFloating() && number.compareTo(decimal(number.doubleValue())) == 0;
    return real ? (Object) number.doubleValue() : number;
  }

  private static @Nullable Object declared(Reading reading, Object value) {
    DataType type = reading.type();
    if (type.equals(DataType.STRING)) {
      return Texts.of(value);
    }
    if (value instanceof String text && CellKind.of(text.strip()) == CellKind.MISSING) {
      return exact(reading, value);
    }
    Object parsed =
        type.javaClass().isInstance(value) ? value : reading.value(Texts.of(value).strip());
    return parsed != null ? parsed : exact(reading, value);
  }

  private static BigDecimal decimal(double real) {
    return new BigDecimal(Texts.of(real));
  }
}

package quire.io.hdf5.internal.pandas;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.Field;
import quire.core.internal.data.Types;
import quire.core.internal.data.Values;
import quire.core.internal.vector.Columns;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Stored;
import quire.io.hdf5.internal.file.Unsupported;
import quire.io.hdf5.internal.pandas.Pickle.Call;
import quire.io.hdf5.internal.read.Elements;
import quire.io.hdf5.internal.read.Strand;

/** Makes columns of a pickled NumPy array of objects, which is how fixed format stores text. */
final class PythonObjects {
  private static final Pattern MISSING =
      Pattern.compile("None|pandas\\.([\\w.]+\\.)?(NA|NaT|_+nat_unpickle)");

  private PythonObjects() {}

  /** Returns the columns of the array in a dataset. */
  static List<Strand> of(Elements pickled) {
    Call array = Pickle.as(Call.class, Pickle.read(pickled.firstValue()));
    if (!array.name.endsWith(".multiarray._reconstruct")) {
      throw refusal(array);
    }
    // The state is version, shape, dtype, a flag for Fortran order, and the values row by row
    // whatever that flag.
    List<Object> state = Pickle.list(array.state);
    List<Object> shape = Pickle.list(state.get(1));
    List<Object> cells = Pickle.list(state.get(4));
    if (cells.isEmpty()) {
      return List.of(column(0, cells::get));
    }
    int width = shape.size() > 1 ? Math.toIntExact(Pickle.as(Long.class, shape.get(1))) : 1;
    int rows = Math.toIntExact(Pickle.as(Long.class, shape.get(0)));
    if ((long) rows * width != cells.size()) {
      throw new IllegalArgumentException("a pickled array does not match its shape");
    }
    return IntStream.range(0, width)
        .mapToObj(column -> column(rows, row -> value(cells.get(row * width + column))))
        .toList();
  }

  /** Returns the number of rows in a column that {@link #of} made. */
  static int rows(Strand strand) {
    return ((Stored) strand.from().apply(0)).size();
  }

  private static Strand column(int rows, IntFunction<@Nullable Object> values) {
    DataType type = null;
    for (int row = 0; row < rows; row++) {
      Object value = values.apply(row);
      if (value != null && !(value instanceof String && DataType.STRING.equals(type))) {
        type = type == null ? Values.typeOf(value) : common(type, Values.typeOf(value));
      }
    }
    Field field = Field.of("objects", Objects.requireNonNullElse(type, DataType.STRING));
    return Strand.of(field, Materializer.vector(Columns.vector(field, values), rows));
  }

  private static DataType common(DataType a, DataType b) {
    if (!a.equals(b) && (a.isFloating() || b.isFloating()) && (a.isInteger() || b.isInteger())) {
      return DataType.DOUBLE;
    }
    return Types.widen(a, b)
        .orElseThrow(
            () -> Unsupported.feature("a column that mixes " + a + " and " + b + " values"));
  }

  /** Returns the Java value of a Python one, or refuses its type by name. */
  static @Nullable Object value(Object python) {
    if (python instanceof String || python instanceof byte[] || python instanceof Boolean) {
      return python;
    }
    if (python instanceof Number) {
      return python instanceof Double real && real.isNaN() ? null : python;
    }
    if (python == Pickle.NONE || MISSING.matcher(Pickle.describe(python)).matches()) {
      return null;
    }
    if (!(python instanceof Call call) || call.arguments.isEmpty()) {
      throw refusal(python);
    }
    Object first = call.arguments.get(0);
    if (call.name.equals("decimal.Decimal")) {
      String digits = Pickle.as(String.class, first);
      return digits.equals("NaN") ? null : new BigDecimal(digits);
    }
    if (call.name.endsWith(".multiarray.scalar")) {
      return scalar(Pickle.as(Call.class, first), call.arguments.get(1));
    }
    if (!(first instanceof byte[] packed) || call.arguments.size() > 1) {
      throw refusal(call);
    }
    ByteBuffer fields = ByteBuffer.wrap(packed);
    try {
      return switch (call.name) {
        case "datetime.date" -> date(fields);
        case "datetime.time" -> time(fields);
        case "datetime.datetime" -> date(fields).atTime(time(fields));
        default -> throw refusal(call);
      };
    } catch (DateTimeException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
  }

  // The top bit of a month or an hour tells which of two equal clock times is meant.
  private static LocalDate date(ByteBuffer fields) {
    return LocalDate.of(fields.getChar(), fields.get() & 0x7F, fields.get());
  }

  private static LocalTime time(ByteBuffer fields) {
    return LocalTime.of(
        fields.get() & 0x7F,
        fields.get(),
        fields.get(),
        (((fields.get() & 0xFF) << 16) | fields.getChar()) * 1000);
  }

  /** Returns the value of a NumPy scalar. */
  private static @Nullable Object scalar(Call dtype, Object data) {
    String code =
        Pickle.as(String.class, Pickle.list(dtype.state).get(1))
            + Pickle.as(String.class, dtype.arguments.get(0));
    // Protocol 0 has no bytes, and spells them as text to be encoded.
    byte[] bytes =
        data instanceof Call encode
            ? Pickle.as(String.class, encode.arguments.get(0)).getBytes(StandardCharsets.ISO_8859_1)
            : Pickle.as(byte[].class, data);
    ByteBuffer buffer = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    if (code.startsWith("<U")) {
      return new String(bytes, Charset.forName("UTF-32LE"));
    }
    return switch (code) {
      case "<f8" -> value(buffer.getDouble());
      case "<i8" -> buffer.getLong();
      case "|b1" -> buffer.get() != 0;
      default -> throw Unsupported.feature("pickled NumPy scalars of type " + code);
    };
  }

  private static Unsupported refusal(Object python) {
    return Unsupported.feature("pickled objects of type " + Pickle.describe(python));
  }
}

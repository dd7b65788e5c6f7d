package quire.sql.internal.session;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Values;
import quire.core.internal.vector.Concat;
import quire.core.internal.vector.Kernel;
import quire.core.internal.vector.Parted;
import quire.core.internal.vector.Sequence;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;

/**
 * The tables {@code range}, which stops before its end, and {@code generate_series}, which has it.
 */
final class Ranges {
  static final List<String> NAMES = List.of("range", "generate_series");

  private static final long MOST_ROWS = 1L << 40;

  private Ranges() {}

  static Table of(
      String name, List<@Nullable Object> arguments, Map<String, @Nullable Object> named) {
    if (!named.isEmpty()
        || arguments.isEmpty()
        || arguments.size() > 3
        || !arguments.stream()
            .allMatch(value -> value != null && Values.typeOf(value).isInteger())) {
      throw new QuireException(
          name + " takes integers: an end, or a start, an end and perhaps a step");
    }
    long[] given =
        arguments.stream()
            .mapToLong(value -> ((Number) requireNonNull(value)).longValue())
            .toArray();
    long start = given.length > 1 ? given[0] : 0;
    long end = given[given.length > 1 ? 1 : 0];
    long step = given.length > 2 ? given[2] : 1;
    if (step == 0) {
      throw new QuireException("The step of " + name + " cannot be 0");
    }
    BigDecimal steps = BigDecimal.valueOf(end).subtract(BigDecimal.valueOf(start));
    BigDecimal rows =
        name.equals("range")
            ? steps.divide(BigDecimal.valueOf(step), RoundingMode.CEILING)
            : steps.divide(BigDecimal.valueOf(step), RoundingMode.FLOOR).add(BigDecimal.ONE);
    long size = rows.max(BigDecimal.ZERO).min(BigDecimal.valueOf(Long.MAX_VALUE)).longValue();
    if (size > MOST_ROWS) {
      throw new QuireException(name + " gives at most " + MOST_ROWS + " rows");
    }
    Layout parts = Layout.pieces(size, 1);
    List<Vector> values =
        IntStream.range(0, parts.parts())
            .mapToLong(parts::firstOfPiece)
            .<Vector>mapToObj(
                first ->
                    Kernel.ofLongs(
                        DataType.LONG, Sequence.ROWS, row -> start + (first + row) * step))
            .toList();
    return new Table(
        Schema.of(Field.of(name, DataType.LONG)),
        values.size() == 1 ? values : List.of(Concat.of(DataType.LONG, () -> parts, values)),
        Parted.of(parts));
  }
}

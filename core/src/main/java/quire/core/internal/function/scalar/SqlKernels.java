package quire.core.internal.function.scalar;

import static quire.core.internal.function.ScalarFunction.lenient;
import static quire.core.internal.function.ScalarFunction.strict;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Types;
import quire.core.internal.function.Arguments;
import quire.core.internal.function.ScalarFunction;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Deferred;
import quire.core.internal.vector.Kernel;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.OrderKeys;
import quire.core.internal.vector.Vector;

/** The functions of numbers and times that SQL has added, and those that its subqueries need. */
public final class SqlKernels {
  private static final long MICROS_PER_DAY = 86_400_000_000L;

  private SqlKernels() {}

  public static List<ScalarFunction> all() {
    return List.of(
        strict("convert", a -> RoundingCasts.of(a.first(), a.option(0), false)),
        strict("tryConvert", a -> RoundingCasts.of(a.first(), a.option(0), true)),
        strict("remainder", SqlKernels::remainder),
        strict("quotient", a -> divide(a, (x, y) -> y == -1 ? Math.negateExact(x) : x / y)),
        strict("bitAnd", a -> longs(a, (x, y) -> x & y)),
        strict("bitOr", a -> longs(a, (x, y) -> x | y)),
        strict("bitXor", a -> longs(a, (x, y) -> x ^ y)),
        strict("shiftRight", a -> longs(a, (x, y) -> y < 0 || y > 63 ? 0 : x >> y)),
        strict("shiftLeft", a -> longs(a, SqlKernels::shiftLeft).failing()),
        real("cbrt", Math::cbrt),
        real("log2", SqlKernels::log2),
        real("atan", Math::atan),
        real("sinh", Math::sinh),
        real("cosh", Math::cosh),
        real("tanh", Math::tanh),
        strict("random", a -> random(a.first().vector(), a.<Long>option(0))),
        strict("ordinal", a -> ordinal(a.first())),
        strict("ofOrdinal", a -> ofOrdinal(a.first(), a.option(0))),
        strict("shift", SqlKernels::shift),
        strict("tile", SqlKernels::tile),
        strict("intervalText", a -> PerValue.of(a.first(), DataType.STRING, n -> spell((Long) n))),
        strict("makeDate", SqlKernels::makeDate),
        lenient("subquery", a -> new Deferred(a.option(0), a.<Supplier<Vector>>option(1))),
        lenient("only", a -> only(a.first().vector(), a.second().vector())));
  }

  /** Returns the error for a subquery that stands for a value and has several. */
  public static QuireException severalRows() {
    return new QuireException(
        "A subquery that is used as a value gave more than one row; add LIMIT 1 or an aggregate");
  }

  private static ScalarFunction real(String name, DoubleUnaryOperator function) {
    return strict(name, a -> Maths.real(a.first(), function));
  }

  private static double log2(double value) {
    double near = Math.log(value) / Math.log(2);
    return Math.pow(2, Math.rint(near)) == value ? Math.rint(near) : near;
  }

  /** Returns a DOUBLE from 0 to 1 that depends only on a row's number and on a seed. */
  private static Vector random(Vector rows, long seed) {
    long start = new SplittableRandom(seed).nextLong();
    return Kernel.ofLongs(
        DataType.DOUBLE, rows, row -> Slots.bits(new SplittableRandom(start + row).nextDouble()));
  }

  private static long shiftLeft(long value, long bits) {
    if (bits < 0 || (value != 0 && (bits > 63 || value << bits >> bits != value))) {
      throw new ArithmeticException("LONG overflow");
    }
    return value << bits;
  }

  private static Kernel longs(Arguments arguments, LongBinaryOperator operator) {
    SqlTextKernels.typed(arguments, "nn");
    return new Kernel(
        DataType.LONG,
        (in, out) -> {
          for (int i = 0; i < out.size; i++) {
            long x = in[0].values[i];
            long y = in[1].values[i];
            try {
              out.values[i] = out.isNull(i) ? 0 : operator.applyAsLong(x, y);
            } catch (ArithmeticException e) {
              throw failure(arguments, y == 0, e);
            }
          }
        },
        arguments.first().vector(),
        arguments.second().vector());
  }

  private static QuireException failure(
      Arguments operands, boolean byZero, @Nullable Exception cause) {
    return new QuireException(
        "%s in an operation on '%s' and '%s'"
            .formatted(
                byZero ? "Division by zero" : "LONG overflow",
                operands.first().name(),
                operands.second().name()),
        cause);
  }

  private static Vector divide(Arguments arguments, LongBinaryOperator operator) {
    return longs(arguments, operator)
        .failingIf(
            !(arguments.second().vector() instanceof Constant divisor
                && divisor.batch().values[0] > 0));
  }

  /** Has the sign of the dividend. */
  private static Vector remainder(Arguments arguments) {
    DataType a = arguments.first().requireNumeric().type();
    DataType b = arguments.second().requireNumeric().type();
    if (a.isFloating() || b.isFloating()) {
      return Maths.real(arguments.first(), arguments.second(), (x, y) -> x % y);
    }
    if (a.isInteger() && b.isInteger()) {
      return divide(arguments, (x, y) -> x % y);
    }
    return Boxed.of(
        Types.widen(a, b).orElse(DataType.decimal(38, Math.max(a.scale(), b.scale()))),
        arguments.columns(),
        true,
        row -> {
          BigDecimal divisor = new BigDecimal(row.values()[1].toString());
          if (divisor.signum() == 0) {
            throw failure(arguments, true, null);
          }
          return new BigDecimal(row.values()[0].toString()).remainder(divisor);
        });
  }

  /** Returns an integer in the same order as each value. Of a time it counts units since 1970. */
  private static Vector ordinal(Named column) {
    column.require(type -> !Slots.isText(type), "a time, or a number of at most 18 digits,");
    DataType type = column.type().equals(DataType.DATE) ? DataType.INT : DataType.LONG;
    return Kernel.ofLongs(type, OrderKeys.of(column.vector()), slot -> slot);
  }

  private static Vector ofOrdinal(Named column, DataType type) {
    column.require(DataType::isInteger, "an integer");
    return Kernel.ofLongs(
            type,
            column.vector(),
            slot -> {
              if (slot < Slots.min(type) || slot > Slots.max(type)) {
                throw new QuireException("A result lies outside the range of " + type);
              }
              return slot;
            })
        .failing();
  }

  /** Adds months, days and microseconds, in that order. A TIME goes round the clock. */
  private static Vector shift(Arguments arguments) {
    DataType type =
        arguments.first().require(any -> any.isTemporal() && any.scale() > 0, "a time").type();
    long perMicro = Slots.perSecond(type) / 1_000_000;
    long perDay = MICROS_PER_DAY * perMicro;
    Kernel.Loop loop =
        (in, out) -> {
          for (int i = 0; i < out.size; i++) {
            if (out.isNull(i)) {
              continue;
            }
            long day = Math.floorDiv(in[0].values[i], perDay);
            try {
              long moved = LocalDate.ofEpochDay(day).plusMonths(in[1].values[i]).toEpochDay() - day;
              long slot =
                  Math.addExact(
                      Math.addExact(
                          in[0].values[i],
                          Math.multiplyExact(Math.addExact(moved, in[2].values[i]), perDay)),
                      Math.multiplyExact(in[3].values[i], perMicro));
              out.values[i] = type.equals(DataType.TIME) ? Math.floorMod(slot, perDay) : slot;
            } catch (ArithmeticException | DateTimeException e) {
              throw new QuireException("A result lies outside the range of " + type, e);
            }
          }
        };
    return new Kernel(
            type, loop, arguments.columns().stream().map(Named::vector).toArray(Vector[]::new))
        .failing();
  }

  /** Numbers, from 1, the tile of a place among some rows. The first tiles have one row more. */
  private static Vector tile(Arguments arguments) {
    int tiles = arguments.integer(0);
    if (tiles < 1) {
      throw new QuireException("The function ntile needs at least one tile");
    }
    return longs(
        arguments,
        (place, rows) -> {
          long small = rows / tiles;
          long large = rows % tiles;
          return 1 + (place < large * (small + 1) ? place / (small + 1) : (place - large) / small);
        });
  }

  /** Spells microseconds as SQL does an interval: {@code -1 day -02:30:00.5}. */
  private static String spell(long micros) {
    long days = micros / MICROS_PER_DAY;
    long rest = Math.abs(micros % MICROS_PER_DAY);
    String whole = days + (Math.abs(days) == 1 ? " day" : " days");
    String clock =
        (micros < 0 ? "-" : "")
            + DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.ofNanoOfDay(rest * 1000));
    return days == 0 ? clock : rest == 0 ? whole : whole + " " + clock;
  }

  private static Vector makeDate(Arguments arguments) {
    return Boxed.of(
        DataType.DATE,
        SqlTextKernels.typed(arguments, "nnn"),
        true,
        row -> {
          try {
            return LocalDate.of(
                Math.toIntExact(row.whole(0)),
                Math.toIntExact(row.whole(1)),
                Math.toIntExact(row.whole(2)));
          } catch (ArithmeticException | DateTimeException e) {
            throw new QuireException("There is no date " + Arrays.toString(row.values()), e);
          }
        });
  }

  /** Returns values, or fails where a count of rows is above one. */
  private static Vector only(Vector values, Vector counts) {
    Vector found =
        Kernel.ofLongs(
                DataType.BOOL,
                counts,
                count -> {
                  if (count > 1) {
                    throw severalRows();
                  }
                  return count;
                })
            .failing();
    return Choice.where(found, values);
  }
}

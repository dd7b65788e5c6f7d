package quire.core.internal.function.scalar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import quire.core.Column;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.internal.data.Values;
import quire.core.internal.operator.aggregate.Aggregates;
import quire.core.internal.operator.group.Grouping;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;

/** Wide decimals agree with BigDecimal, at the edges of one long and of two. */
class DecimalsTest {
  private final Random random = new Random(1);

  private BigDecimal value(DataType type) {
    int bits = List.of(0, 5, 31, 62, 63, 64, 65, 100, 126).get(random.nextInt(9));
    BigInteger unscaled =
        random.nextBoolean() ? new BigInteger(bits, random) : BigInteger.ONE.shiftLeft(bits);
    unscaled = unscaled.min(BigInteger.TEN.pow(type.precision()).subtract(BigInteger.ONE));
    return new BigDecimal(random.nextBoolean() ? unscaled : unscaled.negate(), type.scale());
  }

  private DataType type() {
    int precision = List.of(9, 18, 19, 25, 38).get(random.nextInt(5));
    return DataType.decimal(precision, random.nextInt(Math.min(precision, 19)));
  }

  private static Named column(DataType type, List<BigDecimal> values) {
    return Named.in(Table.of(Cursor.of(Column.of("x", type, values))), "x");
  }

  private static Object first(Vector vector) {
    return Values.get(vector.type(), new Scan().seek(0, 1).read(vector), 0);
  }

  @Test
  void arithmeticIsExactOrRefused() {
    for (int trial = 0; trial < 6000; trial++) {
      DataType left = type();
      DataType right = type();
      BigDecimal a = value(left);
      BigDecimal b = value(right);
      Arithmetic operator =
          List.of(Arithmetic.PLUS, Arithmetic.MINUS, Arithmetic.TIMES).get(trial % 3);
      BigDecimal expected = List.of(a.add(b), a.subtract(b), a.multiply(b)).get(trial % 3);
      Vector result = operator.of(column(left, List.of(a)), column(right, List.of(b)));
      if (expected.precision() <= DataType.MAX_PRECISION) {
        assertThat(first(result)).as("%s %s %s", a, operator, b).isEqualTo(expected);
        assertThat(first(Casts.toDouble(result))).isEqualTo(expected.doubleValue());
      } else {
        assertThat(result.mayFail()).isTrue();
        assertThatThrownBy(() -> first(result)).hasMessageContaining("overflow");
      }
    }
  }

  @Test
  void aMeanIsTheNearestDouble() {
    for (int trial = 0; trial < 300; trial++) {
      List<BigDecimal> values =
          random.longs(12, 0, 1_000_000).mapToObj(cents -> BigDecimal.valueOf(cents, 2)).toList();
      BigDecimal sum = values.stream().reduce(BigDecimal::add).orElseThrow();
      assertThat(
              first(
                  Aggregates.mean(column(DataType.decimal(9, 2), values)).over(Grouping.whole(12))))
          .isEqualTo(
              Double.parseDouble(
                  sum.divide(BigDecimal.valueOf(12), 40, RoundingMode.HALF_EVEN).toString()));
    }
  }

  @Test
  void onlyASumThatDoesNotFitOverflows() {
    for (int trial = 0; trial < 1000; trial++) {
      DataType type = type();
      List<BigDecimal> values = Stream.generate(() -> value(type)).limit(40).toList();
      BigDecimal expected = values.stream().reduce(BigDecimal::add).orElseThrow();
      Vector sum =
          Aggregates.sum(column(type, values))
              .over(new Grouping(Constant.of(0), 40, 1 + trial % 2, false));
      if (expected.precision() <= DataType.MAX_PRECISION) {
        assertThat(first(sum)).isEqualTo(expected);
      } else {
        assertThatThrownBy(() -> first(sum)).hasMessageContaining("overflow");
      }
    }
  }
}

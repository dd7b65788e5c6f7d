package quire.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import quire.core.internal.data.Texts;
import quire.core.internal.data.Tuning;
import quire.core.internal.data.TypeKind;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Table;

class StoreTest {
  private final long budget = Settings.memoryBudget();

  @AfterEach
  void restore() {
    Tuning.DEFAULT.install();
    Settings.memoryBudget(budget);
  }

  private static Object value(DataType type, Random random, int bits) {
    long number = random.nextLong() >> (64 - bits);
    return switch (TypeKind.of(type)) {
      case LONG -> number;
      case FLOAT -> (float) number / 3;
      case DOUBLE -> number / 7.0;
      case DECIMAL -> BigDecimal.valueOf(number, 2);
      case INSTANT -> Instant.EPOCH.plusNanos(number);
      default -> "é".repeat((int) (Math.abs(number % 90)));
    };
  }

  @Test
  void storedColumnsReadBackByRunsAndByGathersFromHeapAndScratch() {
    Random random = new Random(1);
    List<DataType> types =
        List.of(
            DataType.LONG,
            DataType.FLOAT,
            DataType.DOUBLE,
            DataType.STRING,
            DataType.decimal(30, 2),
            DataType.INSTANT_NS);
    for (int trial = 0; trial < 300; trial++) {
      new Tuning(1 + random.nextInt(9), 1 + random.nextInt(80)).install();
      Settings.memoryBudget(trial % 4 == 0 ? 1024 : budget);
      DataType type = types.get(trial % types.size());
      int bits = 1 + random.nextInt(64);
      double nullRate = random.nextInt(3) / 2.0;
      List<Object> values =
          IntStream.range(0, 1 + random.nextInt(200))
              .mapToObj(i -> random.nextDouble() < nullRate ? null : value(type, random, bits))
              .toList();
      Table stored =
          Materializer.table(Table.of(Cursor.of(Column.of("v", type, Series.copyOf(values)))));
      assertThat(stored.column(0).toList()).isEqualTo(values);
      int[] rows = random.ints(50, 0, values.size()).toArray();
      assertThat(Materializer.table(stored.gather(rows)).column(0).toList())
          .isEqualTo(IntStream.of(rows).mapToObj(values::get).toList());
    }
  }

  @Test
  void floatsPrintInTheirShortestForm() {
    assertThat(
            Stream.<Object>of(
                    2e23, 1e7, 1e-4, -2.5e-7, 1e100, 5.9604645e-8f, 1.1f, -0.0, 5e-324, 1e16)
                .map(Texts::of))
        .containsExactly(
            "2e+23",
            "10000000.0",
            "0.0001",
            "-2.5e-07",
            "1e+100",
            "5.9604645e-08",
            "1.1",
            "-0.0",
            "5e-324",
            "1e+16");
  }
}

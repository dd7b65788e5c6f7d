package quire.io.internal.volume;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import quire.core.DataType;
import quire.core.internal.data.Zone;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;

class BloomTest {
  private static boolean mayContain(Zone zone, DataType type, Object value) {
    return zone.members().mayContain(new Constant(type, value).batch(), 0);
  }

  @Test
  void everyValueOfEveryTypeIsFoundInItsBlock() {
    Table table = Samples.table(new Random(8), 300);
    String[] all = table.schema().names().toArray(String[]::new);
    VolumeReader volume = Samples.open(Samples.bytes(table, 64, all));
    Table read = volume.table();
    for (int column = 0; column < all.length; column++) {
      for (int row = 0; row < table.size(); row++) {
        Object value = table.column(column).get(row);
        Vector vector = read.vector(column);
        assertThat(value == null || mayContain(vector.zone(row, true), vector.type(), value))
            .isTrue();
      }
    }
    assertThat(volume.runsRead()).isZero();
  }

  @Test
  void fewAbsentValuesPass() {
    for (DataType type : List.of(DataType.LONG, DataType.STRING)) {
      IntFunction<Object> value = i -> type.isInteger() ? (Object) (long) i : "id" + i;
      Table even = Samples.of("c", type, 20_000, i -> value.apply(2 * i));
      Zone zone = Samples.open(Samples.bytes(even, 65_536, "c")).table().vector(0).zone(0, true);
      assertThat(
              IntStream.range(0, 20_000)
                  .filter(i -> mayContain(zone, type, value.apply(2 * i + 1)))
                  .count())
          .isLessThan(60);
    }
  }

  @Test
  void floatsThatAreEqualAreFoundAlike() {
    Table odd = Samples.of("c", DataType.DOUBLE, 2, i -> i == 0 ? -0.0 : Double.NaN);
    Zone zone = Samples.open(Samples.bytes(odd, 16, "c")).table().vector(0).zone(0, true);
    assertThat(mayContain(zone, DataType.DOUBLE, 0.0)).isTrue();
    assertThat(mayContain(zone, DataType.DOUBLE, Double.longBitsToDouble(-1))).isTrue();
  }
}

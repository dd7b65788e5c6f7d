package quire.io.internal.volume;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import quire.core.DataType;
import quire.core.internal.data.Tuning;
import quire.core.internal.operator.digest.Digests;
import quire.core.internal.operator.digest.Leaves;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Table;

class DigestTest {
  @AfterEach
  void restore() {
    Tuning.DEFAULT.install();
  }

  private static String digest(DataType type, Object... values) {
    return Digests.of(Samples.of("c", type, values.length, i -> values[i]));
  }

  @Test
  void itDependsOnNeitherBlocksNorBatches() {
    Table table = Materializer.table(Samples.table(new Random(6), 2 * Leaves.ROWS + 77));
    String expected = Digests.of(table);
    for (int blockRows : new int[] {1000, Leaves.ROWS, 65_536}) {
      new Tuning(blockRows / 7, blockRows).install();
      assertThat(Digests.of(table)).isEqualTo(expected);
      assertThat(Samples.open(Samples.bytes(table, blockRows)).table().storedDigest())
          .contains(expected);
    }
  }

  @Test
  void whatDiffersHasAnotherDigest() {
    assertThat(
            List.of(
                digest(DataType.LONG),
                digest(DataType.LONG, 0L),
                digest(DataType.LONG, 0L, 0L),
                digest(DataType.LONG, 0L, null),
                digest(DataType.LONG, null, 0L),
                digest(DataType.LONG, null, null),
                digest(DataType.LONG, 1L, 1L),
                digest(DataType.LONG, 1L, 2L),
                digest(DataType.LONG, 2L, 1L),
                digest(DataType.INT, 1, 2),
                Digests.of(Samples.of("d", DataType.INT, 2, i -> i + 1)),
                digest(DataType.DOUBLE, 0.0),
                digest(DataType.DOUBLE, -0.0),
                digest(DataType.STRING, "ab", "c"),
                digest(DataType.STRING, "a", "bc"),
                digest(DataType.STRING, "abc", ""),
                digest(DataType.STRING, "abc", null)))
        .doesNotHaveDuplicates();
    assertThat(digest(DataType.DOUBLE, Double.longBitsToDouble(0xFFF8000000000123L)))
        .isEqualTo(digest(DataType.DOUBLE, Double.NaN));
  }

  @Test
  void aVolumeAndAnyChoiceOfItsColumnsNeedNoReading() {
    VolumeReader volume = Samples.open(Fixture.stored());
    Table table = volume.table();
    assertThat(Digests.of(table)).isEqualTo(Digests.of(Fixture.table()));
    assertThat(Digests.of(table.selectAt(9, 2)))
        .isEqualTo(Digests.of(Fixture.table().selectAt(9, 2)));
    assertThat(volume.runsRead()).isZero();
    assertThat(Digests.of(table.head(50))).isEqualTo(Digests.of(Fixture.table().head(50)));
  }
}

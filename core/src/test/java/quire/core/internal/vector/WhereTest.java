package quire.core.internal.vector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntPredicate;
import org.junit.jupiter.api.Test;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.internal.data.Tuning;
import quire.core.internal.function.scalar.Comparison;

/** What a pipeline reads, and when it fails. */
class WhereTest {
  private static final int ROWS = 100_000;

  private static Vector condition(IntPredicate test) {
    return Columns.vector(Field.of("test", DataType.BOOL), test::test);
  }

  private static Vector failingAt(int bad) {
    return condition(
        row -> {
          if (row == bad) {
            throw new QuireException("Row " + bad);
          }
          return true;
        });
  }

  @Test
  void aLaterStageSeesOnlyTheSurvivors() {
    AtomicInteger seen = new AtomicInteger();
    Vector counted = condition(row -> seen.incrementAndGet() > 0 && row % 20 == 0);
    Where index =
        new Where(
            new Stages(List.of(condition(row -> row % 10 == 0), counted), 0, List.of(), List.of()),
            Extent.of(ROWS),
            false);
    assertThat(index.size()).isEqualTo(ROWS / 20);
    assertThat(seen).hasValue(ROWS / 10);
  }

  @Test
  void aCarriedVectorIsComputedOnceForEachRow() {
    AtomicInteger computed = new AtomicInteger();
    Vector doubled =
        Columns.vector(
            Field.of("doubled", DataType.LONG), row -> 2L * row + computed.incrementAndGet() * 0L);
    List<Vector> conditions =
        List.of(Comparison.GE.of(doubled, Constant.of(10)), condition(row -> row % 3 == 0));
    Where index =
        new Where(
            new Stages(conditions, 0, List.of(doubled), List.of(doubled)), Extent.of(ROWS), false);
    assertThat(index.size()).isEqualTo(33_332);
    assertThat(new Scan().seek(0, 3).read(index.kept(0)).values).startsWith(12, 18, 24);
    assertThat(computed).hasValue(ROWS);
  }

  @Test
  void aPatientPipelineFailsOnlyWhenTheBadRowIsAskedFor() {
    Where index = new Where(Stages.of(failingAt(700)), Extent.of(ROWS), true);
    assertThat(index.atMost(700)).isEqualTo(700);
    assertThatThrownBy(() -> index.atMost(701)).hasMessage("Row 700");
    assertThatThrownBy(index::size).hasMessage("Row 700");
  }

  @Test
  void zonesRuleOutRowsUnread() {
    Stored rising = Stored.ofSlots(DataType.LONG, 4 * Tuning.block(), row -> row);
    Where index =
        new Where(
            Stages.of(Comparison.LT.of(rising, Constant.of(5))), Extent.of(rising.size()), false);
    assertThat(index.size()).isEqualTo(5);
    assertThat(index.skippedRows()).isEqualTo(3L * Tuning.block());
  }
}

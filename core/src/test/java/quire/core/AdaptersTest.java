package quire.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.vavr.Tuple;
import java.util.concurrent.atomic.AtomicInteger;
import org.eclipse.collections.api.LazyIterable;
import org.junit.jupiter.api.Test;

/** Series and pairs pass into Eclipse Collections and vavr. */
class AdaptersTest {
  @Test
  void aRichSeriesReadsNoMoreThanItIsAskedFor() {
    AtomicInteger reads = new AtomicInteger();
    Series<Integer> numbers =
        Series.of(
            1_000_000,
            i -> {
              reads.incrementAndGet();
              return i;
            });
    LazyIterable<Integer> odd = numbers.rich().select(i -> i % 2 == 1).collect(i -> i * i).take(3);
    assertThat(reads).hasValue(0);
    assertThat(odd.toList()).containsExactly(1, 9, 25);
    assertThat(odd.toList()).containsExactly(1, 9, 25);
    assertThat(reads).hasValueLessThan(20);
  }

  @Test
  void aRichColumnKeepsItsNulls() {
    assertThat(Column.ofStrings("s", "a", null, "a").rich().toBag().occurrencesOf(null)).isOne();
  }

  @Test
  void aPairAndATupleHoldTheSameHalves() {
    assertThat(Join.of("a", 1).toTuple()).isEqualTo(Tuple.of("a", 1));
    assertThat(Join.of(Tuple.of("a", 1))).isEqualTo(Join.of("a", 1));
    Row row = Cursor.of(Column.ofStrings("s", (String) null)).get(0);
    assertThat(row.get(0).toTuple()).isEqualTo(Tuple.of(null, Field.of("s", DataType.STRING)));
  }
}

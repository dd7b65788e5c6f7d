package quire.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static quire.testing.QuireTesting.assertThatFrame;
import static quire.testing.QuireTesting.generate;

import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import quire.core.Cursor;

class GeneratorTest {
  @Test
  void aCellDependsOnlyOnSeedNameAndRow() {
    Generator generator = generate("x:DOUBLE | s:STRING").seed(3);
    assertThatFrame(generator.rows(Integer.MAX_VALUE).slice(0, 50).select("s"))
        .isEqualTo(generate("s:STRING").seed(3).rows(50))
        .isNotEqualTo(generate("s:STRING").seed(4).rows(50));
  }

  @Test
  void keepsToRatesAndRanges() {
    Cursor frame =
        generate("n:INT | x:DOUBLE | k:STRING | d:DATE")
            .nulls(0.25, "x")
            .edges(0.5, "x")
            .range("n", 5, 8)
            .oneOf("k", "a", "b")
            .range("d", LocalDate.of(2024, 2, 28), LocalDate.of(2024, 3, 1))
            .rows(10_000);
    assertThat(frame.column("n").toList()).containsOnly(5, 6, 7);
    assertThat(frame.column("k").toList()).containsOnly("a", "b");
    assertThat(frame.column("d").map(String::valueOf).toList())
        .containsOnly("2024-02-28", "2024-02-29");
    List<?> reals = frame.column("x").toList();
    assertThat(Collections.frequency(reals, null)).isBetween(2300, 2700);
    assertThat(Collections.frequency(reals, Double.NaN)).isBetween(350, 600);
  }

  @Test
  void refusesWhatItCannotMake() {
    Generator generator = generate("n:BYTE");
    assertThatThrownBy(() -> generator.nulls(10)).hasMessageContaining("from 0 to 1");
    assertThatThrownBy(() -> generator.oneOf("n", "a")).hasMessageContaining("cannot hold");
    assertThatThrownBy(() -> generator.edges(1, "m")).hasMessageContaining("no column 'm'");
    assertThatThrownBy(() -> generate("n")).hasMessageContaining("needs a type");
  }
}

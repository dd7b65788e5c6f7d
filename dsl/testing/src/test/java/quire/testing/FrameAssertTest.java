package quire.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static quire.testing.QuireTesting.assertThatFrame;
import static quire.testing.QuireTesting.generate;
import static quire.testing.QuireTesting.table;

import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import quire.core.Cursor;
import quire.core.DataType;

class FrameAssertTest {
  private final Cursor sales = table("store | qty\nnorth | 3\n100% | null");

  @Test
  void showsDifferingCellsInPlace() {
    assertThatThrownBy(
            () -> assertThatFrame(sales).isEqualTo(table("store|qty\nnorth|3\n100%|4\neast|5")))
        .isInstanceOf(AssertionError.class)
        .hasMessage(
            """
            Expected 3 rows, not 2. The frames differ in 2 rows:
              row       | store:STRING | qty:LONG
              0         | north        | 3
            > 1         | 100%         | [null, expected 4]
            > 2 missing | east         | 5
            """);
  }

  @Test
  void aFailureOnLargeFramesIsShort() {
    Generator generator = generate("n:LONG");
    assertThatThrownBy(
            () -> assertThatFrame(generator.rows(5000)).isEqualTo(generator.seed(1).rows(5000)))
        .satisfies(failure -> assertThat(failure.getMessage().lines()).hasSize(22));
  }

  @Test
  void toleranceAppliesToFiniteFloats() {
    Cursor reals = table("x\n1e12\n0.0\nNaN\nInfinity");
    assertThatFrame(reals)
        .isEqualTo("x\n1e12\n-0.0\nNaN\nInfinity")
        .isNotEqualTo("x\n1.0000000001e12\n1e-10\nNaN\nInfinity")
        .withTolerance(1e-9)
        .isEqualTo("x\n1.0000000001e12\n1e-10\nNaN\nInfinity")
        .isNotEqualTo("x\n1e12\n1e-8\nNaN\nInfinity")
        .isNotEqualTo("x\nInfinity\n0\nNaN\nInfinity")
        .isNotEqualTo("x\n1e12\n0\nnull\nInfinity");
  }

  @Test
  void anyOrderStillCountsRepeats() {
    Cursor frame = generate(LiteralTest.EVERY_TYPE).nulls(0.3).edges(0.5).rows(300);
    assertThatFrame(frame)
        .isNotEqualTo(frame.reverse())
        .ignoringRowOrder()
        .isEqualTo(frame.reverse());
    assertThatThrownBy(
            () -> assertThatFrame(table("k\nb\na\na")).ignoringRowOrder().isEqualTo("k\nb\nb\na"))
        .hasMessageContainingAll("> unexpected | a", "> missing    | b");
  }

  @Test
  void checksSchemasAndColumns() {
    assertThatFrame(sales)
        .hasSize(2)
        .hasColumnNames("store", "qty")
        .hasColumn("qty", DataType.LONG)
        .hasValues("qty", 3, null)
        .hasNoNulls("store");
    Map<String, Consumer<FrameAssert>> failures =
        Map.of(
            "missing:    [qty:INT]", check -> check.hasSchema("store:STRING | qty:INT"),
            "in the order [qty, store]", check -> check.isEqualTo(sales.select("qty", "store")),
            "'qty' is null in row 1", check -> check.hasNoNulls(),
            "nearest is 'qty'", check -> check.hasValues("qyt", 1),
            "[3, expected 4]", check -> check.hasValues("qty", 4, null),
            "Expected 0 rows", FrameAssert::isEmpty,
            "Expected the columns [qty]", check -> check.hasColumnNames("qty"),
            "to differ", check -> check.isNotEqualTo(sales));
    failures.forEach(
        (message, check) ->
            assertThatThrownBy(() -> check.accept(assertThatFrame(sales)))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining(message));
  }

  @Test
  void goldenFilesAreWrittenOnlyWhenAsked(@TempDir Path folder) {
    Path file = folder.resolve("golden/sales.txt");
    assertThatThrownBy(() -> assertThatFrame(sales).matchesGolden(file))
        .hasMessageContaining("-Dquire.golden.update=true");
    assertThat(file).doesNotExist();
    System.setProperty("quire.golden.update", "true");
    try {
      assertThatFrame(sales).matchesGolden(file);
    } finally {
      System.clearProperty("quire.golden.update");
    }
    assertThat(file).hasContent("store:STRING | qty:LONG\nnorth        | 3\n100%         | null");
    assertThatFrame(sales).matchesGolden(file);
    assertThatThrownBy(() -> assertThatFrame(sales.reverse()).matchesGolden(file))
        .hasMessageContaining("differ in 2 rows");
  }
}

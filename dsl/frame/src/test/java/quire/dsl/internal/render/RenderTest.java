package quire.dsl.internal.render;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import quire.core.Column;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.Series;
import quire.core.internal.vector.Table;

class RenderTest {
  private static Table table(Column... columns) {
    return Table.of(Cursor.of(columns));
  }

  @BeforeEach
  void fixWidth() {
    System.setProperty(Terminal.WIDTH, "60");
  }

  @AfterEach
  void releaseWidth() {
    System.clearProperty(Terminal.WIDTH);
  }

  @Test
  void alignsWideTextAndNumbersAndTellsNullFromText() {
    Table table =
        table(
            Column.ofStrings("city", "東京", null, "null", "", "a\u001b[2J\n"),
            Column.ofDoubles("x", 1.5, 0.1 + 0.2, 100.125, Double.NaN, 1.23456789e-9));
    assertThat(Render.text(table))
        .isEqualTo(
            """
            city                      x
            STRING               DOUBLE
            --------------  -----------
            東京                  1.500
            null                  0.300
            "null"              100.125
            ""                      NaN
            "a\\u001B[2J\\n"  1.23457e-09
            5 rows, 2 columns""");
  }

  @Test
  void readsOnlyTheCellsItShowsAndFitsTheTerminal() {
    AtomicInteger reads = new AtomicInteger();
    Series<Integer> counted = Series.of(1_000_000, row -> row + 0 * reads.incrementAndGet());
    Column[] columns = new Column[5000];
    Arrays.setAll(columns, i -> Column.of("c" + i, DataType.INT, counted));
    String text = Render.text(table(columns));
    assertThat(text).contains("c4999", "999999", "1,000,000 rows, 5,000 columns; 4,993 columns");
    assertThat(text.lines()).hasSize(15).allMatch(line -> line.length() <= 60);
    assertThat(reads.get()).isEqualTo(80);
  }

  @Test
  void summaryComputesNothing() {
    Table lazy = table(Column.of("n", DataType.INT, Series.of(3, i -> 1 / (i - i))));
    assertThat(Render.summary(lazy)).isEqualTo("Frame [n:INT]; show() computes its rows");
    assertThat(Render.summary(table(Column.ofInts("n", 7)))).endsWith("7\n1 row, 1 column");
  }

  @Test
  void cellTextStaysText() {
    Table table = table(Column.ofStrings("<b>", "a|b\n*c*", "<script>'&\"", "[x](http://y)"));
    assertThat(Render.markdown(table, 9))
        .isEqualTo(
            """
            | \\<b\\> |
            | --- |
            | a\\|b\\\\n\\*c\\* |
            | \\<script\\>'\\&" |
            | \\[x\\](http\\://y) |""");
    assertThat(Render.html(table, 9))
        .contains("<th>&lt;b&gt;</th>", "<td>&lt;script&gt;&#39;&amp;&quot;</td>");
  }

  @Test
  void showsTablesWithoutRowsOrColumns() {
    assertThat(Render.text(table())).isEqualTo("0 rows, 0 columns");
    assertThat(Render.text(table(Column.ofInts("n")))).isEqualTo("  n\nINT\n---\n0 rows, 1 column");
  }
}

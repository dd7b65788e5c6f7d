package quire.dsl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static quire.dsl.Quire.asc;
import static quire.dsl.Quire.col;
import static quire.dsl.Quire.columns;
import static quire.dsl.Quire.mean;
import static quire.dsl.Quire.sum;
import static quire.dsl.Quire.when;

import java.time.Duration;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import quire.core.Column;
import quire.core.DataType;
import quire.core.Series;
import quire.core.internal.vector.Table;
import quire.dsl.internal.render.Glimpse;

/** The names, types and messages of the verbs whose rows the model holds. */
class ShapesTest {
  private final Frame t =
      Frame.of(
          Column.ofStrings("item", "tea", "jam", "oil"),
          Column.ofInts("k", 1, 1, 2),
          Column.ofLongs("q1", 1, 2, 3),
          Column.ofDoubles("q2", 0.5, 1.5, 4));

  private static List<List<Object>> rows(Frame frame) {
    return frame.stream().map(row -> row.values().toList()).toList();
  }

  @Test
  void aTransposeTakesTheTypeThatHoldsAllValues() {
    Frame turned = t.transpose("item");
    assertThat(turned.schema()).hasToString("[name:STRING, tea:DOUBLE, jam:DOUBLE, oil:DOUBLE]");
    assertThat(rows(turned).get(2)).containsExactly("q2", 0.5, 1.5, 4.0);
    assertThat(t.transpose().column("1").toList()).containsExactly("jam", "1", "2", "1.5");
    assertThat(t.select("item").transpose("item").size()).isZero();
    assertThatThrownBy(() -> t.transpose("k")).hasMessageContaining("'1' in row 1 is taken");
    assertThatThrownBy(Frame.ofColumn("n", DataType.INT, Series.of(1 << 30, i -> i))::transpose)
        .hasMessageContaining("at most 200000");
  }

  @Test
  void aGlimpseHasALineForEachColumn() {
    assertThat(Glimpse.of(Table.of(t), 80))
        .isEqualTo(
            """
            3 rows, 4 columns
            item  STRING  tea, jam, oil
            k     INT     1, 1, 2
            q1    LONG    1, 2, 3
            q2    DOUBLE  0.5, 1.5, 4.0""");
    Frame tall = Frame.ofColumn("s", DataType.STRING, Series.of(99, i -> "line\nbreak"));
    assertThat(Glimpse.of(Table.of(tall), 40).lines())
        .hasSize(2)
        .allMatch(line -> line.length() <= 40);
  }

  @Test
  void aChoiceOfColumnsStandsForACopyForEach() {
    assertThat(rows(t.with(columns("^q").times(2))).get(2)).containsExactly("oil", 2, 6L, 8.0);
    assertThat(t.groupBy("k").agg(sum(columns(DataType::isNumeric))).schema().names())
        .containsExactly("k", "q1_sum", "q2_sum");
    Expr q = columns("^q");
    assertThat(rows(t.select(q.minus(mean(q).over("k")))).get(0)).containsExactly(-0.5, -0.5);
    assertThat(t.filter(q.gt(1)).column("item").toList()).containsExactly("jam", "oil");
    assertThat(t.groupBy(columns(DataType.INT)).agg().size()).isEqualTo(2);
    assertThat(t.groupBy("k").pivot("item").agg(sum(q)).schema().size()).isEqualTo(7);
    assertThat(t.select(columns()).contentEquals(t)).isTrue();
    assertThat(t.with(columns(DataType.DATE).dt().year()).contentEquals(t)).isTrue();
    assertThatThrownBy(() -> t.select(columns("^z")))
        .hasMessageContaining("chooses none of [item,");
    assertThatThrownBy(() -> t.sort(asc(q))).hasMessageContaining("several columns");
    assertThatThrownBy(() -> q.plus(columns("k"))).hasMessageContaining("one choice of columns");
    assertThatThrownBy(() -> t.select(columns().abs())).hasMessageContaining("'item' is STRING");
    assertThatThrownBy(() -> t.select(q.abs().str().upper())).hasMessageContaining("'q1' is LONG");
    assertThatThrownBy(() -> columns("(")).hasMessageContaining("no regular expression");
  }

  @Test
  void aChoiceWithNoNameReplacesTheColumnOfItsCondition() {
    Expr size = when(col("q1").gt(1)).then("many").otherwise("one");
    assertThat(t.with(size).column("q1").toList()).containsExactly("one", "many", "many");
    assertThat(t.with(size.as("size")).column("q1").toList()).containsExactly(1L, 2L, 3L);
  }

  @Test
  void aRepeatedKeyIsNamedHoweverTheFrameIsRead() {
    Frame checked = t.requireUnique("k");
    for (Frame use :
        List.of(
            checked,
            t.leftJoin(checked, "k").select("item"),
            t.filter(col("k").eq(2)).join(checked, "k"),
            checked.filter(col("k").eq(2)),
            checked.head(1))) {
      assertThatThrownBy(use::materialize)
          .hasMessage("Keys must be unique, but one is k = 1 (2 rows)");
    }
    assertThatThrownBy(t.distinct("k").diff(t, "k")::size)
        .hasMessage("The second frame of a diff repeats the key k = 1 (2 rows)");
    assertThatThrownBy(t::requireUnique).hasMessageContaining("at least one key");
  }

  @Test
  void setsMatchColumnsByNameAndWidenThem() {
    Frame wide = Frame.of(Column.ofLongs("q1", 2, 9), Column.ofLongs("k", 1, 1));
    assertThat(rows(t.select("k", "q1").intersect(wide))).containsExactly(List.of(1L, 2L));
    assertThatThrownBy(() -> t.except(wide)).hasMessageContaining("'item' is not among");
  }

  @Test
  void aLongAndADoubleMatchJustWhereTheyAreEqual() {
    Frame longs = Frame.of(Column.ofLongs("a", (1L << 53) + 1, 1L << 53, Long.MAX_VALUE, 3));
    Frame reals = Frame.of(Column.ofDoubles("b", 0x1p53, 0x1p63, 3.5));
    Frame byName = longs.join(reals, List.of("a"), List.of("b"));
    Frame onCondition = longs.join(reals, col("a").eq(col("b")));
    assertThat(byName.column("a").toList()).containsExactly(1L << 53);
    assertThat(onCondition.column("a").toList()).containsExactly(1L << 53);
    assertThat(onCondition.plan()).doesNotContain("all rows");
  }

  @Test
  void theNearestDayMayBeLimited() {
    LocalDate day = LocalDate.of(2024, 3, 10);
    Frame asked =
        Frame.of(Column.of("d", DataType.DATE, List.of(day, day.plusDays(1), day.plusDays(9))));
    Frame known =
        Frame.of(
            Column.of("d", DataType.DATE, List.of(day.plusDays(2), day.minusDays(2))),
            Column.ofInts("v", 1, 2));
    assertThat(
            asked
                .asOfJoin(known, AsOf.nearest().within(Duration.ofDays(2)), "d")
                .column("v")
                .toList())
        .isEqualTo(Arrays.asList(2, 1, null));
  }
}

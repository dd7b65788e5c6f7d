package quire.dsl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static quire.dsl.Quire.col;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import quire.core.Column;
import quire.core.DataType;
import quire.core.Series;

class ModelInputsTest {
  private enum Size {
    SMALL,
    LARGE
  }

  private record Sale(LocalDate date, Size size, int qty, Double weight, BigDecimal amount) {}

  private record Count(long qty) {}

  @TempDir Path folder;

  private static Column reals(String name, Double... values) {
    return Column.of(name, DataType.DOUBLE, Arrays.asList(values));
  }

  private Frame throughCsv(Frame frame) {
    frame.write(folder.resolve("saved.csv"));
    return Quire.read(folder.resolve("saved.csv"));
  }

  private Frame csv(String text) throws IOException {
    return Quire.read(Files.writeString(folder.resolve("fixture.csv"), text));
  }

  @Test
  void v22MinMaxTrainTestInvert() {
    MinMax scale =
        MinMax.fit(
            Frame.of(reals("x", 10.0, null, 30.0), reals("flat", 5.0, 5.0, 5.0)), "x", "flat");
    Frame test = Frame.of(reals("x", 15.0, 50.0, null, 0.0), reals("flat", 5.0, 7.0, 5.0, 5.0));
    Frame scaled = MinMax.fromFrame(throughCsv(scale.toFrame())).apply(test);
    assertThat(scaled.column("x").toList()).containsExactly(0.25, 2.0, null, -0.5);
    assertThat(scaled.column("flat").toList()).containsExactly(0.0, 2.0, 0.0, 0.0);
    assertThat(scale.invert(scaled).toList()).isEqualTo(test.toList());
  }

  @Test
  void v23OneHotTrainTest() {
    OneHot colours =
        OneHot.fit(Frame.of(Column.ofStrings("c", "blue", "green", "red", "blue")), "c");
    Frame test = Frame.of(Column.ofStrings("c", "red", "pink", null, "blue"));
    Frame encoded = colours.ignoreUnseen().apply(test);
    assertThat(encoded.schema()).hasToString("[c_blue:BYTE, c_green:BYTE, c_red:BYTE]");
    assertThat(encoded.toDoubles())
        .isDeepEqualTo(new double[][] {{0, 0, 1}, {0, 0, 0}, {0, 0, 0}, {1, 0, 0}});
    assertThatThrownBy(() -> colours.apply(test).materialize())
        .hasMessageContainingAll("'pink'", "ignoreUnseen");
    assertThatThrownBy(() -> colours.invert(encoded.with(Quire.lit(1).as("c_green"))).materialize())
        .hasMessageContaining("not one-hot");
  }

  @Test
  void categoriesThatLookLikeOtherTypesSurviveACsvFile() {
    Frame train = Frame.of(Column.ofStrings("2024", "1.50", "007", "", " NA ", "null"));
    assertThat(
            OneHot.fromFrame(throughCsv(OneHot.fit(train, "2024").toFrame()))
                .apply(train)
                .contentEquals(train.oneHot("2024")))
        .isTrue();
  }

  @Test
  void readsVersionOneOfEachSavedForm() throws IOException {
    Frame data = Frame.of(Column.ofInts("x", 4));
    String scaler = "format,column,origin,spread,low,high\n%s 1,x,2,4,0,1\n";
    assertThat(MinMax.fromFrame(csv(scaler.formatted("MinMax"))).apply(data).toFloats())
        .containsExactly(0.5f);
    assertThat(
            StandardScaler.fromFrame(csv(scaler.formatted("StandardScaler")))
                .invert(data)
                .toFloats())
        .containsExactly(18);
    assertThatThrownBy(() -> MinMax.fromFrame(csv(scaler.formatted("StandardScaler"))))
        .hasMessageContaining("MinMax 1");
    Frame saved =
        csv(
            "format,column,type,indicator,drop,ignoreUnseen\nOneHot 1,x,INT,x_3,FIRST,false\nOneHot 1,x,INT,x_4,FIRST,false\n");
    assertThat(OneHot.fromFrame(saved).apply(data).get(0)).hasToString("{x_4=1}");
    Frame ofLists =
        csv(
            "format,column,type,indicator,drop,ignoreUnseen\nOneHot 1,x,LIST<INT>,x_3,NEITHER,false\nOneHot 1,x,LIST<INT>,x_4,NEITHER,false\n");
    assertThat(OneHot.fromFrame(ofLists).apply(data.select(Quire.list(col("x")).as("x"))).get(0))
        .hasToString("{x_3=0, x_4=1}");
  }

  @Test
  void scalersSkipNaNAndRefuseWhatTheyCannotScale() {
    assertThat(Frame.of(reals("x", 1.0, Double.NaN, 3.0)).standardize().column(0).toDoubleArray())
        .usingComparatorWithPrecision(1e-12)
        .contains(-1, 1);
    assertThat(Frame.of(reals("x", 0.1, 0.1, 0.1)).standardize().column(0).toDoubleArray())
        .containsExactly(new double[3], org.assertj.core.data.Offset.offset(1e-15));
    assertThatThrownBy(() -> Frame.of(reals("x", 1.0, Double.POSITIVE_INFINITY)).minMax())
        .hasMessageContaining("infinite");
    assertThatThrownBy(() -> Frame.of(reals("x", Double.POSITIVE_INFINITY)).minMax())
        .hasMessageContaining("infinite");
    MinMax empty = MinMax.fit(Frame.of(reals("x", (Double) null)));
    assertThatThrownBy(() -> empty.apply(Frame.of(reals("x", 1.0))).materialize())
        .hasMessageContaining("no values");
    assertThatThrownBy(() -> Frame.of(Column.ofStrings("s")).minMax("s"))
        .hasMessageContaining("'s' is STRING");
  }

  @Test
  void recordsGoBothWays() {
    List<Sale> sales =
        List.of(
            new Sale(LocalDate.of(2024, 1, 2), Size.LARGE, 3, null, new BigDecimal("120.50")),
            new Sale(null, Size.SMALL, -1, 0.5, new BigDecimal("0.25")));
    Frame frame = Frame.ofRecords(Sale.class, sales);
    assertThat(frame.schema())
        .hasToString("[date:DATE, size:STRING, qty:INT, weight:DOUBLE, amount:DECIMAL(18,2)]");
    assertThat(frame.toRecords(Sale.class)).isEqualTo(sales);
    assertThat(throughCsv(frame).toRecords(Sale.class).get(1)).isEqualTo(sales.get(1));
    assertThatThrownBy(() -> frame.with(col("qty").lag()).toRecords(Count.class))
        .hasMessageContaining("'qty' is null in row 0");
    assertThatThrownBy(() -> frame.with(col("qty").div(2)).toRecords(Count.class))
        .hasMessageContaining("1.5");
    assertThatThrownBy(() -> frame.with(col("size").str().lower()).toRecords(Sale.class))
        .hasMessageContainingAll("'large'", "LARGE");
  }

  @Test
  void arraysAndMatricesGoBothWays() {
    double[][] rows = {{1, 2}, {3, 4}, {5, 6}};
    Frame frame = Frame.ofDoubles(rows, "a", "b");
    assertThat(frame.toDoubles()).isDeepEqualTo(rows);
    assertThat(frame.batches(2).map(Frame::toFloats).toList())
        .containsExactly(new float[] {1, 2, 3, 4}, new float[] {5, 6});
    DMatrixRMaj matrix = Matrices.toMatrix(frame);
    assertThat(matrix.get(2, 0)).isEqualTo(5);
    assertThat(Matrices.toFrame(matrix, "a", "b").contentEquals(frame)).isTrue();
    assertThatThrownBy(() -> frame.with(col("b").lead()).toFloats())
        .hasMessageContaining("'b' is null in row 2");
    assertThatThrownBy(
            () ->
                Frame.ofColumn("n", DataType.INT, Series.of(Integer.MAX_VALUE, i -> i)).toDoubles())
        .hasMessageContaining("batches");
  }

  @Test
  void everyOrderIsAboutEquallyLikely() {
    Frame four = Frame.of(Column.ofInts("n", 0, 1, 2, 3));
    Map<List<Object>, Long> counts =
        IntStream.range(0, 12_000)
            .mapToObj(seed -> four.shuffle(seed).column(0).toList())
            .collect(Collectors.groupingBy(order -> order, Collectors.counting()));
    assertThat(counts.values()).hasSize(24).allMatch(count -> count > 410 && count < 590);
  }

  @Test
  void aSeedKeepsItsMeaningAndNeedsNoMemory() {
    Frame huge = Frame.ofColumn("n", DataType.INT, Series.of(Integer.MAX_VALUE, i -> i));
    assertThat(huge.head(6).shuffle(42).column(0).toList()).containsExactly(5, 0, 1, 3, 2, 4);
    assertThat(
            huge.sample(10_000, 1).agg(Quire.mean("n")).get(0).getDouble("n_mean")
                / Integer.MAX_VALUE)
        .isBetween(0.49, 0.51);
  }

  @Test
  void describesEachColumn() {
    Frame described =
        Frame.of(
                reals("x", 1.0, 1.0, null, 9.0),
                Column.ofStrings("s", "b", "a", "b", "c"),
                reals("none", null, null, null, null))
            .describe();
    assertThat(described.with(col("std").round(9)).get(0).values().toList())
        .containsExactly(
            "x",
            "DOUBLE",
            3L,
            1L,
            2L,
            11 / 3.0,
            4.618802154,
            "1.0",
            1.0,
            "9.0",
            "\u2588      \u2584");
    assertThat(described.get(1).values().toList())
        .containsExactly("s", "STRING", 4L, 0L, 3L, null, null, "a", null, "c", null);
    assertThat(described.get(2).getLong("nulls")).isEqualTo(4);
    assertThat(described.head(0).describe().column("count").toList()).containsOnly(0L);
  }
}

package quire.dsl.limits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static quire.dsl.Quire.argMax;
import static quire.dsl.Quire.argMin;
import static quire.dsl.Quire.asc;
import static quire.dsl.Quire.call;
import static quire.dsl.Quire.col;
import static quire.dsl.Quire.collect;
import static quire.dsl.Quire.count;
import static quire.dsl.Quire.countDistinct;
import static quire.dsl.Quire.denseRank;
import static quire.dsl.Quire.desc;
import static quire.dsl.Quire.first;
import static quire.dsl.Quire.joined;
import static quire.dsl.Quire.kurtosis;
import static quire.dsl.Quire.last;
import static quire.dsl.Quire.list;
import static quire.dsl.Quire.lit;
import static quire.dsl.Quire.mean;
import static quire.dsl.Quire.median;
import static quire.dsl.Quire.mode;
import static quire.dsl.Quire.ntile;
import static quire.dsl.Quire.percentRank;
import static quire.dsl.Quire.product;
import static quire.dsl.Quire.quantile;
import static quire.dsl.Quire.rank;
import static quire.dsl.Quire.rowNumber;
import static quire.dsl.Quire.runNumber;
import static quire.dsl.Quire.skew;
import static quire.dsl.Quire.std;
import static quire.dsl.Quire.sum;
import static quire.dsl.Quire.when;

import java.time.Duration;
import java.time.Instant;
import java.time.Period;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import quire.core.DataType;
import quire.core.Series;
import quire.core.internal.data.Tuning;
import quire.core.internal.operator.combine.Combine;
import quire.core.internal.vector.Pieces;
import quire.core.internal.vector.Table;
import quire.dsl.AsOf;
import quire.dsl.Expr;
import quire.dsl.Extensions;
import quire.dsl.Frame;
import quire.dsl.OneHot;
import quire.dsl.UserAggregate;

/**
 * With the limit of one table lowered to 140 rows, and steps that take over 440 refused, verbs give
 * on 450 what they give on one table. The key {@code g} has small groups, and {@code h} has one
 * that is past the limit.
 */
class PiecewiseTest {
  private static final Instant START = Instant.parse("2024-03-20T00:00:00Z");
  private static final Frame ROWS =
      Frames.numbers(450)
          .with(
              col("k").mod(37).as("g"),
              when(col("k").mod(7).lt(5)).then(3).otherwise(col("k").mod(5)).as("h"),
              when(col("k").mod(13).gt(3).and(col("n").floorDiv(90).ne(2)))
                  .then(col("k").mod(11).div(4))
                  .otherwise(lit(null, DataType.DOUBLE))
                  .as("x"),
              col("k").mod(5).cast(DataType.STRING).as("s"))
          .beside(
              Frame.ofColumn(
                  "t",
                  DataType.INSTANT,
                  Series.of(450, i -> START.plusSeconds(i * 7 % 450 / 30 * 200_000L + i))))
          .materialize();

  @AfterEach
  void restore() {
    Tuning.DEFAULT.install();
  }

  @Test
  void windowsOverGroupsOfAnySize() {
    Expr x = col("x");
    List<Expr> windows =
        List.of(
            rowNumber(),
            x.lag(),
            col("s").lead(200),
            x.cumSum().lag(),
            x.cumCount(),
            x.cumMin().orderBy(desc("s"), asc("t")),
            x.fillForward(),
            x.fillBackward(3),
            x.interpolate(),
            x.interpolate("t"),
            x.exponentialMean(0.1),
            x.rollingCentered(100).minimum(1).std(),
            x.rolling(5).minimum(1).median(),
            x.rolling(140).minimum(1).quantile(0.3),
            x.rolling("t", Period.ofDays(9)).mean(),
            col("n").rolling(170).reduce(Long.class, (a, b) -> b),
            rank(desc("x")),
            denseRank(asc("s")),
            percentRank(asc("n")),
            ntile(7, asc("x")),
            runNumber(col("n").floorDiv(71), col("n").floorDiv(100)),
            x.minus(median("x")).plus(skew("x")));
    for (Expr window : windows) {
      check(
          all -> all.select(window.as("all"), window.over("h").as("h"), window.over("g").as("g")));
    }
    check(all -> all.groupBy("g").agg(collect("x")));
    check(all -> all.filter(col("k").gt(median("k"))).sort(desc(x.lag()), asc("g")));
  }

  @Test
  void aggregatesOfGroupsOfAnySize() {
    Extensions.aggregate(
        "piecewise_digits", List.of(DataType.STRING), DataType.STRING, new Digits());
    List<List<Expr>> calls =
        List.of(
            List.of(mode("x"), countDistinct("k"), quantile("k", 0.3)),
            List.of(median("x"), first("x"), last("s"), countDistinct("s"), argMax("n", "x")),
            List.of(argMin("x", "g"), last("x", "s"), joined("s", "")),
            List.of(skew("x"), kurtosis("k"), std("x"), product(col("x").div(100).plus(1))),
            List.of(
                call("piecewise_digits", col("s")), product(lit(null, DataType.DOUBLE)), count()),
            List.of(joined("s", "-").orderBy(desc("x"))),
            List.of(
                mean(col("x").minus(median("x")).abs()), sum(col("n").lag().over("s")).as("y")));
    for (List<Expr> some : calls) {
      check(all -> all.agg(some));
      Stream.of("g", "h", "n").forEach(key -> check(all -> all.groupBy(key).agg(some)));
    }
  }

  @Test
  void joinsWithARightSideOfAnySize() {
    Frame few = ROWS.head(9).select(col("n").times(60).as("m"), col("n").as("j")).materialize();
    for (Expr on :
        List.of(
            col("j").eq(col("h")),
            col("j").eq(col("h")).and(col("m").lt(col("n"))),
            col("m").lt(col("n").minus(200)),
            col("m").plus(col("n")).mod(600).eq(0))) {
      check(all -> few.join(all, on));
      check(all -> few.leftJoin(all, on));
      check(all -> few.semiJoin(all, on));
      check(all -> few.antiJoin(all, on));
      check(all -> few.fullJoin(all.select("n", "h"), on));
    }
    check(
        all ->
            some(all).select("n").leftJoin(all.select(col("k").mod(300).as("n"), col("x")), "n"));
    check(
        all ->
            ROWS.head(40).leftJoin(ROWS.head(40).select(col("g").as("m")), col("m").lt(col("g"))));
    check(all -> some(all).antiJoin(all.select(col("k").plus(1).as("k")), "k"));
    check(all -> some(all).select("h", "n").asOfJoin(all.select("h", "n", "x"), "h", "n"));
    check(all -> all.select("k").asOfJoin(all.select(col("k").mod(99).as("k"), col("n")), "k"));
    check(all -> few.asOfJoin(all, List.of("m"), List.of("g"), AsOf.nearest()));
  }

  @Test
  void verbsThatReshape() {
    ZoneId berlin = ZoneId.of("Europe/Berlin");
    check(all -> all.filter(row -> row.getLong("g") > 3).tail(200));
    check(all -> all.reverse().slice(100, 130));
    check(all -> all.shuffle(5));
    check(all -> all.select("n").beside(all.sort("k").select("k")));
    check(all -> all.sample(9, 5).combine(all.trainTestSplit(0.4, 1).b()));
    check(all -> all.groupBy("h").top(3, desc("x")));
    check(all -> all.groupBy("g").pivot("s").agg(count(), median("x")));
    check(all -> all.groupBy("s").resample("t", Period.ofDays(1)).agg(count(), mode("x")));
    check(all -> all.resample("t", Duration.ofHours(7)).zone(berlin).closedRight().agg(sum("n")));
    check(all -> all.fillGaps("t", Period.ofDays(1)));
    check(all -> all.select("n", "g", "h").unpivot("g", "h"));
    check(all -> all.select(list(col("g"), col("h")).as("both"), col("n")).explode("both"));
    check(all -> OneHot.fit(all, "s").invert(all.minMax("x").oneHot("s")));
  }

  @Test
  void whatNeedsAllRowsInOneTableIsRefused() {
    Frame all = inPieces();
    List<UnaryOperator<Frame>> verbs =
        List.of(
            rows -> rows.groupBy("h").apply(group -> group.head(1)),
            rows -> rows.index("n").get(5L),
            rows -> rows.batches(9).get(0),
            rows -> rows.hilbertOrder("n", "g"),
            rows -> rows.groupBy("n").pivot("s").values("x"),
            rows -> rows.groupBy("n").pivot("s").agg(count()),
            rows -> rows.groupBy("n").top(1, asc("x")),
            rows -> rows.resample("t", Period.ofDays(1)).span(Period.ofDays(2)).agg(count()));
    for (UnaryOperator<Frame> verb : verbs) {
      assertThatThrownBy(() -> verb.apply(all).materialize()).hasMessageContaining("at most 440");
    }
    assertThatThrownBy(() -> all.agg(collect("x")).materialize())
        .hasMessageContaining("A group has too many rows for collect");
    assertThatThrownBy(() -> all.select(col("x").rolling(400).median()).materialize())
        .hasMessageContaining("take a shorter window");
  }

  private static Frame some(Frame all) {
    return all.filter(col("n").mod(5).lt(2));
  }

  private static Frame inPieces() {
    List<Table> pieces = Pieces.cut(Table.of(ROWS), 50);
    new Tuning(8, 32, 140, 440).install();
    return Frame.of(Combine.of(pieces, false));
  }

  private static void check(UnaryOperator<Frame> verb) {
    Tuning.DEFAULT.install();
    Frame whole = verb.apply(ROWS);
    String steps = whole.explain();
    List<String> expected = rows(whole);
    assertThat(rows(verb.apply(inPieces()))).as(steps).isNotEmpty().isEqualTo(expected);
  }

  private static List<String> rows(Frame frame) {
    return frame.stream()
        .map(
            row ->
                row.values().stream()
                    .map(
                        cell ->
                            cell instanceof Double
                                ? String.format(Locale.ROOT, "%.8g", (Double) cell + 1.2345e-3)
                                : "" + cell)
                    .toList()
                    .toString())
        .toList();
  }

  private static final class Digits implements UserAggregate<StringBuilder> {
    @Override
    public StringBuilder start() {
      return new StringBuilder();
    }

    @Override
    public StringBuilder add(StringBuilder state, Object[] arguments) {
      return state.append(arguments[0]);
    }

    @Override
    public StringBuilder merge(StringBuilder earlier, StringBuilder later) {
      return earlier.append(later);
    }

    @Override
    public Object finish(StringBuilder state) {
      return state.toString();
    }
  }
}

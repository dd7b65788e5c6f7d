package quire.testing.verbs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static quire.dsl.Quire.col;
import static quire.dsl.Quire.count;
import static quire.dsl.Quire.desc;
import static quire.dsl.Quire.mean;
import static quire.dsl.Quire.min;
import static quire.dsl.Quire.sum;
import static quire.testing.QuireTesting.assertThatFrame;
import static quire.testing.QuireTesting.table;

import java.io.IOException;
import java.io.InputStream;
import java.time.Period;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import quire.core.QuireException;
import quire.dsl.Frame;

/** Runs the cases of verbs.md, whose results come from DuckDB, Polars and scikit-learn. */
class VerbCasesTest {
  private static final Period DAY = Period.ofDays(1);

  /** The tables of one case: its inputs by name, and then its result. */
  private record Case(Map<String, Frame> tables) {
    static Case named(String id) throws IOException {
      try (InputStream in = VerbCasesTest.class.getResourceAsStream("/verbs.md")) {
        String text =
            new String(in.readAllBytes(), UTF_8).split("## " + id, -1)[1].split("\n## ", -1)[0];
        Map<String, Frame> tables = new HashMap<>();
        Pattern.compile("(?m)^(\\w+|```)\n((?:  .*\n)+)")
            .matcher(text)
            .results()
            .forEach(
                found ->
                    tables.put(found.group(1).replace("```", "result"), table(found.group(2))));
        return new Case(tables);
      }
    }

    Frame get(String name) {
      return tables.get(name);
    }

    Frame t() {
      return get("t");
    }
  }

  @TestFactory
  Stream<DynamicTest> results() {
    return Stream.of(
        gives("V01", c -> c.get("l").leftJoin(c.get("r"), "k")),
        gives("V02", c -> c.get("l").join(c.get("r"), "k")),
        gives("V03", c -> c.get("l").fullJoin(c.get("r"), "k")),
        gives("V04", c -> c.get("l").fullJoin(c.get("r"), "k")),
        gives("V05", c -> c.t().groupBy("k").agg(sum("v").as("sum"))),
        gives(
            "V06",
            c ->
                c.t()
                    .groupBy("k")
                    .agg(
                        count().as("rows"),
                        count("v").as("count"),
                        sum("v").as("sum"),
                        mean("v").as("mean"),
                        min("v").as("min"))),
        gives("V07", c -> c.t().groupBy("a", "b").agg(sum("v").as("sum"))),
        gives("V08", c -> c.t().groupBy("k").agg(count("v").as("count"), mean("v").as("mean"))),
        gives("V09", c -> c.t().agg(sum("v").as("sum"))),
        gives("V11", c -> c.t().groupBy("k").agg(mean("v").as("mean"))),
        gives("V13", c -> c.t().sort(desc("a"), desc("b")).select("id")),
        gives("V14", c -> c.t().groupBy("shop").pivot("item").agg(sum("v"))),
        gives("V15", c -> c.t().groupBy("shop").pivot("item").agg(sum("v"))),
        gives("V17", c -> c.t().groupBy("k").resample("day", DAY).agg(sum("v").as("v"))),
        gives("V18", c -> c.t().resample("day", Period.ofMonths(1)).agg(sum("v").as("v"))),
        gives(
            "V19",
            c -> c.t().resample("at", DAY).zone(ZoneId.of("Europe/Berlin")).agg(sum("v").as("v"))));
  }

  @TestFactory
  Stream<DynamicTest> errors() {
    return Stream.of(
        fails("V10", c -> c.t().groupBy("k").agg(sum("v")), "overflow", "'v'"),
        fails("V12", c -> c.t().with(col("a").times(col("b")).as("p")), "overflow"),
        fails(
            "V16",
            c -> c.t().groupBy("shop").pivot("item").values("v"),
            "(west, tea)",
            "aggregate"));
  }

  private static DynamicTest gives(String id, Function<Case, Frame> operation) {
    return DynamicTest.dynamicTest(
        id,
        () ->
            assertThatFrame(operation.apply(Case.named(id)))
                .withTolerance(1e-9)
                .isEqualTo(Case.named(id).get("result")));
  }

  private static DynamicTest fails(String id, Function<Case, Frame> operation, String... words) {
    return DynamicTest.dynamicTest(
        id,
        () -> {
          Case input = Case.named(id);
          assertThatThrownBy(() -> operation.apply(input).materialize())
              .isInstanceOf(QuireException.class)
              .hasMessageContainingAll(words);
        });
  }
}

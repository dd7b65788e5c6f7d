package quire.examples.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import quire.dsl.Frame;

/** Holds the TPC-H queries to DuckDB's answers, at a scale where each still finds rows. */
class TpchTest {
  private static final Path SQL =
      Path.of(System.getProperty("quire.shared", "absent"), "bench", "tpc", "h");

  @TempDir static Path data;

  @BeforeAll
  static void generate() {
    assumeTrue(Files.isDirectory(SQL));
    TpchData.generate(data);
  }

  @ParameterizedTest(name = "from volumes: {0}")
  @ValueSource(booleans = {true, false})
  void everyQueryAgreesWithDuckDb(boolean volumes) throws Exception {
    try (Duck duck = TpchBench.peer(data, true)) {
      for (BenchQuery query : TpchBench.queries(TpchBench.tables(data, volumes), SQL)) {
        Frame answer = query.chain().get().materialize();
        assertThat(answer.dropNulls().size()).as(query.name()).isPositive();
        duck.answer(query);
        duck.check(query, answer);
        duck.forget();
      }
    }
  }

  @Test
  void rowsMissingOrOutOfOrderAreNoticed() throws Exception {
    BenchQuery query = TpchBench.queries(TpchBench.tables(data, false), SQL).get(0);
    Frame answer = query.chain().get().materialize();
    try (Duck duck = TpchBench.peer(data, false)) {
      duck.answer(query);
      for (Frame wrong : List.of(answer.head(3), answer.reverse())) {
        assertThatThrownBy(() -> duck.check(query, wrong)).hasMessageContaining("differs");
      }
    }
  }
}

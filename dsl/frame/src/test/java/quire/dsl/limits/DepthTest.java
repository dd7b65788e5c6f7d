package quire.dsl.limits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static quire.dsl.Quire.col;
import static quire.dsl.Quire.sum;
import static quire.dsl.Quire.when;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import quire.core.DataType;
import quire.core.QuireException;
import quire.dsl.Frame;

class DepthTest {
  private static final Frame START = Frames.numbers(20).materialize();
  private static final Frame KEYS = START.select("n");

  private static Frame step(String verb, Frame frame) {
    return switch (verb) {
      case "with" -> frame.with(col("k").plus(0));
      case "map" -> frame.with(col("k").map(Long.class, DataType.LONG, k -> k));
      case "choice" -> frame.with(when(col("k").ge(0)).then(col("k")).otherwise(0).as("k"));
      case "filter" -> frame.filter(col("k").ge(0));
      case "lambda" -> frame.filter(row -> row.getLong("k") >= 0);
      case "sort" -> frame.sort("n");
      case "reverse" -> frame.reverse().reverse();
      case "distinct" -> frame.distinct();
      case "group" -> frame.groupBy("n").agg(sum("k").as("k"));
      case "join" -> frame.join(KEYS, "n");
      case "leftJoin" -> frame.leftJoin(KEYS, "n");
      case "semiJoin" -> frame.semiJoin(KEYS, "n");
      case "joinReverse" -> frame.join(KEYS, "n").reverse().reverse();
      case "window" -> frame.with(col("k").cumSum().over("n"));
      default -> frame.head(10).combine(START.tail(10));
    };
  }

  /** Runs on a stack of 1 MB, the default on 64-bit Linux and Windows. */
  private static <T> T onOrdinaryStack(Callable<T> work) throws Exception {
    FutureTask<T> task = new FutureTask<>(work);
    Thread thread = new Thread(null, task, "ordinary", 1 << 20);
    thread.setDaemon(true);
    thread.start();
    return task.get(30, TimeUnit.SECONDS);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "with",
        "map",
        "choice",
        "filter",
        "lambda",
        "sort",
        "reverse",
        "distinct",
        "group",
        "join",
        "leftJoin",
        "semiJoin",
        "joinReverse",
        "window",
        "combine"
      })
  void theLongestChainWorksAndOneStepMoreIsRefused(String verb) throws Exception {
    List<Frame> chain = new ArrayList<>(List.of(START));
    assertThatThrownBy(
            () -> {
              while (chain.size() <= 1000) {
                chain.add(step(verb, chain.get(chain.size() - 1)));
              }
            })
        .isInstanceOf(QuireException.class)
        .hasMessageContaining("1000 lazy steps");
    assertThat(chain).hasSizeGreaterThan(200);
    Frame deepest = chain.get(chain.size() - 1);
    assertThat(onOrdinaryStack(deepest::toString)).contains("k");
    assertThat(onOrdinaryStack(deepest::digest)).isEqualTo(START.digest());
    Frame sorted = chain.get(chain.size() - 10).filter(col("k").ge(0)).sort("n", "k");
    assertThat(onOrdinaryStack(sorted::digest)).isEqualTo(START.digest());
    assertThat(onOrdinaryStack(deepest::toString)).contains("k");
  }

  @Test
  void stepsThatComputeNoValuesHaveNoLimit() throws Exception {
    Frame frame = START.filter(col("n").ge(0));
    for (int i = 0; i < 10_000; i++) {
      frame = frame.head(100).select("n", "k");
    }
    assertThat(onOrdinaryStack(frame::digest)).isEqualTo(START.digest());
  }
}

package quire.io.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;
import org.assertj.core.api.SoftAssertions;
import quire.core.internal.data.Texts;
import quire.dsl.Frame;
import quire.io.spark.internal.RowCollector;
import quire.io.spark.internal.SparkTypes;
import quire.spark.Datasets;

/** Holds what Spark computes to what Quire does. */
final class Answers {
  private Answers() {}

  /** Returns the rows of a Dataset, in their order. */
  static Frame collect(Dataset<?> rows) {
    try (RowCollector collector =
        new RowCollector(rows.schema(), SparkTypes.schema(rows.schema()))) {
      Stream.of(rows.queryExecution().executedPlan().executeCollect()).forEach(collector::add);
      return Frame.of(collector.build());
    }
  }

  static Frame onSpark(Frame frame) {
    return collect(Datasets.of(SparkSession.active(), frame));
  }

  static void assertSameInOrder(Frame frame) {
    assertEqual(onSpark(frame), frame);
  }

  static void assertSame(Frame frame) {
    String[] all = frame.schema().names().toArray(String[]::new);
    assertEqual(onSpark(frame).sort(all), frame.sort(all));
  }

  /** Values are compared by their text, which tells the zeros apart. */
  static void assertEqual(Frame actual, Frame expected) {
    assertThat(actual.schema()).isEqualTo(expected.schema());
    SoftAssertions.assertSoftly(
        softly -> {
          for (String name : expected.schema().names()) {
            softly
                .assertThat(actual.column(name).map(Texts::of).toList())
                .as(name)
                .isEqualTo(expected.column(name).map(Texts::of).toList());
          }
        });
  }
}

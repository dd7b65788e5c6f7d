package quire.examples;

import static quire.dsl.Quire.col;
import static quire.dsl.Quire.sum;
import static quire.testing.QuireTesting.assertThatFrame;
import static quire.testing.QuireTesting.generate;
import static quire.testing.QuireTesting.table;

import org.junit.jupiter.api.Test;
import quire.dsl.Frame;
import quire.io.db.Database;
import quire.io.db.DatabaseWriter;
import quire.io.db.Partitioning;
import quire.testing.TempDatabase;

/** How to test code that works on frames, with quire-testing. */
class FixturesTourTest {
  private static final Frame SALES =
      table(
          """
          date       | store | qty:LONG
          2024-01-01 | north | 1
          2024-01-01 | south | 4
          2024-01-02 | north | 1
          2024-01-02 | west  | null
          """);

  /** The code under test: each store's share of all that was sold. */
  private static Frame shares(Frame sales) {
    return sales
        .groupBy("store")
        .agg(sum("qty").as("qty"))
        .select(col("store"), col("qty").div(sum("qty")).as("share"));
  }

  @Test
  void aLiteralSaysWhatIsExpected() {
    assertThatFrame(shares(SALES))
        .ignoringRowOrder()
        .withTolerance(1e-3)
        .isEqualTo(
            table(
                """
                store | share
                south | 0.667
                north | 0.333
                west  | null
                """));
  }

  @Test
  void aGeneratorMakesInputOfAnySize() {
    Frame sales =
        generate("store:STRING | qty:LONG")
            .seed(7)
            .nulls(0.1)
            .edges(0.05, "store")
            .range("qty", 1, 100)
            .rows(100_000);
    assertThatFrame(shares(sales).agg(sum("share")))
        .withTolerance(1e-9)
        .hasValues("share_sum", 1.0);
  }

  @Test
  void aGoldenFileHoldsALargerResult() {
    // -Dquire.golden.update=true writes the file anew.
    assertThatFrame(shares(SALES)).matchesGolden("src/test/resources/shares.txt");
  }

  @Test
  void aTemporaryDatabaseIsDeletedAfterwards(@TempDatabase Database db) {
    db.createTable("sales", SALES.schema(), Partitioning.byValue("date"));
    try (DatabaseWriter writer = db.writer()) {
      writer.insert("sales", SALES);
      writer.organize();
      writer.publish();
    }
    assertThatFrame(shares(Frame.of(db.table("sales")))).isEqualTo(shares(SALES));
  }
}

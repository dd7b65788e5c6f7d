package quire.testing.verbs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static quire.dsl.Quire.col;
import static quire.dsl.Quire.concat;
import static quire.dsl.Quire.count;
import static quire.dsl.Quire.desc;
import static quire.dsl.Quire.read;
import static quire.dsl.Quire.sum;
import static quire.dsl.Quire.when;
import static quire.testing.QuireTesting.assertThatFrame;
import static quire.testing.QuireTesting.table;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import quire.core.DataType;
import quire.core.internal.data.Tuning;
import quire.dsl.Expr;
import quire.dsl.Frame;
import quire.io.Csv;
import quire.io.FixedWidth;

/** A program that parses a column by hand gives what it would give if the column were text. */
class AsWrittenTest {
  private static final String FILE =
      """
      id,day,paid,n
      1,Jan 1 2021,"$1,205.00",-
      2,Feb 02 2021,$5,7
      3,,$5.00,***
      4,Feb 2 2021,-$3.50,
      """;

  @TempDir Path dir;

  @AfterEach
  void restore() {
    Tuning.DEFAULT.install();
  }

  private Path file(String name, String text) throws IOException {
    return Files.writeString(dir.resolve(name), text);
  }

  @Test
  void textFunctionsAndComparisonsSeeTheTextAfterAnyVerbThatMovesRows() throws IOException {
    Path file = file("a.csv", FILE);
    Frame others = table("id | k\n4 | x\n2 | y\n2 | z\n9 | w");
    List<UnaryOperator<Frame>> verbs =
        List.of(
            rows -> rows,
            rows -> rows.filter(col("n").ne("-")).with(col("id").plus(1)),
            rows -> rows.filter(row -> row.getLong("id") > 1).reverse(),
            rows -> rows.sort(desc("id")).head(3).slice(1, 3),
            rows -> rows.join(others, "id").filter(col("paid").eq("$5")),
            rows -> others.leftJoin(rows, "id").shuffle(1),
            rows -> rows.fullJoin(others, "id"),
            rows -> rows.combine(rows.tail(2)).distinct("id").materialize(),
            rows ->
                rows.rename("day", "d")
                    .rename("d", "day")
                    .groupBy("id", "day", "paid", "n")
                    .agg(count()));
    Expr[] uses = {
      col("day").str().parseTime("MMM d yyyy"),
      col("paid").str().replaceRegex("[$,]", "").cast(DataType.DOUBLE),
      col("n").eq("-").as("dash"),
      col("n").in("-", "***").as("mark"),
      col("n").fillNull("none").as("filled"),
      when(col("n").eq("-")).then("0").otherwise(col("n")).as("zeroed"),
      concat(col("day"), " ", col("paid")).as("both"),
      col("paid").map(String.class, DataType.INT, String::length).as("length")
    };
    for (Tuning tuning : List.of(Tuning.DEFAULT, new Tuning(1, 1))) {
      tuning.install();
      Frame text = read(file, Csv.format().otherTypes(DataType.STRING).type("id", DataType.LONG));
      for (UnaryOperator<Frame> verb : verbs) {
        assertThatFrame(verb.apply(read(file)).select(uses))
            .isEqualTo(verb.apply(text).select(uses));
      }
    }
  }

  @Test
  void everythingElseSeesTheValues() throws IOException {
    Frame rows = read(file("a.csv", FILE));
    assertThat(rows.agg(sum("paid")).get(0).getDouble("paid_sum")).isEqualTo(1211.5);
    assertThat(rows.filter(col("paid").eq(5)).size()).isEqualTo(2);
    assertThat(rows.filter(col("day").gt("2021-01-31")).column("id").toLongArray())
        .containsExactly(2, 4);
    assertThatThrownBy(() -> rows.select(col("id").str().trim())).hasMessageContaining("STRING");
    assertThatThrownBy(() -> rows.select(col("paid").plus(1).str().trim()))
        .hasMessageContaining("STRING");
    rows.write(dir.resolve("a.isam"));
    assertThatThrownBy(() -> read(dir.resolve("a.isam")).select(col("paid").str().trim()))
        .hasMessageContaining("STRING");
  }

  @Test
  void aConditionOnTheTextIsNotCopiedToAnEqualKey() throws IOException {
    Frame left = read(file("a.csv", FILE)).select("id", "paid");
    Frame right = read(file("b.csv", "paid,m\n$5.0,1\n$2.5,2\n"));
    assertThat(left.join(right, "paid").filter(col("paid").eq("$5.00")).column("id").toLongArray())
        .containsExactly(3);
  }

  @Test
  void linesThatWereLeftOutByHandMayStillBe() throws IOException {
    Frame rows = read(file("a.csv", "year,kg\n,(kg)\n2023,1\n2024,2\nTotal,3\n"));
    assertThatFrame(rows.filter(col("year").ne("Total").and(col("kg").ne("(kg)")))).isEqualTo(rows);
    assertThat(rows.size()).isEqualTo(2);
  }

  @Test
  void fixedWidthKeepsItsTextToo() throws IOException {
    Frame rows = read(file("a.fwf", " 52.5%\n    7%\n"), FixedWidth.format().next("risk", 6));
    assertThat(rows.select(col("risk").str().replace("%", "")).column(0).toList())
        .containsExactly("52.5", "7");
  }

  @Test
  void aCacheTellsSpellingsApart() throws IOException {
    for (String cell : List.of("$5.5", "$5.50")) {
      Frame rows = read(file("a.csv", "paid\n" + cell + "\n"));
      assertThat(rows.select(col("paid").str().trim()).cache(dir).get(0).getString("paid"))
          .isEqualTo(cell);
    }
  }
}

package quire.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static quire.core.DataType.DOUBLE;
import static quire.core.DataType.LONG;
import static quire.dsl.Quire.call;
import static quire.dsl.Quire.col;
import static quire.dsl.Quire.compute;
import static quire.dsl.Quire.desc;
import static quire.dsl.Quire.read;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import quire.core.Column;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.QuireException;
import quire.dsl.Extensions;
import quire.dsl.Frame;
import quire.dsl.UserAggregate;
import quire.io.Format;

/** Users' functions, aggregates and formats, from the fluent API, SQL and JDBC. */
class ExtensionsTest {
  private static final Frame T =
      Frame.of(
          Column.ofStrings("g", "a", "a", "b", "b", "c"),
          Column.of("x", DataType.INT, Arrays.asList(4, 9, -1, 16, null)),
          Column.ofDoubles("w", 1, 3, 2, 2, 1));

  /** The sum of products, which refuses a weight of 13. */
  private static final class Dot implements UserAggregate<Double> {
    @Override
    public Double start() {
      return 0.0;
    }

    @Override
    public Double add(Double sum, Object[] row) throws IOException {
      if (row[1].equals(13.0)) {
        throw new IOException("unlucky");
      }
      return sum + (Double) row[0] * (Double) row[1];
    }

    @Override
    public Double merge(Double earlier, Double later) {
      return earlier + later;
    }

    @Override
    public Object finish(Double sum) {
      return sum < 0 ? "negative" : sum;
    }
  }

  /** A line of text for each row. */
  private static final class Lines implements Format {
    @Override
    public Cursor readFile(Path file) throws IOException {
      return Cursor.of(Column.of("line", DataType.STRING, Files.readAllLines(file)));
    }

    @Override
    public void writeFile(Cursor cursor, Path file) throws IOException {
      Files.write(file, cursor.column(0).map(String::valueOf));
    }
  }

  @TempDir Path folder;

  @BeforeAll
  static void register() {
    Extensions.function(
        "root",
        List.of(LONG),
        DOUBLE,
        a -> {
          if ((Long) a[0] < 0) {
            throw new IllegalArgumentException("below zero");
          }
          return Math.sqrt((Long) a[0]);
        });
    Extensions.aggregate("dot", List.of(DOUBLE, DOUBLE), DOUBLE, new Dot());
    Extensions.format(".lines", new Lines());
  }

  private static List<Object> column(String query) {
    return Sql.with("t", T).query(query).column(0).toList();
  }

  @Test
  void aFunctionIsCalledFromBothApis() {
    List<Double> roots = Arrays.asList(2.0, 3.0, 4.0);
    assertThat(T.filter(col("x").gt(0)).select(call("root", col("x"))).column("x").toList())
        .isEqualTo(roots);
    assertThat(column("select ROOT(x) from t where x > 0")).isEqualTo(roots);
    assertThat(column("select root(x) from t where g = 'c' union all select root(null)"))
        .containsExactly(null, null);
    Extensions.function(
        "leap", List.of(DataType.DATE), DataType.BOOL, a -> ((LocalDate) a[0]).isLeapYear());
    assertThat(column("select leap('2024-05-01')")).containsExactly(true);
    assertThatThrownBy(() -> column("select root(w) from t"))
        .hasMessageContaining("Argument 1 of root must be LONG, but 'w' is DOUBLE");
    assertThatThrownBy(() -> T.with(call("root", 1, 2)))
        .hasMessageContaining("takes 1 arguments, not 2");
    assertThatThrownBy(() -> call("rooot")).hasMessageContaining("The nearest is 'root'");
    assertThatThrownBy(() -> column("select rooot(1)")).hasMessageContaining("'root'");
  }

  @Test
  void anAggregateWorksWhereverOthersDo() {
    assertThat(T.groupBy("g").agg(call("dot", col("x"), col("w"))).column("x_dot").toList())
        .containsExactly(31.0, 30.0, null);
    assertThat(T.select(call("dot", col("x"), 1).over("g")).column(0).toList())
        .containsExactly(13.0, 13.0, 15.0, 15.0, null);
    assertThat(column("select dot(x, w) from t group by rollup (g) order by g"))
        .containsExactly(31.0, 30.0, null, 61.0);
    assertThat(column("select dot(x, w order by w desc) from t")).containsExactly(61.0);
    assertThat(T.agg(call("dot", col("x"), col("w")).orderBy(desc("w"))).column(0).toList())
        .containsExactly(61.0);
    assertThat(column("select dot(x, w) filter (where w > 1) from t")).containsExactly(57.0);
    assertThat(column("select dot(distinct w, 1) from t")).containsExactly(6.0);
    assertThat(column("select dot(x, w) over (partition by g) from t"))
        .containsExactly(31.0, 31.0, 30.0, 30.0, null);
  }

  @Test
  void aFailureNamesTheColumnTheRowAndTheValue() {
    assertThatThrownBy(T.with(call("root", col("x")))::materialize)
        .isInstanceOf(QuireException.class)
        .hasMessage(
            "The function root failed in row 2, where x = -1: java.lang.IllegalArgumentException: below zero")
        .hasCauseInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(() -> column("select dot(x, w + 10) from t"))
        .hasMessageContainingAll("dot failed in row 1, where x = 9.0, ", " = 13.0", "unlucky");
    assertThatThrownBy(() -> column("select dot(x, w) from t where x < 0"))
        .hasMessageContainingAll("dot failed to finish [x, w]", "cannot hold the String negative");
  }

  @Test
  void aLambdasOwnExceptionCarriesThePlace() {
    assertNoted(
        T.with(col("x").map(Integer.class, DataType.INT, x -> 1 / (x - 9)))::materialize,
        "The function failed in row 1, where x = 9");
    assertNoted(
        T.with(compute("y", LONG, row -> 1 / (row.getString("g").charAt(0) - 'b')))::materialize,
        "The function of 'y' failed in row 2, where g = 'b', x = -1, w = 2.0");
    assertNoted(
        T.filter(row -> 1 / (row.getString("g").charAt(0) - 'c') > 0)::size,
        "The test of a filter failed in row 4, where g = 'c', x = null, w = 1.0");
  }

  private static void assertNoted(ThrowingCallable read, String note) {
    assertThatThrownBy(read)
        .isInstanceOf(ArithmeticException.class)
        .satisfies(
            e ->
                assertThat(e.getSuppressed())
                    .extracting(Throwable::getMessage)
                    .containsExactly(note));
  }

  @Test
  void aFrameKeepsItsFunctionAndIsCachedOnlyUnderAKey() {
    Extensions.function("scaled", List.of(DOUBLE), DOUBLE, a -> (Double) a[0] * 2);
    Frame doubled = T.with(call("scaled", col("w")).as("two"));
    Frame inSql = Sql.with("t", T).query("select scaled(w) from t");
    Extensions.function("scaled", List.of(DOUBLE), DOUBLE, a -> (Double) a[0] * 3);
    assertThat(doubled.select(col("two"), call("scaled", col("w"))).get(0).values().toList())
        .containsExactly(2.0, 3.0);
    Frame summed = Sql.with("t", T).query("select dot(w, w) over () from t");
    for (Frame frame : List.of(doubled, inSql, summed)) {
      assertThatThrownBy(() -> frame.cache(folder)).hasMessageContaining("key");
    }
    assertThat(inSql.cache(folder, "v1").get(0).getDouble("scaled(w)")).isEqualTo(2);
  }

  @Test
  void threadsRegisterAndCallAtOnce() {
    IntStream.range(0, 32)
        .parallel()
        .forEach(
            i -> {
              Extensions.function("plus_" + i, List.of(LONG), LONG, a -> (Long) a[0] + i);
              assertThat(column("select plus_" + i + "(x) from t limit 1")).containsExactly(4L + i);
            });
  }

  @Test
  void aFormatIsReadAndWrittenLikeAnyOther() throws SQLException {
    T.write(folder.resolve("names.lines"));
    T.write(folder.resolve("more.LINES.gz"));
    assertThat(read(folder).size()).isEqualTo(10);
    assertThat(column("from read_lines('" + folder.resolve("names.lines") + "')")).hasSize(5);
    try (Connection connection = DriverManager.getConnection("jdbc:quire:" + folder);
        Statement statement = connection.createStatement()) {
      statement.execute("copy (select distinct line from names) to 'few.lines'");
      ResultSet result =
          statement.executeQuery(
              "select root(count(*) + 1), dot(1, length(line)) from 'few.lines'");
      assertThat(result.next()).isTrue();
      assertThat(List.of(result.getDouble(1), result.getDouble(2))).containsExactly(2.0, 3.0);
    }
    assertThat(new Lines().extension()).isEqualTo(".lines");
    assertThatThrownBy(() -> Extensions.format(".csv", new Lines())).hasMessageContaining("taken");
    assertThatThrownBy(() -> Extensions.format(".gz", new Lines())).hasMessageContaining("taken");
    assertThatThrownBy(() -> Extensions.format("ini", new Lines())).hasMessageContaining("a point");
  }
}

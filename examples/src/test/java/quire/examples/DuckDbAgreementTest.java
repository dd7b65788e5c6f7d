package quire.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static quire.dsl.Quire.asc;
import static quire.dsl.Quire.col;
import static quire.dsl.Quire.desc;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.Period;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import quire.core.Column;
import quire.core.DataType;
import quire.core.Row;
import quire.core.Series;
import quire.core.internal.data.Tuning;
import quire.dsl.Expr;
import quire.dsl.Frame;
import quire.dsl.Quire;
import quire.dsl.SortOrder;

/** Gives seeded random tables to Quire and to DuckDB, and compares their answers, row order too. */
class DuckDbAgreementTest {
  private static final List<String> KEYS = List.of("k", "s", "d", "m");

  private Connection duck;
  private Random random;
  private Frame left;
  private Frame right;

  @AfterEach
  void close() throws SQLException {
    Tuning.DEFAULT.install();
    duck.close();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
  void agrees(int seed) throws SQLException {
    random = new Random(seed * 7919L);
    duck = DriverManager.getConnection("jdbc:duckdb:");
    (seed % 3 == 0 ? Tuning.DEFAULT : new Tuning(8, 32)).install();
    left = table("l", seed == 1 ? 0 : 1 + random.nextInt(400));
    right = table("r", seed == 2 ? 0 : 1 + random.nextInt(60));
    groups();
    joins();
    windows();
    sorts();
  }

  private void groups() throws SQLException {
    List<String> keys = keys();
    String by = String.join(", ", keys);
    assertAgrees(
        left.groupBy(keys.toArray(String[]::new))
            .agg(
                Quire.count(),
                Quire.count("v"),
                Quire.sum("v"),
                Quire.sum("m"),
                Quire.mean("x"),
                Quire.min("s"),
                Quire.max("d"),
                Quire.median("x"),
                Quire.quantile("v", 0.3),
                Quire.std("x"),
                Quire.countDistinct("s"),
                Quire.last("v")),
        "select "
            + by
            + ", count(*), count(v), sum(v), sum(m), avg(x), min(s), max(d), median(x), quantile_cont(v, 0.3), stddev(x), count(distinct s),"
            + " arg_max(v, i) from l group by "
            + by
            + " order by min(i)");
  }

  private void joins() throws SQLException {
    List<String> keys = keys();
    String[] on = keys.toArray(String[]::new);
    String using = " join r using (" + String.join(", ", keys) + ") order by l.i";
    String[] shown = {"i", "i_right", on[0]};
    String select = "select l.i, r.i, " + on[0] + " from l ";
    assertAgrees(left.join(right, on).select(shown), select + using + ", r.i");
    assertAgrees(left.leftJoin(right, on).select(shown), select + "left" + using + ", r.i");
    assertAgrees(left.fullJoin(right, on).select(shown), select + "full" + using + ", r.i");
    assertAgrees(left.semiJoin(right, on), "select l.* from l semi" + using);
    assertAgrees(left.antiJoin(right, on), "select l.* from l anti" + using);
    assertAgrees(
        left.asOfJoin(right.with(col("d").as("matched")), "k", "d").select("matched"),
        "select r.d from l asof left join r on l.k = r.k and l.d >= r.d order by l.i");
  }

  private void windows() throws SQLException {
    List<String> keys = random.nextInt(4) == 0 ? List.of() : keys();
    int rows = 1 + random.nextInt(40);
    String moving = "order by i rows " + (rows - 1) + " preceding)";
    Map<Expr, String> windows = new LinkedHashMap<>();
    windows.put(col("s").lag(2), "lag(s, 2) over (@ order by i)");
    windows.put(col("d").lead(), "lead(d) over (@ order by i)");
    windows.put(col("m").cumSum(), "if(m is null, null, sum(m) over (@ order by i))");
    windows.put(col("x").rollingMean(rows, 1), "avg(x) over (@ " + moving);
    windows.put(col("v").rolling(rows).minimum(1).max(), "max(v) over (@ " + moving);
    windows.put(col("x").rolling(rows).minimum(1).std(), "stddev(x) over (@ " + moving);
    windows.put(
        col("v").rolling("d", Period.ofDays(rows)).sum(),
        "if(d is null, null, sum(v) over (@ order by d range interval "
            + (rows - 1)
            + " days preceding))");
    windows.put(col("s").fillForward(), "last_value(s ignore nulls) over (@ order by i)");
    windows.put(col("x").fillBackward(), "last_value(x ignore nulls) over (@ order by i desc)");
    windows.put(Quire.rank(desc("v")), "if(v is null, null, rank() over (@ order by v desc))");
    windows.put(Quire.denseRank(asc("s")), "if(s is null, null, dense_rank() over (@ order by s))");
    windows.put(Quire.rowNumber(), "row_number() over (@ order by i) - 1");
    windows.put(Quire.sum("v"), "sum(v) over (@)");
    for (Map.Entry<Expr, String> window : windows.entrySet()) {
      assertAgrees(
          left.select(window.getKey().over(keys.toArray(String[]::new))),
          "select "
              + window
                  .getValue()
                  .replace("@", keys.isEmpty() ? "" : "partition by " + String.join(", ", keys))
              + " from l order by i");
    }
  }

  private void sorts() throws SQLException {
    for (List<String> keys : List.of(keys(), List.of("x", "v"), List.of("s", "m", "d"))) {
      List<SortOrder> ours = new ArrayList<>();
      StringBuilder theirs = new StringBuilder("from l order by ");
      for (String key : keys) {
        boolean down = random.nextBoolean();
        ours.add(down ? desc(key) : asc(key));
        theirs.append(key).append(down ? " desc" : "").append(" nulls last, ");
      }
      assertAgrees(left.sort(ours.toArray(SortOrder[]::new)), theirs + "i");
    }
  }

  private List<String> keys() {
    List<String> keys = new ArrayList<>(KEYS);
    Collections.shuffle(keys, random);
    return keys.subList(0, 1 + random.nextInt(2));
  }

  private Frame table(String name, int rows) throws SQLException {
    List<String> words = List.of("", "a", "B", "ab", "\u00e9", "\uFFFD", "\uD83D\uDE00");
    Frame frame =
        Frame.of(
            Column.of("i", DataType.INT, Series.of(rows, i -> i)),
            column("k", DataType.INT, rows, () -> random.nextInt(6) - 2),
            column("s", DataType.STRING, rows, () -> words.get(random.nextInt(words.size()))),
            column(
                "d",
                DataType.DATE,
                rows,
                () -> LocalDate.of(1969, 12, 10).plusDays(random.nextInt(60))),
            column(
                "m",
                DataType.decimal(9, 2),
                rows,
                () -> BigDecimal.valueOf(random.nextInt(9) * 35 - 100, 2)),
            column("v", DataType.LONG, rows, () -> random.nextInt(50) * 1_000_000_007L - 3),
            column("x", DataType.DOUBLE, rows, () -> random.nextInt(2000) / 7.0 - 100));
    try (Statement create = duck.createStatement()) {
      create.execute(
          "create table "
              + name
              + " (i int, k int, s varchar, d date, m decimal(9, 2), v bigint, x double)");
    }
    for (Frame batch : frame.batches(100)) {
      String places = String.join(", ", Collections.nCopies(batch.size(), "(?, ?, ?, ?, ?, ?, ?)"));
      try (PreparedStatement insert =
          duck.prepareStatement("insert into " + name + " values " + places)) {
        int place = 1;
        for (Row row : batch) {
          for (Object value : row.values()) {
            insert.setObject(place++, value);
          }
        }
        insert.execute();
      }
    }
    return frame;
  }

  private Column column(String name, DataType type, int rows, Supplier<Object> values) {
    int nulls = random.nextInt(4);
    return Column.of(
        name,
        type,
        Stream.generate(() -> random.nextInt(8) < nulls ? null : values.get())
            .limit(rows)
            .toList());
  }

  private void assertAgrees(Frame frame, String sql) throws SQLException {
    try (Statement statement = duck.createStatement();
        ResultSet theirs = statement.executeQuery(sql)) {
      assertThat(frame.schema().size()).as(sql).isEqualTo(theirs.getMetaData().getColumnCount());
      for (Row row : frame) {
        assertThat(theirs.next()).as("too many rows for %s", sql).isTrue();
        for (int i = 0; i < row.size(); i++) {
          Object ours = row.get(i).a();
          Object expected = theirs.getObject(i + 1);
          if (!(ours instanceof Double a
              && expected instanceof Double b
              && Math.abs(a - b) <= 1e-9 * (1 + Math.abs(b)))) {
            assertThat(Objects.toString(ours))
                .as("%s in %s of %s", row.get(i).b(), row, sql)
                .isEqualTo(Objects.toString(expected));
          }
        }
      }
      assertThat(theirs.next()).as("too few rows for %s", sql).isFalse();
    }
  }
}

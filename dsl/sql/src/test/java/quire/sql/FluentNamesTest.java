package quire.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static quire.dsl.Quire.col;
import static quire.dsl.Quire.covariance;
import static quire.dsl.Quire.greatCircle;
import static quire.dsl.Quire.hilbertCoordinate;
import static quire.dsl.Quire.hilbertIndex;
import static quire.dsl.Quire.joined;
import static quire.dsl.Quire.lit;
import static quire.dsl.Quire.makeDate;
import static quire.dsl.Quire.product;
import static quire.dsl.Quire.random;
import static quire.dsl.Quire.runNumber;

import java.time.LocalDate;
import java.time.Period;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.junit.jupiter.api.Test;
import quire.core.DataType;
import quire.dsl.Expr;
import quire.dsl.Frame;
import quire.dsl.TimeFunctions;

/** What SQL added to the engine gives the same under its fluent name. */
class FluentNamesTest {
  private static final Frame ROWS =
      Sql.query("from (values (-7, 'abca'), (2, 'é'), (2, ''), (null, null), (9, 'cab')) t(n, s)");

  private static void same(Expr fluent, String sql) {
    assertThat(ROWS.select(fluent).column(0).stream().map(String::valueOf).toList())
        .as(sql)
        .isEqualTo(
            Sql.with("t", ROWS).query("select " + sql + " from t").column(0).stream()
                .map(String::valueOf)
                .toList());
  }

  @Test
  void ofNumbers() {
    Expr n = col("n");
    same(n.div(2).convert(DataType.INT), "cast(n / 2 as int)");
    same(n.times(20).tryConvert(DataType.BYTE), "try_cast(n * 20 as tinyint)");
    same(n.quotient(2).plus(n.remainder(4)), "n // 2 + n % 4");
    same(n.bitAnd(6).bitOr(1).bitXor(8).shiftLeft(3).shiftRight(1), "xor(n & 6 | 1, 8) << 3 >> 1");
    same(n.cbrt().atan().sinh().cosh().tanh().log2(), "log2(tanh(cosh(sinh(atan(cbrt(n))))))");
    same(makeDate(2020, 1, n.abs()), "make_date(2020, 1, abs(n))");
  }

  @Test
  void ofSpace() {
    Expr n = col("n");
    same(greatCircle(n, 179, 1.5, n.times(20)), "great_circle(n, 179, 1.5, n * 20)");
    same(hilbertIndex(5, n.abs(), n.plus(9)), "hilbert_index(5, abs(n), n + 9)");
    same(hilbertCoordinate(2, n.abs(), 3, 1), "hilbert_coordinate(2, abs(n), 3, 1)");
  }

  @Test
  void ofText() {
    Expr s = col("s");
    same(s.str().like("%a_"), "s like '%a_'");
    same(s.str().left(col("n")).str().repeat(2).str().right(3), "right(repeat(left(s, n), 2), 3)");
    same(
        s.str().trimLeft("a").str().trimRight("b").str().reverse(),
        "reverse(rtrim(ltrim(s, 'a'), 'b'))");
    same(s.str().translate("ab", "x").str().hash("MD5"), "md5(translate(s, 'ab', 'x'))");
    same(
        s.str().position("b").plus(s.str().byteLength()).plus(s.str().codePoint()),
        "strpos(s, 'b') + strlen(s) + unicode(s)");
    same(s.str().replaceFirst("(a)", "<$1>"), "regexp_replace(s, '(a)', '<\\1>')");
  }

  @Test
  void ofGroupsAndWindows() {
    same(covariance(col("n"), col("s").str().length()), "covar_samp(n, length(s)) over ()");
    same(product(col("n")), "product(n) over ()");
    same(joined(col("s"), "/"), "string_agg(s, '/') over ()");
    same(
        col("n").rollingBetween(-3, -1).sum(),
        "sum(n) over (rows between 3 preceding and 1 preceding)");
    assertThat(ROWS.select(runNumber(col("n"))).column(0).stream().map(String::valueOf))
        .containsExactly("1", "2", "2", "3", "4");
  }

  @Test
  void ofTimes() {
    LocalDate friday = LocalDate.of(2024, 12, 20);
    Expr day = lit(friday).dt().plus(col("n"), ChronoUnit.DAYS);
    TimeFunctions office = day.dt().holidays(List.of(LocalDate.of(2024, 12, 25)));
    String sql = "date '2024-12-20' + n";
    same(office.isBusinessDay(), "is_business_day(" + sql + ", '2024-12-25')");
    same(office.plusBusinessDays(3), "add_business_days(" + sql + ", 3, '2024-12-25')");
    same(
        office.businessDaysUntil(friday),
        "business_days_between(" + sql + ", '2024-12-20', '2024-12-25')");
    same(day.dt().session(Period.ofDays(8)), "session_number(" + sql + ", interval 8 day) over ()");
  }

  @Test
  void randomNumbersDependOnTheSeedAlone() {
    Frame draws = Sql.query("from range(1000)").select(random(7));
    assertThat(draws.contentEquals(Sql.query("from range(1000)").select(random(7)))).isTrue();
    assertThat(draws.distinct()).hasSize(1000);
    assertThat(draws.filter(col("random").between(0, 0.5)).size()).isBetween(450, 550);
  }
}

package quire.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static quire.dsl.Quire.col;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import quire.core.Column;
import quire.dsl.Frame;

/** Joins of so many rows that testing every pair would never end. */
@Timeout(30)
class RangeJoinTest {
  private static final Frame T =
      Sql.query(
              """
              select n, n::double as x, n % 2 as k, lpad(n::varchar, 6, '0') as s,
                timestamp '2024-01-01' + n * interval 1 second as t
              from (select range * 7919 % 100000 as n from range(100000))""")
          .materialize();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a join b on a.n between b.n and b.n + 1                                      | 199999
          a, b where a.n < b.n + 2 and b.n < a.n + 2                                   | 299998
          a left join b on a.x > b.n and a.x <= b.n + 2                                | 199998
          a right join b on a.k = b.k and a.n - b.n between 1 and 2                    | 100000
          a full join b on abs(a.x - b.x) < 0.5                                        | 100000
          a join b on abs(a.n - b.n) <= 1                                              | 299998
          a join b on a.t between b.t - interval 1 second and b.t                      | 199999
          a join b on a.s >= b.s and a.s <= b.s                                        | 100000
          a semi join b on a.n < b.n                                                   | 99999
          a anti join b on a.k = b.k and a.n < b.n                                     | 2
          a where a.k = 0 or exists (from b where b.x > a.x + 9)                       | 99995
          a, b, b c where a.t <= b.t and a.t + interval 1 second > b.t and c.n - b.n between 0 and 0 | 100000
          (from a join b on a.n < b.n limit 7)                                         | 7
          """)
  void pairsAreSearchedFor(String from, long rows) {
    Frame count = Sql.with("a", T).with("b", T).query("select count(*) as n from " + from);
    assertThat(count.plan()).contains("by range").doesNotContain("all rows");
    assertThat(count.get(0).getLong("n")).isEqualTo(rows);
  }

  @Test
  void theFluentApiFindsTheSameBounds() {
    Frame near =
        T.join(
            T, col("t").between(col("t_right"), col("t_right").dt().plus(Duration.ofSeconds(1))));
    assertThat(near.size()).isEqualTo(199_999);
    assertThat(near.distinct("n").column("n").toList()).isEqualTo(T.column("n").toList());
  }

  @Test
  void aBoundFailsOnlyInARowThatHasAPartner() {
    Frame left = Frame.of(Column.ofInts("k", 1), Column.ofLongs("x", 5));
    Frame right = Frame.of(Column.ofInts("j", 1, 1, 2), Column.ofLongs("y", 4, 9, Long.MAX_VALUE));
    var bounded = col("x").lt(col("y").plus(1));
    assertThat(left.leftJoin(right, col("k").eq(col("j")).and(bounded)).column("y").toList())
        .containsExactly(9L);
    assertThatThrownBy(left.leftJoin(right, bounded)::size).hasMessageContaining("overflow");
  }
}

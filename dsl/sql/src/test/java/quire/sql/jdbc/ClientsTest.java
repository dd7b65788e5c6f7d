package quire.sql.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.SQLDialect;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.jooq.impl.SQLDataType;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClientsTest extends Connected {
  public record Sale(String store, long qty, LocalDate sold) {}

  @BeforeEach
  void writeSales() throws IOException {
    file(
        "sales.csv",
        "store,qty,sold\nnorth,2,2024-01-01\nsouth,3,2024-01-02\nnorth,4,2024-01-03\n");
  }

  @Test
  void jdbiOverAPool() {
    try (HikariDataSource pool = new HikariDataSource()) {
      pool.setJdbcUrl("jdbc:quire:" + folder);
      pool.addDataSourceProperty("confined", "true");
      try (Handle handle = Jdbi.create(pool).open()) {
        assertThat(
                handle
                    .createQuery("select * from sales where sold > :sold and store in (<stores>)")
                    .bind("sold", LocalDate.of(2024, 1, 1))
                    .bindList("stores", "north", "east")
                    .map(
                        (row, context) ->
                            new Sale(
                                row.getString("store"),
                                row.getLong("qty"),
                                row.getObject("sold", LocalDate.class)))
                    .list())
            .containsExactly(new Sale("north", 4, LocalDate.of(2024, 1, 3)));
        handle.execute("create table t(id int, at timestamp)");
        LocalDateTime noon = LocalDateTime.of(2024, 1, 1, 12, 0);
        handle.useTransaction(
            same ->
                same.prepareBatch("insert into t values (?, ?)")
                    .add(1, noon)
                    .add(2, null)
                    .execute());
        assertThat(handle.createQuery("select t.at from t").mapTo(LocalDateTime.class).list())
            .containsExactly(noon, null);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"DEFAULT", "DUCKDB", "POSTGRES"})
  void jooq(SQLDialect dialect) {
    DSLContext sql = DSL.using(db, dialect);
    Field<String> store = DSL.field(DSL.name("store"), String.class);
    Field<Long> qty = DSL.field(DSL.name("qty"), Long.class);
    Field<LocalDate> sold = DSL.field(DSL.name("sold"), LocalDate.class);
    Table<?> own = DSL.table(DSL.name("own"));
    assertThat(
            sql.select(store, DSL.sum(qty), DSL.max(sold))
                .from(DSL.table(DSL.name("sales")))
                .where(qty.gt(1L), sold.ge(LocalDate.of(2024, 1, 1)))
                .groupBy(store)
                .orderBy(store)
                .limit(1)
                .fetchSingle()
                .intoList())
        .containsExactly("north", BigDecimal.valueOf(6), LocalDate.of(2024, 1, 3));
    sql.createTable(own)
        .column(store)
        .column(sold)
        .column("n", SQLDataType.INTEGER.notNull())
        .primaryKey("n")
        .execute();
    sql.transaction(
        inner ->
            inner
                .dsl()
                .insertInto(own, store, sold, DSL.field(DSL.name("n")))
                .values("x", LocalDate.EPOCH, 1)
                .execute());
    assertThat(sql.fetch("select * from own").formatCSV())
        .isEqualTo("store,sold,n\nx,1970-01-01,1\n");
    // In another product's dialect, jOOQ would ask that product's own catalog.
    assertThat(DSL.using(db).meta().getTables("sales").get(0).fields())
        .extracting(Field::getName)
        .containsExactly("store", "qty", "sold");
  }
}

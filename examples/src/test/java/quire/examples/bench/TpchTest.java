package quire.examples.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.trino.tpch.CustomerGenerator;
import io.trino.tpch.Distributions;
import io.trino.tpch.LineItemGenerator;
import io.trino.tpch.NationGenerator;
import io.trino.tpch.OrderGenerator;
import io.trino.tpch.PartGenerator;
import io.trino.tpch.PartSupplierGenerator;
import io.trino.tpch.RegionGenerator;
import io.trino.tpch.SupplierGenerator;
import io.trino.tpch.TextPool;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import quire.core.Column;
import quire.core.DataType;
import quire.core.Series;
import quire.dsl.Frame;

/** Holds the TPC-H queries to DuckDB's answers, at a scale where each still finds rows. */
class TpchTest {
  private static final double SCALE = 0.02;
  private static final Path SQL =
      Path.of(System.getProperty("quire.shared", "absent"), "bench", "tpc", "h");

  @TempDir static Path data;

  @BeforeAll
  static void generate() {
    assumeTrue(Files.isDirectory(SQL));
    Distributions words = Distributions.getDefaultDistributions();
    // The generator's own pool of text takes 300 MB.
    TextPool text = new TextPool(1 << 20, words);
    write(TpchTable.CUSTOMER, new CustomerGenerator(SCALE, 1, 1, words, text));
    write(TpchTable.LINE_ITEM, new LineItemGenerator(SCALE, 1, 1, words, text));
    write(TpchTable.NATION, new NationGenerator(words, text));
    write(TpchTable.ORDERS, new OrderGenerator(SCALE, 1, 1, words, text));
    write(TpchTable.PART, new PartGenerator(SCALE, 1, 1, words, text));
    write(TpchTable.PART_SUPPLIER, new PartSupplierGenerator(SCALE, 1, 1, text));
    write(TpchTable.REGION, new RegionGenerator(words, text));
    write(TpchTable.SUPPLIER, new SupplierGenerator(SCALE, 1, 1, words, text));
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

  private static <E extends TpchEntity> void write(TpchTable<E> table, Iterable<E> generator) {
    Series<E> rows = Series.copyOf(generator);
    Frame.of(table.getColumns().stream().map(column -> column(column, rows)).toArray(Column[]::new))
        .write(data.resolve(table.getTableName() + ".parquet"));
  }

  private static <E extends TpchEntity> Column column(TpchColumn<E> column, Series<E> rows) {
    String name = column.getColumnName();
    return switch (column.getType().getBase()) {
      case IDENTIFIER -> Column.of(name, DataType.LONG, rows.map(column::getIdentifier));
      case INTEGER -> Column.of(name, DataType.INT, rows.map(column::getInteger));
      case VARCHAR -> Column.of(name, DataType.STRING, rows.map(column::getString));
      case DATE ->
          Column.of(
              name, DataType.DATE, rows.map(row -> LocalDate.ofEpochDay(column.getDate(row))));
      case DOUBLE ->
          Column.of(
              name,
              DataType.decimal(15, 2),
              rows.map(row -> BigDecimal.valueOf(Math.round(column.getDouble(row) * 100), 2)));
    };
  }
}

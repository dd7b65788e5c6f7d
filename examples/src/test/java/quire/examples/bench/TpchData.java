package quire.examples.bench;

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
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import quire.core.Column;
import quire.core.DataType;
import quire.core.Series;
import quire.dsl.Frame;

/** Makes the tables of TPC-H, at a scale where each query still finds rows. */
public final class TpchData {
  private static final double SCALE = 0.02;

  private TpchData() {}

  /** Writes each table to a folder, as a Parquet file of its name. */
  public static void generate(Path data) {
    Distributions words = Distributions.getDefaultDistributions();
    // The generator's own pool of text takes 300 MB.
    TextPool text = new TextPool(1 << 20, words);
    write(data, TpchTable.CUSTOMER, new CustomerGenerator(SCALE, 1, 1, words, text));
    write(data, TpchTable.LINE_ITEM, new LineItemGenerator(SCALE, 1, 1, words, text));
    write(data, TpchTable.NATION, new NationGenerator(words, text));
    write(data, TpchTable.ORDERS, new OrderGenerator(SCALE, 1, 1, words, text));
    write(data, TpchTable.PART, new PartGenerator(SCALE, 1, 1, words, text));
    write(data, TpchTable.PART_SUPPLIER, new PartSupplierGenerator(SCALE, 1, 1, text));
    write(data, TpchTable.REGION, new RegionGenerator(words, text));
    write(data, TpchTable.SUPPLIER, new SupplierGenerator(SCALE, 1, 1, words, text));
  }

  /** Returns the frames of the 22 queries, over tables that are found by name. */
  public static List<Frame> frames(Function<String, Frame> tables) {
    return new TpchQueries(tables).all().stream().map(Supplier::get).toList();
  }

  private static <E extends TpchEntity> void write(
      Path data, TpchTable<E> table, Iterable<E> generator) {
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

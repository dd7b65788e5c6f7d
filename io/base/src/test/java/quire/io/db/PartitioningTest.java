package quire.io.db;

import static org.assertj.core.api.Assertions.assertThat;
import static quire.io.db.Trades.assertRefused;
import static quire.io.db.Trades.lines;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import quire.core.Column;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.Settings;
import quire.core.internal.data.Tuning;
import quire.core.internal.data.Zone;
import quire.core.internal.vector.Columns;
import quire.core.internal.vector.Pieces;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Table;
import quire.io.db.internal.Committer;
import quire.io.db.internal.Home;
import quire.io.db.internal.Key;
import quire.io.db.internal.Part;

class PartitioningTest {
  private final long budget = Settings.memoryBudget();
  private final Database db = Database.open(MemoryDisk.ROOT.resolve("db"), new MemoryDisk());

  @AfterEach
  void restore() {
    Tuning.DEFAULT.install();
    Settings.memoryBudget(budget);
  }

  /** Loads values, checks them against the bounds that their keys promise, and lists the keys. */
  private List<String> keys(Partitioning partitioning, DataType type, Object... values) {
    String name = "t" + db.tables().size();
    Cursor chunk = Cursor.of(Column.of("c", type, Arrays.asList(values)));
    db.createTable(name, chunk.schema(), partitioning);
    Trades.load(db, name, chunk);
    Table table = Table.of(db.table(name));
    assertThat(lines(table)).containsExactlyInAnyOrderElementsOf(lines(chunk));
    for (int row = 0; row < table.size(); row++) {
      Zone claimed = table.vector(0).zone(row, false);
      Zone both = claimed.union(Zone.of(type, new Scan().seek(row, 1).read(table.vector(0))));
      assertThat(both).usingRecursiveComparison().ignoringFields("end").isEqualTo(claimed);
    }
    try (DatabaseWriter writer = db.writer()) {
      List<String> texts = lines(db.partitions(name).select("partition"));
      assertThat(writer.discard(Selection.tables(name).partitions(texts))).isZero();
    }
    return lines(db.partitions(name).select("partition", "rows"));
  }

  @Test
  void eachSchemeNamesAndBoundsItsPartitions() {
    Instant midnight = Instant.parse("1969-12-01T00:00:00Z");
    assertThat(
            keys(
                Partitioning.byDay("c"),
                DataType.INSTANT_NS,
                midnight,
                null,
                midnight.minusNanos(1),
                midnight.plusSeconds(86_399)))
        .containsExactly("1969-11-30|1", "1969-12-01|2", "null|1");
    assertThat(
            keys(
                Partitioning.byMonth("c"),
                DataType.DATE,
                Trades.day(60),
                Trades.day(32),
                Trades.day(31)))
        .containsExactly("2024-01-01|1", "2024-02-01|2");
    assertThat(
            keys(
                Partitioning.byRange("c", 10),
                DataType.LONG,
                9L,
                -1L,
                0L,
                Long.MIN_VALUE,
                Long.MAX_VALUE))
        .containsExactly(Long.MIN_VALUE + "|1", "-10|1", "0|2", "9223372036854775800|1");
    assertThat(
            keys(
                Partitioning.byRange("c", List.of("a", "n")), DataType.STRING, "z", "a", "mz", "n"))
        .containsExactly("a|2", "n|2");
    assertThat(
            keys(
                Partitioning.byRange("c", List.of(-1.5, 0)),
                DataType.DOUBLE,
                -0.0,
                -1.0,
                Double.NaN,
                null))
        .containsExactly("-1.5|1", "0.0|2", "null|1");
    assertThat(keys(Partitioning.byValue("c"), DataType.BOOL, true, false, true))
        .containsExactly("false|1", "true|2");
    assertThat(keys(Partitioning.byValue("c"), DataType.BINARY, new byte[] {-1}, new byte[0]))
        .containsExactly("0xx0|1", "0xFFx0|1");
    assertThat(keys(Partitioning.byValue("c"), DataType.decimal(30, 1), 1, new BigDecimal("-2.5")))
        .containsExactly("-2.5|1", "1.0|1");
    assertThat(keys(Partitioning.byRowCount(2), DataType.INT, 5, 4, 3))
        .containsExactly("0|2", "1|1");
  }

  @Test
  void whatCannotBePartitionedIsRefused() {
    assertRefused(() -> keys(Partitioning.byDay("c"), DataType.LONG), "'c' is LONG");
    assertRefused(() -> keys(Partitioning.byValue("c"), DataType.DOUBLE), "'c' is DOUBLE");
    assertRefused(
        () -> keys(Partitioning.byValue("c").sortedBy("d"), DataType.INT), "no column 'd'");
    assertRefused(
        () -> keys(Partitioning.byRange("c", List.of(2, 1)), DataType.INT), "must ascend");
    assertRefused(
        () -> keys(Partitioning.byRange("c", List.of(2)), DataType.INT, 1),
        "before the first range");
    assertRefused(
        () -> keys(Partitioning.byValue("c"), DataType.STRING, "x".repeat(2000)), "1024 bytes");
    Object[] many = IntStream.range(0, 1_000_001).boxed().toArray();
    assertRefused(() -> keys(Partitioning.byValue("c"), DataType.INT, many), "1000000 partitions");
    assertRefused(() -> keys(Partitioning.byRowCount(1), DataType.INT, many), "1000000 partitions");
    assertThat(db.status().size()).isZero();
  }

  @Test
  void anyInsertsGiveWhatAStableSortOfAllRowsGives() {
    Random random = new Random(3);
    for (int trial = 0; trial < 20; trial++) {
      new Tuning(1 + random.nextInt(20), 4 + random.nextInt(40)).install();
      Settings.memoryBudget(trial % 5 == 0 ? 4096 : budget);
      boolean counted = trial % 2 == 0;
      String name = "t" + trial;
      db.createTable(
          name,
          Trades.SCHEMA,
          counted ? Partitioning.byRowCount(50).sortedBy("sym") : Trades.DAILY);
      List<List<Object>> all = new ArrayList<>();
      try (DatabaseWriter writer = db.writer()) {
        for (int chunk = 0; chunk < 6; chunk++) {
          int first = all.size();
          for (int i = random.nextInt(70); i > 0; i--) {
            String sym = random.nextInt(9) == 0 ? null : "s" + random.nextInt(12);
            all.add(Arrays.asList(Trades.day(random.nextInt(4)), sym, (long) all.size()));
          }
          writer.insert(name, Columns.copyOfRows(Trades.SCHEMA, all.subList(first, all.size())));
          if (chunk == 5 || random.nextBoolean()) {
            writer.organize();
            if (chunk == 5 || random.nextBoolean()) {
              writer.publish();
            }
          }
        }
      }
      all.sort(
          Comparator.comparingLong(
                  (List<Object> row) ->
                      counted ? (long) row.get(2) / 50 : ((LocalDate) row.get(0)).toEpochDay())
              .thenComparing(
                  row -> (String) row.get(1), Comparator.nullsLast(Comparator.naturalOrder())));
      assertThat(lines(db.table(name))).isEqualTo(lines(Columns.copyOfRows(Trades.SCHEMA, all)));
    }
  }

  @Test
  void aTableMayHoldMoreRowsThanAnIntNumbers() {
    MemoryDisk disk = new MemoryDisk();
    Database large = Database.open(MemoryDisk.ROOT, disk);
    int rows = 1 << 20;
    Cursor chunk = Cursor.of(Column.ofLongs("n", new long[rows]));
    large.createTable("t", chunk.schema(), Partitioning.byRowCount(rows));
    Trades.load(large, "t", chunk);
    // The one volume serves as 2,999 more partitions.
    try (Committer committer = Committer.open(new Home(disk, MemoryDisk.ROOT), Duration.ZERO)) {
      committer.change(
          "enlarge",
          state -> {
            Part first = state.parts().get(0);
            List<Part> more =
                LongStream.range(1, 3000)
                    .mapToObj(
                        key ->
                            new Part(
                                first.table(),
                                Key.of(key),
                                Part.State.PUBLISHED,
                                1,
                                0,
                                first.pieces(),
                                List.of()))
                    .toList();
            committer.commit(state.exchange(List.of(), more), false);
            return more;
          });
    }
    Trades.load(large, "t", Cursor.of(Column.ofLongs("n", 7)));
    assertThat(large.rowCount("t")).isEqualTo(3000L * rows + 1);
    assertRefused(() -> large.table("t").size(), String.valueOf(3000L * rows + 1));
    List<Table> pieces = Pieces.of(Table.of(large.table("t")));
    assertThat(pieces.stream().mapToLong(Table::size).sum()).isEqualTo(3000L * rows + 1);
    assertThat(pieces.get(pieces.size() - 1).tail(1).get(0).get("n")).isEqualTo(7L);
    assertThat(large.table("t", 1000, null).column(0).get(2000 * rows)).isEqualTo(7L);
  }
}

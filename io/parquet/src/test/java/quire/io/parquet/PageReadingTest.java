package quire.io.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import quire.core.Column;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.Settings;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Texts;
import quire.core.internal.data.Tuning;
import quire.core.internal.data.Values;
import quire.core.internal.data.Zone;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;
import quire.io.Compression;
import quire.io.Formats;
import quire.io.Jdbc;

/** Reads pages through vectors and zones, as the engine does. */
class PageReadingTest {
  private static final int ROWS = 9000;
  private static final String COLUMNS =
      """
      select i, i % 3 = 0 as flag, case when hash(i) % 4 > 0 then (i % 50 * 2)::int end as few,
        case when i % 3000 > 1500 then (hash(i) % 99991 / 8)::float end as real,
        (-i / 100)::decimal(15,2) as narrow, (i % 9 * -1e20)::decimal(38,5) as wide,
        case when i % 1000 > 300 then 'k' || (i % 7 + i // 2048) end as coded,
        case when i % 5 > 0 then if(i // 2048 = 1, md5(i::text), 'few' || i % 3) end as mixed,
        case when i % 2 = 0 then {a: nullif(i % 4, 0)} end as struct
      from range(9000) as t(i)""";

  @TempDir Path folder;
  private final long budget = Settings.memoryBudget();

  @AfterEach
  void restore() {
    Settings.memoryBudget(budget);
    Tuning.DEFAULT.install();
  }

  private Path file() {
    return folder.resolve("test.parquet");
  }

  /** Has DuckDB write the file, and returns the values that it reads from it. */
  private List<List<String>> duck(String options) throws SQLException {
    try (Connection db = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = db.createStatement()) {
      statement.execute(
          "copy (%s) to '%s' (row_group_size 2048, %s)".formatted(COLUMNS, file(), options));
      Cursor read = Jdbc.query(db, "select * exclude struct, struct.a from '" + file() + "'");
      return IntStream.range(0, read.schema().size())
          .mapToObj(i -> read.column(i).stream().map(Texts::of).toList())
          .toList();
    }
  }

  private static Scan somewhere(Scan scan, Random random) {
    int count = 1 + random.nextInt(1 << random.nextInt(11));
    int from = random.nextInt(ROWS - count);
    IntStream rows = random.ints(count, from, random.nextBoolean() ? ROWS : from + count);
    return switch (random.nextInt(3)) {
      case 0 -> scan.seek(from, count);
      case 1 -> scan.seek(rows.sorted().toArray(), count);
      default -> scan.seek(rows.toArray(), count);
    };
  }

  private void readsInAnyOrder(List<List<String>> expected) {
    // In the smaller budget the cache loses every page, which then moves to scratch.
    for (long bytes : new long[] {budget, 1 << 10}) {
      Settings.memoryBudget(bytes);
      Table table = Table.of(Formats.read(file()));
      Random random = new Random(bytes == budget ? 1 : 2);
      Scan scan = new Scan();
      for (int trial = 0; trial < 60; trial++) {
        somewhere(scan, random);
        for (int column = 0; column < expected.size(); column++) {
          Vector vector = table.vector(column);
          Batch batch = scan.read(vector);
          List<String> all = expected.get(column);
          assertThat(
                  IntStream.range(0, batch.size)
                      .mapToObj(i -> Texts.of(Values.get(vector.type(), batch, i)))
                      .toList())
              .isEqualTo(
                  IntStream.range(0, scan.count()).mapToObj(i -> all.get(scan.row(i))).toList());
          assertThat(vector.dictionary()).isIn(null, batch.dictionary);
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet_version V1", "parquet_version V2, compression zstd"})
  void anyRowsOfAnotherWritersPages(String options) throws SQLException {
    readsInAnyOrder(duck(options));
  }

  @Test
  void anyRowsOfSmallPages() throws SQLException {
    List<List<String>> expected = duck("parquet_version V1");
    Formats.write(
        Formats.read(file()), file(), Parquet.format().pageBytes(200).rowGroupBytes(200_000));
    readsInAnyOrder(expected);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void scansThatPassTheirArraysOnToLaterPages(boolean dictionary) throws SQLException {
    List<List<String>> expected = duck("parquet_version V1");
    Formats.write(
        Formats.read(file()), file(), Parquet.format().dictionary(dictionary).pageBytes(200));
    // The cache holds many pages, and yet the columns count as large.
    Settings.memoryBudget(1 << 17);
    new Tuning(16, 32).install();
    Table table = Table.of(Formats.read(file()));
    for (int pass = 0; pass < 2; pass++) {
      for (int column = 0; column < expected.size(); column++) {
        Table one = Materializer.table(table.selectAt(column));
        assertThat(one.column(0).stream().map(Texts::of).toList()).isEqualTo(expected.get(column));
      }
    }
  }

  @Test
  void aRangeSelectsTheSameRowsByCodesAsByValues() {
    Random random = new Random(5);
    for (int distinct : new int[] {1, 2, 100, 5000, 20_000}) {
      long[] numbers = random.longs(60_000, -distinct, 0).map(n -> 3 * n + 50).toArray();
      Formats.write(Cursor.of(Column.ofLongs("n", numbers)), file());
      Vector vector = Table.of(Formats.read(file())).vector(0);
      Scan scan = new Scan();
      for (long least : new long[] {-distinct, 47}) {
        int[] slots = new int[1999];
        for (int from = 0; from < numbers.length - slots.length; from += slots.length) {
          int count = vector.selectBetween(scan.seek(from, slots.length), least, 47, slots);
          int first = from;
          assertThat(Arrays.copyOf(slots, count))
              .isEqualTo(
                  IntStream.range(0, slots.length)
                      .filter(i -> numbers[first + i] >= least)
                      .toArray());
        }
      }
    }
  }

  @Test
  void aDamagedFooterGivesValuesOrAMessage() throws IOException {
    Formats.write(Cursor.of(Column.ofLongs("n", 1, 2, 3)), file());
    byte[] whole = Files.readAllBytes(file());
    int length = ByteBuffer.wrap(whole).order(ByteOrder.LITTLE_ENDIAN).getInt(whole.length - 8);
    int refused = 0;
    for (int at = whole.length - 8 - length; at < whole.length - 8; at++) {
      byte[] bytes = whole.clone();
      bytes[at] = (byte) 0xFC;
      Path damaged = Files.write(folder.resolve(at + ".parquet"), bytes);
      try {
        assertThat(Formats.read(damaged).column(0).stream().map(Texts::of))
            .containsExactly("1", "2", "3");
      } catch (QuireException e) {
        assertThat(e).hasMessageContaining(damaged.toString());
        refused++;
      }
    }
    assertThat(refused).isPositive();
  }

  @Test
  void theDictionariesOfAllRowGroupsBecomeOne() throws SQLException {
    duck("parquet_version V1");
    Table table = Table.of(Formats.read(file())).select(List.of("coded", "mixed"));
    assertThat(table.vector(0).dictionary().size()).isEqualTo(11);
    assertThat(table.vector(1).dictionary()).isNull();
    assertThat(new Scan().seek(0, 100).read(table.vector(1)).dictionary.isShared()).isTrue();
  }

  @Test
  void zonesHaveBoundsNullsAndBloomFilters() throws SQLException {
    duck("parquet_version V1");
    Table table = Table.of(Formats.read(file())).select(List.of("i", "few", "coded"));
    assertThat(table.vector(0).summary()).isEqualTo(Zone.of(false, 0, ROWS - 1));
    Zone.Members numbers = table.vector(1).zone(0, false).members();
    Batch one = new Batch().reset(1);
    List<Integer> possible = new ArrayList<>();
    for (one.values[0] = 0; one.values[0] < 100; one.values[0]++) {
      if (numbers.mayContain(one, 0)) {
        possible.add(one.code(0));
      }
    }
    assertThat(possible)
        .hasSizeLessThan(60)
        .containsAll(IntStream.range(0, 50).mapToObj(i -> 2 * i).toList());
    one.setString(0, "k6");
    assertThat(table.vector(2).zone(0, false).members().mayContain(one, 0)).isTrue();
    one.setString(0, "k66");
    assertThat(table.vector(2).zone(0, false).members().mayContain(one, 0)).isFalse();
  }

  @Test
  void theStatisticsOfUnsignedNumbersAndOfTextAreInTheirOwnOrder() throws SQLException {
    Formats.write(
        Cursor.of(
            Column.ofLongs("u", 7, 4_000_000_000L, 3),
            Column.ofLongs("i", 7, -9, 3),
            Column.of("s", DataType.STRING, List.of("b", "é", "a"))),
        file(),
        Parquet.format()
            .schema(
                "message m { required int32 u (UINT_32); required int32 i; required binary s (UTF8); }"));
    try (Connection db = DriverManager.getConnection("jdbc:duckdb:")) {
      String bounds =
          "select stats_min_value || ' ' || stats_max_value from parquet_metadata('%s')";
      assertThat(Jdbc.query(db, bounds.formatted(file())).column(0).stream().map(Texts::of))
          .containsExactly("3 4000000000", "-9 7", "a é");
    }
  }

  @Test
  void aPageIsTouchedOnlyForItsOwnRows() throws IOException {
    long[] numbers = LongStream.range(0, 300).map(i -> 0x6161616161610000L + i).toArray();
    Formats.write(
        Cursor.of(Column.ofLongs("n", numbers)),
        file(),
        Parquet.format().compression(Compression.NONE).dictionary(false).pageBytes(800));
    byte[] bytes = Files.readAllBytes(file());
    bytes[new String(bytes, StandardCharsets.ISO_8859_1).indexOf((char) 150 + "\0aaaaaa")]++;
    Files.write(file(), bytes);
    Vector vector = Table.of(Formats.read(file())).vector(0);
    assertThat(new Scan().seek(new int[] {200, 99}, 2).read(vector).values)
        .startsWith(numbers[200], numbers[99]);
    assertThat(vector.zone(150, true))
        .isEqualTo(Zone.of(false, numbers[100], numbers[199]).endingAt(200));
    assertThatThrownBy(() -> new Scan().seek(100, 1).read(vector))
        .hasMessageContainingAll("column 'n'", "checksum");
  }

  @Test
  void damagedPagesGiveValuesOrAMessage() throws SQLException, IOException {
    duck("parquet_version V2, compression uncompressed");
    byte[] whole = Files.readAllBytes(file());
    Random random = new Random(4);
    int refused = 0;
    for (int trial = 0; trial < 60; trial++) {
      byte[] bytes = whole.clone();
      random.ints(30, 4, whole.length / 2).forEach(at -> bytes[at] = (byte) random.nextInt());
      Path damaged = Files.write(folder.resolve(trial + ".parquet"), bytes);
      for (Vector vector : Table.of(Formats.read(damaged)).vectors()) {
        try {
          assertThat(new Scan().seek(0, ROWS).read(vector).size).isEqualTo(ROWS);
        } catch (QuireException e) {
          assertThat(e).hasMessageContaining(damaged.toString());
          refused++;
        }
      }
    }
    assertThat(refused).isPositive();
  }
}

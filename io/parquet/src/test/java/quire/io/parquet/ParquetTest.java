package quire.io.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import quire.core.Column;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.Series;
import quire.core.internal.data.Texts;
import quire.io.Compression;
import quire.io.Formats;
import quire.io.parquet.internal.ParquetProvider;

/** Runs without Hadoop on the class path, and with DuckDB as the other reader and writer. */
class ParquetTest {
  private static final String EVERY_TYPE =
      """
      select i % 2 = 0 as bool, (i % 100)::tinyint as byte, (i - 9)::short as short, i::int as int,
        i * 1000000007 as long, (i / 3)::float as float, i / 7 as double,
        (i / 100)::decimal(9,2) as small, (-i / 100)::decimal(18,3) as narrow,
        (-i * 1e20)::decimal(38,5) as wide, nullif('é' || i % 50, 'é7') as few, md5(i::text) as many,
        unhex(md5(i::text)) as bytes, date '1500-01-01' + (i * 9)::int as date,
        time '00:00' + to_microseconds(i * 1001) as time,
        timestamp '1969-12-31 23:59:59' + to_microseconds(i * 77) as moment,
        make_timestamp_ns(i * 1234567 - 5) as nanos, to_timestamp(i) as instant
      from range(30000) as t(i)""";

  @TempDir Path folder;

  private Path file() {
    return folder.resolve("test.parquet");
  }

  /** Runs a statement in which {@code $} is the folder, and returns its first column as text. */
  private List<String> duck(String sql) throws SQLException {
    List<String> values = new ArrayList<>();
    try (Connection db = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = db.createStatement()) {
      if (statement.execute(sql.replace("$", folder.toString()))) {
        for (ResultSet rows = statement.getResultSet(); rows.next(); ) {
          values.add(rows.getString(1));
        }
      }
    }
    return values;
  }

  private void write(String field, String... cells) {
    Formats.write(
        Cursor.of(Column.ofStrings("cell", cells)),
        file(),
        Parquet.format()
            .schema("message m { optional " + field + "; }")
            .binaryNotation(true)
            .compression(Compression.NONE));
  }

  private List<String> read(int column) {
    return Formats.read(file()).column(column).stream().map(Texts::of).toList();
  }

  @ParameterizedTest
  @CsvSource({"snappy,V1,GZIP", "brotli,V2,ZSTD", "zstd,V2,LZ4", "lz4,V1,NONE", "gzip,V2,SNAPPY"})
  void duckDbAndQuireReadEachOther(String theirs, String version, Compression ours)
      throws SQLException {
    duck(
        "copy ("
            + EVERY_TYPE
            + ") to '$/duck.parquet' (compression "
            + theirs
            + ", parquet_version "
            + version
            + ")");
    Formats.write(
        Formats.read(folder.resolve("duck.parquet")),
        file(),
        Parquet.format().compression(ours).rowGroupBytes(2 << 20));
    assertThat(duck("select count(*) from '$/test.parquet'")).containsExactly("30000");
    assertThat(duck("select count(*) from (from '$/test.parquet' except from '$/duck.parquet')"))
        .containsExactly("0");
  }

  @Test
  void otherTypesGetTheirNearestCounterpart() throws SQLException {
    duck(
        """
        copy (select 255::utinyint a, 4294967295::uinteger b, 18446744073709551615::ubigint c,
          '123e4567-e89b-12d3-a456-426614174000'::uuid d, {x: {y: 1}, z: [date '2020-01-02', null]} e,
          map {1: {s: 'q"'}} f) to '$/test.parquet'""");
    assertThat(Formats.read(file()).schema())
        .hasToString(
            "[a:SHORT, b:LONG, c:DECIMAL(20,0), d:STRING, e.x.y:INT, e.z:STRING, f:STRING]");
    assertThat(Formats.read(file()).get(0).values().map(Texts::of))
        .containsExactly(
            "255",
            "4294967295",
            "18446744073709551615",
            "123e4567-e89b-12d3-a456-426614174000",
            "1",
            "[\"2020-01-02\",null]",
            "{\"1\":{\"s\":\"q\\\"\"}}");
  }

  @Test
  void textSurvivesTheFallFromDictionaryToPlainPages() {
    Series<String> text =
        Series.of(
            90_000,
            i -> i % 11 == 0 ? null : i < 45_000 ? "k" + i % 7 : "long value ".repeat(4) + i);
    Formats.write(Cursor.of(Column.of("t", DataType.STRING, text)), file());
    assertThat(Formats.read(file()).column(0).toList()).isEqualTo(text.toList());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          int32 c                          | 0xFFx0                       | 255
          int32 c                          | 0x0102030405x0               | 33752069
          int64 c                          | 0xFFFFFFFFx0                 | 4294967295
          boolean c                        | 0x01x0                       | true
          float c                          | 0x3FC00000x0                 | 1.5
          binary c (UTF8)                  | 0x41x0                       | A
          binary c (UTF8)                  | 0x4x0                        | 0x4x0
          int32 c (UINT_32)                | 4294967295                   | 4294967295
          int32 c (DATE)                   | 20170305                     | 2017-03-05
          int32 c (DATE)                   | -1                           | 1969-12-31
          int32 c (TIME_MILLIS)            | 23:45:30.5                   | 23:45:30.500
          int64 c (TIMESTAMP_MICROS)       | 1969-12-31 23:59:59.5        | 1969-12-31T23:59:59.500Z
          int64 c (TIMESTAMP_MILLIS)       | 2020-01-01T01:00:00+01       | 2020-01-01T00:00:00Z
          int64 c (TIMESTAMP_MILLIS)       | -1                           | 1969-12-31T23:59:59.999Z
          int64 c (DECIMAL(9,5)            | 1.5                          | 1.50000
          binary c (DECIMAL(38,5))         | -1.5                         | -1.50000
          fixed_len_byte_array(9) c (DECIMAL(20,1)) | -1.5                | -1.5
          int96 c (TIMESTAMP)              | 9999-12-31 12:00:00          | 9999-12-31T12:00:00
          int96 c                          | 0x01000000000000008C3D2500x0 | 1970-01-01T00:00:00.000000001
          """)
  void cellsTakeTheirDeclaredType(String field, String cell, String expected) {
    write(field, cell, null);
    assertThat(read(0)).containsExactly(expected, "null");
  }

  @ParameterizedTest
  @CsvSource({
    "float c, 7FC12345, 4523C17F",
    "float c, FF800123, 230180FF",
    "double c, 7FF8000000ABCDEF, EFCDAB000000F87F",
    "double c, 7FF0000000000001, 010000000000F07F",
    "int96 c, 0102030405060708FFFFFF7F, 0102030405060708FFFFFF7F",
    "binary c (UTF8), C328FFFE, C328FFFE"
  })
  void theNotationStoresExactlyItsBytes(String field, String hex, String stored)
      throws IOException {
    // A second NaN must not take the first one's place in the dictionary.
    String[] cells = new String[100];
    Arrays.setAll(cells, i -> i < 50 ? "0x7FF800007FC00000x0" : "0x" + hex + "x0");
    write(field, cells);
    assertThat(HexFormat.of().withUpperCase().formatHex(Files.readAllBytes(file())))
        .contains(stored);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          int32 c                    | 2147483648
          int32 c (INT_8)            | 128
          int32 c (UINT_16)          | -1
          boolean c                  | maybe
          float c                    | 1e39
          double c                   | 1d
          int32 c (DATE)             | 2023-02-29
          int32 c (DECIMAL(4,2))     | 1.234
          int32 c (DECIMAL(4,2))     | 1e999999999
          int32 c (TIME_MILLIS)      | 00:00:00.0001
          fixed_len_byte_array(2) c  | abc
          """)
  void aMisfitNamesRowAndColumnAndLeavesNoFile(String field, String cell) {
    assertThatThrownBy(() -> write(field, null, cell))
        .hasMessageStartingWith("Row 1, column 'c': '" + cell + "' does not fit");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aChangedByteIsFoundByThePageChecksum() throws IOException {
    write("binary c", "needle");
    byte[] bytes = Files.readAllBytes(file());
    bytes[new String(bytes, StandardCharsets.ISO_8859_1).indexOf("needle")]++;
    Files.write(file(), bytes);
    assertThatThrownBy(() -> read(0)).hasMessageContainingAll("column 'c'", "checksum");
  }

  @Test
  void aDecimalOfTooManyDigitsIsRefusedByName() {
    write("binary c (DECIMAL(50,2))", "1");
    assertThatThrownBy(() -> read(0)).hasMessageContaining("DECIMAL(50,2) is not supported");
  }

  @Test
  void floatsHaveStatisticsThatOthersRead() throws SQLException, IOException {
    write("double c", "0.5", "-2");
    assertThat(duck("select stats_min_value from parquet_metadata('$/test.parquet')"))
        .containsExactly("-2.0");
    assertThat(new ParquetProvider().nativeSchema(file(), false))
        .contains("message m {\n  optional double c;\n}\n");
  }

  @Test
  void describesAFile() throws IOException {
    write("int32 c", "7", null, "-3");
    assertThat(new ParquetProvider().nativeSchema(file(), true))
        .contains("message m {\n  optional int32 c;\n}\n\nc INTEGER NULL;\n");
    assertThat(new ParquetProvider().meta(file()).orElseThrow())
        .containsPattern("c +UNCOMPRESSED +4 .* 3 +1 +-3 +7 .*PLAIN");
  }
}

package quire.io.orc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import quire.core.Column;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.Series;
import quire.core.internal.data.Texts;
import quire.io.Compression;
import quire.io.Formats;
import quire.io.internal.columnar.PartedTable;
import quire.io.orc.internal.OrcProvider;

class OrcTest {
  @TempDir Path folder;

  private Path file() {
    return folder.resolve("a: test.orc");
  }

  private void write(String type, String... cells) {
    Formats.write(
        Cursor.of(Column.ofStrings("cell", cells)),
        file(),
        Orc.format().schema("struct< c : " + type + " >\r\n").binaryNotation(true));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          int            | 0xFFx0                  | 255
          int            | 0x0102030405x0          | 33752069
          bigint         | 0xFFFFFFFFx0            | 4294967295
          boolean        | 0x01x0                  | true
          float          | 0x3FC00000x0            | 1.5
          float          | 0x7FC00000x0            | NaN
          double         | 0x3FF8000000000000x0    | 1.5
          binary         | 0xC328x0                | 0xC328x0
          varchar(2)     | éé                      | éé
          decimal(9,5)   | 1.5                     | 1.50000
          decimal(9,5)   | 0x0Fx0                  | 0.00015
          date           | 1500-02-28              | 1500-02-28
          timestamp      | 0x03E8x0                | 1970-01-01T00:00:01
          timestamp      | 1969-12-31 23:59:59.5   | 1969-12-31T23:59:59.500
          timestamp      | 0001-01-01 00:00:00     | 0001-01-01T00:00:00
          timestamp      | 2020-01-01 00:00:00.000000001 | 2020-01-01T00:00:00.000000001
          struct<d:int>  | 4                       | 4
          timestamp with local time zone | 2020-01-01 01:00+01:00 | 2020-01-01T00:00:00Z
          """)
  void cellsTakeTheirDeclaredType(String type, String cell, String expected) {
    write(type, cell, null);
    assertThat(Formats.read(file()).column(0).map(Texts::of)).containsExactly(expected, "null");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          tinyint        | 128                  | out of range
          varchar(2)     | abc                  | too long
          decimal(4,2)   | 123                  | too many digits
          decimal(4,2)   | 0xFFFFx0             | ORC cannot keep
          float          | 0x7FC00001x0         | ORC cannot keep
          double         | 0xFFF8000000000000x0 | ORC cannot keep
          timestamp      | 2020-01-01 00:00+01  | no time zone
          """)
  void aMisfitNamesRowAndColumnAndLeavesNoFile(String type, String cell, String reason) {
    assertThatThrownBy(() -> write(type, null, cell))
        .hasMessageStartingWith("Row 1, column 'c'")
        .hasMessageContaining(reason);
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void momentsAreStoredInFormsThatSparkReads() throws IOException {
    Instant last = Instant.ofEpochMilli(-1);
    Cursor moments =
        Cursor.of(
            Column.of("usual", DataType.INSTANT, List.of(last.minusSeconds(1), Instant.EPOCH)),
            Column.of("last", DataType.INSTANT, List.of(last, Instant.EPOCH)),
            Column.of("nanos", DataType.INSTANT_NS, List.of(last, Instant.EPOCH)),
            Column.of("finer", DataType.INSTANT_NS, List.of(last, last.plusNanos(1))));
    Formats.write(moments, file(), Orc.format().compression(Compression.NONE));
    assertThat(Files.readString(file(), StandardCharsets.ISO_8859_1))
        .containsPattern(
            "(?s)spark.sql.catalyst.type..timestamp[^_].*spark.sql.catalyst.type..timestamp_ntz");
    assertThat(Formats.read(file()).toList()).isEqualTo(moments.toList());
    String described = new OrcProvider().nativeSchema(file(), false).orElseThrow();
    assertThat(described)
        .contains(
            "usual:timestamp with local time zone,last:bigint,nanos:bigint,finer:timestamp with");
  }

  @Test
  void invalidTextKeepsItsBytes() throws IOException {
    Formats.write(
        Cursor.of(Column.ofStrings("c", "0xC328FFFEx0")),
        file(),
        Orc.format().binaryNotation(true).compression(Compression.NONE));
    assertThat(HexFormat.of().formatHex(Files.readAllBytes(file()))).contains("c328fffe");
  }

  @Test
  void aWideFileIsReadInBandsUnderAnyNames() {
    List<String> odd = List.of("a b", "<:,>", "A", "a", "x.y", "1");
    Cursor wide =
        Cursor.of(
            IntStream.range(0, 300)
                .mapToObj(i -> Column.ofInts(i < odd.size() ? odd.get(i) : "c" + i, i, -i))
                .toList());
    Formats.write(wide, file());
    assertThat(Formats.read(file()).toList()).isEqualTo(wide.toList());
    assertThatThrownBy(() -> Formats.write(Cursor.of(Column.ofInts("a`b", 1)), file()))
        .hasMessageContaining("rename 'a`b'");
  }

  @Test
  void aLateNanosecondIsRefusedUnlessAskedFor() {
    int last = PartedTable.SAMPLE_ROWS;
    Series<String> cells =
        Series.of(last + 1, i -> i < last ? null : "2020-01-01 00:00:00.000000001");
    Formats.write(
        Cursor.of(Column.of("c", DataType.STRING, cells)),
        file(),
        Orc.format().schema("struct<c:timestamp>"));
    assertThatThrownBy(() -> Formats.read(file()).column(0).get(last))
        .hasMessageContaining("option nanoseconds");
    assertThat(
            Formats.read(file(), Orc.format().nanoseconds(true))
                .get(last)
                .getDateTime("c")
                .getNano())
        .isEqualTo(1);
  }

  @Test
  void refusesUnknownKeysAndValues() {
    assertThatThrownBy(() -> Orc.format().property("orc.stripe", "1"))
        .hasMessageContaining("orc.stripe.size");
    assertThatThrownBy(() -> Orc.format().property("orc.compress", "BZIP2"))
        .hasMessageContaining("BZIP2");
    assertThatThrownBy(
            () ->
                Formats.write(
                    Cursor.of(Column.ofInts("n", 1)),
                    file(),
                    Orc.format().property("orc.row.index.stride", "5")))
        .isInstanceOf(QuireException.class)
        .hasMessageContaining("orc.row.index.stride");
  }

  @Test
  void describesAFile() throws IOException {
    write("decimal(9,5)", "7", null, "-3");
    assertThat(new OrcProvider().nativeSchema(file(), true).orElseThrow())
        .startsWith("struct<c:decimal(9,5)>\n\n{")
        .endsWith("\nc DECIMAL(9,5) NULL;\n");
    assertThat(new OrcProvider().meta(file()).orElseThrow())
        .contains("ZSTD")
        .containsPattern("c +2 +1 +-3 +7 +4 +DIRECT_V2 .*DATA:");
  }
}

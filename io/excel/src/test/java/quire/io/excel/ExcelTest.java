package quire.io.excel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import quire.core.Column;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.Row;
import quire.core.Series;
import quire.core.internal.data.Texts;
import quire.core.internal.data.Values;
import quire.io.Formats;

class ExcelTest {
  private static final String OPEN_XML = "http://schemas.openxmlformats.org/";

  @TempDir Path folder;

  private static String rows(Cursor table) {
    return String.join(" ", table.map(Row::toString));
  }

  /** Writes a workbook by the standard, around the XML of a sheet. Style 1 has the given format. */
  private Path book(String sheet, String format, boolean from1904) throws IOException {
    Map<String, String> parts =
        Map.of(
            "[Content_Types].xml",
            "<Types><Override PartName='/xl/styles.xml' ContentType='application/vnd.openxmlformats-officedocument.spreadsheetml.styles+xml'/></Types>",
            "xl/workbook.xml",
            "<workbook xmlns:r='%sofficeDocument/2006/relationships'><workbookPr date1904='%s'/><sheets><sheet name='hidden' state='hidden' r:id='b'/><sheet name='s' r:id='a'/></sheets></workbook>"
                .formatted(OPEN_XML, from1904),
            "xl/_rels/workbook.xml.rels",
            "<Relationships><Relationship Id='a' Target='s.xml'/><Relationship Id='c' Type='/styles' Target='styles.xml'/></Relationships>",
            "xl/styles.xml",
            "<styleSheet><numFmts><numFmt numFmtId='164' formatCode='%s'/></numFmts><cellXfs><xf numFmtId='0'/><xf numFmtId='%s'/></cellXfs></styleSheet>"
                .formatted(format, format.matches("[1-9]\\d") ? format : 164),
            "xl/s.xml",
            "<worksheet>" + sheet + "</worksheet>");
    Path file = folder.resolve("t.xlsx");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
      for (Map.Entry<String, String> part : parts.entrySet()) {
        zip.putNextEntry(new ZipEntry(part.getKey()));
        zip.write(part.getValue().getBytes(UTF_8));
      }
    }
    return file;
  }

  /** Writes rows that end in a slash, of cells that end in a comma. */
  private Path grid(String text, String... merges) throws IOException {
    StringBuilder xml = new StringBuilder("<sheetData>");
    String[] rows = text.split("/", -1);
    for (int row = 0; row < rows.length; row++) {
      xml.append("<row r='").append(row + 1).append("'>");
      String[] cells = rows[row].split(",", -1);
      for (int column = 0; column < cells.length; column++) {
        String content =
            cells[column].matches("[-\\d.]*\\d|")
                ? "><v>" + cells[column] + "</v>"
                : " t='inlineStr'><is><t>" + cells[column].replace("'", "") + "</t></is>";
        xml.append("<c r='%c%d'%s</c>".formatted('A' + column, row + 1, content));
      }
      xml.append("</row>");
    }
    xml.append("</sheetData><mergeCells>");
    Arrays.stream(merges).forEach(cells -> xml.append("<mergeCell ref='" + cells + "'/>"));
    return book(xml + "</mergeCells>", "0", false);
  }

  private Path cell(String xml, String format, boolean from1904) throws IOException {
    return book(
        "<sheetData><row><c t='inlineStr'><is><t>v</t></is></c></row><row>"
            + xml
            + "</row></sheetData>",
        format,
        from1904);
  }

  @Test
  void everyValueReadsBack() {
    List<Column> columns = new ArrayList<>();
    for (List<?> values :
        List.of(
            List.of(true, false),
            List.of(-7L, Long.MAX_VALUE),
            List.of(0.1 + 0.2, Double.NEGATIVE_INFINITY),
            List.of(1e300, Double.NaN),
            List.of("=1+1", "007"),
            List.of(" a\r\n<b>&𝄞 ", "\0_x0041_\uFFFF"),
            List.of("#N/A", "12"),
            List.of(LocalDate.of(1900, 3, 1), LocalDate.of(1900, 2, 28)),
            List.of(LocalTime.of(23, 59, 59, 999_000_000), LocalTime.ofNanoOfDay(1)),
            List.of(
                LocalDateTime.parse("9999-12-31T23:59:59.999"),
                LocalDateTime.parse("2024-01-01T00:00:00.000001")),
            List.of(
                Instant.parse("2024-01-01T00:00:00Z"), Instant.parse("1500-01-01T00:00:00Z")))) {
      columns.add(
          Column.of(
              "=c" + columns.size(),
              Values.typeOf(values.get(0)),
              Arrays.asList(values.get(0), null, values.get(1))));
    }
    Cursor table = Cursor.of(columns);
    Formats.write(table, folder.resolve("t.xlsx"));
    Cursor back = Formats.read(folder.resolve("t.xlsx"));
    assertThat(back.schema()).isEqualTo(table.schema());
    assertThat(rows(back)).isEqualTo(rows(table));
  }

  @Test
  void severalTablesGoToSeveralSheets() throws IOException {
    Map<String, Cursor> sheets = new LinkedHashMap<>();
    sheets.put("2024", Cursor.of(Column.of("n", DataType.LONG, Series.of(5000, i -> (long) i))));
    sheets.put("R&D", Cursor.of(Column.ofStrings("f", "=A1")));
    Path file = folder.resolve("t.xlsx");
    Excel.write(file, sheets);
    assertThat(Excel.sheets(file)).containsExactly("2024", "R&D");
    assertThat(Formats.read(file).toList()).isEqualTo(sheets.get("2024").toList());
    assertThat(rows(Formats.read(file, Excel.sheet(1)))).isEqualTo("{f==A1}");
    assertThat(rows(Formats.read(file, Excel.sheet("r&d")))).isEqualTo("{f==A1}");
    try (ZipFile zip = new ZipFile(file.toFile())) {
      assertThat(zip.getInputStream(zip.getEntry("xl/worksheets/sheet2.xml")))
          .asString(UTF_8)
          .contains("<t>=A1</t>")
          .doesNotContain("<f>");
    }
    assertThatThrownBy(() -> Formats.read(file, Excel.sheet("2023"))).hasMessageContaining("2024");
    assertThatThrownBy(() -> Formats.read(file, Excel.sheet(2))).hasMessageContaining("from 0");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          45351    | 14                     | false | 2024-02-29
          43889    | 14                     | true  | 2024-02-29
          0        | 14                     | true  | 1904-01-01
          1        | d/m/yy                 | false | 1900-01-01
          60       | d/m/yy                 | false | 60
          61       | [$-409]mmm\\-yy;@      | false | 1900-03-01
          45351    | 31                     | false | 2024-02-29
          45351.5  | 14                     | false | 2024-02-29T12:00:00
          45351    | 22                     | false | 2024-02-29T00:00:00
          0.75     | h:mm AM/PM             | true  | 18:00:00
          0.000706 | 47                     | false | 00:01:00.998
          1.5      | [h]:mm                 | false | 129600.000
          3        | 0 "days"               | false | 3
          0.25     | [Red]0.0%              | false | 0.25
          12       | General                | false | 12
          1E+20    | 0.00E+00               | false | 1e+20
          """)
  void theFormatOfANumberTellsADate(String stored, String format, boolean from1904, String text)
      throws IOException {
    Path file = cell("<c s='1'><v>" + stored + "</v></c>", format, from1904);
    assertThat(Texts.of(Formats.read(file).column("v").get(0))).isEqualTo(text);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          <c><f>1+1</f><v>2</v></c>                 | 2
          <c s='1'><f>TODAY()</f><v>45351</v></c>   | 2024-02-29
          <c t='str'><f>A1</f><v>x_x000A_y</v></c>  | `x\ny`
          <c t='b'><f>1=1</f><v>1</v></c>           | true
          <c t='e'><f>1/0</f><v>#DIV/0!</v></c>     | null
          <c t='e'><v>#N/A</v></c>                  | null
          """)
  void aFormulaGivesItsStoredValue(String xml, String text) throws IOException {
    assertThat(Texts.of(Formats.read(cell(xml, "14", false)).column("v").get(0)))
        .isEqualTo(text.replaceAll("\\s+", "\n"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          item,qty/tea,3/jam,4
          Stock on hand/item,qty/tea,3/jam,4
          /,Stock/,At the end of March//,item,qty/,tea,3//,jam,4
          ,,,Stock//item,qty/tea,3/jam,4
          Author:,Ann/Site:,Bern//item,qty/tea,3/jam,4
          item,qty/,kg/tea,3/jam,'4'
          item,qty/tea,3/jam,4/Total,7//Source: the stock book
          """)
  void titlesTotalsAndNotesAreLeftOut(String sheet) throws IOException {
    assertThat(rows(Formats.read(grid(sheet)))).isEqualTo("{item=tea, qty=3} {item=jam, qty=4}");
  }

  @Test
  void aSingleColumnMayHaveATitle() throws IOException {
    assertThat(rows(Formats.read(grid("Counts//n/1/2")))).isEqualTo("{n=1} {n=2}");
    assertThat(rows(Formats.read(grid("name//ann/bob")))).isEqualTo("{name=ann} {name=bob}");
  }

  @Test
  void mergedCellsNameGroupsAndFillDown() throws IOException {
    Path file =
        grid(
            "Sales/region,old,,new/,a,b,a/north,1,2,3/,4,n.a.,6.5",
            "A1:D1",
            "A2:A3",
            "B2:C2",
            "A4:A5");
    assertThat(rows(Formats.read(file)))
        .isEqualTo(
            "{region=north, old_a=1, old_b=2, new_a=3.0} {region=north, old_a=4, old_b=null, new_a=6.5}");
    assertThat(rows(Formats.read(grid(",x/0,1.5/1,2.5"))))
        .isEqualTo("{col_0=0, x=1.5} {col_0=1, x=2.5}");
  }

  @Test
  void optionsSettleWhatTheSheetDoesNot() throws IOException {
    Path file = grid("a,b,c/x,1,1.25/y,2,abc/Total,99,");
    assertThatThrownBy(() -> Formats.read(file)).hasMessageContainingAll("row 4", "range");
    assertThat(Formats.read(file, Excel.format().range("a1")).size()).isEqualTo(3);
    assertThat(rows(Formats.read(file, Excel.format().range("$B$2:C3").header(false))))
        .isEqualTo("{col_0=1, col_1=1.25} {col_0=2, col_1=abc}");
    Excel typed = Excel.format().type("c", DataType.decimal(9, 3));
    assertThat(Formats.read(file, typed.range("C1:C2")).column("c").get(0))
        .isEqualTo(new BigDecimal("1.250"));
    assertThatThrownBy(() -> Formats.read(file, typed.range("C:C")))
        .hasMessageContainingAll("'c'", "abc");
    assertThatThrownBy(() -> typed.range("F9:B3")).hasMessageContaining("not a range");
  }

  private void refused(Path file, String reason) {
    assertThatThrownBy(() -> Formats.read(file))
        .isInstanceOf(QuireException.class)
        .hasMessageContainingAll(file.getFileName().toString(), reason);
  }

  @Test
  void whatCannotBeReadIsRefusedByName() throws IOException {
    refused(
        Files.write(folder.resolve("t.xls"), HexFormat.of().parseHex("d0cf11e0a1b11ae100")),
        "an .xls workbook");
    refused(Files.writeString(folder.resolve("u.xlsx"), "a,b\n1,2\n"), "not an .xlsx");
    refused(cell("<c r='A2'><f>1+1</f><v/></c>", "0", false), "formula in A2");
    refused(cell("<c><v>x</v></c>", "0", false), "damaged");
    refused(cell("<c><v>1</c>", "0", false), "damaged");
    refused(cell("<c/>".repeat(9 << 20), "0", false), "zip bomb");
    refused(cell("<c><v>" + "1".repeat(5 << 20) + "</v></c>", "0", false), "zip bomb");
    refused(grid(""), "empty");
    byte[] whole = Files.readAllBytes(grid("a/1"));
    refused(
        Files.write(folder.resolve("u.xlsx"), Arrays.copyOf(whole, whole.length / 2)), "damaged");
  }

  @Test
  void whatASheetCannotHoldLeavesTheOldFile() throws IOException {
    Path file = Files.writeString(folder.resolve("t.xlsx"), "old");
    Cursor tall = Cursor.of(Column.of("n", DataType.INT, Series.of(1 << 20, i -> i)));
    assertThatThrownBy(() -> Formats.write(tall, file)).hasMessageContaining("too many rows");
    assertThatThrownBy(
            () -> Formats.write(Cursor.of(Column.ofStrings("s", "x".repeat(40_000))), file))
        .hasMessageContaining("column 's'");
    assertThatThrownBy(() -> Formats.write(tall.slice(0, 1), file, Excel.sheet("a/b")))
        .hasMessageContaining("'a/b'");
    assertThat(file).hasContent("old");
  }
}

package quire.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static quire.io.TextFiles.csv;
import static quire.io.TextFiles.read;
import static quire.io.TextFiles.types;

import java.io.ByteArrayInputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.TimeZone;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import quire.core.Column;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.Settings;
import quire.core.internal.data.Texts;
import quire.core.internal.data.Tuning;
import quire.core.internal.runtime.Memory;
import quire.core.internal.vector.Table;

class CsvReadTest {
  private static final Csv CSV = Csv.format();

  @AfterEach
  void restore() {
    Tuning.DEFAULT.install();
  }

  /** Reads a column, whose values are given between bars, beside another. */
  private static Cursor column(String values, Csv format) {
    return read("v\tn\n" + values.replace("|", "\t1\n") + "\t1\n", format).select("v");
  }

  private static String values(Cursor table) {
    return table.column(0).stream().map(Texts::of).collect(Collectors.joining("|"));
  }

  private static void refuses(String text, Csv format, String... words) {
    assertThatThrownBy(() -> read(text, format))
        .isInstanceOf(QuireException.class)
        .hasMessageContainingAll(words);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      textBlock =
          """
          1| 2 |-0|+3|NA                       ~ LONG         ~ 1|2|0|3|null
          -9223372036854775808|\u22124         ~ LONG         ~ -9223372036854775808|-4
          1|.5|5.|-inf|nan                     ~ DOUBLE       ~ 1.0|0.5|5.0|-Infinity|NaN
          1.250|12.375                         ~ DOUBLE       ~ 1.25|12.375
          1,250|0,125                          ~ DOUBLE       ~ 1.25|0.125
          1.250|1.204.500                      ~ LONG         ~ 1250|1204500
          1.234,5|1.250|2,5e3                  ~ DOUBLE       ~ 1234.5|1250.0|2500.0
          1\u00A0234,5|7                       ~ DOUBLE       ~ 1234.5|7.0
          1'234.5|7                            ~ DOUBLE       ~ 1234.5|7.0
          2024/1/31|2024-02-01                 ~ DATE         ~ 2024-01-31|2024-02-01
          31.01.2024|1.2.2024                  ~ DATE         ~ 2024-01-31|2024-02-01
          31 Jan 2024|March 2, 2024|4-MAY-2024 ~ DATE         ~ 2024-01-31|2024-03-02|2024-05-04
          2024-01-31|2024-02-01 10:15          ~ DATETIME     ~ 2024-01-31T00:00:00|2024-02-01T10:15:00
          1/31/2024 12:05 AM|2/1/2024 2:30 PM  ~ DATETIME     ~ 2024-01-31T00:05:00|2024-02-01T14:30:00
          2024-01-31T10:15:00.123456789        ~ DATETIME(ns) ~ 2024-01-31T10:15:00.123456789
          2024-01-31 10:15+02|2024-01-31 10:15:00 UTC ~ INSTANT ~ 2024-01-31T08:15:00Z|2024-01-31T10:15:00Z
          08:15|9:00:01.5                      ~ TIME         ~ 08:15:00|09:00:01.500
          """)
  void infers(String cells, String type, String expected) {
    for (Tuning tuning : List.of(Tuning.DEFAULT, new Tuning(1, 1))) {
      tuning.install();
      Cursor table = column(cells, CSV);
      assertThat(types(table)).isEqualTo(type);
      assertThat(values(table)).isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "NA|N/A", "1.5|007", "-01|2", "0.5|9007199254740993", "0.5|9223372036854775808", "12E345|1",
            "1e-999|1",
        "+4915112345678|+33612345678", "1,5|1.5", "12,34,5|1", "0x1F|2", "1|true",
            "2024-02-30|2024-01-01", "3:10|4:20",
        "2024-01-01 10:00|2024-01-01 10:00Z", "1|2024-01-01", " a |1.50", "x|1",
            "192.168.100.200|172.217.169.110"
      })
  void keepsAsSpelledWhatATypeWouldChange(String cells) {
    for (Tuning tuning : List.of(Tuning.DEFAULT, new Tuning(1, 1))) {
      tuning.install();
      assertThat(column(cells, CSV).column(0).toList()).isEqualTo(List.of(cells.split("\\|", -1)));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a, b\n1, \"x\"\n2, y\n",
        "a ,b \n1,x\n   \n2,y",
        "sep=;\r\na;b\r\n1;x\r\n2;y\r\n",
        "a|b\n1|x\n2|y\n",
        "Sales, March\n\na;b\n1;x\n2;y\n",
        "Report,\n,\na,b\n1,x\n2,y\n",
        "\"a\";\"b\";\"\"\n\"1\";\"x\";\"\"\n\"2\" ;\"y\";\"\"\n",
        "a,b\r\r\n1,x\r\r\n2,y\r\r\n,,,,\n"
      })
  void untidyFilesGiveTheCleanTable(String text) {
    assertThat(csv(read(text))).isEqualTo("a,b\n1,x\n2,y\n");
  }

  @Test
  void theRowsSettleAHeaderThatTwoDelimitersSplit() {
    assertThat(read("item;price, EUR;n\na;3,5;1\n").schema().names())
        .containsExactly("item", "price, EUR", "n");
    assertThat(read("id,tags\n1,a;b;c\n2,d;e;f\n").schema().names()).containsExactly("id", "tags");
    refuses("item;price, EUR\na;3,5\n", CSV, "line 1", "delimiter");
  }

  @Test
  void oneColumnKeepsItsBlankLinesAndItsFirstRows() {
    assertThat(values(read("n\n1\n\n3\n"))).isEqualTo("1|null|3");
    assertThat(values(read("note\nfine\nso; so\nbad\n"))).isEqualTo("fine|so; so|bad");
    refuses("name\nAnn\nSmith, John\n", CSV, "line 3", "2 fields");
  }

  @Test
  void namesNeverClash() {
    assertThat(read("a,a,a_2,,col_3,a\n").schema().names())
        .containsExactly("a", "a_3", "a_2", "col_3_2", "col_3", "a_4");
    assertThat(csv(read("a,b,\n1,2,\n3,4,x\n"))).isEqualTo("a,b,col_2\n1,2,\n3,4,x\n");
  }

  @Test
  void refusalsNameTheLineAndTheOption() {
    refuses("a,b\n\"1\n2\",x\n\n3,4,5\n", CSV, "line 5", "3 fields", "delimiter");
    refuses("a,b\r1,x,\r2,y\r", CSV, "line 2", "3 fields");
    refuses("a,b\n1,\"open\n2,\"next\"\n", CSV, "line 2", "quote");
    refuses("a,b\n1,x\n2,y\0\n", CSV, "line 3", "charset");
    refuses("Report\n\nshop;7;3\nx;1;2\n", CSV, "line 3", "skipLines");
    refuses("```csv\na,b\n1,2\n```\n", CSV, "code fence");
    refuses("\n \n", CSV, "empty");
    refuses(
        "d,n\n1/2/2024,1\n25/3/2024,2\n3/25/2024,3\n",
        CSV,
        "'d'",
        "'25/3/2024' on line 3",
        "'3/25/2024' on line 4",
        "dateFormat");
    refuses("d,n\n3/25/2024,3\n", CSV.dateFormat("dd/MM/yyyy"), "line 2", "dateFormat");
    refuses("w;n\n640;1\n1,250;2\n", CSV, "'w'", "'1,250' on line 3", "decimalMark");
    refuses("a,b\n1,2\n1,x\n", CSV.type("b", DataType.LONG), "line 3", "'x'", "column 'b'", "LONG");
    refuses("a\n128\n", CSV.type("a", DataType.BYTE), "line 2", "BYTE");
    refuses("a\n1.234\n", CSV.type("a", DataType.decimal(9, 2)), "line 2", "DECIMAL(9,2)");
    refuses("a\n1.234\n", CSV.type("a", DataType.LONG), "line 2", "decimalMark");
    refuses("price\n1\n", CSV.type("prize", DataType.LONG), "'prize'", "nearest is 'price'");
    refuses("a,b\n1,2\n", CSV.names("x").header(true), "2 fields", "1 names");
    assertThatThrownBy(() -> CSV.dateFormat("dd/mm/yyyy")).hasMessageContaining("yyyy-MM-dd");
  }

  @Test
  void optionsSettleWhatIsInDoubt() {
    assertThat(values(column("1,250|12,375", CSV.decimalMark(',')))).isEqualTo("1.25|12.375");
    assertThat(values(column("1,250|12,375", CSV.decimalMark('.')))).isEqualTo("1250|12375");
    assertThat(values(column("01/02/2024|3/4/2024", CSV.dateFormat("dd/MM/yyyy"))))
        .isEqualTo("2024-02-01|2024-04-03");
    assertThat(values(column("01/02/2024 10:00", CSV.dateFormat("MM/dd/yyyy"))))
        .isEqualTo("2024-01-02T10:00:00");
    assertThat(values(column("20240131", CSV.dateFormat("v", "yyyyMMdd")))).isEqualTo("2024-01-31");
    assertThat(values(column("007|12.0|1,000", CSV.type("v", DataType.INT))))
        .isEqualTo("7|12|1000");
    assertThat(values(column("3,5|2", CSV.type("v", DataType.FLOAT)))).isEqualTo("3.5|2.0");
    assertThat(values(column("1.50|NA", CSV.otherTypes(DataType.STRING)))).isEqualTo("1.50|NA");
    assertThat(values(column("-999|5", CSV.nullWords("-999")))).isEqualTo("null|5");
    assertThat(column("-|x|\"-\"", CSV.nullWords("-")).column(0).toList())
        .containsExactly(null, "x", "-");
  }

  @Test
  void optionsShapeTheTable() {
    assertThat(csv(read("1,x\n2,y\n", CSV.header(false)))).isEqualTo("col_0,col_1\n1,x\n2,y\n");
    assertThat(csv(read("1,x\n", CSV.names("a", "b")))).isEqualTo("a,b\n1,x\n");
    assertThat(csv(read("p,q\n1,x\n", CSV.names("a", "b").header(true)))).isEqualTo("a,b\n1,x\n");
    assertThat(csv(read("by,\"me\r\non,monday\r\na\r\n1\r\n", CSV.skipLines(2))))
        .isEqualTo("a\n1\n");
    assertThat(csv(read("# \"x\na,b\n#1,2,3\n1,#\n", CSV.comment('#')))).isEqualTo("a,b\n1,#\n");
    assertThat(csv(read("a,d,c\n1,1/2/2024,3\n", CSV.columns("c", "a")))).isEqualTo("c,a\n3,1\n");
    assertThat(csv(read("a,b\n1,2\n\n3,4\n5,6,7\n", CSV.limit(2)))).isEqualTo("a,b\n1,2\n3,4\n");
    assertThat(csv(read("a,b\n,\n1,2\n", CSV.keepBlankRows()))).isEqualTo("a,b\n,\n1,2\n");
    assertThat(csv(read("a:b\n'x:y':\"\n", CSV.delimiter(':').quote('\''))))
        .isEqualTo("a,b\nx:y,\"\"\"\"\n");
    assertThat(values(read("a,b\n\"x,1\n", CSV.noQuotes()))).isEqualTo("\"x");
  }

  @Test
  void commonsCsvReadsTheOtherDialects() {
    Csv escaped = CSV.escape('\\').comment('#');
    assertThat(csv(read("a;b\n\"x\\\"y\";\n\"\";p\\;q\n", escaped)))
        .isEqualTo("a,b\n\"x\"\"y\",\n\"\",p;q\n");
    refuses("#\na,b\n\"1\n2\",x\n#\n\n3,4,5\n", escaped, "line 7", "3 fields");
    refuses("a,b\n1,2\n3,\"open\n4,5\n", escaped, "line 3");
    assertThat(csv(read("a\u00A7b\n1\u00A7x\n", CSV.delimiter('\u00A7')))).isEqualTo("a,b\n1,x\n");
    assertThat(
            csv(
                read(
                    "a||b\n1||x\n",
                    Csv.format(CSVFormat.DEFAULT.builder().setDelimiter("||").get()))))
        .isEqualTo("a,b\n1,x\n");
    assertThat(csv(read("1\tx\\ty\n\\N\t\\N\n", Csv.format(CSVFormat.MYSQL).names("a", "b"))))
        .isEqualTo("a,b\n1,x\ty\n,\n");
  }

  @Test
  void otherCharsetsAreNamedAndNeverGuessed() {
    Charset western = Charset.forName("windows-1252");
    byte[] bytes = "a,b\n1,€ö\n".getBytes(western);
    assertThat(csv(Formats.read(new ByteArrayInputStream(bytes), CSV.charset(western))))
        .isEqualTo("a,b\n1,€ö\n");
    for (Csv wrong : List.of(CSV, CSV.escape('\\'), CSV.charset(StandardCharsets.US_ASCII))) {
      assertThatThrownBy(() -> Formats.read(new ByteArrayInputStream(bytes), wrong))
          .isInstanceOf(QuireException.class)
          .hasMessageContaining("charset");
    }
    byte[] unmarked = "\"a\",\"b\"\n1,2\n".getBytes(StandardCharsets.UTF_16LE);
    assertThatThrownBy(() -> Formats.read(new ByteArrayInputStream(unmarked), CSV))
        .hasMessageContaining("charset");
    assertThatThrownBy(() -> TextFiles.write(read("a\n旧\n"), CSV.charset(western)))
        .hasMessageContainingAll("windows-1252", "旧");
  }

  @Test
  void lenientReadsHandOverEveryBadLine() {
    for (Tuning tuning : List.of(Tuning.DEFAULT, new Tuning(1, 1))) {
      tuning.install();
      List<Cursor> bad = new ArrayList<>();
      Cursor good =
          read(
              "id,n\n1,2\ntext,3,4\nword,x\n4,\"open\n5,\"6\"\n6,7,\n7.5,8\n8,\"never",
              CSV.type("n", DataType.LONG).lenient(bad::add));
      assertThat(csv(good)).isEqualTo("id,n\n1.0,2\n5.0,6\n7.5,8\n");
      assertThat(bad).hasSize(1);
      assertThat(bad.get(0).column("line").toLongArray()).containsExactly(3, 4, 5, 7, 9);
      assertThat(bad.get(0).column("text").toList())
          .containsExactly("text,3,4", "word,x", "4,\"open", "6,7,", "8,\"never");
      assertThat(bad.get(0).get(1).getString("reason")).contains("'x'", "column 'n'", "LONG");
    }
  }

  @Test
  void aTypeThatChangesInTheLastRowOfALargeFileIsRight() {
    StringBuilder text = new StringBuilder("a,b,c,d\n");
    IntStream.range(0, 200_000).forEach(i -> text.append(i + ",1.50,," + i % 7 + "\n"));
    Cursor table = read(text + "0.5,x,2024-01-31,3\n");
    assertThat(types(table)).isEqualTo("DOUBLE,STRING,DATE,LONG");
    assertThat(csv(table.gather(1, 199_999, 200_000)))
        .isEqualTo("a,b,c,d\n1.0,1.50,,1\n199999.0,1.50,,2\n0.5,x,2024-01-31,3\n");
  }

  @Test
  void textHasOneDictionaryWhileThereIsRoom() {
    long budget = Settings.memoryBudget();
    String text =
        IntStream.range(0, 20_000)
            .mapToObj(i -> "u" + i + ",k" + i % 3 + "\n")
            .collect(Collectors.joining("", "a,b\n", ""));
    try {
      new Tuning(64, 256).install();
      Settings.memoryBudget(1 << 16);
      // Earlier results are counted until they are collected.
      Memory.addResult(text, 1 << 20);
      Table table = Table.of(read(text));
      assertThat(table.vector("a").dictionary()).isNull();
      assertThat(table.vector("b").dictionary().size()).isEqualTo(3);
      assertThat(csv(table)).isEqualTo(text);
    } finally {
      Settings.memoryBudget(budget);
    }
  }

  @Test
  void refusesPastItsLimits() {
    assertThat(
            read("c,".repeat(19_999) + "c\n" + "1,".repeat(19_999) + "2\n")
                .get(0)
                .getLong("c_20000"))
        .isEqualTo(2);
    refuses("c,".repeat(100_000) + "c\n", CSV, "100000 columns");
    String rows = "2,ordinary\n".repeat(1_700_000);
    refuses("a,b\n1,\"open\n" + rows, CSV, "line 2", "quote", "never closes");
    refuses("a,b\n1,\"open\n" + rows, CSV.escape('\\'), "line 2");
    assertThat(read("a,b\n1,\"" + rows.substring(0, 5_000_000) + "\"\n").get(0).getString("b"))
        .hasSize(5_000_000);
  }

  @Test
  void neitherLocaleNorZoneMatters() {
    Locale locale = Locale.getDefault();
    TimeZone zone = TimeZone.getDefault();
    try {
      Locale.setDefault(Locale.forLanguageTag("ar-EG"));
      TimeZone.setDefault(TimeZone.getTimeZone("America/New_York"));
      assertThat(csv(read("a,b,c\n1.5,2024-03-10 02:30,1 MAY 2024\n")))
          .isEqualTo("a,b,c\n1.5,2024-03-10T02:30:00,2024-05-01\n");
      refuses("a,b\n1,2,3\n", CSV, "line 2");
    } finally {
      Locale.setDefault(locale);
      TimeZone.setDefault(zone);
    }
  }

  @Test
  void spreadsheetsGetNoFormulas() {
    Cursor table =
        Cursor.of(
            Column.ofStrings("=h", "=1+1", "@a,b", " -x", "ok"), Column.ofLongs("n", -1, 2, 3, 4));
    assertThat(TextFiles.write(table, CSV.forSpreadsheets()))
        .isEqualTo("\uFEFF'=h,n\n'=1+1,-1\n\"'@a,b\",2\n' -x,3\nok,4\n");
  }

  @Test
  void realFilesHaveTheirPublishedTotals() {
    Cursor tornadoes = Formats.read(TextFiles.shared("real/tornadoes_2005-2014.csv"));
    assertThat(tornadoes.size()).isEqualTo(12_330);
    assertThat(tornadoes.column("Date").type()).isEqualTo(DataType.DATE);
    assertThat(Arrays.stream(tornadoes.column("Injuries").toDoubleArray()).sum()).isEqualTo(14_842);
    Cursor birds = Formats.read(TextFiles.shared("real/birdstrikes.csv"));
    assertThat(Arrays.stream(birds.column("Cost Total $").toLongArray()).sum())
        .isEqualTo(40_545_276);
    assertThat(birds.column("Speed IAS in knots").stream().filter(Objects::isNull)).hasSize(2836);
    assertThat(birds.column("Effect Amount of damage").stream().filter("None"::equals))
        .hasSize(8939);
    assertThat(Formats.read(TextFiles.shared("real/weather.csv")).size()).isEqualTo(2922);
  }
}

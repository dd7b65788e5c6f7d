package quire.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static quire.io.TextFiles.csv;
import static quire.io.TextFiles.read;
import static quire.io.TextFiles.types;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.internal.data.Texts;
import quire.core.internal.data.Tuning;

/** Dates and numbers as people write them, in CSV and in fixed width, in large and tiny parts. */
class CsvSpellingTest {
  private static final Csv CSV = Csv.format();

  @AfterEach
  void restore() {
    Tuning.DEFAULT.install();
  }

  private static Cursor delimited(String cells, Csv format) {
    return read("v\tn\n" + cells.replace("|", "\t1\n") + "\t1\n", format).select("v");
  }

  private static Cursor fixed(String cells) {
    String text =
        Stream.of(cells.split("\\|")).map("%-50s1\n"::formatted).collect(Collectors.joining());
    return read(text, FixedWidth.format().next("v", 50).next("n", 1).inBytes(false)).select("v");
  }

  private static List<Cursor> everyWay(String cells) {
    List<Cursor> tables = new ArrayList<>(List.of(delimited(cells, CSV), fixed(cells)));
    new Tuning(1, 1).install();
    tables.addAll(List.of(delimited(cells, CSV), fixed(cells)));
    return tables;
  }

  private static String values(Cursor table) {
    return table.column(0).stream().map(Texts::of).collect(Collectors.joining("|"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      textBlock =
          """
          05-01-2025|31-01-2024                 ~ DATE     ~ 2025-01-05|2024-01-31 ~
          01-05-2025|1-31-2024                  ~ DATE     ~ 2025-01-05|2024-01-31 ~
          05.01.2024|6.1.2024                   ~ DATE     ~ 2024-01-05|2024-01-06 ~
          05.01.24|06.01.99|5. 1. 2024          ~ DATE     ~ 2024-01-05|1999-01-06|2024-01-05 ~
          01.05.2024|01.31.2024                 ~ DATE     ~ 2024-01-05|2024-01-31 ~
          6/16/15|7/2/69|1/1/68                 ~ DATE     ~ 2015-06-16|1969-07-02|2068-01-01 ~
          31-01-24|15-02-24                     ~ DATE     ~ 2024-01-31|2024-02-15 ~
          Jan 5 2024|5-Jan-24|05JAN2024|2024.1.5 ~ DATE    ~ 2024-01-05|2024-01-05|2024-01-05|2024-01-05 ~
          Sept. 1st, 2024|Mon, 2 September 2024 ~ DATE     ~ 2024-09-01|2024-09-02 ~
          2024-01-31|-|n/a                      ~ DATE     ~ 2024-01-31|null|null ~
          31-01-2024 10:15|01-02-2024           ~ DATETIME ~ 2024-01-31T10:15:00|2024-02-01T00:00:00 ~
          Jan 5, 2024, 3:04 p.m.|5-Jan-24 8:00  ~ DATETIME ~ 2024-01-05T15:04:00|2024-01-05T08:00:00 ~
          1/31/24 2:30 PM|2/1/24 12:00 AM       ~ DATETIME ~ 2024-01-31T14:30:00|2024-02-01T00:00:00 ~
          Fri, 05 Jan 2024 10:00:00 GMT|05/Jan/2024:10:00:00 +0100 ~ INSTANT ~ 2024-01-05T10:00:00Z|2024-01-05T09:00:00Z ~
          true|?|FALSE                          ~ BOOL     ~ true|null|false ~
          -$30.93|$1,205.00|$-2|($4.50)|7|$ -   ~ DOUBLE   ~ -30.93|1205.0|-2.0|-4.5|7.0|null ~ $
          $1,205|$980                           ~ LONG     ~ 1205|980 ~ $
          1.205,50 €|-3 €|12,00-                ~ DOUBLE   ~ 1205.5|-3.0|-12.0 ~ €
          CHF 1'205.50|CHF 3                    ~ DOUBLE   ~ 1205.5|3.0 ~ CHF
          ₹1,23,456|₹5                          ~ LONG     ~ 123456|5 ~ ₹
          52.5%|7 %|0|+1%|(2%)                  ~ DOUBLE   ~ 52.5|7.0|0.0|1.0|-2.0 ~ %
          (5)|6                                 ~ LONG     ~ -5|6 ~
          1 204 500|12 000|7                    ~ LONG     ~ 1204500|12000|7 ~
          1 204,5|7                             ~ DOUBLE   ~ 1204.5|7.0 ~
          1|-|***|..|:|n/a|#DIV/0!|#VALUE!|\u2014 ~ LONG   ~ 1|null|null|null|null|null|null|null|null ~
          """)
  void reads(String cells, String type, String expected, String unit) {
    for (Cursor table : everyWay(cells)) {
      assertThat(types(table)).isEqualTo(type);
      assertThat(values(table)).isEqualTo(expected);
      assertThat(table.schema().get(0).metadata())
          .isEqualTo(unit == null ? Map.of() : Map.of("unit", unit));
    }
    assertThat(values(delimited(cells, CSV.type("v", DataType.parse(type))))).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "$5|€5",
        "5%|0.05",
        "-|***",
        "1.2.10|3.1.12",
        "5|18-|65+",
        "12 34|1",
        "+41 123 456|1",
        "(007)|1",
        "Jan 2024|Feb 2024",
        "31-02-2024|01-01-2024",
        "$5 million|$2",
        "(-5)|1",
        "May|June"
      })
  void staysText(String cells) {
    for (Cursor table : everyWay(cells)) {
      assertThat(types(table)).isEqualTo("STRING");
      assertThat(values(table)).isEqualTo(cells);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      textBlock =
          """
          01-02-2024|03-04-2024 ~ dateFormat
          1/2/24|3/4/24         ~ dateFormat
          13-01-24|01-13-24     ~ dateFormat
          24-01-31|24-02-15     ~ yy-MM-dd
          1,250|-               ~ decimalMark
          €1.250|€3             ~ decimalMark
          """)
  void isRefusedByName(String cells, String option) {
    assertThatThrownBy(() -> delimited(cells, CSV))
        .hasMessageContainingAll("'v'", "line 2", option);
    assertThatThrownBy(() -> fixed(cells)).hasMessageContainingAll("'v'", "line 1", option);
  }

  @Test
  void theWholeFileSettlesTheDecimalMark() {
    String text = "people;share\n12.500;3\n980;0,25\n";
    for (Tuning tuning : List.of(Tuning.DEFAULT, new Tuning(1, 1))) {
      tuning.install();
      assertThat(csv(read(text))).isEqualTo("people,share\n12500,3.0\n980,0.25\n");
      for (Csv format :
          List.of(
              CSV.columns("people"),
              CSV.type("people", DataType.INT),
              CSV.type("people", DataType.INT).lenient(bad -> {}))) {
        assertThat(values(read(text, format))).isEqualTo("12500|980");
      }
      assertThat(values(read("a;b\n1,250;2.5\n"))).isEqualTo("1250");
      assertThat(values(read("a;b\n1,250;2,5\n"))).isEqualTo("1.25");
      assertThat(values(read("a;b\n1.250;2.5\n"))).isEqualTo("1.25");
      assertThat(values(read("a;b\n1.250;2,5\n1;x\n"))).isEqualTo("1.25|1.0");
      assertThatThrownBy(() -> read("a;b;c\n1.250;2,5;2.5\n"))
          .hasMessageContainingAll("'a'", "line 2", "decimalMark");
      FixedWidth open = FixedWidth.format().field("share", 6, 11);
      for (FixedWidth layout :
          List.of(open.field("n", 0, 6), open.field("n", 0, 6, DataType.LONG))) {
        assertThat(values(read("12.500  3,5\n   980 0,25\n", layout).select("n")))
            .isEqualTo("12500|980");
      }
    }
  }

  @Test
  void givenNullWordsReplaceTheMarks() {
    assertThat(values(delimited("1|-|x", CSV.nullWords("x")))).isEqualTo("1|-|null");
  }

  @Test
  void aFewCellsThatKeepAColumnTextAreNamed() {
    for (Tuning tuning : List.of(Tuning.DEFAULT, new Tuning(1, 1))) {
      tuning.install();
      assertThat(delimited("1|2.5|12 kg|-|4|<5", CSV).schema().get(0).metadata())
          .containsEntry(
              "textBecause", "all values are numbers except '12 kg' on line 4, '<5' on line 7");
      assertThat(fixed("2024-01-31|2024-02-30|2024-03-01").schema().get(0).metadata())
          .containsEntry("textBecause", "all values are dates except '2024-02-30' on line 2");
    }
    assertThat(delimited("$1|$2|€3", CSV).schema().get(0).metadata().get("textBecause"))
        .contains("'€3'");
    assertThat(
            delimited("1|".repeat(90) + "x|".repeat(7) + "1", CSV)
                .schema()
                .get(0)
                .metadata()
                .get("textBecause"))
        .endsWith("and 2 more");
    assertThat(delimited("a|b|1", CSV).schema().get(0).metadata()).isEmpty();
    assertThat(delimited("1|2|x", CSV.type("v", DataType.STRING)).schema().get(0).metadata())
        .isEmpty();
  }
}

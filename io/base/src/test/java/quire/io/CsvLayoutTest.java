package quire.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static quire.io.TextFiles.csv;
import static quire.io.TextFiles.read;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import quire.core.Cursor;
import quire.core.internal.data.Tuning;

/** What stands around a table's rows. A bar in these texts is the end of a line. */
class CsvLayoutTest {
  private static final Csv CSV = Csv.format();
  private static final String NAMES = "site,day,rain,n|";
  private static final String ROWS =
      "Bern,2024-01-05,1.5,2|Chur,2024-01-06,2.5,5|Zug,2024-01-07,4.0,1|";

  @AfterEach
  void restore() {
    Tuning.DEFAULT.install();
  }

  private static String lines(String text) {
    return text.replace("NAMES", NAMES).replace("ROWS", ROWS).replace('|', '\n');
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "# Free to use, with credit|# Ask the \"lab, the office, or the desk|#|NAMESROWS",
        "#a,b,c,d|NAMESROWS",
        "# note,,,|NAMESROWS# more|",
        "Source,Survey||Updated,2024-05-01||NAMESROWS",
        "Source,Survey,,|Latitude,46.9,,|NAMESROWS",
        "Report|From:,2024-01-01,To:,2024-01-31||NAMESROWS",
        "NAMES----,---,----,--|ROWS",
        "NAMESROWS|1) provisional|2) estimated from the year before|",
        ",Rainfall,,||NAMESROWS",
        "NAMES,,mm,|ROWS",
        "NAMES-,(date),[mm],(count)|ROWS",
        "NAMESName of the site,Day of the reading,Rain that fell,Readings|,,mm,|ROWS",
        "NAMESROWSTotal,,8.0,8|",
        "NAMESROWSAll,,8.0,8|",
        "NAMESROWS,,8.0,8|",
        "NAMESROWS,Total,9,9|",
        "NAMESROWS|TOTAL,,8.0,8|Average,,2.7,2.7||Source: the survey, 2024, third edition, revised, again|",
        "NAMESROWSSource: survey,,,|",
        "NAMESROWS,,,|Figures are provisional,,,|* not checked,,,|",
        "NAMESROWS|(3 rows affected)|",
        "NAMESROWSAll figures are in millimetres of rain|"
      })
  void givesTheCleanTable(String text) {
    for (Tuning tuning : List.of(Tuning.DEFAULT, new Tuning(1, 1))) {
      tuning.install();
      for (String file :
          List.of(lines(text), lines(text).replace(',', ';').replace("\n", "\r\n"))) {
        assertThat(csv(read(file))).isEqualTo(lines("NAMESROWS"));
      }
    }
    assertThat(csv(read(lines(text), CSV.escape('\\')))).isEqualTo(lines("NAMESROWS"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\"#\",name|1,Ann|",
        "#colour,n|#fff,1|#000,2|red,3|",
        "# of items,name|many,nails|",
        "country,2022,2023|CH,10,12|",
        "place,1/22/20,1/23/20|CH,10,12|",
        "0,1,2|5,3,9|",
        "size,10,20,30|A,1,7,3|",
        "store,3,1,2|s01,4,5,6|s02,1,1,1|",
        "name,age,kg|Ann,unknown,unknown|Bob,3,14|Cy,5,20|",
        "name,n,m|North,,|Ann,1,2|Bob,3,4|New York,,|",
        "firm,sales|BP,50|Shell,70|Total,60|",
        "sex,n|F,1|M,2|Total,3|F,2|M,2|Total,4|",
        "id,n|1,2|2,3|A7,|",
        "city,n|Bern,1|Zug,2|Saint Vincent and the Grenadines,|",
        "store,3,1,2|north,4,5,6|south,1,1,1|",
        "name,note|Ann,fine|Bob,|",
        "text|a short one|and this is a very much longer one than that|"
      })
  void everyLineIsPartOfTheTable(String text) {
    assertThat(csv(read(lines(text))))
        .isEqualTo(csv(read(lines(text), CSV.headerRows(1).skipFooter(0))));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ROWS",
        "# note|ROWS",
        "1,2|3,4|",
        "1.5|2.5|",
        "s01,7|s02,9|",
        "tea,-3.2|rent,-8.5|",
        "2024-01-05,x|"
      })
  void theFirstRowIsDataIfItIsLikeTheOthers(String text) {
    Cursor table = read(lines(text));
    assertThat(table.schema().names()).startsWith("col_0");
    assertThat(csv(table)).endsWith("\n" + lines(text).replace("# note\n", ""));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      textBlock =
          """
          Ann,25|Bob,30|                            ~ line 1 ~ header to true or false
          ,Sales,,Cost,|shop,q1,q2,q1,q2|a,1,2,3,4| ~ line 1 ~ headerRows to 2
          Shop,Sales,|,2023,2024|a,1,2|             ~ line 1 ~ headerRows to 2
          Station,Bern|day,rain|2024-01-05,3|       ~ line 2 ~ skipLines to 1
          lat,lon,z|46.9,7.4,5||day,t|2024-01-05,3| ~ line 4 ~ skipLines to 3
          NAMESROWS|site,low,high|Bern,1,2|         ~ line 6 ~ limit to 3
          NAMESROWSTotal,,99.0,99|                  ~ line 5 ~ skipFooter
          """)
  void doubtNamesTheLineAndTheOption(String text, String line, String option) {
    assertThatThrownBy(() -> read(lines(text))).hasMessageContainingAll(line, option);
  }

  @Test
  void optionsSettleIt() {
    assertThat(csv(read(lines(",Sales,,Cost,|shop,q1,q2,q1,q2|a,1,2,3,4|"), CSV.headerRows(2))))
        .isEqualTo(lines("shop,Sales_q1,Sales_q2,Cost_q1,Cost_q2|a,1,2,3,4|"));
    assertThat(read(lines("Ann,25|Bob,30|"), CSV.header(true)).size()).isEqualTo(1);
    assertThat(read(lines("Ann,25|Bob,30|"), CSV.header(false)).size()).isEqualTo(2);
    assertThat(read(lines("NAMES,,mm,|ROWS"), CSV.headerRows(1)).size()).isEqualTo(4);
    assertThat(read(lines("NAMESROWS|site,low,high|Bern,1,2|"), CSV.limit(3)).size()).isEqualTo(3);
    assertThat(read(lines("NAMESROWSTotal,,99.0,99|"), CSV.skipFooter(0)).size()).isEqualTo(4);
    assertThat(
            csv(
                read(
                    lines("NAMESROWSTotal,,99.0,99|\"x||").replace("\n", "\r\n"),
                    CSV.skipFooter(2))))
        .isEqualTo(lines("NAMESROWS"));
  }

  @Test
  void keysAboveATableOfTwoColumnsOrOfYears() {
    assertThat(csv(read(lines("Land, January|Units: K|year,t|1850,0.5|"))))
        .isEqualTo(lines("year,t|1850,0.5|"));
    assertThat(csv(read(lines("Station,Bern|Unit,mm||day,rain|2024-01-05,3|"))))
        .isEqualTo(lines("day,rain|2024-01-05,3|"));
    assertThat(csv(read(lines("Report||shop;2023;2024|x;1;2|"))))
        .isEqualTo(lines("shop,2023,2024|x,1,2|"));
    assertThat(csv(read(lines("# made today|#pos,n|1,2|")))).isEqualTo(lines("#pos,n|1,2|"));
  }

  @Test
  void unitsAndDescriptionsAreKept() {
    assertThat(
            read(lines("NAMESThe site,The day,Rain that fell,Readings|,,[mm],|ROWS"))
                .schema()
                .field("rain")
                .metadata())
        .isEqualTo(Map.of("unit", "mm", "description", "Rain that fell"));
  }

  @Test
  void theEndOfALongFileIsFoundOutsideQuotes() {
    String rows = "\"two|Source: lines\",1|".repeat(5000);
    assertThat(read(lines("text,n|" + rows)).size()).isEqualTo(5000);
    assertThat(read(lines("text,n|" + rows + "Total,5000||Note: none|")).size()).isEqualTo(5000);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\"Währung\";\"n\"|\"EUR\";\"-5,00\"|",
        "# Zürich|NAMESROWS",
        "Zürich||NAMESROWS",
        "NAMES,,°C,|ROWS",
        "NAMESROWS\"Zürich\",,,|ROWS",
        "NAMESROWS|Source: Zürich|",
        "NAMESROWS\"Zürich|"
      })
  void aByteThatIsNotUtf8NamesTheCharsetWhereverItIs(String text) {
    byte[] bytes = lines(text).getBytes(StandardCharsets.ISO_8859_1);
    assertThatThrownBy(() -> Formats.read(new ByteArrayInputStream(bytes), CSV))
        .hasMessageContainingAll("UTF-8", "charset");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "# made today|#|FIXED",
        "Rain report||FIXED",
        "Site    Rain   N|------ ----- ---|FIXED",
        "Report|site    rain   n|          mm|FIXED",
        "FIXEDTotal    8.0   8|",
        "FIXED------ ----- ---|Total    8.0   8||Source: the survey of rain|"
      })
  void fixedWidthGivesTheCleanTable(String text) {
    FixedWidth layout = FixedWidth.format().next("site", 6).next("rain", 6).next("n", 4);
    String file =
        lines(text.replace("FIXED", "Bern     1.5   2|Chur     2.5   5|Zug      4.0   1|"));
    assertThat(csv(read(file, layout)))
        .isEqualTo(lines("site,rain,n|Bern,1.5,2|Chur,2.5,5|Zug,4.0,1|"));
    assertThat(read(file, layout.header(false).skipFooter(0)).size()).isGreaterThan(3);
  }

  @Test
  void fixedWidthRowsMayStartWithAHash() {
    assertThat(
            read(lines("# 1  5|# 2  7|# 3  9|"), FixedWidth.format().next("rank", 3).next("n", 3))
                .size())
        .isEqualTo(3);
  }

  @Test
  void fixedWidthRefusesAnOpeningLineInDoubt() {
    FixedWidth layout = FixedWidth.format().next("a", 6).next("b", 6).next("c", 4);
    assertThatThrownBy(
            () -> read(lines("Site    Rain   N|Bern     1.5   2|Chur     2.5   5|"), layout))
        .hasMessageContainingAll("line 1", "skipLines to 1");
  }
}

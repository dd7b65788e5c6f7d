package quire.testing.verbs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static quire.dsl.Quire.col;
import static quire.dsl.Quire.count;
import static quire.dsl.Quire.lit;
import static quire.dsl.Quire.read;
import static quire.dsl.Quire.sum;
import static quire.testing.QuireTesting.assertThatFrame;
import static quire.testing.QuireTesting.table;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.Period;
import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import quire.core.Column;
import quire.core.DataType;
import quire.core.Series;
import quire.dsl.Expr;
import quire.dsl.Frame;
import quire.dsl.MinMax;
import quire.dsl.StandardScaler;
import quire.dsl.TextFunctions;
import quire.io.Csv;
import quire.io.db.Database;
import quire.io.db.DatabaseWriter;
import quire.io.db.Partitioning;

/** Everyday uses of the verbs in which a wrong answer would look right. */
class OrdinaryUseTest {
  private static final TextFunctions TEXT = col("s").str();

  @TempDir Path dir;

  record Payment(String shop, BigDecimal amount) {}

  private static String values(Frame frame) {
    return frame.stream()
        .map(row -> String.valueOf(row.get(0).a()))
        .collect(Collectors.joining("|"));
  }

  private static String of(Expr function, String... texts) {
    return values(Frame.of(Column.ofStrings("s", texts)).select(function));
  }

  @Test
  void fillNullReachesEmptyCellsAndBuckets() {
    Frame rows = table("i | k | d\n1 | a | 2024-01-01\n2 | b | 2024-01-03");
    assertThatFrame(rows.groupBy("i").pivot("k").agg(count().fillNull(0)))
        .isEqualTo(table("i | a | b\n1 | 1 | 0\n2 | 0 | 1"));
    for (Expr staysNull : List.of(count(), lit(1L), lit(3L).mod(count().plus(1).fillNull(0)))) {
      assertThatFrame(rows.groupBy("i").pivot("k").agg(staysNull))
          .isEqualTo(table("i | a | b\n1 | 1 | null\n2 | null | 1"));
    }
    Frame days = rows.resample("d", Period.ofDays(1)).agg(sum("i").fillNull(0).plus(1).as("n"));
    assertThat(values(days.select("n"))).isEqualTo("2|1|3");
  }

  @Test
  void regularExpressionsKnowUnicode() {
    assertThat(of(TEXT.replaceRegex("[^\\w\\s]", ""), "méxico!")).isEqualTo("méxico");
    assertThat(of(TEXT.matches("(?i)ÉTÉ\\s\\w+"), "été\u00A0東京")).isEqualTo("true");
    assertThat(of(TEXT.extract("\\w+", 0), "- Zürich -")).isEqualTo("Zürich");
    assertThat(of(TEXT.replaceRegex("\\p{Punct}", ""), "¿$1+é?")).isEqualTo("1é");
    assertThat(of(TEXT.replaceRegex("[^\\p{Punct}é]|\\P{Punct}x", ""), "$1+é")).isEqualTo("$+é");
    assertThat(of(TEXT.matches("\\Q\\p{Punct}\\E"), "\\p{Punct}")).isEqualTo("true");
  }

  @Test
  void stepsOfHoursKeepToTheClockAllYear() {
    Instant first = Instant.parse("2024-01-10T00:10:00Z");
    Frame ticks =
        Frame.ofColumn("t", DataType.INSTANT, Series.of(9000, i -> first.plusSeconds(3600L * i)));
    for (ZoneId zone :
        Stream.of("Europe/Berlin", "America/Santiago", "Australia/Lord_Howe")
            .map(ZoneId::of)
            .toList()) {
      for (Duration step : List.of(Duration.ofHours(6), Duration.ofHours(12), Duration.ofDays(1))) {
        assertThatFrame(ticks.resample("t", step).zone(zone).agg(count()))
            .isEqualTo(
                ticks.with(col("t").dt().zone(zone).truncate(step)).groupBy("t").agg(count()));
      }
    }
  }

  @Test
  void valuesThatDifferByRoundingAreConstant() {
    Frame train = Frame.of(Column.ofDoubles("x", 0.3, 0.1 + 0.2, 0.3));
    Frame test = table("x\n0.31");
    assertThat(StandardScaler.fit(train).apply(test).get(0).getDouble("x"))
        .isCloseTo(0.01, within(1e-9));
    assertThat(MinMax.fit(train).apply(test).get(0).getDouble("x")).isCloseTo(0.01, within(1e-9));
    for (Frame varied :
        List.of(table("x\n1e-30\n2e-30"), table("x\n4000000000000000\n4000000000000001"))) {
      assertThat(values(varied.minMax("x"))).isEqualTo("0.0|1.0");
    }
  }

  @Test
  void aParsedTimeIsOneMoment() {
    assertThat(
            of(
                TEXT.tryParseTime("yyyy-MM-dd HH:mm VV"),
                "2024-03-31 02:30 Europe/Berlin",
                "2024-10-27 02:30 Europe/Berlin",
                "2024-10-27 03:30 Europe/Berlin"))
        .isEqualTo("null|null|2024-10-27T02:30:00Z");
    assertThat(
            of(
                TEXT.parseTime("yyyy-MM-dd HH:mm z"),
                "2024-11-03 01:30 EDT",
                "2024-11-03 01:30 EST"))
        .isEqualTo("2024-11-03T05:30:00Z|2024-11-03T06:30:00Z");
    assertThat(of(TEXT.parseTime("yyyy-MM-dd HH:mmXXX VV"), "2024-10-27 02:30+01:00 Europe/Berlin"))
        .isEqualTo("2024-10-27T01:30:00Z");
  }

  @Test
  void twoDigitYearsStartIn1969() {
    assertThat(of(TEXT.parseTime("M/d/yy"), "6/17/99", "6/17/15", "1/1/68", "1/1/69"))
        .isEqualTo("1999-06-17|2015-06-17|2068-01-01|1969-01-01");
    assertThat(of(TEXT.parseTime("'yy'uuMMdd"), "yy991231")).isEqualTo("1999-12-31");
    assertThat(of(TEXT.parseTime("d.M.yyyy"), "1.2.1950")).isEqualTo("1950-02-01");
  }

  private String amounts(String cells) throws IOException {
    Path file =
        Files.writeString(dir.resolve("a.csv"), "amt;n\n" + cells.replace("|", ";1\n") + ";1\n");
    return values(read(file, Csv.format().type("amt", DataType.decimal(12, 2))));
  }

  @Test
  void theValuesOfADeclaredDecimalSettleItsMark() throws IOException {
    assertThat(amounts("1.250|2,50|1.392,37")).isEqualTo("1250.00|2.50|1392.37");
    assertThat(amounts("1,250|2.50")).isEqualTo("1250.00|2.50");
    assertThatThrownBy(() -> amounts("7|1.255")).hasMessageContainingAll("line 3", "DECIMAL(12,2)");
    assertThatThrownBy(() -> amounts("7|1,250")).hasMessageContaining("decimalMark");
    assertThatThrownBy(() -> amounts("2.5|2,5")).hasMessageContaining("decimalMark");
  }

  private static Frame paid(String amount) {
    return Frame.ofRecords(Payment.class, List.of(new Payment("a", new BigDecimal(amount))));
  }

  @Test
  void chunksOfRecordsFitOneTable() {
    Database db = Database.open(dir);
    db.createTable("paid", paid("1.50").schema(), Partitioning.byValue("shop").sortedBy("amount"));
    try (DatabaseWriter writer = db.writer()) {
      Stream.of("1.50", "123456789.25", "7", "2.500")
          .forEach(amount -> writer.insert("paid", paid(amount)));
      assertThatThrownBy(() -> writer.insert("paid", paid("0.125")))
          .hasMessageContainingAll("'amount'", "0.125");
      writer.organize();
      writer.publish();
    }
    assertThat(values(Frame.of(db.table("paid")).select("amount")))
        .isEqualTo("1.50|2.50|7.00|123456789.25");
  }

  @Test
  void applyStopsWhenInterrupted() {
    AtomicInteger calls = new AtomicInteger();
    try {
      assertThatThrownBy(
              () ->
                  table("k\n1\n2\n3")
                      .groupBy("k")
                      .apply(
                          group -> {
                            calls.incrementAndGet();
                            Thread.currentThread().interrupt();
                            return group;
                          }))
          .hasMessage("Interrupted");
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
    assertThat(calls).hasValue(1);
  }
}

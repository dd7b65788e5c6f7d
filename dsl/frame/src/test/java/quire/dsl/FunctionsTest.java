package quire.dsl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static quire.dsl.Quire.col;
import static quire.dsl.Quire.count;
import static quire.dsl.Quire.lit;
import static quire.dsl.Quire.sum;
import static quire.dsl.Quire.when;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.chrono.Chronology;
import java.time.chrono.HijrahChronology;
import java.time.chrono.IsoChronology;
import java.time.chrono.JapaneseChronology;
import java.time.chrono.MinguoChronology;
import java.time.chrono.ThaiBuddhistChronology;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import javax.measure.MetricPrefix;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import quire.core.Column;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.Series;
import tech.units.indriya.unit.Units;

/** The edges of expressions and windows, which random tables seldom reach. */
class FunctionsTest {
  private static final Expr X = col("x");
  private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");

  @TempDir Path folder;

  private static Frame frame(DataType type, Object... values) {
    return Frame.of(Column.of("x", type, Arrays.asList(values)));
  }

  private static List<Object> values(Frame frame, Expr expression) {
    return frame.select(expression).column(0).toList();
  }

  private static void assertRefused(Frame frame, Expr expression, String... words) {
    assertThatThrownBy(() -> values(frame, expression))
        .isInstanceOf(QuireException.class)
        .hasMessageContainingAll(words);
  }

  @Test
  void v20RollingPerKey() {
    Frame t =
        frame(DataType.DOUBLE, 1.0, 100.0, 3.0, null, 8.0, null)
            .beside(Frame.of(Column.ofStrings("k", "a", "b", "a", "b", "a", "b")));
    assertThat(values(t, X.rollingMean(2, 1).over("k")))
        .containsExactly(1.0, 100.0, 2.0, 100.0, 5.5, null);
  }

  @Test
  void v21RollingAfterASpike() {
    Frame t = frame(DataType.DOUBLE, 1.0, 1e30, 2.0, 4.0, 6.0);
    assertThat(values(t, X.rollingMean(2))).containsExactly(null, 5e29, 5e29, 3.0, 5.0);
    assertThat(values(t, X.rolling(2).variance())).endsWith(2.0, 2.0);
    assertThat(values(frame(DataType.DOUBLE, Double.NaN, 1.0, 2.0), X.rollingSum(2)))
        .containsExactly(null, Double.NaN, 3.0);
  }

  @Test
  void runningTotalsKeepTheirDigits() {
    assertThat(
            values(frame(DataType.DOUBLE, 1e15 + 1, 1e15 + 2, 1e15 + 3), X.rolling(3).variance()))
        .endsWith(1.0);
    Frame large = frame(DataType.LONG, Long.MAX_VALUE, Long.MAX_VALUE, -Long.MAX_VALUE);
    assertThat(values(large, X.rollingSum(3))).containsExactly(null, null, Long.MAX_VALUE);
    assertRefused(large, X.cumSum(), "overflow", "'x'");
  }

  @Test
  void aWindowInsideAnAggregateKeepsToItsGroup() {
    Frame t = frame(DataType.INT, 1, 10, 4, 30).beside(Frame.of(Column.ofInts("k", 1, 2, 1, 2)));
    assertThat(t.groupBy("k").agg(sum(X.diff())).column(1).toList()).containsExactly(3L, 20L);
    assertThatThrownBy(() -> t.groupBy("k").agg(X.lag()))
        .hasMessageContaining("lag gives a value for each row");
    assertRefused(t, X.rolling(2).minimum(3).sum(), "2 rows", "3 values");
    assertRefused(t, X.rolling("k", Period.ofDays(1)).sum(), "'k' is INT");
  }

  @Test
  void textIsComputedOncePerEntryAndAnUnusedEntryCannotFail() {
    Path file = folder.resolve("t.isam");
    Frame.ofColumn(
            "x", DataType.STRING, Series.of(9000, i -> List.of("1", " 2 ", "none").get(i % 3)))
        .write(file);
    Frame t = Quire.read(file);
    AtomicInteger calls = new AtomicInteger();
    assertThat(
            t.groupBy(
                    X.map(
                        String.class,
                        DataType.INT,
                        text -> text.length() + 0 * calls.incrementAndGet()))
                .agg(count())
                .size())
        .isEqualTo(3);
    assertThat(calls).hasValue(3);
    Expr number = X.cast(DataType.LONG);
    assertThat(t.filter(X.ne("none")).agg(sum(number)).get(0).getLong("x_sum")).isEqualTo(9000);
    assertThat(values(t.head(3), when(X.eq("none")).then(null).otherwise(number)))
        .containsExactly(1L, 2L, null);
    assertRefused(t, number, "'none'", "'x'", "LONG");
  }

  @Test
  void castsAreChecked() {
    assertRefused(frame(DataType.DOUBLE, 2.5), X.cast(DataType.LONG), "2.5", "round");
    assertRefused(frame(DataType.DOUBLE, 0x1p63), X.cast(DataType.LONG), "LONG");
    assertRefused(frame(DataType.DOUBLE, 1e300), X.cast(DataType.FLOAT), "FLOAT");
    assertRefused(frame(DataType.LONG, 128), X.cast(DataType.BYTE), "128", "overflow");
    assertRefused(frame(DataType.INT, 2), X.cast(DataType.BOOL), "BOOL");
    assertRefused(frame(DataType.DATETIME), X.cast(DataType.DATE), "date()");
    assertRefused(frame(DataType.LONG, Long.MIN_VALUE), X.abs(), "overflow");
    assertRefused(frame(DataType.LONG, Long.MAX_VALUE), X.round(-1), "LONG");
    assertRefused(frame(DataType.LONG), X.str().upper(), "'x' is LONG", "STRING");
    assertThat(values(frame(DataType.DOUBLE, 0.1, 0.125), X.tryCast(DataType.decimal(4, 2))))
        .containsExactly(new BigDecimal("0.10"), null);
    assertThat(values(frame(DataType.DOUBLE, 2.675, 1.005, -0.125, 0.124), X.round(2)))
        .containsExactly(2.68, 1.01, -0.13, 0.12);
    assertThat(
            values(
                frame(DataType.STRING, "1.234,5", "", "x"),
                X.str().tryParseNumber(DataType.DOUBLE, ',')))
        .containsExactly(1234.5, null, null);
    assertRefused(
        frame(DataType.STRING, "31.02.2024"), X.str().parseTime("dd.MM.yyyy"), "31.02.2024");
  }

  @Test
  void followsEachCalendar() {
    Frame day = frame(DataType.DATE, LocalDate.of(2024, 3, 11));
    Map<Chronology, List<Integer>> expected =
        Map.of(
            IsoChronology.INSTANCE, List.of(2024, 3, 11, 1, 3),
            HijrahChronology.INSTANCE, List.of(1445, 9, 1, 1, 1),
            JapaneseChronology.INSTANCE, List.of(6, 3, 11, 1, 3),
            MinguoChronology.INSTANCE, List.of(113, 3, 11, 1, 3),
            ThaiBuddhistChronology.INSTANCE, List.of(2567, 3, 11, 1, 3));
    expected.forEach(
        (calendar, parts) -> {
          TimeFunctions dt = X.dt().calendar(calendar);
          assertThat(
                  Stream.of(dt.year(), dt.month(), dt.day(), dt.weekday(), dt.weekOfMonth())
                      .map(part -> day.groupBy(part).agg(count()).column(0).get(0)))
              .as("%s", calendar)
              .containsExactlyElementsOf(parts);
        });
    TimeFunctions hijrah = X.dt().calendar(HijrahChronology.INSTANCE);
    assertThat(values(day, hijrah.plus(Period.ofMonths(1))))
        .containsExactly(LocalDate.of(2024, 4, 10));
    assertThat(values(day, hijrah.format("yyyy-MM-dd"))).containsExactly("1445-09-01");
    assertRefused(
        frame(DataType.DATE, LocalDate.of(1500, 1, 1)), hijrah.year(), "1500-01-01", "Hijrah");
  }

  @Test
  void aWallTimeThatIsNoSingleMomentIsRefused() {
    Expr moment = X.dt().zone(BERLIN).toInstant();
    assertRefused(frame(DataType.DATETIME, LocalDateTime.of(2024, 3, 31, 2, 30)), moment, "skips");
    assertRefused(frame(DataType.DATETIME, LocalDateTime.of(2024, 10, 27, 2, 30)), moment, "twice");
    assertThat(values(frame(DataType.DATE, LocalDate.of(2024, 7, 1)), moment))
        .containsExactly(Instant.parse("2024-06-30T22:00:00Z"));
    assertRefused(frame(DataType.DATE), X.dt().hour(), "time of day");
    assertRefused(frame(DataType.DATE), X.dt().format("HH"), "'HH'");
  }

  @Test
  void convertsUnits() {
    Frame t = frame(DataType.INT, 100, null);
    assertThat(values(t, Measures.convert(X, Units.CELSIUS, Units.KELVIN)))
        .containsExactly(373.15, null);
    Frame metres = t.select(Measures.convert(X, MetricPrefix.KILO(Units.METRE), Units.METRE));
    assertThat(metres.column(0).toList()).containsExactly(100_000.0, null);
    assertThat(metres.schema().get(0).metadata()).containsEntry("unit", "m");
    assertThat(values(t.head(1), Measures.convert(lit(Double.NaN), Units.KELVIN, Units.CELSIUS)))
        .containsExactly(Double.NaN);
  }
}

package quire.plot;

import static java.time.temporal.ChronoUnit.DAYS;
import static java.time.temporal.ChronoUnit.HOURS;
import static java.time.temporal.ChronoUnit.MILLIS;
import static java.time.temporal.ChronoUnit.MINUTES;
import static java.time.temporal.ChronoUnit.MONTHS;
import static java.time.temporal.ChronoUnit.SECONDS;
import static java.time.temporal.ChronoUnit.WEEKS;
import static java.time.temporal.ChronoUnit.YEARS;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import quire.core.DataType;

/** Finds the round numbers and times in a range, and spells them. */
final class Ticks {
  /** A place on an axis. Its label may have a second line. */
  record Tick(double at, String label) {}

  private record Step(ChronoUnit unit, int count) {
    double millis() {
      return (double) unit.getDuration().toMillis() * count;
    }
  }

  private static final List<Step> STEPS =
      Stream.of(
              steps(MILLIS, 1, 2, 5, 10, 20, 50, 100, 200, 500),
              steps(SECONDS, 1, 2, 5, 10, 15, 30),
              steps(MINUTES, 1, 2, 5, 10, 15, 30),
              steps(HOURS, 1, 2, 3, 6, 12),
              steps(DAYS, 1, 2),
              steps(WEEKS, 1, 2),
              steps(MONTHS, 1, 2, 3, 6),
              IntStream.iterate(1, power -> power * 10)
                  .limit(9)
                  .boxed()
                  .flatMap(power -> steps(YEARS, power, 2 * power, 5 * power)))
          .flatMap(steps -> steps)
          .toList();
  // Steps are counted from a Monday that is the first of January of a round year.
  private static final LocalDateTime ORIGIN = LocalDateTime.of(1900, 1, 1, 0, 0);
  private static final String SUFFIXES = " kMBT";

  private Ticks() {}

  private static Stream<Step> steps(ChronoUnit unit, int... counts) {
    return IntStream.of(counts).mapToObj(count -> new Step(unit, count));
  }

  /** Returns ticks that divide a range into at most so many steps. */
  static List<Tick> of(Axis axis, int most) {
    return axis.type().isTemporal() ? times(axis, most) : numbers(axis, most);
  }

  private static List<Tick> numbers(Axis axis, int most) {
    double least = Math.max(axis.type().isInteger() ? 1 : 0, (axis.high() - axis.low()) / most);
    BigDecimal power = BigDecimal.ONE.scaleByPowerOfTen((int) Math.floor(Math.log10(least)));
    BigDecimal step =
        IntStream.of(1, 2, 5, 10, 20)
            .mapToObj(factor -> power.multiply(BigDecimal.valueOf(factor)).stripTrailingZeros())
            .filter(one -> one.doubleValue() >= least)
            .findFirst()
            .orElseThrow();
    BigDecimal first =
        BigDecimal.valueOf(axis.low()).divide(step, 0, RoundingMode.CEILING).multiply(step);
    List<BigDecimal> values =
        Stream.iterate(first, value -> value.doubleValue() <= axis.high(), step::add).toList();
    int magnitude =
        values.stream()
            .filter(value -> value.signum() != 0)
            .mapToInt(value -> value.precision() - value.scale() - 1)
            .max()
            .orElse(0);
    return values.stream()
        .map(value -> new Tick(value.doubleValue(), label(value, magnitude, step.scale())))
        .toList();
  }

  /**
   * Spells a number as the others of its axis are: 0.25, 2024, 3.5M, 1,000,002 or 2e18.
   *
   * @param magnitude the power of ten of the largest
   * @param decimals those of the step; negative for tens and more
   */
  private static String label(BigDecimal value, int magnitude, int decimals) {
    if (value.signum() == 0) {
      return "0";
    }
    if (magnitude < -4 || magnitude >= 3 * SUFFIXES.length()) {
      return shifted(value, magnitude) + "e" + magnitude;
    }
    int thousands = magnitude / 3;
    if (magnitude >= 4 && decimals + 3 * thousands <= 2) {
      return shifted(value, 3 * thousands) + SUFFIXES.charAt(thousands);
    }
    return String.format(
        Locale.ROOT, (magnitude >= 4 ? "%,." : "%.") + Math.max(0, decimals) + "f", value);
  }

  private static String shifted(BigDecimal value, int places) {
    return value.scaleByPowerOfTen(-places).stripTrailingZeros().toPlainString();
  }

  private static List<Tick> times(Axis axis, int most) {
    double least =
        Math.max(
            axis.type().equals(DataType.DATE) ? Axis.DAY : 0, (axis.high() - axis.low()) / most);
    Step step = STEPS.stream().filter(one -> one.millis() >= least).findFirst().orElseThrow();
    LocalDateTime low =
        LocalDateTime.ofInstant(Instant.ofEpochMilli((long) axis.low()), ZoneOffset.UTC);
    LocalDateTime origin = step.unit == YEARS ? ORIGIN.withYear(0) : ORIGIN;
    long first =
        (Math.floorDiv(step.unit.between(origin, low), (long) step.count) - 1) * step.count;
    DateTimeFormatter format = DateTimeFormatter.ofPattern(pattern(step.unit), Locale.ROOT);
    boolean dated = step.unit.isTimeBased() && !axis.type().equals(DataType.TIME);
    List<Tick> ticks = new ArrayList<>();
    String day = "";
    for (long count = first; ; count += step.count) {
      LocalDateTime time = origin.plus(count, step.unit);
      double at = (double) time.toInstant(ZoneOffset.UTC).toEpochMilli();
      if (at > axis.high()) {
        return ticks;
      }
      if (at >= axis.low()) {
        String today = time.toLocalDate().toString();
        ticks.add(
            new Tick(at, format.format(time) + (dated && !today.equals(day) ? "\n" + today : "")));
        day = today;
      }
    }
  }

  private static String pattern(ChronoUnit unit) {
    return switch (unit) {
      case MILLIS -> "HH:mm:ss.SSS";
      case SECONDS -> "HH:mm:ss";
      case MINUTES, HOURS -> "HH:mm";
      case MONTHS -> "uuuu-MM";
      case YEARS -> "uuuu";
      default -> "uuuu-MM-dd";
    };
  }
}

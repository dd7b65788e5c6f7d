package quire.core.internal.function.scalar;

import java.io.Serializable;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.LongBinaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.vector.Kernel;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Vector;

/** A calendar of working days, which numbers them so that any count or step is a search. */
public final class BusinessDays implements Serializable {
  /** Monday to Friday, with no holidays. */
  public static final BusinessDays USUAL =
      new BusinessDays(Set.of(DayOfWeek.SATURDAY, DayOfWeek.SUNDAY), List.of());

  // Spark sends the options of a function to its executors.
  private static final long serialVersionUID = 1;
  // The first Monday of 1970.
  private static final int MONDAY = 4;
  private final Set<DayOfWeek> weekend;
  private final List<LocalDate> holidays;
  // The working days of a week, from 0 for Monday, and how many of them precede each of its days.
  private final int[] working;
  private final int[] earlier = new int[8];
  // The numbers that the holidays would have had, if no day were a holiday. They ascend.
  private final long[] skipped;

  private BusinessDays(Set<DayOfWeek> weekend, List<LocalDate> holidays) {
    this.weekend = weekend;
    this.holidays = holidays;
    working =
        IntStream.range(0, 7).filter(day -> !weekend.contains(DayOfWeek.of(day + 1))).toArray();
    if (working.length == 0) {
      throw new QuireException("A weekend must leave some day of the week to work on");
    }
    Arrays.setAll(earlier, day -> (int) IntStream.of(working).filter(own -> own < day).count());
    skipped =
        holidays.stream()
            .filter(day -> !weekend.contains(day.getDayOfWeek()))
            .mapToLong(day -> weekdaysBefore(day.toEpochDay()))
            .sorted()
            .distinct()
            .toArray();
  }

  public BusinessDays withWeekend(List<DayOfWeek> days) {
    return new BusinessDays(Set.copyOf(days), holidays);
  }

  public BusinessDays withHolidays(List<LocalDate> days) {
    return new BusinessDays(weekend, List.copyOf(days));
  }

  private long weekdaysBefore(long day) {
    return Math.floorDiv(day - MONDAY, 7) * working.length
        + earlier[Math.floorMod(day - MONDAY, 7)];
  }

  /** Returns the number of a business day, or else that of the next one. */
  private long number(long day) {
    long weekdays = weekdaysBefore(day);
    int found = Arrays.binarySearch(skipped, weekdays);
    return weekdays - (found < 0 ? ~found : found);
  }

  private long day(long number) {
    int holidaysBefore = 0;
    for (int high = skipped.length; holidaysBefore < high; ) {
      int middle = (holidaysBefore + high) >>> 1;
      if (skipped[middle] - middle <= number) {
        holidaysBefore = middle + 1;
      } else {
        high = middle;
      }
    }
    long weekdays = number + holidaysBefore;
    return MONDAY
        + 7 * Math.floorDiv(weekdays, working.length)
        + working[Math.floorMod(weekdays, working.length)];
  }

  Vector test(Vector dates) {
    return Kernel.ofLongs(DataType.BOOL, dates, day -> number(day + 1) - number(day));
  }

  /** Counts from each start, included, to each end, left out; below zero if the end is earlier. */
  Vector between(Vector starts, Vector ends) {
    return longs(
        starts, ends, (a, b) -> a <= b ? number(b) - number(a) : number(b + 1) - number(a + 1));
  }

  /** Returns the days from each date to the business day that some steps lead to. */
  Vector distance(Vector dates, Named steps) {
    return longs(
        dates,
        steps.require(DataType::isInteger, "an integer").vector(),
        (day, count) -> {
          // A step this long leaves the range of dates anyway, which adding the days reports.
          long bounded = Math.max(-1L << 40, Math.min(1L << 40, count));
          return day(count > 0 ? number(day + 1) + bounded - 1 : number(day) + bounded) - day;
        });
  }

  private static Vector longs(Vector a, Vector b, LongBinaryOperator function) {
    return new Kernel(
        DataType.LONG,
        (in, out) -> {
          for (int i = 0; i < out.size; i++) {
            out.values[i] =
                out.isNull(i) ? 0 : function.applyAsLong(in[0].values[i], in[1].values[i]);
          }
        },
        a,
        b);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof BusinessDays that
        && weekend.equals(that.weekend)
        && Arrays.equals(skipped, that.skipped);
  }

  @Override
  public int hashCode() {
    return 31 * Arrays.hashCode(working) + Arrays.hashCode(skipped);
  }
}

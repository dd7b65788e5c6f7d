package quire.core.internal.operator.window;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.TemporalAmount;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;
import quire.core.DataType;
import quire.core.internal.data.Slots;
import quire.core.internal.function.scalar.Casts;
import quire.core.internal.function.scalar.Steps;
import quire.core.internal.operator.aggregate.Aggregates;
import quire.core.internal.operator.group.Grouping;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Vector;

/** The statistics of a moving window, typed as the aggregates of the same names are. */
public enum Moving {
  COUNT,
  SUM,
  MEAN,
  MIN,
  MAX,
  VARIANCE,
  STD;

  private record Plan(DataType type, Vector values, Supplier<Total> totals) {}

  /**
   * Covers each row with some before and after it. With fewer values than {@code least}, gives
   * null.
   */
  public Vector byRows(Supplier<Grouping> groups, Named column, int before, int after, int least) {
    Plan plan = plan(column);
    return Sweeps.inRowOrder(
        groups,
        plan.type,
        fingers -> {
          Slider slider = new Slider(plan.totals, fingers.apply(0), fingers.apply(0));
          return (from, to, out) -> {
            slider.restart(from);
            for (int position = from; position < to; position++) {
              emit(
                  slider.slide(
                      Math.max(from, position - before), (int) Math.min(to, position + 1L + after)),
                  least,
                  out);
            }
          };
        },
        plan.values);
  }

  /** Covers the places of the group from each start up to each end. Both should mostly rise. */
  Vector between(Supplier<Grouping> groups, Named column, Vector starts, Vector ends, int least) {
    Plan plan = plan(column);
    return Sweeps.inRowOrder(
        groups,
        plan.type,
        fingers -> {
          Slider slider = new Slider(plan.totals, fingers.apply(0), fingers.apply(0));
          ColumnReader first = fingers.apply(1);
          ColumnReader last = fingers.apply(2);
          return (from, to, out) -> {
            int oldStart = Integer.MAX_VALUE;
            int oldEnd = to;
            for (int position = from; position < to; position++) {
              int start = from + (int) Math.max(0, Math.min(to - from, first.slot(position)));
              int end =
                  from + (int) Math.max(start - from, Math.min(to - from, last.slot(position)));
              if (start < oldStart || end < oldEnd) {
                slider.restart(start);
              }
              emit(slider.slide(start, end), least, out);
              oldStart = start;
              oldEnd = end;
            }
          };
        },
        plan.values,
        starts,
        ends);
  }

  /** Covers each row that has a value, and all before it. */
  public Vector cumulative(Supplier<Grouping> groups, Named column) {
    Plan plan = plan(column);
    return Sweeps.inRowOrder(
        groups,
        plan.type,
        fingers -> {
          ColumnReader values = fingers.apply(0);
          Slider slider = new Slider(plan.totals, values, values);
          return (from, to, out) -> {
            slider.restart(from);
            for (int position = from; position < to; position++) {
              if (this != COUNT && values.isNull(position)) {
                out.addNulls(1);
              } else {
                emit(slider.slide(from, position + 1), 0, out);
              }
            }
          };
        },
        plan.values);
  }

  /**
   * Covers the rows, in any order, whose times are after {@code span} ago and not after a row's
   * own.
   */
  public Vector byTime(
      Supplier<Grouping> groups, Named column, Named time, TemporalAmount span, int least) {
    Plan plan = plan(column);
    LongUnaryOperator opening = opening(time, span);
    return Sweeps.inKeyOrder(
        groups,
        plan.type,
        fingers -> {
          ColumnReader oldest = fingers.apply(0);
          ColumnReader newest = fingers.apply(0);
          Slider slider = new Slider(plan.totals, fingers.apply(1), fingers.apply(1));
          return (from, to, out) -> {
            slider.restart(from);
            int start = from;
            int end = from;
            while (end < to && !newest.isNull(end)) {
              int position = end;
              long now = newest.slot(end);
              while (end < to && !newest.isNull(end) && newest.slot(end) == now) {
                end++;
              }
              for (long first = opening.applyAsLong(now); oldest.slot(start) < first; ) {
                start++;
              }
              for (Total total = slider.slide(start, end); position < end; position++) {
                emit(total, least, out);
              }
            }
            out.addNulls(to - end);
          };
        },
        time.vector(),
        plan.values);
  }

  /** Returns the function from a time to the earliest that its window covers. */
  private static LongUnaryOperator opening(Named time, TemporalAmount span) {
    long length = new Steps(time, span, ZoneOffset.UTC).length();
    if (length > 0) {
      return now -> now < Long.MIN_VALUE + length ? Long.MIN_VALUE : now - length + 1;
    }
    // Near a month's end, a later time of day can lie a month after an earlier one.
    time.require(DataType.DATE::equals, "DATE, for a span of months,");
    return now -> {
      try {
        return LocalDate.ofEpochDay(now).minus(span).toEpochDay() + 1;
      } catch (DateTimeException beforeAllDates) {
        return Long.MIN_VALUE;
      }
    };
  }

  private void emit(Total total, int least, WindowOutput out) {
    if (total.count < least || (total.count == 0 && this != COUNT)) {
      out.addNulls(1);
    } else {
      total.emit(out.batch, out.next());
    }
  }

  private Plan plan(Named column) {
    DataType from = column.type();
    Vector values = column.vector();
    return switch (this) {
      case COUNT -> new Plan(DataType.LONG, values, Total.Count::new);
      case SUM, MEAN -> {
        DataType type = (this == SUM ? Aggregates.sum(column) : Aggregates.mean(column)).type();
        yield new Plan(
            type,
            values,
            () ->
                from.isFloating()
                    ? new Total.RealSum(this == MEAN)
                    : new Total.ExactSum(column, type));
      }
      case MIN, MAX -> {
        column.require(
            type -> type.isNumeric() || !Slots.isText(type), "a number, a date, a time or BOOL");
        yield new Plan(from, values, () -> new Total.Extreme(from, this == MAX));
      }
      case VARIANCE, STD ->
          new Plan(
              DataType.DOUBLE,
              Casts.toDouble(column.requireNumeric().vector()),
              () -> new Total.Spread(this == STD));
    };
  }
}

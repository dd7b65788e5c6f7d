package quire.sql.internal.bind;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.plan.Call;
import quire.core.internal.plan.Expression;

/**
 * Intervals as values. The engine has no such type, so within a query they are decimal seconds,
 * which compare, sort and aggregate as they should, and in its result they are text.
 */
final class Elapsed {
  /** The type of an interval, told by its identity from a DECIMAL(18,6) that is a number. */
  static final DataType TYPE = DataType.decimal(18, 6);

  private Elapsed() {}

  @SuppressWarnings("ReferenceEquality")
  static boolean is(DataType type) {
    return type == TYPE;
  }

  static boolean is(Expression value) {
    return is(value.type());
  }

  static Expression ofMicros(Expression micros) {
    return Ops.call("ofOrdinal", List.of(micros), TYPE);
  }

  static Expression ofSeconds(Expression seconds) {
    return ofMicros(Ops.cast(Ops.call("times", seconds, Ops.of(1_000_000)), DataType.LONG));
  }

  static Expression micros(Expression interval) {
    return Call.as("ofOrdinal", interval) == null
        ? Ops.call("ordinal", interval)
        : Ops.cast(interval.inputs().get(0), DataType.LONG);
  }

  /** Returns a statistic of some values as an interval if they are intervals. */
  static Expression like(Expression values, Expression statistic) {
    return is(values) && !is(statistic) ? ofSeconds(statistic) : statistic;
  }

  /** Returns the value of a constant interval, which may be text in quotes. */
  static Duration duration(Expression value) {
    Expression interval = Ops.as(value, TYPE);
    if (!is(interval)) {
      throw new QuireException("An interval is needed here, such as INTERVAL 30 MINUTE");
    }
    return Duration.of((Long) Ops.constant(micros(interval), DataType.LONG), ChronoUnit.MICROS);
  }

  static Expression text(Expression interval) {
    return Ops.call("intervalText", micros(interval));
  }

  /** Returns a part. Whole days are apart from the hours, and all parts have the same sign. */
  static Expression part(String name, Expression interval) {
    if (name.equals("epoch")) {
      return Ops.call("div", micros(interval), Ops.of(1_000_000));
    }
    Interval.Unit unit = Interval.unit(name);
    if (unit.months() > 0) {
      return Ops.call("times", micros(interval), Ops.of(0));
    }
    Expression units = micros(interval);
    if (unit.days() == 0) {
      String above = name.equals("hour") ? "day" : name.equals("minute") ? "hour" : "minute";
      units = Ops.call("remainder", units, Ops.of(Interval.unit(above).length()));
    }
    return Ops.call("quotient", units, Ops.of(unit.length()));
  }
}

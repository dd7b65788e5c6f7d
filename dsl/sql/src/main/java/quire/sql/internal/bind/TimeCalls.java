package quire.sql.internal.bind;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.chrono.IsoChronology;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAmount;
import java.util.List;
import java.util.Locale;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.TypeKind;
import quire.core.internal.function.scalar.BusinessDays;
import quire.core.internal.function.text.DatePattern;
import quire.core.internal.plan.Expression;

/** The SQL functions of dates and times. An INSTANT is seen in UTC. */
final class TimeCalls {
  static final long MICROS_PER_DAY = 86_400_000_000L;

  private TimeCalls() {}

  static void addTo(Family<Function<List<Expression>, Expression>> all) {
    String parts =
        "year quarter month week day hour minute second millisecond microsecond nanosecond decade"
            + " dayofmonth dayofweek weekday isodow dayofyear weekofyear weekofmonth isoyear era epoch";
    for (String name : parts.split(" ", -1)) {
      all.add(name, 1, 1, a -> part(name, a.get(0)));
    }
    all.add("date_part datepart", 2, 2, a -> part(TextCalls.text(a.get(0)), a.get(1)));
    all.add(
        "date_trunc datetrunc",
        2,
        2,
        a -> truncate(Interval.unit(TextCalls.text(a.get(0))), a.get(1)));
    all.add(
        "date_diff datediff",
        3,
        3,
        a -> boundaries(Interval.unit(TextCalls.text(a.get(0))), a.get(1), a.get(2)));
    all.add(
        "date_sub datesub",
        3,
        3,
        a -> whole(Interval.unit(TextCalls.text(a.get(0))), a.get(1), a.get(2)));
    all.add("date", 1, 1, a -> Ops.cast(a.get(0), DataType.DATE));
    all.add("make_date", 3, 3, a -> Ops.call("makeDate", a));
    all.add("last_day", 1, 1, a -> clock("monthEnd", List.of(time(a.get(0)))));
    all.add("days_in_month", 1, 1, a -> part("day", clock("monthEnd", List.of(time(a.get(0))))));
    all.add("epoch_ns", 1, 1, a -> clock("toEpoch", List.of(time(a.get(0))), ChronoUnit.NANOS));
    all.add("make_timestamp", 0, Family.ANY, TimeCalls::timestamp);
    all.add("make_timestamp_ms", 1, 1, a -> ofEpoch(a, ChronoUnit.MILLIS));
    all.add("make_timestamp_ns", 1, 1, a -> ofEpoch(a, ChronoUnit.NANOS));
    all.add("is_business_day", 1, Family.ANY, a -> business("isBusinessDay", a, time(a.get(0))));
    all.add(
        "add_business_days",
        2,
        Family.ANY,
        a -> business("plusBusinessDays", a, day(a.get(0)), a.get(1)));
    all.add(
        "business_days_between",
        2,
        Family.ANY,
        a -> business("businessDaysUntil", a, time(a.get(0)), time(a.get(1))));
    all.add("dayname", 1, 1, a -> clock("format", List.of(time(a.get(0))), "EEEE"));
    all.add("monthname", 1, 1, a -> clock("format", List.of(time(a.get(0))), "MMMM"));
    all.add("epoch_us", 1, 1, a -> micros(a.get(0)));
    all.add(
        "epoch_ms",
        1,
        1,
        a ->
            a.get(0).type().isInteger()
                ? Ops.call(
                    "ofOrdinal",
                    List.of(Ops.call("times", a.get(0), Ops.of(1000))),
                    DataType.DATETIME)
                : Ops.call("floorDiv", micros(a.get(0)), Ops.of(1000)));
    all.add(
        "to_timestamp",
        1,
        1,
        a ->
            Ops.call(
                "ofOrdinal",
                List.of(Ops.cast(Ops.call("times", a.get(0), Ops.of(1_000_000)), DataType.LONG)),
                DataType.INSTANT));
    all.add("timezone", 2, 2, a -> inZone(a.get(1), a.get(0)));
    all.add("strftime", 2, 2, a -> clock("format", List.of(moment(a.get(0))), pattern(a.get(1))));
    all.add("strptime", 2, 2, a -> parse("parse", a));
    all.add("try_strptime", 2, 2, a -> parse("tryParse", a));
  }

  private static Expression clock(String function, List<Expression> operands, Object... more) {
    return Ops.call(
        function,
        operands,
        Ops.concat(List.of(ZoneOffset.UTC, IsoChronology.INSTANCE), List.of(more)).toArray());
  }

  /** Calls a function of business days. The arguments after its operands are the holidays. */
  private static Expression business(
      String function, List<Expression> all, Expression... operands) {
    List<LocalDate> holidays =
        all.stream()
            .skip(operands.length)
            .map(day -> (LocalDate) Ops.constant(day, DataType.DATE))
            .toList();
    return clock(function, List.of(operands), BusinessDays.USUAL.withHolidays(holidays));
  }

  private static Expression timestamp(List<Expression> arguments) {
    if (arguments.size() != 1) {
      throw new QuireException(
          "make_timestamp takes only microseconds since 1970. From parts, write"
              + " make_date(y, m, d) + to_hours(h) + to_minutes(min) + to_seconds(s)");
    }
    return ofEpoch(arguments, ChronoUnit.MICROS);
  }

  private static Expression ofEpoch(List<Expression> number, ChronoUnit unit) {
    Expression moment = clock("fromEpoch", number, unit);
    return Ops.call(
        "ofOrdinal",
        List.of(Ops.call("ordinal", moment)),
        unit == ChronoUnit.NANOS ? DataType.DATETIME_NS : DataType.DATETIME);
  }

  private static Expression day(Expression value) {
    return Ops.as(value, DataType.DATE);
  }

  private static Expression time(Expression value) {
    return Ops.as(value, DataType.DATETIME);
  }

  /** Returns a value with a time of day. */
  static Expression moment(Expression value) {
    return value.type().equals(DataType.DATE) ? Ops.cast(value, DataType.DATETIME) : time(value);
  }

  /** Returns the microseconds since 1970, or since midnight. */
  static Expression micros(Expression value) {
    if (Elapsed.is(value)) {
      return Elapsed.micros(value);
    }
    Expression time = moment(value);
    if (!time.type().isTemporal()) {
      throw new QuireException(
          "A date or a time is needed here, not " + TypeNames.name(time.type()));
    }
    Expression units = Ops.call("ordinal", time);
    return time.type().scale() == 9 ? Ops.call("floorDiv", units, Ops.of(1000)) : units;
  }

  static Expression part(String written, Expression value) {
    String name = written.toLowerCase(Locale.ROOT).replaceFirst("s$", "");
    if (Elapsed.is(value)) {
      return Elapsed.part(name, value);
    }
    Expression time = time(value);
    Function<String, Expression> field = function -> clock(function, List.of(time));
    Expression part =
        switch (name) {
          case "year", "month", "week", "day", "era" -> field.apply(name);
          case "hour", "minute", "second" -> clock(name, List.of(moment(time)));
          case "dayofmonth" -> field.apply("day");
          case "weekofyear" -> field.apply("week");
          case "weekofmonth" -> field.apply("weekOfMonth");
          case "isoyear" -> field.apply("weekYear");
          case "isodow" -> field.apply("weekday");
          case "dayofyear", "doy" -> field.apply("dayOfYear");
          case "dayofweek", "dow", "weekday" -> Ops.call("mod", field.apply("weekday"), Ops.of(7));
          case "decade" -> Ops.call("quotient", field.apply("year"), Ops.of(10));
          case "quarter" ->
              Ops.call("quotient", Ops.call("plus", field.apply("month"), Ops.of(2)), Ops.of(3));
          case "millisecond" -> Ops.call("quotient", part("microsecond", time), Ops.of(1000));
          case "microsecond" -> Ops.call("mod", micros(time), Ops.of(60_000_000));
          case "nanosecond" ->
              Ops.call(
                  "plus",
                  Ops.call("times", part("second", time), Ops.of(1_000_000_000)),
                  clock("nano", List.of(moment(time))));
          case "epoch" -> Ops.call("div", micros(time), Ops.of(1_000_000));
          default -> throw new QuireException("A time has no part '" + written + "'");
        };
    return part.type().isInteger() ? Ops.cast(part, DataType.LONG) : part;
  }

  static Expression truncate(Interval.Unit unit, Expression value) {
    TemporalAmount step =
        unit.micros() > 0
            ? Duration.of(unit.micros(), ChronoUnit.MICROS)
            : Period.of(0, unit.months(), unit.days());
    if (unit.months() > 120) {
      throw new QuireException("A time can be truncated to a decade at most");
    }
    return clock("truncate", List.of(moment(value)), step);
  }

  static Expression months(Expression time) {
    return Ops.call(
        "plus",
        Ops.call("times", part("year", time), Ops.of(12)),
        Ops.call("minus", part("month", time), Ops.of(1)));
  }

  /** Counts the starts of a unit from one time to another. Weeks are counted as seven days. */
  private static Expression boundaries(Interval.Unit unit, Expression from, Expression to) {
    UnaryOperator<Expression> number =
        time ->
            unit.months() > 0
                ? Ops.call("floorDiv", months(time), Ops.of(unit.months()))
                : Ops.call(
                    "floorDiv", micros(time), Ops.of(Math.min(MICROS_PER_DAY, unit.length())));
    Expression count = Ops.call("minus", number.apply(to), number.apply(from));
    return unit.days() > 1 ? Ops.call("quotient", count, Ops.of(unit.days())) : count;
  }

  /** Counts the whole units from one time to another. */
  private static Expression whole(Interval.Unit unit, Expression from, Expression to) {
    Expression micros = Ops.call("minus", micros(to), micros(from));
    if (unit.months() == 0) {
      return Ops.call("quotient", micros, Ops.of(unit.length()));
    }
    // A month from the 31st is whole on the last day of a shorter one.
    BinaryOperator<Expression> forward =
        (early, late) -> {
          Expression count = Ops.call("minus", months(late), months(early));
          Expression reached = Ops.call("shift", moment(early), count, Ops.of(0), Ops.of(0));
          return Ops.when(
              Ops.compare("gt", reached, moment(late)), Ops.call("minus", count, Ops.of(1)), count);
        };
    Expression months =
        Ops.when(
            Ops.call("ge", micros, Ops.of(0)),
            forward.apply(from, to),
            Ops.call("times", forward.apply(to, from), Ops.of(-1)));
    return Ops.call("quotient", months, Ops.of(unit.months()));
  }

  /**
   * Adds days to a date, takes them from it, or counts those between two dates. Two times give an
   * interval.
   */
  static Expression arithmetic(String function, Expression a, Expression b) {
    boolean first = a.type().equals(DataType.DATE);
    boolean second = b.type().equals(DataType.DATE);
    if (function.equals("minus") && first && second) {
      return Ops.call(function, Ops.call("ordinal", a), Ops.call("ordinal", b));
    }
    if (function.equals("minus") && isDated(a) && isDated(b)) {
      return Elapsed.ofMicros(Ops.call(function, micros(a), micros(b)));
    }
    if (function.equals("plus") && second && a.type().isInteger()) {
      return arithmetic(function, /* a= */ b, /* b= */ a);
    }
    if ((function.equals("plus") || function.equals("minus")) && first && b.type().isInteger()) {
      return Ops.call(
          "ofOrdinal", List.of(Ops.call(function, Ops.call("ordinal", a), b)), DataType.DATE);
    }
    throw new QuireException(
        "There is no such arithmetic on %s and %s; add an INTERVAL, or count with date_diff"
            .formatted(TypeNames.name(a.type()), TypeNames.name(b.type())));
  }

  private static boolean isDated(Expression value) {
    return value.type().isTemporal() && !value.type().equals(DataType.TIME);
  }

  static Expression inZone(Expression value, Expression zone) {
    Expression time = moment(value);
    try {
      return Ops.call(
          TypeKind.of(time.type()) == TypeKind.INSTANT ? "toDateTime" : "toInstant",
          List.of(time),
          ZoneId.of(TextCalls.text(zone)),
          IsoChronology.INSTANCE);
    } catch (DateTimeException e) {
      throw new QuireException("There is no time zone '" + TextCalls.text(zone) + "'", e);
    }
  }

  private static String pattern(Expression format) {
    return Strftime.pattern(TextCalls.text(format));
  }

  private static Expression parse(String function, List<Expression> operands) {
    DatePattern dates = DatePattern.of(pattern(operands.get(1)));
    return moment(
        Ops.call(
            function,
            List.of(Ops.as(operands.get(0), DataType.STRING)),
            dates.reading(dates.types().get(0))));
  }
}

package quire.sql.internal.bind;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDateTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.sf.jsqlparser.expression.CastExpression;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Names;
import quire.core.internal.data.TypeKind;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Expression.Literal;

/** A length of time, as three integers. One with no months can also be a value: {@link Elapsed}. */
record Interval(Expression months, Expression days, Expression micros) {
  private static final Pattern PIECE =
      Pattern.compile(
          "\\G\\s*(?:([+-]?\\d{1,18}(?:\\.\\d{1,9})?)\\s*(\\p{Alpha}+)|(\\d{1,9}):(\\d\\d)(?::(\\d\\d))?)\\s*");
  private static final Map<String, Unit> UNITS = new LinkedHashMap<>();

  /** A unit, which has one of the three parts. */
  record Unit(int months, int days, long micros) {
    long length() {
      return days * TimeCalls.MICROS_PER_DAY + micros;
    }

    Interval times(Expression count) {
      // A fraction of a second counts, and a fraction of anything else is dropped.
      Expression whole =
          count.type().isInteger() || (micros > 0 && micros <= 1_000_000)
              ? count
              : Ops.call("round", List.of(count), 0, RoundingMode.DOWN);
      return new Interval(Ops.of(months), Ops.of(days), Ops.of(micros)).scaled(whole);
    }
  }

  static {
    add("millennium millennia", new Unit(12_000, 0, 0));
    add("century centuries", new Unit(1200, 0, 0));
    add("decade", new Unit(120, 0, 0));
    add("year yr y", new Unit(12, 0, 0));
    add("quarter", new Unit(3, 0, 0));
    add("month mon", new Unit(1, 0, 0));
    add("week w", new Unit(0, 7, 0));
    add("day d", new Unit(0, 1, 0));
    add("hour hr h", new Unit(0, 0, 3_600_000_000L));
    add("minute min m", new Unit(0, 0, 60_000_000));
    add("second sec s", new Unit(0, 0, 1_000_000));
    add("millisecond ms", new Unit(0, 0, 1000));
    add("microsecond us", new Unit(0, 0, 1));
  }

  private static void add(String names, Unit unit) {
    for (String name : names.split(" ", -1)) {
      UNITS.put(name, unit);
    }
  }

  static Unit unit(String written) {
    String name = written.toLowerCase(Locale.ROOT);
    Unit unit = UNITS.getOrDefault(name, UNITS.get(name.replaceFirst("s$", "")));
    if (unit == null) {
      throw Names.unknown("unit", written, UNITS.keySet());
    }
    return unit;
  }

  /** Returns whether a function makes an interval. INTERVAL itself reaches the parser as one. */
  static boolean isCall(String name) {
    return name.equals("to_interval")
        || name.matches("to_(year|month|week|day|hour|minute|(milli|micro)?second)s");
  }

  /** Binds a node if it is an interval. */
  static Optional<Interval> of(Scalars scalars, Object node) {
    if (node instanceof CastExpression cast
        && cast.getColDataType().toString().equalsIgnoreCase("interval")) {
      return Optional.of(parse(TextCalls.text(scalars.bind(cast.getLeftExpression()))));
    }
    if (node instanceof net.sf.jsqlparser.expression.Function call
        && isCall(Binding.key(call.getName()))
        && call.getParameters() != null) {
      return Optional.of(
          scalars.binding.at(
              call,
              () -> of(Binding.key(call.getName()), scalars.bind((List<?>) call.getParameters()))));
    }
    return Optional.empty();
  }

  private static Interval of(String function, List<Expression> operands) {
    boolean keyword = function.equals("to_interval");
    if (operands.size() > (keyword ? 2 : 1)) {
      throw new QuireException("The function " + function + " takes one argument");
    }
    if (keyword && operands.size() == 1) {
      return parse(TextCalls.text(operands.get(0)));
    }
    return unit(keyword ? TextCalls.text(operands.get(1)) : function.substring(3))
        .times(Ops.as(operands.get(0), DataType.DOUBLE));
  }

  static Interval parse(String text) {
    Interval sum = unit("day").times(Ops.of(0));
    Matcher piece = PIECE.matcher(text);
    int end = 0;
    for (; piece.find(); end = piece.end()) {
      if (piece.group(1) == null) {
        long seconds =
            (Long.parseLong(piece.group(3)) * 60 + Long.parseLong(piece.group(4))) * 60
                + (piece.group(5) == null ? 0 : Long.parseLong(piece.group(5)));
        sum = sum.plus(unit("second").times(Ops.of(seconds)));
        continue;
      }
      Unit unit = unit(piece.group(2));
      BigDecimal count = new BigDecimal(piece.group(1));
      if (count.scale() > 0 && unit.months > 0) {
        throw new QuireException("An interval has whole months, not '" + text + "'");
      }
      sum =
          sum.plus(
              (count.scale() > 0
                  ? new Interval(Ops.of(0), Ops.of(0), Ops.of(unit.length())).scaled(Ops.of(count))
                  : unit.times(Ops.of(count))));
    }
    if (end == 0 || end < text.length()) {
      throw new QuireException("'" + text + "' is not an interval, such as '1 day 2 hours'");
    }
    return sum;
  }

  /** Returns a value that is an interval as one. */
  static Interval of(Expression elapsed) {
    return new Interval(Ops.of(0L), Ops.of(0L), Elapsed.micros(elapsed));
  }

  Expression value() {
    if (!(months instanceof Literal)
        || !Objects.equals(Ops.constant(Ops.cast(months, DataType.LONG)), 0L)) {
      throw new QuireException(
          "An interval of months is not supported as a value, since it has no fixed length; add it to a time");
    }
    return Elapsed.ofMicros(
        days.equals(Ops.of(0L))
            ? micros
            : Ops.call("plus", Ops.call("times", days, Ops.of(TimeCalls.MICROS_PER_DAY)), micros));
  }

  Interval plus(Interval other) {
    return new Interval(
        Ops.call("plus", months, other.months),
        Ops.call("plus", days, other.days),
        Ops.call("plus", micros, other.micros));
  }

  Interval times(Expression factor) {
    if (!factor.type().isInteger()) {
      return of(Elapsed.ofSeconds(Ops.call("times", value(), Ops.cast(factor, DataType.DOUBLE))));
    }
    return scaled(factor);
  }

  private Interval scaled(Expression factor) {
    UnaryOperator<Expression> scale =
        part ->
            // Where the whole is null some other part is, unless all are zero.
            isZero(part) && !(isZero(months) && isZero(days) && isZero(micros))
                ? Ops.of(0L)
                : Ops.cast(Ops.call("times", part, factor), DataType.LONG);
    return new Interval(scale.apply(months), scale.apply(days), scale.apply(micros));
  }

  private static boolean isZero(Expression part) {
    return part.equals(Ops.of(0)) || part.equals(Ops.of(0L));
  }

  Expression after(Expression time) {
    if (time.type().equals(DataType.DATE)
        && months.equals(Ops.of(0L))
        && micros.equals(Ops.of(0L))) {
      return TimeCalls.moment(TimeCalls.arithmetic("plus", time, Ops.cast(days, DataType.INT)));
    }
    return Ops.call("shift", TimeCalls.moment(time), months, days, micros);
  }

  /**
   * Returns the start of a time's bucket.
   *
   * @param third an offset, a time at which some bucket starts, or a zone
   */
  Expression bucket(Expression time, Object third) {
    Expression start;
    if (third instanceof Interval offset) {
      start = offset.after(bucket(offset.times(Ops.of(-1)).after(time)));
    } else if (TypeKind.of(time.type()) == TypeKind.INSTANT
        && Ops.isLoose((Expression) third)
        && !TextCalls.text((Expression) third).matches("\\d.*")) {
      start =
          TimeCalls.inZone(bucket(TimeCalls.inZone(time, (Expression) third)), (Expression) third);
    } else {
      start = from(time, Ops.cast((Expression) third, DataType.DATETIME));
    }
    return Ops.cast(start, time.type().isTemporal() ? time.type() : DataType.DATETIME);
  }

  /**
   * Returns the start of a time's bucket. Buckets start in January 2000, or on its first Monday.
   */
  Expression bucket(Expression time) {
    return from(time, Ops.of(LocalDateTime.of(2000, 1, 3, 0, 0)));
  }

  private Expression from(Expression time, Expression given) {
    long inMonths = (Long) Ops.constant(months, DataType.LONG);
    long length =
        (Long) Ops.constant(days, DataType.LONG) * TimeCalls.MICROS_PER_DAY
            + (Long) Ops.constant(micros, DataType.LONG);
    if (inMonths < 0 || length < 0 || (inMonths > 0) == (length > 0)) {
      throw new QuireException("A bucket is some months, or else some days and less, above zero");
    }
    Expression origin = inMonths > 0 ? TimeCalls.truncate(unit("month"), given) : given;
    UnaryOperator<Expression> number = inMonths > 0 ? TimeCalls::months : TimeCalls::micros;
    Expression size = Ops.of(inMonths + length);
    Expression passed = Ops.call("minus", number.apply(time), number.apply(origin));
    Expression whole = Ops.call("times", Ops.call("floorDiv", passed, size), size);
    Expression start = unit(inMonths > 0 ? "month" : "microsecond").times(whole).after(origin);
    return Ops.cast(start, time.type().isTemporal() ? time.type() : DataType.DATETIME);
  }
}

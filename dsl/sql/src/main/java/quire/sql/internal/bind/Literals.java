package quire.sql.internal.bind;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;
import java.util.Optional;
import net.sf.jsqlparser.expression.BooleanValue;
import net.sf.jsqlparser.expression.DateTimeLiteralExpression;
import net.sf.jsqlparser.expression.DoubleValue;
import net.sf.jsqlparser.expression.JdbcParameter;
import net.sf.jsqlparser.expression.LongValue;
import net.sf.jsqlparser.expression.NullValue;
import net.sf.jsqlparser.expression.StringValue;
import net.sf.jsqlparser.expression.TimeKeyExpression;
import quire.core.DataType;
import quire.core.internal.plan.Expression;
import quire.sql.internal.parse.Parsed;

/** Binds the values that a statement spells out, and its parameters. */
final class Literals {
  private Literals() {}

  static Expression bind(Binding binding, Object node) {
    if (node instanceof NullValue) {
      return Ops.NULL;
    }
    if (node instanceof BooleanValue truth) {
      return Ops.of(truth.getValue());
    }
    if (node instanceof LongValue || node instanceof DoubleValue) {
      return number(node.toString());
    }
    if (node instanceof StringValue text) {
      return Ops.of(Parsed.unquote("'" + text.getValue() + "'"));
    }
    if (node instanceof JdbcParameter parameter) {
      Object value = binding.parameter(parameter.getIndex());
      return Ops.of(value instanceof BigInteger whole ? new BigDecimal(whole) : value);
    }
    if (node instanceof DateTimeLiteralExpression time) {
      return Ops.as(
          Ops.of(Parsed.unquote(time.getValue())), TypeNames.parse(time.getType().name()));
    }
    if (node instanceof TimeKeyExpression key) {
      return clock(binding, key.getStringValue().replace("()", ""))
          .orElseThrow(() -> binding.refuse(key.getStringValue()));
    }
    throw binding.refuse("'" + binding.parsed.written(node) + "' in this place");
  }

  /** Returns the time in UTC that a name such as {@code current_date} stands for. */
  static Optional<Expression> clock(Binding binding, String name) {
    DataType type =
        switch (name.toLowerCase(Locale.ROOT)) {
          case "now", "current_timestamp" -> DataType.INSTANT;
          case "today", "current_date" -> DataType.DATE;
          case "localtimestamp" -> DataType.DATETIME;
          case "localtime", "current_time" -> DataType.TIME;
          default -> null;
        };
    return Optional.ofNullable(type).map(known -> Ops.cast(Ops.of(binding.now()), known));
  }

  private static Expression number(String text) {
    boolean exact =
        text.length() <= DataType.MAX_PRECISION + (text.contains(".") ? 1 : 0)
            && !text.toLowerCase(Locale.ROOT).contains("e");
    if (!exact) {
      return Ops.of(Double.valueOf(text));
    }
    BigDecimal value = new BigDecimal(text);
    int bits = text.contains(".") ? Long.SIZE : value.toBigInteger().bitLength();
    if (bits < Integer.SIZE) {
      return Ops.of(value.intValue());
    }
    return bits < Long.SIZE ? Ops.of(value.longValue()) : Ops.of(value);
  }
}

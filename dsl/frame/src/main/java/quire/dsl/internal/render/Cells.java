package quire.dsl.internal.render;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import quire.core.Column;
import quire.core.internal.data.Texts;

/** The text of values in a table for people. */
public final class Cells {
  private static final int MOST_DECIMALS = 6;
  private static final MathContext DIGITS = new MathContext(MOST_DECIMALS);

  private Cells() {}

  /** Returns the exact text of a value, quoted if it could pass for null, nothing or other text. */
  public static String exact(@Nullable Object value) {
    if (value instanceof String text
        && (text.isEmpty() || text.equals("null") || !text.strip().equals(text))) {
      return '"' + text + '"';
    }
    return Texts.of(value);
  }

  /** Returns the texts of a column's values. Floats are rounded to line up at the point. */
  public static List<String> of(Column column) {
    List<@Nullable Object> values = new ArrayList<>();
    column.forEach(values::add);
    if (!column.type().isFloating()) {
      return values.stream().map(Cells::exact).toList();
    }
    int decimals = 1;
    for (Object value : values) {
      if (value instanceof Number number && isPlain(number.doubleValue())) {
        decimals = Math.max(decimals, rounded(number).stripTrailingZeros().scale());
      }
    }
    List<String> texts = new ArrayList<>();
    for (Object value : values) {
      texts.add(value instanceof Number number ? real(number, decimals) : exact(value));
    }
    return texts;
  }

  private static boolean isPlain(double value) {
    return value == 0 || (Math.abs(value) >= 1e-4 && Math.abs(value) < 1e16);
  }

  private static BigDecimal rounded(Number number) {
    return new BigDecimal(Texts.of(number)).setScale(MOST_DECIMALS, RoundingMode.HALF_EVEN);
  }

  private static String real(Number number, int decimals) {
    if (isPlain(number.doubleValue())) {
      return rounded(number).setScale(decimals, RoundingMode.UNNECESSARY).toPlainString();
    }
    if (!Double.isFinite(number.doubleValue())) {
      return Texts.of(number);
    }
    return Texts.ofDouble(new BigDecimal(Texts.of(number)).round(DIGITS).doubleValue());
  }
}

package quire.core.internal.data;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;

/**
 * The one text form of each value, the same in every locale and on every JDK: shortest floats, ISO
 * dates and times with seconds, binary as {@code 0x00FFx0}, and lists and structs as JSON.
 */
public final class Texts {
  private Texts() {}

  /** Returns the text of a column's value, and {@code null} as that word. */
  public static String of(@Nullable Object value) {
    if (value instanceof Double real) {
      return ofDouble(real);
    }
    if (value instanceof Float real) {
      return ofFloat(real);
    }
    if (value instanceof BigDecimal decimal) {
      return Math.abs((long) decimal.scale()) > 2 * DataType.MAX_PRECISION
          ? decimal.toString()
          : decimal.toPlainString();
    }
    if (value instanceof byte[] bytes) {
      return "0x" + HexFormat.of().withUpperCase().formatHex(bytes) + "x0";
    }
    if (value instanceof LocalTime time) {
      return time.getSecond() == 0 && time.getNano() == 0 ? time + ":00" : time.toString();
    }
    if (value instanceof LocalDateTime moment) {
      return moment.toLocalDate() + "T" + of(moment.toLocalTime());
    }
    return value instanceof List || value instanceof Map ? json(value) : String.valueOf(value);
  }

  /**
   * Returns a value as JSON without spaces. What JSON has no form for, such as NaN, is a string.
   */
  public static String json(@Nullable Object value) {
    StringBuilder text = new StringBuilder();
    json(value, text, 0);
    return text.toString();
  }

  private static void json(@Nullable Object value, StringBuilder out, int depth) {
    Types.checkDepth(depth);
    String comma = "";
    if (value instanceof List<?> list) {
      out.append('[');
      for (Object element : list) {
        json(element, out.append(comma), depth + 1);
        comma = ",";
      }
      out.append(']');
    } else if (value instanceof Map<?, ?> fields) {
      out.append('{');
      for (Map.Entry<?, ?> field : fields.entrySet()) {
        quote(of(field.getKey()), out.append(comma));
        json(field.getValue(), out.append(':'), depth + 1);
        comma = ",";
      }
      out.append('}');
    } else if (value == null
        || value instanceof Boolean
        || (value instanceof Number number && Double.isFinite(number.doubleValue()))) {
      out.append(of(value));
    } else {
      quote(of(value), out);
    }
  }

  private static void quote(String text, StringBuilder out) {
    out.append('"');
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      int escape = next < ' ' || next == '"' || next == '\\' ? "\"\\\b\f\n\r\t".indexOf(next) : -1;
      if (escape >= 0) {
        out.append('\\').append("\"\\bfnrt".charAt(escape));
      } else if (next < ' ') {
        out.append("\\u").append(HexFormat.of().withUpperCase().toHexDigits(next));
      } else {
        out.append(next);
      }
    }
    out.append('"');
  }

  /** Returns the shortest text that reads back as this double. */
  public static String ofDouble(double value) {
    String text = Double.toString(value);
    return isFinal(value, text)
        ? text
        : shortest(value, text, digits -> Double.parseDouble(digits) == value);
  }

  /** Returns the shortest text that reads back as this float. */
  public static String ofFloat(float value) {
    String text = Float.toString(value);
    return isFinal(value, text)
        ? text
        : shortest(value, text, digits -> Float.parseFloat(digits) == value);
  }

  // The JDK's plain notation is what we want. Before JDK 19 its other one can have a digit too
  // many.
  private static boolean isFinal(double value, String text) {
    return !Double.isFinite(value) || text.indexOf('E') < 0;
  }

  private static String shortest(double value, String text, Predicate<String> readsBack) {
    BigDecimal exact = new BigDecimal(value);
    BigDecimal best = new BigDecimal(text).stripTrailingZeros();
    for (int digits = best.precision(); digits > 0; digits--) {
      BigDecimal rounded = exact.round(new MathContext(digits, RoundingMode.HALF_EVEN));
      if (readsBack.test(rounded.toString())) {
        best = rounded.stripTrailingZeros();
      } else if (digits < best.precision()) {
        break;
      }
    }
    int exponent = best.precision() - best.scale() - 1;
    if (exponent >= -4 && exponent < 16) {
      return best.toPlainString() + (best.scale() > 0 ? "" : ".0");
    }
    return best.movePointLeft(exponent).stripTrailingZeros().toPlainString()
        + (exponent < 0 ? "e-" : "e+")
        + (Math.abs(exponent) < 10 ? "0" : "")
        + Math.abs(exponent);
  }
}

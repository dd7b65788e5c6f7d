package quire.io.json.internal;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import net.thisptr.jackson.jq.exception.JsonQueryException;
import org.jspecify.annotations.Nullable;
import quire.core.internal.data.Texts;
import quire.core.internal.function.text.TextBuffer;

/** Turns JSON and the values of columns into the trees that filters work on, and prints those. */
final class JqValues {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
  private static final int DOUBLE_DIGITS = 17;
  private static final double WHOLE_BELOW = 1e17;
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?");
  private static final Pattern INTEGER = Pattern.compile("[-+]?\\d{1,38}");

  private JqValues() {}

  /**
   * Returns the value that a parser is at, and moves to its end. A long number keeps its digits.
   */
  static JsonNode read(JsonParser in) throws IOException {
    switch (in.currentToken()) {
      case START_OBJECT -> {
        ObjectNode object = NODES.objectNode();
        for (String key = in.nextFieldName(); key != null; key = in.nextFieldName()) {
          in.nextToken();
          object.set(key, read(in));
        }
        return object;
      }
      case START_ARRAY -> {
        ArrayNode array = NODES.arrayNode();
        while (in.nextToken() != JsonToken.END_ARRAY) {
          array.add(read(in));
        }
        return array;
      }
      default -> {
        return of(scalar(in));
      }
    }
  }

  private static @Nullable Object scalar(JsonParser in) throws IOException {
    return switch (in.currentToken()) {
      case VALUE_STRING -> in.getText();
      case VALUE_NUMBER_INT -> in.getNumberValue();
      case VALUE_NUMBER_FLOAT ->
          Syntax.isBinary(in) || (in.getTextLength() > DOUBLE_DIGITS && !in.isNaN())
              ? in.getNumberValueExact()
              : (Object) in.getDoubleValue();
      case VALUE_TRUE, VALUE_FALSE -> in.getBooleanValue();
      default -> in.getEmbeddedObject();
    };
  }

  /** Returns a value of a column. What JSON has no form for, such as a date, is its text. */
  static JsonNode of(@Nullable Object value) {
    if (value == null || value instanceof String) {
      return value == null ? NODES.nullNode() : NODES.textNode((String) value);
    }
    if (value instanceof Number number) {
      return ofNumber(number);
    }
    if (value instanceof List<?> list) {
      ArrayNode array = NODES.arrayNode(list.size());
      list.forEach(element -> array.add(of(element)));
      return array;
    }
    if (value instanceof Map<?, ?> struct) {
      ObjectNode object = NODES.objectNode();
      struct.forEach((name, field) -> object.set((String) name, of(field)));
      return object;
    }
    return value instanceof Boolean truth
        ? NODES.booleanNode(truth)
        : NODES.textNode(Texts.of(value));
  }

  private static JsonNode ofNumber(Number number) {
    if (number instanceof BigDecimal decimal) {
      boolean tooLong = decimal.stripTrailingZeros().precision() > DOUBLE_DIGITS - 2;
      return decimal.scale() == 0
          ? ofNumber(decimal.toBigInteger())
          : tooLong && Double.isFinite(decimal.doubleValue())
              ? DecimalNode.valueOf(decimal)
              : NODES.numberNode(decimal.doubleValue());
    }
    if (number instanceof Double || number instanceof Float) {
      return NODES.numberNode(
          number instanceof Float ? Double.parseDouble(Texts.of(number)) : number.doubleValue());
    }
    if (number instanceof BigInteger big && big.bitLength() >= Long.SIZE) {
      return NODES.numberNode(big);
    }
    long whole = number.longValue();
    return whole == (int) whole ? NODES.numberNode((int) whole) : NODES.numberNode(whole);
  }

  /** Does {@code tonumber}. */
  static JsonNode number(JsonNode value) throws JsonQueryException {
    if (value.isNumber()) {
      return value;
    }
    String text = value.asText().strip();
    if (!value.isTextual() || !NUMBER.matcher(text).matches()) {
      throw new JsonQueryException("%s cannot be parsed as a number", value);
    }
    return INTEGER.matcher(text).matches()
        ? ofNumber(new BigInteger(text))
        : ofNumber(Double.parseDouble(text));
  }

  /** Does {@code implode}. */
  static JsonNode implode(JsonNode points) throws JsonQueryException {
    StringBuilder text = new StringBuilder();
    boolean valid = points.isArray();
    for (JsonNode point : points) {
      valid &= point.isNumber();
      text.appendCodePoint(point.asInt());
    }
    if (!valid) {
      throw new JsonQueryException("%s is not an array of code points", points);
    }
    return NODES.textNode(text.toString());
  }

  /** Moves the letters of one case of ASCII to the other, given the first of each. */
  static JsonNode shifted(JsonNode text, char from, char to) throws JsonQueryException {
    if (!text.isTextual()) {
      throw new JsonQueryException("%s has no letter case", text);
    }
    char[] chars = text.asText().toCharArray();
    for (int i = 0; i < chars.length; i++) {
      if (chars[i] >= from && chars[i] <= from + 'z' - 'a') {
        chars[i] = (char) (chars[i] - from + to);
      }
    }
    return NODES.textNode(new String(chars));
  }

  /** Joins the scalars of an array into a line of delimited text. */
  static JsonNode row(JsonNode cells, String delimiter, UnaryOperator<String> escape)
      throws JsonQueryException {
    StringJoiner line = new StringJoiner(delimiter);
    boolean valid = cells.isArray();
    for (JsonNode cell : cells) {
      valid &= cell.isValueNode();
      line.add(cell.isTextual() ? escape.apply(cell.asText()) : json(cell).replace("null", ""));
    }
    if (!valid) {
      throw new JsonQueryException("%s is not an array of scalars, so it is no row", cells);
    }
    return NODES.textNode(line.toString());
  }

  static String json(JsonNode value) {
    TextBuffer text = new TextBuffer();
    print(value, false, text);
    return text.from(0);
  }

  /**
   * Appends a value as {@code jq -c} prints it.
   *
   * @param typed whether doubles are to read back as such, even if they are whole or not finite
   */
  static void print(JsonNode value, boolean typed, TextBuffer out) {
    if (value.isTextual()) {
      quote(value.asText(), out);
    } else if (value.isContainerNode()) {
      out.add(value.isArray() ? '[' : '{');
      int start = out.size;
      Iterator<String> keys = value.fieldNames();
      for (JsonNode part : value) {
        if (out.size > start) {
          out.add(',');
        }
        if (keys.hasNext()) {
          quote(keys.next(), out);
          out.add(':');
        }
        print(part, typed, out);
      }
      out.add(value.isArray() ? ']' : '}');
    } else if (value.isDouble()) {
      out.add(typed ? Texts.ofDouble(value.asDouble()) : real(value.asDouble()));
    } else {
      out.add(value.isBigDecimal() ? Texts.of(value.decimalValue()) : value.asText());
    }
  }

  private static String real(double value) {
    if (Double.isNaN(value)) {
      return "null";
    }
    return value == Math.rint(value) && Math.abs(value) < WHOLE_BELOW
        ? Long.toString((long) value)
        : Texts.ofDouble(Math.max(-Double.MAX_VALUE, Math.min(Double.MAX_VALUE, value)));
  }

  /** Half a surrogate pair is escaped too, since it has no form in UTF-8. */
  private static void quote(String text, TextBuffer out) {
    out.add('"');
    for (int i = 0; i < text.length(); ) {
      int next = text.codePointAt(i);
      i += Character.charCount(next);
      if (next >= ' ' && next < 0x7F && next != '"' && next != '\\') {
        out.add(next);
      } else if (next > 0x7F && Character.getType(next) != Character.SURROGATE) {
        out.add(Character.toString(next));
      } else {
        int letter = "\"\\\b\f\n\r\t".indexOf(next);
        out.add(
            letter >= 0
                ? "\\" + "\"\\bfnrt".charAt(letter)
                : "\\u" + HexFormat.of().toHexDigits((char) next));
      }
    }
    out.add('"');
  }
}

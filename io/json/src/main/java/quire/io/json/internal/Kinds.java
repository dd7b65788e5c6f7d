package quire.io.json.internal;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;
import quire.core.DataType;
import quire.core.internal.function.text.Reading;

/**
 * The kinds of value that some place in the rows has, from which the type of its column follows.
 */
final class Kinds {
  static final int OBJECT = 1;
  static final int ARRAY = 1 << 1;

  /** Objects with so many different keys that those are data. */
  static final int CROWDED = 1 << 2;

  /** Something that only text holds, such as a number beyond the doubles. */
  static final int OPAQUE = 1 << 3;

  private static final int BOOL = 1 << 4;
  private static final int INTEGER = 1 << 5;

  /** An integer that no double equals. */
  private static final int PRECISE = 1 << 6;

  /** An integer that no long equals, or a decimal of CBOR. */
  private static final int DECIMAL = 1 << 7;

  private static final int REAL = 1 << 8;
  private static final int NOT_FINITE = 1 << 9;
  private static final int TEXT = 1 << 10;
  private static final int BYTES = 1 << 11;

  private static final int LONGEST_MOMENT = 48;
  private static final List<Reading> MOMENTS =
      Stream.of(
              DataType.DATE,
              DataType.TIME,
              DataType.DATETIME,
              DataType.DATETIME_NS,
              DataType.INSTANT,
              DataType.INSTANT_NS)
          .map(Reading::of)
          .toList();

  private int seen;

  /** A bit for each of the moments that every string has been. */
  private int moments = (1 << MOMENTS.size()) - 1;

  private long wholeDigits = 1;
  private int scale;

  /** Returns whether there are no kinds but these. */
  boolean only(int allowed) {
    return (seen & ~allowed) == 0;
  }

  boolean has(int kind) {
    return (seen & kind) != 0;
  }

  /** Adds a kind, and returns whether it is new. */
  boolean add(int kind) {
    boolean unseen = !has(kind);
    seen |= kind;
    return unseen;
  }

  void addAll(Kinds other) {
    seen |= other.seen;
    moments &= other.moments;
    wholeDigits = Math.max(wholeDigits, other.wholeDigits);
    scale = Math.max(scale, other.scale);
  }

  /** Returns the scalar type that holds every value. Text does, where no other will. */
  DataType type() {
    if (seen == 0) {
      return DataType.STRING;
    }
    if (only(INTEGER | PRECISE)) {
      return DataType.LONG;
    }
    long whole = Math.max(wholeDigits, has(INTEGER | PRECISE) ? DataType.LONG.precision() : 0);
    if (only(INTEGER | PRECISE | DECIMAL) && whole + scale <= DataType.MAX_PRECISION) {
      return DataType.decimal((int) whole + scale, scale);
    }
    if (only(INTEGER | REAL | NOT_FINITE) && !only(NOT_FINITE)) {
      return DataType.DOUBLE;
    }
    if (only(TEXT) && moments != 0) {
      return MOMENTS.get(Integer.numberOfTrailingZeros(moments)).type();
    }
    return only(BOOL) ? DataType.BOOL : only(BYTES) ? DataType.BINARY : DataType.STRING;
  }

  /**
   * Takes note of the value that a parser is at, and returns whether the type may have changed.
   *
   * @param spelled holds the value already, if it is a string
   */
  boolean note(JsonParser in, JsonToken token, Spelled spelled) throws IOException {
    return switch (token) {
      case VALUE_STRING -> moments != 0 && noteText(spelled);
      case VALUE_NUMBER_INT ->
          in.getNumberType() == JsonParser.NumberType.BIG_INTEGER
              ? noteDecimal(in.getDecimalValue())
              : add(isDouble(in.getLongValue()) ? INTEGER : PRECISE);
      case VALUE_NUMBER_FLOAT ->
          in.getNumberTypeFP() == JsonParser.NumberTypeFP.BIG_DECIMAL
              ? noteDecimal(in.getDecimalValue())
              : add(Double.isInfinite(in.getDoubleValue()) && !in.isNaN() ? OPAQUE : REAL);
      case START_OBJECT -> add(OBJECT);
      case START_ARRAY -> add(ARRAY);
      case VALUE_EMBEDDED_OBJECT -> add(BYTES);
      default -> add(BOOL);
    };
  }

  private static boolean isDouble(long value) {
    return (long) (double) value == value && value != Long.MAX_VALUE;
  }

  private boolean noteDecimal(BigDecimal value) {
    long whole = (long) value.precision() - value.scale();
    boolean wider = whole > wholeDigits || value.scale() > scale;
    wholeDigits = Math.max(wholeDigits, whole);
    scale = Math.max(scale, value.scale());
    return add(DECIMAL) || wider;
  }

  private boolean noteText(Spelled text) {
    // The moments that are left differ only in their range, and all hold these two centuries.
    if (has(TEXT)
        && (text.startsWith('2', '0') || text.startsWith('1', '9'))
        && text.length() <= LONGEST_MOMENT
        && text.parse(MOMENTS.get(Integer.numberOfTrailingZeros(moments)))) {
      return false;
    }
    if (text.is("NaN") || text.is("Infinity") || text.is("-Infinity")) {
      return add(NOT_FINITE);
    }
    int before = moments;
    for (int left = before; left != 0; left &= left - 1) {
      int moment = Integer.numberOfTrailingZeros(left);
      if (text.length() > LONGEST_MOMENT || !text.parse(MOMENTS.get(moment))) {
        moments &= ~(1 << moment);
      }
    }
    return add(TEXT) || moments != before;
  }
}

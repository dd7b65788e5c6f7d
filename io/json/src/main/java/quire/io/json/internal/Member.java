package quire.io.json.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.function.text.Reading;
import quire.core.internal.function.text.Spans;
import quire.io.internal.columnar.UniqueNames;

/** What all rows have under one key: the kinds of its values, and the keys of its objects. */
final class Member {
  private static final int MOST_COLUMNS = 100_000;
  // An object with more keys than this is a map, whose keys are data.
  private static final int MOST_KEYS = 1000;
  private static final int LONGEST_MOMENT = 48;
  private static final Set<String> NOT_FINITE = Set.of("NaN", "Infinity", "-Infinity");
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

  private enum Kind {
    BOOL,
    INTEGER,
    /** An integer that no double equals. */
    PRECISE,
    /** An integer that no long equals, or a decimal of CBOR. */
    DECIMAL,
    REAL,
    NOT_FINITE,
    TEXT,
    BYTES,
    OBJECT,
    NESTED
  }

  final Map<String, Member> members = new LinkedHashMap<>();
  private final @Nullable String name;
  private final EnumSet<Kind> kinds = EnumSet.noneOf(Kind.class);
  private final List<Reading> moments = new ArrayList<>(MOMENTS);
  private final Batch spare = new Batch();
  private long wholeDigits = 1;
  private int scale;
  private int present;
  private long lastRow = -1;

  /** Creates the member of a column's name, or with none, the row itself. */
  Member(@Nullable String name) {
    this.name = name;
  }

  String name() {
    return requireNonNull(name);
  }

  /** Reads text into the one slot of a batch, if it fits. */
  static boolean parse(Reading reading, String text, Batch out) {
    byte[] bytes = text.getBytes(UTF_8);
    return reading.parse(
        Arrays.copyOf(bytes, bytes.length + Spans.SLACK), 0, bytes.length, out.reset(1), 0);
  }

  /** Takes note of the value that a parser is at, and moves to its end. */
  private void observe(JsonParser in, long row) throws IOException {
    present += in.currentToken() == JsonToken.VALUE_NULL ? 0 : 1;
    switch (in.currentToken()) {
      case VALUE_TRUE, VALUE_FALSE -> kinds.add(Kind.BOOL);
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> observeNumber(in);
      case VALUE_STRING -> observeText(in);
      case VALUE_EMBEDDED_OBJECT -> kinds.add(Kind.BYTES);
      case START_OBJECT -> observeObject(in, row);
      case START_ARRAY -> {
        kinds.add(Kind.NESTED);
        in.skipChildren();
      }
      default -> {}
    }
  }

  /** Returns whether this is always an object, and so gives a column for each of its keys. */
  boolean isStruct() {
    return !members.isEmpty() && only(Kind.OBJECT);
  }

  /** Returns the type that holds every value. Text does, where no other will. */
  DataType type() {
    if (kinds.isEmpty()) {
      return DataType.STRING;
    }
    if (only(Kind.INTEGER, Kind.PRECISE)) {
      return DataType.LONG;
    }
    if (only(Kind.INTEGER, Kind.PRECISE, Kind.DECIMAL)
        && wholeDigits + scale <= DataType.MAX_PRECISION) {
      return DataType.decimal((int) wholeDigits + scale, scale);
    }
    if (only(Kind.INTEGER, Kind.REAL, Kind.NOT_FINITE) && !only(Kind.NOT_FINITE)) {
      return DataType.DOUBLE;
    }
    if (only(Kind.TEXT) && !moments.isEmpty()) {
      return moments.get(0).type();
    }
    return only(Kind.BOOL) ? DataType.BOOL : only(Kind.BYTES) ? DataType.BINARY : DataType.STRING;
  }

  private boolean only(Kind... allowed) {
    return List.of(allowed).containsAll(kinds);
  }

  private void observeNumber(JsonParser in) throws IOException {
    boolean fraction = in.currentToken() == JsonToken.VALUE_NUMBER_FLOAT;
    if (fraction && in.getNumberTypeFP() != JsonParser.NumberTypeFP.BIG_DECIMAL) {
      boolean overflows = !in.isNaN() && Double.isInfinite(in.getDoubleValue());
      kinds.add(overflows ? Kind.NESTED : Kind.REAL);
    } else if (fraction || in.getNumberType() == JsonParser.NumberType.BIG_INTEGER) {
      BigDecimal value = in.getDecimalValue();
      kinds.add(Kind.DECIMAL);
      wholeDigits = Math.max(wholeDigits, (long) value.precision() - value.scale());
      scale = Math.max(scale, value.scale());
    } else {
      long value = in.getLongValue();
      kinds.add(
          (long) (double) value == value && value != Long.MAX_VALUE ? Kind.INTEGER : Kind.PRECISE);
      wholeDigits = Math.max(wholeDigits, DataType.LONG.precision());
    }
  }

  private void observeText(JsonParser in) throws IOException {
    if (moments.isEmpty()) {
      return;
    }
    String text = in.getText();
    if (NOT_FINITE.contains(text)) {
      kinds.add(Kind.NOT_FINITE);
    } else {
      kinds.add(Kind.TEXT);
      moments.removeIf(reading -> text.length() > LONGEST_MOMENT || !parse(reading, text, spare));
    }
  }

  private void observeObject(JsonParser in, long row) throws IOException {
    kinds.add(Kind.OBJECT);
    for (String key = in.nextFieldName(); key != null; key = in.nextFieldName()) {
      in.nextToken();
      if (kinds.contains(Kind.NESTED)) {
        in.skipChildren();
        continue;
      }
      observe(key, in, row);
    }
  }

  /** Takes note of the value of one of this object's keys. */
  void observe(String key, JsonParser in, long row) throws IOException {
    Member member = member(key);
    if (member.lastRow >= row) {
      throw JsonReader.fault(in, "the key '" + member.name + "' occurs twice in one object");
    }
    member.lastRow = row;
    member.observe(in, row);
    if (name != null && members.size() > MOST_KEYS) {
      kinds.add(Kind.NESTED);
      members.clear();
    } else if (members.size() > MOST_COLUMNS) {
      throw JsonReader.fault(in, "the rows have more than " + MOST_COLUMNS + " different keys");
    }
  }

  Member member(String key) {
    return members.computeIfAbsent(key, found -> new Member(UniqueNames.member(name, found)));
  }

  /** Returns the number of rows that have a value here. */
  int present() {
    return present;
  }
}

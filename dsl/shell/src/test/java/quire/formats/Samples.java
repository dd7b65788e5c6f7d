package quire.formats;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import quire.core.Column;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.Field;
import quire.core.Schema;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Texts;
import quire.core.internal.data.TypeKind;
import quire.core.internal.data.Types;
import quire.core.internal.data.Values;

/** Seeded tables of every type, and their values as plain lists. */
final class Samples {
  static final List<DataType> TYPES =
      Stream.of(
              ("BOOL BYTE SHORT INT LONG FLOAT DOUBLE DECIMAL(9,0) DECIMAL(18,2) DECIMAL(38,4)"
                      + " STRING BINARY DATE TIME DATETIME DATETIME(ns) INSTANT INSTANT(ns)")
                  .split(" "))
          .map(DataType::parse)
          .toList();

  private static final double[] ODD = {0.0, -0.0, Double.NaN, 1 / 0.0, -1 / 0.0, 1e-300, 1e30};

  private Samples() {}

  /** Returns a column of each type, each with a spread and a share of nulls of its own. */
  static Cursor table(Random random, int rows) {
    List<Column> columns = new ArrayList<>();
    for (DataType type : TYPES) {
      int bits = 1 + random.nextInt(random.nextBoolean() ? 24 : 64);
      double nullRate = new double[] {0, 0, 0.3, 0.9, 1}[random.nextInt(5)];
      List<Object> values = new ArrayList<>();
      for (int i = 0; i < rows; i++) {
        long number = random.nextLong() >> (64 - bits);
        values.add(random.nextDouble() < nullRate ? null : value(type, number));
      }
      columns.add(Column.of("c" + columns.size() + " \"é.", type, values));
    }
    return Cursor.of(columns);
  }

  /** Returns a few columns of lists, structs and maps, with nulls and empties at every level. */
  static Cursor nested(Random random, int rows) {
    List<Column> columns = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      DataType type = nestedType(random, 1 + random.nextInt(3));
      double nullRate = new double[] {0, 0.2, 0.2, 0.8}[random.nextInt(4)];
      boolean maps = random.nextBoolean();
      List<Object> values = new ArrayList<>();
      for (int row = 0; row < rows; row++) {
        values.add(nestedValue(type, random, nullRate, maps));
      }
      columns.add(Column.of("c" + i, type, values));
    }
    return Cursor.of(columns);
  }

  private static DataType nestedType(Random random, int depth) {
    if (depth == 0) {
      return TYPES.get(random.nextInt(TYPES.size()));
    }
    DataType part = nestedType(random, depth - 1);
    return switch (random.nextInt(5)) {
      case 0, 1 -> DataType.list(part);
      case 2 -> DataType.map(random.nextBoolean() ? DataType.STRING : DataType.INT, part);
      default ->
          DataType.struct(
              Schema.of(
                  Field.of("a b", nestedType(random, random.nextInt(depth))), Field.of("é", part)));
    };
  }

  private static Object nestedValue(DataType type, Random random, double nullRate, boolean maps) {
    if (random.nextDouble() < nullRate) {
      return null;
    }
    if (!type.isNested()) {
      return value(type, random.nextLong() >> (8 + random.nextInt(56)));
    }
    if (type.isStruct()) {
      Map<String, Object> struct = new LinkedHashMap<>();
      type.fields()
          .forEach(
              field -> struct.put(field.name(), nestedValue(field.type(), random, nullRate, maps)));
      return struct;
    }
    List<Object> list = new ArrayList<>();
    for (int i = random.nextInt(random.nextInt(20) == 0 ? 12 : 4); i > 0; i--) {
      DataType element = type.element();
      list.add(
          maps && Types.isMap(type)
              ? new AbstractMap.SimpleEntry<>(
                  value(element.fields().get(0).type(), i),
                  nestedValue(element.fields().get(1).type(), random, nullRate, true))
              : nestedValue(element, random, nullRate, maps));
    }
    return list;
  }

  /** Returns the text of every value, by column. */
  static List<List<String>> cells(Cursor cursor) {
    return IntStream.range(0, cursor.schema().size())
        .mapToObj(i -> cursor.column(i).stream().map(v -> v == null ? null : Texts.of(v)).toList())
        .toList();
  }

  private static Object value(DataType type, long number) {
    double real = number % 11 == 0 ? ODD[Math.floorMod(number / 11, ODD.length)] : number / 7.0;
    Instant moment = Values.instant(type, number);
    return switch (TypeKind.of(type)) {
      case LIST, STRUCT -> throw new IllegalArgumentException(type.toString());
      case BOOL -> number % 2 == 0;
      case BYTE -> (byte) number;
      case SHORT -> (short) number;
      case INT -> (int) number;
      case LONG -> number;
      case FLOAT -> (float) real;
      case DOUBLE -> real;
      case DECIMAL ->
          type.precision() > 18
              ? new BigDecimal(BigInteger.valueOf(number).shiftLeft(60), type.scale())
              : BigDecimal.valueOf(number % Slots.powerOfTen(type.precision()), type.scale());
      case STRING -> number == 0 ? "" : "é\"\n𝄞".repeat(Math.floorMod(number, 9)) + number;
      case BINARY -> {
        byte[] bytes = new byte[Math.floorMod(number, 40)];
        Arrays.fill(bytes, (byte) (number >> 2));
        yield bytes;
      }
      case DATE -> LocalDate.ofEpochDay((int) number);
      case TIME -> LocalTime.ofNanoOfDay(Math.floorMod(number, 86_400_000_000_000L));
      case DATETIME -> LocalDateTime.ofInstant(moment, ZoneOffset.UTC);
      case INSTANT -> moment;
    };
  }
}

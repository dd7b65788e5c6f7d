package quire.io.internal.volume;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import quire.core.Column;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.Series;
import quire.core.internal.data.Texts;
import quire.core.internal.data.TypeKind;
import quire.core.internal.data.Values;
import quire.core.internal.store.Region;
import quire.core.internal.vector.Table;

/** Seeded tables of every type, and their values as plain lists. */
final class Samples {
  static final List<DataType> TYPES =
      Stream.of(
              ("BOOL BYTE SHORT INT LONG FLOAT DOUBLE DECIMAL(18,2) DECIMAL(38,4) STRING BINARY"
                      + " DATE TIME DATETIME DATETIME(ns) INSTANT INSTANT(ns)")
                  .split(" "))
          .map(DataType::parse)
          .toList();

  private static final double[] ODD = {
    0.0, -0.0, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY
  };

  private Samples() {}

  /** Returns the value of a type that a number stands for. */
  static Object value(DataType type, long number) {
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
              : BigDecimal.valueOf(number / 10, type.scale());
      case STRING -> number == 0 ? "" : "é𝄞".repeat(Math.floorMod(number, 25)) + number;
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

  /** Returns a column of each type, each with a spread and a share of nulls of its own. */
  static Table table(Random random, int rows) {
    List<Column> columns = new ArrayList<>();
    for (DataType type : TYPES) {
      int bits = 1 + random.nextInt(random.nextBoolean() ? 8 : 64);
      double nullRate = new double[] {0, 0, 0.3, 0.9, 1}[random.nextInt(5)];
      List<Object> values = new ArrayList<>();
      for (int i = 0; i < rows; i++) {
        values.add(
            random.nextDouble() < nullRate ? null : value(type, random.nextLong() >> (64 - bits)));
      }
      columns.add(Column.of("c" + columns.size(), type, Series.copyOf(values)));
    }
    return Table.of(Cursor.of(columns));
  }

  static Table of(String name, DataType type, int rows, IntFunction<Object> values) {
    return Table.of(Cursor.of(Column.of(name, type, Series.of(rows, values))));
  }

  /** Returns the text of every value, by column. */
  static List<List<String>> cells(Cursor cursor) {
    return IntStream.range(0, cursor.schema().size())
        .mapToObj(i -> cursor.column(i).stream().map(Texts::of).toList())
        .toList();
  }

  static byte[] bytes(Table table, int blockRows, String... blooms) {
    try {
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      VolumeWriter.write(table, out, blockRows, Set.of(blooms));
      return out.toByteArray();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static VolumeReader open(byte[] bytes) {
    return VolumeReader.open(Region.wrap("sample.isam", ByteBuffer.wrap(bytes)));
  }
}

package quire.testing;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.data.Slots;
import quire.core.internal.data.TypeKind;

/** The values of each type that a generator draws, as functions of 64 random bits. */
final class Samples {
  private static final LocalDate START = LocalDate.of(2020, 1, 1);
  private static final int DAYS = 5 * 365;
  private static final long DAY = 86_400;

  private Samples() {}

  static Object pick(List<Object> values, long random) {
    return values.get(Math.floorMod(random, values.size()));
  }

  /** Returns a number from 0 (inclusive) to 1 (exclusive). */
  static double fraction(long random) {
    return (random >>> 11) * 0x1p-53;
  }

  /** Everyday values, whose sums do not overflow. */
  static LongFunction<Object> ordinary(DataType type) {
    return switch (TypeKind.of(type)) {
      case LIST -> {
        LongFunction<Object> element = ordinary(type.element());
        yield random ->
            LongStream.range(0, Math.floorMod(random, 5))
                .mapToObj(i -> element.apply(Generator.mix(random + i)))
                .toList();
      }
      case STRUCT -> {
        List<LongFunction<Object>> fields =
            type.fields().types().stream().map(Samples::ordinary).toList();
        yield random -> struct(type, i -> fields.get(i).apply(Generator.mix(random + i)));
      }
      case BOOL -> random -> random < 0;
      case BYTE -> random -> between(type, -100, 100, random);
      case SHORT, INT, LONG, FLOAT, DOUBLE -> random -> between(type, -1000, 1000, random);
      case DECIMAL -> {
        long limit = Slots.powerOfTen(Math.min(3, type.precision() - type.scale()));
        yield random -> between(type, 1 - limit, limit, random);
      }
      case STRING -> random -> "s" + Math.floorMod(random, 1000);
      case BINARY ->
          random -> Arrays.copyOf(ByteBuffer.allocate(8).putLong(random).array(), (int) random & 7);
      case DATE -> random -> START.plusDays(Math.floorMod(random, DAYS));
      case TIME -> random -> LocalTime.ofSecondOfDay(Math.floorMod(random, DAY));
      case DATETIME -> Samples::moment;
      case INSTANT -> random -> moment(random).toInstant(ZoneOffset.UTC);
    };
  }

  private static Object struct(DataType type, IntFunction<@Nullable Object> values) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    type.fields().names().forEach(name -> fields.put(name, values.apply(fields.size())));
    return fields;
  }

  private static LocalDateTime moment(long random) {
    return START.atStartOfDay().plus(Math.floorMod(random, DAYS * DAY * 1000), ChronoUnit.MILLIS);
  }

  static Object between(DataType type, long from, long to, long random) {
    if (type.isFloating()) {
      double real = from + fraction(random) * ((double) to - (double) from);
      if (type.equals(DataType.FLOAT)) {
        return Math.min((float) real, Math.nextDown((float) to));
      }
      return Math.min(real, Math.nextDown((double) to));
    }
    long whole = from + Long.remainderUnsigned(random, to - from);
    if (type.isInteger()) {
      return whole;
    }
    return BigDecimal.valueOf(whole)
        .add(new BigDecimal(fraction(random)).setScale(type.scale(), RoundingMode.DOWN));
  }

  /** Values on which code tends to break. */
  static List<Object> edges(DataType type) {
    return switch (TypeKind.of(type)) {
      case LIST -> List.of(List.of(), Collections.singletonList(null), edges(type.element()));
      case STRUCT -> {
        List<List<Object>> fields = type.fields().types().stream().map(Samples::edges).toList();
        // The first has only nulls.
        yield IntStream.rangeClosed(0, fields.stream().mapToInt(List::size).max().orElse(0))
            .mapToObj(n -> struct(type, i -> n == 0 ? null : pick(fields.get(i), n)))
            .toList();
      }
      case BOOL -> List.of(true, false);
      case BYTE, SHORT, INT -> List.of(Slots.min(type), -1, 0, 1, Slots.max(type));
      case LONG -> List.of(Long.MIN_VALUE, -1, 0, 1, (1L << 53) + 1, Long.MAX_VALUE);
      case FLOAT -> reals(Float.MIN_VALUE, Float.MAX_VALUE);
      case DOUBLE -> reals(Double.MIN_VALUE, Double.MAX_VALUE);
      case DECIMAL -> {
        BigDecimal most =
            new BigDecimal(new BigInteger("9".repeat(type.precision())), type.scale());
        yield List.of(most.negate(), BigDecimal.ZERO, most.ulp(), most);
      }
      case STRING ->
          List.of(
              "",
              " ",
              "null",
              "NA",
              "007",
              "=1+1",
              "a,b;c|d",
              "\"q\"",
              "one\ntwo",
              "\\",
              "é",
              "東京",
              "😀",
              "x".repeat(300));
      case BINARY -> List.of(new byte[0], new byte[] {0}, new byte[] {-1, -2}, new byte[300]);
      case DATE -> List.copyOf(days(1, 9999));
      case TIME -> List.of(LocalTime.MIN, LocalTime.NOON, LocalTime.MAX);
      case DATETIME -> List.copyOf(moments(type).toList());
      case INSTANT -> List.copyOf(moments(type).map(at -> at.toInstant(ZoneOffset.UTC)).toList());
    };
  }

  private static List<Object> reals(double least, double most) {
    return List.of(
        Double.NEGATIVE_INFINITY,
        -most,
        -0.0,
        0.0,
        least,
        most,
        Double.POSITIVE_INFINITY,
        Double.NaN);
  }

  private static List<LocalDate> days(int firstYear, int lastYear) {
    return List.of(
        LocalDate.of(firstYear, 1, 1),
        LocalDate.EPOCH.minusDays(1),
        LocalDate.EPOCH,
        LocalDate.of(2024, 2, 29),
        LocalDate.of(lastYear, 12, 31));
  }

  /** The first and last moment of each edge day. */
  private static Stream<LocalDateTime> moments(DataType type) {
    boolean nanos = type.scale() == 9;
    LocalTime last = LocalTime.MAX.truncatedTo(nanos ? ChronoUnit.NANOS : ChronoUnit.MICROS);
    return (nanos ? days(1678, 2261) : days(1, 9999))
        .stream().flatMap(day -> Stream.of(day.atStartOfDay(), day.atTime(last)));
  }
}

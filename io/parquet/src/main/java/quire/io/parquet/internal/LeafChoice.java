package quire.io.parquet.internal;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Texts;
import quire.core.internal.data.Values;
import quire.io.internal.columnar.Damage;
import quire.io.internal.columnar.Foreign;
import quire.io.internal.columnar.Meaning;
import quire.io.internal.columnar.PartedTable;

/** Chooses the leaf of each column of a file, by its type and by what its writer has noted. */
final class LeafChoice {
  static final int JULIAN_1970 = 2_440_588;
  private static final Set<LogicalTypeAnnotation> TEXTS =
      Set.of(
          LogicalTypeAnnotation.stringType(),
          LogicalTypeAnnotation.enumType(),
          LogicalTypeAnnotation.jsonType());

  private final Notes notes;

  LeafChoice(Notes notes) {
    this.notes = notes;
  }

  static long perSecond(TimeUnit unit) {
    return Slots.powerOfTen(digits(unit));
  }

  private static int digits(TimeUnit unit) {
    return switch (unit) {
      case MILLIS -> 3;
      case MICROS -> 6;
      case NANOS -> 9;
    };
  }

  /** Returns the leaf of a column, or null if Quire has no type to match. */
  @Nullable Leaf of(PrimitiveType stored, boolean nanoseconds) {
    LogicalTypeAnnotation logical = stored.getLogicalTypeAnnotation();
    Notes.Note note = notes.of(stored);
    if (logical instanceof DecimalLogicalTypeAnnotation decimal) {
      return Foreign.isDecimal(decimal.getPrecision(), decimal.getScale())
          ? decimal(DataType.decimal(decimal.getPrecision(), decimal.getScale()))
          : null;
    }
    return switch (stored.getPrimitiveTypeName()) {
      case BOOLEAN -> Leaf.of(Meaning.same(DataType.BOOL));
      case FLOAT -> Leaf.of(Meaning.same(DataType.FLOAT));
      case DOUBLE -> Leaf.of(Meaning.same(DataType.DOUBLE));
      case INT32 -> integer(logical, note, DataType.INT);
      case INT64 ->
          note instanceof Notes.Counted counted && logical == null
              ? Leaf.of(counted.meaning())
              : integer(logical, note, DataType.LONG);
      case INT96 -> {
        DataType type = Foreign.moment(note == Notes.Kind.INSTANT, nanoseconds);
        Leaf.Bytes moment =
            (out, i, data, from, length) -> out.values[i] = Foreign.moment(type, int96(data, from));
        yield Leaf.of(type, moment).orderedIf(least -> false);
      }
      case BINARY, FIXED_LEN_BYTE_ARRAY -> binary(logical, note);
    };
  }

  /** Returns the leaf of a column with no type to match, which refuses each value. */
  static Leaf refusing(PrimitiveType stored) {
    String type = String.valueOf(stored.getLogicalTypeAnnotation());
    return new Leaf(
        Meaning.mapped(
            DataType.BINARY,
            number -> {
              throw PartedTable.unsupported(type);
            }),
        (out, i, data, from, length) -> {
          throw PartedTable.unsupported(type);
        },
        least -> false);
  }

  /** Returns the leaf of INT96 within JSON text, where any year has room for any fraction. */
  Leaf int96AsText() {
    return Leaf.of(
            DataType.STRING,
            (out, i, data, from, length) ->
                out.setString(
                    i, Texts.of(LocalDateTime.ofInstant(int96(data, from), ZoneOffset.UTC))))
        .orderedIf(least -> false);
  }

  /** Returns the moment of eight bytes of nanoseconds in the day and four of Julian day. */
  Instant int96(byte[] data, int from) {
    ByteBuffer bytes = ByteBuffer.wrap(data).order(LITTLE_ENDIAN);
    long nanos = bytes.getLong(from);
    long days = (long) bytes.getInt(from + Long.BYTES) - JULIAN_1970;
    // Spark lets its count of microseconds wrap around for the latest years that it can hold.
    Instant stored =
        nanos < 0 && days < -JULIAN_1970
            ? Values.instant(DataType.DATETIME, days * 86_400_000_000L + nanos / 1000)
            : Instant.ofEpochSecond(days * 86_400, nanos);
    JulianCalendar calendar = notes.int96Calendar();
    return calendar == null ? stored : calendar.instant(stored);
  }

  private Leaf integer(
      @Nullable LogicalTypeAnnotation logical, Notes.@Nullable Note note, DataType plain) {
    if (logical instanceof IntLogicalTypeAnnotation integer) {
      DataType type = Foreign.integer(integer.getBitWidth(), integer.isSigned());
      return Leaf.of(
          integer.isSigned() || integer.getBitWidth() < 32
              ? Meaning.scaled(type, 1)
              : integer.getBitWidth() == 32
                  ? Meaning.mapped(type, value -> value & 0xFFFFFFFFL)
                  : Meaning.unsignedLong());
    }
    if (logical instanceof TimeLogicalTypeAnnotation time) {
      return Leaf.of(
          note == Notes.Kind.DURATION
              ? Meaning.duration(digits(time.getUnit()))
              : Meaning.scaled(DataType.TIME, 1_000_000_000 / perSecond(time.getUnit())));
    }
    if (logical instanceof TimestampLogicalTypeAnnotation moment) {
      return moment(moment.isAdjustedToUTC() && note != Notes.Kind.LOCAL, moment.getUnit());
    }
    if (logical instanceof DateLogicalTypeAnnotation) {
      return notes.calendar() == null
          ? Leaf.of(Meaning.same(DataType.DATE))
          : Leaf.of(Meaning.mapped(DataType.DATE, JulianCalendar::day));
    }
    if (LogicalTypeAnnotation.unknownType().equals(logical)) {
      return Leaf.of(
          Meaning.mapped(
              DataType.STRING,
              value -> {
                throw new Damage("it holds a value that its type does not allow");
              }));
    }
    return Leaf.of(Meaning.same(plain));
  }

  private Leaf moment(boolean utc, TimeUnit unit) {
    Meaning stored = Meaning.moment(utc, digits(unit));
    JulianCalendar calendar = notes.calendar();
    if (calendar == null || !utc || unit == TimeUnit.NANOS) {
      return Leaf.of(stored);
    }
    DataType type = stored.type();
    long factor = Slots.perSecond(type) / perSecond(unit);
    long agreed = JulianCalendar.AGREED_SECOND * perSecond(unit);
    LongUnaryOperator corrected =
        value -> {
          long slot = Math.multiplyExact(value, factor);
          return value >= agreed
              ? slot
              : Values.slot(type, calendar.instant(Values.instant(type, slot)));
        };
    return Leaf.of(Meaning.mapped(type, corrected)).orderedIf(least -> least >= agreed);
  }

  private static Leaf decimal(DataType type) {
    return new Leaf(
        Meaning.decimal(type),
        (out, i, data, from, length) ->
            Foreign.setDecimal(type, out, i, data, from, length, BIG_ENDIAN, true),
        least -> true);
  }

  private static Leaf binary(@Nullable LogicalTypeAnnotation logical, Notes.@Nullable Note note) {
    if (LogicalTypeAnnotation.float16Type().equals(logical)) {
      return Leaf.of(
          DataType.FLOAT,
          (out, i, data, from, length) ->
              out.values[i] = Foreign.half((data[from + 1] << 8) | (data[from] & 0xFF)));
    }
    if (LogicalTypeAnnotation.uuidType().equals(logical)) {
      return Leaf.of(DataType.STRING, Foreign::setUuid);
    }
    if (note == Notes.Kind.INT128 || note == Notes.Kind.UINT128) {
      DataType type = Foreign.integer(128, true);
      boolean signed = note == Notes.Kind.INT128;
      Leaf.Bytes integer =
          (out, i, data, from, length) ->
              Foreign.setDecimal(type, out, i, data, from, length, LITTLE_ENDIAN, signed);
      return Leaf.of(type, integer).orderedIf(least -> false);
    }
    boolean text = logical != null && TEXTS.contains(logical);
    return Leaf.of(text ? DataType.STRING : DataType.BINARY, Leaf.VERBATIM);
  }
}

package quire.io.internal.columnar;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.function.text.Reading;

/**
 * Fits the text of a cell to a type of Parquet or ORC. A {@link Reading} parses it; this adds the
 * widths, units and counts of those formats. What does not fit exactly raises an {@link
 * IllegalArgumentException}, {@link ArithmeticException} or {@link DateTimeException}.
 */
public final class CellText {
  private static final Pattern COUNT = Pattern.compile("[+-]?\\d+");
  private static final Pattern FRACTION = Pattern.compile("(?<=\\d:\\d\\d:\\d\\d)\\.(\\d{0,9})");
  private static final int MOST_DIGITS = 1000;
  private static final Reading BOOL = Reading.of(DataType.BOOL);
  private static final Reading FLOAT = Reading.of(DataType.FLOAT);
  private static final Reading DOUBLE = Reading.of(DataType.DOUBLE);
  private static final Reading DATE = Reading.of(DataType.DATE);
  private static final Reading TIME = Reading.of(DataType.TIME);
  private static final Reading DATETIME = Reading.of(DataType.DATETIME);
  private static final Reading INSTANT = Reading.of(DataType.INSTANT);
  private static final Reading BINARY = Reading.of(DataType.BINARY);

  /** A misfit whose message is meant for users. */
  static final class Reason extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    Reason(String message) {
      super(message);
    }
  }

  private CellText() {}

  /** Refuses the cell, for this reason, unless the condition holds. */
  public static void require(boolean condition, String otherwise) {
    if (!condition) {
      throw new Reason(otherwise);
    }
  }

  /**
   * Returns the bytes that a cell such as {@code 0x7FFFx0} stands for, or null if it is other text.
   */
  public static byte @Nullable [] hex(byte[] cell) {
    return cell.length > 4
            && cell[0] == '0'
            && BINARY.value(new String(cell, UTF_8)) instanceof byte[] bytes
        ? bytes
        : null;
  }

  /** Returns the last {@code width} bytes, after padding on the left with zeros. */
  public static byte[] last(byte[] bytes, int width) {
    byte[] fitted = new byte[width];
    int kept = Math.min(width, bytes.length);
    System.arraycopy(bytes, bytes.length - kept, fitted, width - kept, kept);
    return fitted;
  }

  /** Returns the last eight bytes as a big-endian number. */
  public static long bits(byte[] bytes) {
    return ByteBuffer.wrap(last(bytes, Long.BYTES)).getLong();
  }

  /** Returns whether any bit is set. */
  public static boolean bool(byte[] bytes) {
    return new BigInteger(1, bytes).signum() != 0;
  }

  public static boolean bool(String text) {
    return (Boolean) value(BOOL, text, "write true or false");
  }

  /** Returns the bits of an integer of some width. */
  public static long integer(String text, int bits, boolean signed) {
    long value = signed ? Long.parseLong(text) : Long.parseUnsignedLong(text);
    int spare = Long.SIZE - bits;
    require(
        value == (signed ? value << spare >> spare : value << spare >>> spare),
        "it is out of range");
    return value;
  }

  /** Returns the nearest float or double. */
  public static double real(String text, boolean single) {
    if ((single ? FLOAT : DOUBLE).value(text) instanceof Number number) {
      return number.doubleValue();
    }
    // What a reading declines, of all numbers, is too large, or so small that it becomes zero.
    BigDecimal exact = new BigDecimal(text);
    double value = single ? exact.floatValue() : exact.doubleValue();
    require(Double.isFinite(value), "it is out of range");
    return value;
  }

  /** Returns the unscaled value of a decimal. */
  public static BigInteger decimal(String text, int precision, int scale) {
    require(text.length() <= MOST_DIGITS, "it is too long");
    BigDecimal value = new BigDecimal(text).stripTrailingZeros();
    require(value.scale() <= scale, "it has too many digits after the point");
    require(
        value.signum() == 0 || (long) value.precision() - value.scale() <= (long) precision - scale,
        "it has too many digits before the point");
    return value.setScale(scale, RoundingMode.UNNECESSARY).unscaledValue();
  }

  /** Returns the days from 1970 of {@code yyyy-MM-dd}, {@code yyyyMMdd} or a count. */
  public static int date(String text) {
    if (!isCount(text)) {
      return (int) ((LocalDate) value(DATE, text, "write yyyy-MM-dd")).toEpochDay();
    }
    return text.length() == 8 && Character.isDigit(text.charAt(0))
        ? date(text.substring(0, 4) + "-" + text.substring(4, 6) + "-" + text.substring(6))
        : Integer.parseInt(text);
  }

  /** Returns the units from midnight of {@code HH:mm:ss[.f]} or a count. */
  public static long time(String text, long perSecond) {
    long units =
        isCount(text)
            ? Long.parseLong(text)
            : units(((LocalTime) value(TIME, text, "write HH:mm:ss")).toNanoOfDay(), perSecond);
    require(units >= 0 && units < 86_400 * perSecond, "it is out of range");
    return units;
  }

  /** Returns the units from 1970 of a {@link #moment}. */
  public static long timestamp(String text, long perSecond, boolean utc) {
    Instant moment = moment(text, perSecond, utc);
    return BigInteger.valueOf(moment.getEpochSecond())
        .multiply(BigInteger.valueOf(perSecond))
        .add(BigInteger.valueOf(units(moment.getNano(), perSecond)))
        .longValueExact();
  }

  /**
   * Returns the moment of {@code yyyy-MM-dd[ HH:mm:ss[.f]]}, taken as UTC, or of a count of units.
   *
   * @param utc whether the column holds instants, so that the text may have an offset
   */
  public static Instant moment(String text, long perSecond, boolean utc) {
    if (isCount(text)) {
      long units = Long.parseLong(text);
      return Instant.ofEpochSecond(
          units / perSecond, units % perSecond * (1_000_000_000 / perSecond));
    }
    // No type of ours has both the years and the nanoseconds of these formats.
    Matcher fraction = FRACTION.matcher(text);
    long nanos =
        fraction.find() ? Long.parseLong((fraction.group(1) + "000000000").substring(0, 9)) : 0;
    String whole = fraction.replaceFirst("").replaceFirst("(?<=-\\d\\d) ", "T");
    if (DATETIME.value(whole) instanceof LocalDateTime wall) {
      return wall.toInstant(ZoneOffset.UTC).plusNanos(nanos);
    }
    if (DATE.value(whole) instanceof LocalDate day) {
      return day.atStartOfDay().toInstant(ZoneOffset.UTC);
    }
    Instant moment = (Instant) value(INSTANT, whole, "write yyyy-MM-dd HH:mm:ss");
    require(utc || whole.matches("(?i).*(Z|UTC|[+-]00(:?00)?)"), "the type has no time zone");
    return moment.plusNanos(nanos);
  }

  private static Object value(Reading reading, String text, String otherwise) {
    Object value = reading.value(text);
    if (value == null) {
      throw new Reason(otherwise);
    }
    return value;
  }

  public static boolean isCount(String text) {
    return COUNT.matcher(text).matches();
  }

  private static long units(long nanos, long perSecond) {
    long unit = 1_000_000_000 / perSecond;
    require(nanos % unit == 0, "its fraction of a second is finer than the type");
    return nanos / unit;
  }
}

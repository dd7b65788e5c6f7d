package quire.io.internal.columnar;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the text of a cell as a declared type. What does not fit exactly raises an {@link
 * IllegalArgumentException}, {@link ArithmeticException} or {@link DateTimeException}.
 */
public final class CellText {
  private static final Pattern COUNT = Pattern.compile("[+-]?\\d+");
  private static final Pattern REAL =
      Pattern.compile("[+-]?(\\d++\\.?+\\d*+|\\.\\d++)([eE][+-]?\\d++)?");
  private static final int MOST_DIGITS = 1000;
  private static final DateTimeFormatter MOMENT =
      new DateTimeFormatterBuilder()
          .append(DateTimeFormatter.ISO_LOCAL_DATE)
          .appendPattern("['T'")
          .append(DateTimeFormatter.ISO_LOCAL_TIME)
          .parseLenient()
          .optionalStart()
          .appendOffset("+HH:mm", "Z")
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);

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
    int end = cell.length - 2;
    if (end < 4
        || end % 2 != 0
        || cell[0] != '0'
        || cell[1] != 'x'
        || cell[end] != 'x'
        || cell[end + 1] != '0') {
      return null;
    }
    String digits = new String(cell, 2, end - 2, UTF_8);
    return digits.chars().allMatch(HexFormat::isHexDigit) ? HexFormat.of().parseHex(digits) : null;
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
    boolean yes = text.equalsIgnoreCase("true") || text.equals("1");
    require(yes || text.equalsIgnoreCase("false") || text.equals("0"), "write true or false");
    return yes;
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
    if (!REAL.matcher(text).matches()) {
      return switch (text.toLowerCase(Locale.ROOT)) {
        case "nan" -> Double.NaN;
        case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
        case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
        default -> throw new NumberFormatException(text);
      };
    }
    double value = single ? Float.parseFloat(text) : Double.parseDouble(text);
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
      return Math.toIntExact(LocalDate.parse(text).toEpochDay());
    }
    return text.length() == 8 && Character.isDigit(text.charAt(0))
        ? (int) LocalDate.parse(text, DateTimeFormatter.BASIC_ISO_DATE).toEpochDay()
        : Integer.parseInt(text);
  }

  /** Returns the units from midnight of {@code HH:mm:ss[.f]} or a count. */
  public static long time(String text, long perSecond) {
    long units =
        isCount(text)
            ? Long.parseLong(text)
            : units(LocalTime.parse(text).toNanoOfDay(), perSecond);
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
    TemporalAccessor parsed = MOMENT.parse(text.replace(' ', 'T'));
    ZoneOffset offset =
        Objects.requireNonNullElse(parsed.query(TemporalQueries.offset()), ZoneOffset.UTC);
    require(utc || offset.equals(ZoneOffset.UTC), "the type has no time zone");
    LocalTime time =
        Objects.requireNonNullElse(parsed.query(TemporalQueries.localTime()), LocalTime.MIDNIGHT);
    return LocalDate.from(parsed).atTime(time).toInstant(offset);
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

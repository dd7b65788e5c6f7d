package quire.io.hdf5.internal.read;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Texts;
import quire.core.internal.data.TypeKind;
import quire.core.internal.data.Values;
import quire.core.internal.data.Zone;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Vector;
import quire.io.hdf5.internal.file.Hdf5Object;

/** A stored column as the type that was asked for, with the check that each value fits. */
final class Conversion extends Vector {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private final Hdf5Object node;
  private final Strand strand;
  private final Vector source;
  private final long first;
  private final boolean clamp;
  private final long min;
  private final long max;

  private Conversion(
      Hdf5Object node, Strand strand, Vector source, long first, DataType type, boolean clamp) {
    super(type, source);
    this.node = node;
    this.strand = strand;
    this.source = source;
    this.first = first;
    this.clamp = clamp;
    min = Slots.isText(type) ? 0 : Slots.min(type);
    max = Slots.isText(type) ? 0 : Slots.max(type);
  }

  /** Returns a column from row {@code first} on, or refuses the pair of types. */
  static Vector of(Hdf5Object node, Strand strand, long first, DataType to, boolean clamp) {
    DataType from = strand.type();
    Vector source = strand.from().apply(first);
    if (from.equals(to) && !strand.unsigned() && !to.equals(DataType.STRING)) {
      return source;
    }
    boolean possible =
        (isNumber(from) && isNumber(to))
            || (isBytes(from) && isBytes(to))
            || (from.isTemporal()
                && to.isTemporal()
                && !from.equals(DataType.TIME)
                && !(from.equals(DataType.DATE) && to.equals(DataType.TIME)));
    if (!possible) {
      throw node.error(
          "has the column %s, which cannot become %s. A schema converts among numbers and BOOL, among dates and moments, and between STRING and BINARY"
              .formatted(strand.field(), to));
    }
    return new Conversion(node, strand, source, first, to, clamp);
  }

  private static boolean isNumber(DataType type) {
    return type.isNumeric() || type.equals(DataType.BOOL);
  }

  private static boolean isBytes(DataType type) {
    return type.equals(DataType.STRING) || type.equals(DataType.BINARY);
  }

  @Override
  protected Batch fill(Scan scan, Batch out) {
    Batch in = scan.read(source);
    if (isBytes(type())) {
      if (type().equals(DataType.STRING) && !in.dictionary.isShared() && !isAscii(in.dictionary)) {
        requireUtf8(scan, in);
      }
      return in;
    }
    out.addNulls(in);
    for (int i = 0; i < out.size; i++) {
      if (!out.isNull(i) && !convert(in, out, i) && !clamp) {
        boolean big = strand.unsigned() && in.values[i] < 0;
        String value =
            big
                ? "uint64 " + Long.toUnsignedString(in.values[i])
                : Texts.of(Values.get(source.type(), in, i));
        throw misfit(
            scan,
            i,
            value
                + ", which does not fit "
                + type()
                + "; give a schema with another type, or ask to clamp");
      }
    }
    return out;
  }

  private QuireException misfit(Scan scan, int i, String what) {
    return node.error(
        "has in row %s of column '%s' the value %s"
            .formatted(first + scan.row(i), strand.field().name(), what));
  }

  private static boolean isAscii(Dictionary texts) {
    byte[] bytes = texts.bytes();
    int count = texts.byteCount();
    long seen = 0;
    for (int i = 0; i < (count & -8); i += 8) {
      seen |= (long) LONGS.get(bytes, i);
    }
    for (int i = count & -8; i < count; i++) {
      seen |= bytes[i];
    }
    return (seen & 0x8080808080808080L) == 0;
  }

  private void requireUtf8(Scan scan, Batch in) {
    CharsetDecoder decoder = StandardCharsets.UTF_8.newDecoder();
    for (int i = 0; i < in.size; i++) {
      try {
        if (!in.isNull(i)) {
          decoder.decode(
              ByteBuffer.wrap(
                  in.dictionary.bytes(),
                  in.dictionary.start(in.code(i)),
                  in.dictionary.length(in.code(i))));
        }
      } catch (CharacterCodingException e) {
        throw misfit(
            scan,
            i,
            "'" + in.string(i) + "', which is not UTF-8; a schema can read the column as BINARY");
      }
    }
  }

  /** Sets a slot to the nearest value that its type has, and returns whether the value fitted. */
  private boolean convert(Batch in, Batch out, int i) {
    DataType from = source.type();
    long slot = in.values[i];
    if (from.isTemporal()) {
      return setMoment(slot, out, i);
    }
    if (from.isFloating()) {
      return setReal(Slots.real(slot), out, i);
    }
    if (strand.unsigned() && slot < 0) {
      return setExact(new BigDecimal(Long.toUnsignedString(slot)), out, i);
    }
    if (TypeKind.of(from) == TypeKind.DECIMAL || TypeKind.of(type()) == TypeKind.DECIMAL) {
      return setExact(Values.decimal(from, in, i), out, i);
    }
    if (type().isFloating()) {
      return setReal(type().equals(DataType.FLOAT) ? (double) (float) slot : (double) slot, out, i);
    }
    return setInteger(slot, out, i);
  }

  private boolean setInteger(long value, Batch out, int i) {
    out.values[i] =
        type().equals(DataType.BOOL) ? (value != 0 ? 1 : 0) : Math.max(min, Math.min(max, value));
    return out.values[i] == value;
  }

  private boolean setReal(double value, Batch out, int i) {
    if (type().isFloating()) {
      double near = type().equals(DataType.FLOAT) ? (float) value : value;
      boolean fits = Double.isFinite(near) || !Double.isFinite(value);
      out.values[i] = Slots.bits(fits ? near : Math.copySign(Float.MAX_VALUE, value));
      return fits;
    }
    if (Double.isNaN(value)) {
      out.setNull(i);
      return false;
    }
    if (type().isInteger()) {
      return setInteger((long) value, out, i) && value != 0x1p63 && (double) out.values[i] == value;
    }
    double finite = Math.max(-Double.MAX_VALUE, Math.min(Double.MAX_VALUE, value));
    String shortest =
        source.type().equals(DataType.FLOAT) && finite == value
            ? Texts.ofFloat((float) value)
            : Texts.ofDouble(finite);
    return setExact(new BigDecimal(shortest), out, i);
  }

  private boolean setExact(BigDecimal value, Batch out, int i) {
    if (type().isFloating()) {
      return setReal(value.doubleValue(), out, i);
    }
    if (type().equals(DataType.BOOL)) {
      out.values[i] = Math.abs(value.signum());
      return value.compareTo(BigDecimal.valueOf(out.values[i])) == 0;
    }
    BigDecimal most =
        type().isInteger()
            ? BigDecimal.valueOf(max)
            : new BigDecimal(
                BigInteger.TEN.pow(type().precision()).subtract(BigInteger.ONE), type().scale());
    BigDecimal least = type().isInteger() ? BigDecimal.valueOf(min) : most.negate();
    BigDecimal near = value.min(most).max(least).setScale(type().scale(), RoundingMode.DOWN);
    return Values.trySet(type(), out, i, near) && near.compareTo(value) == 0;
  }

  /** Converts through UTC, dropping what is finer than the new type. */
  private boolean setMoment(long slot, Batch out, int i) {
    long from = perDay(source.type());
    long to = perDay(type());
    long ticks = type().equals(DataType.TIME) ? Math.floorMod(slot, from) : slot;
    if (to <= from) {
      return setInteger(Math.floorDiv(ticks, from / to), out, i);
    }
    long factor = to / from;
    boolean fits = ticks <= max / factor && ticks >= min / factor;
    out.values[i] = fits ? ticks * factor : ticks < 0 ? min : max;
    return fits;
  }

  private static long perDay(DataType type) {
    return type.equals(DataType.DATE) ? 1 : 86_400 * Slots.perSecond(type);
  }

  @Override
  public Zone summary() {
    return Zone.UNKNOWN.withNulls(
        source.summary().nulls() || (clamp && source.type().isFloating()));
  }

  @Override
  public @Nullable Dictionary dictionary() {
    return isBytes(type()) ? source.dictionary() : null;
  }
}

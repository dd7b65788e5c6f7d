package quire.core.internal.function.text;

import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.Arrays;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Texts;
import quire.core.internal.data.TypeKind;
import quire.core.internal.data.Values;

/** A growing array of UTF-8, to which values are appended in the form that {@link Texts} gives. */
public final class TextBuffer {
  private static final double[] POWERS = new double[19];

  static {
    Arrays.setAll(POWERS, exponent -> (double) Slots.powerOfTen(exponent));
  }

  public byte[] bytes = new byte[256];
  public int size;

  /** Makes room for {@code count} more bytes. */
  public void reserve(int count) {
    if (count > bytes.length - size) {
      long needed = (long) size + count;
      if (needed > Integer.MAX_VALUE - 16) {
        throw new QuireException("One batch of rows takes more than 2 GB as text");
      }
      bytes = Arrays.copyOf(bytes, (int) Math.min(Integer.MAX_VALUE - 16, needed + size));
    }
  }

  public void add(int oneByte) {
    reserve(1);
    bytes[size++] = (byte) oneByte;
  }

  public void add(byte[] source, int from, int to) {
    reserve(to - from);
    System.arraycopy(source, from, bytes, size, to - from);
    size += to - from;
  }

  public void repeat(int oneByte, int count) {
    reserve(count);
    Arrays.fill(bytes, size, size + count, (byte) oneByte);
    size += count;
  }

  public void add(String text) {
    byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
    add(utf8, 0, utf8.length);
  }

  /** Returns the text from an offset to the end. */
  public String from(int start) {
    return new String(bytes, start, size - start, StandardCharsets.UTF_8);
  }

  /** Appends value {@code i} of a batch, which must not be null. */
  public void add(DataType type, Batch batch, int i) {
    long slot = batch.values[i];
    switch (TypeKind.of(type)) {
      case STRING -> {
        Dictionary text = batch.dictionary;
        add(text.bytes(), text.start((int) slot), text.end((int) slot));
      }
      case BYTE, SHORT, INT, LONG -> addLong(slot);
      case DOUBLE -> addDouble(Slots.real(slot));
      case DATE -> addDate(LocalDate.ofEpochDay(slot));
      case TIME -> addTime(slot);
      case DATETIME, INSTANT -> {
        long perDay = 86_400 * Slots.perSecond(type);
        addDate(LocalDate.ofEpochDay(Math.floorDiv(slot, perDay)));
        add('T');
        addTime(Math.floorMod(slot, perDay) * (type.scale() == 9 ? 1 : 1000));
        if (TypeKind.of(type) == TypeKind.INSTANT) {
          add('Z');
        }
      }
      default -> add(Texts.of(Values.get(type, batch, i)));
    }
  }

  private void addLong(long value) {
    if (value >= 0 && value < 100_000_000) {
      // The digits are values from 0 to 9, so the leading zeros are the low bytes that are zero.
      long digits = eightDigits((int) value);
      int zeros = Long.numberOfTrailingZeros(digits | (1L << 56)) >>> 3;
      reserve(Long.BYTES);
      Spans.putWord(bytes, size, (digits | Spans.spread('0')) >>> (8 * zeros));
      size += Long.BYTES - zeros;
      return;
    }
    if (value == Long.MIN_VALUE) {
      add(Long.toString(value));
      return;
    }
    if (value < 0) {
      add('-');
    }
    long magnitude = Math.abs(value);
    int count = 1;
    for (long limit = 10; count < 19 && magnitude >= limit; limit *= 10) {
      count++;
    }
    addDigits(magnitude, count);
  }

  /** Returns a digit in each byte, the first lowest. Each step divides all parts of a word. */
  private static long eightDigits(int value) {
    long fours = (value / 10_000) | ((long) (value % 10_000) << 32);
    long hundreds = ((fours * 10_486) >>> 20) & 0x0000007F0000007FL;
    long pairs = hundreds | ((fours - 100 * hundreds) << 16);
    long tens = ((pairs * 103) >>> 10) & 0x000F000F000F000FL;
    return tens | ((pairs - 10 * tens) << 8);
  }

  private void addDigits(long value, int count) {
    reserve(count + Long.BYTES);
    if (count <= Long.BYTES) {
      long digits = eightDigits((int) value) | Spans.spread('0');
      Spans.putWord(bytes, size, digits >>> (Long.SIZE - 8 * count));
      size += count;
      return;
    }
    byte[] target = bytes;
    int start = size;
    long rest = value;
    for (int at = start + count - 1; at >= start; at--) {
      long tens = rest / 10;
      target[at] = (byte) ('0' + rest - 10 * tens);
      rest = tens;
    }
    size = start + count;
  }

  /** A decimal of at most 15 digits that reads back as the double is its only such form. */
  private void addDouble(double value) {
    double magnitude = Math.abs(value);
    int before = 1;
    while (before < 15 && magnitude >= POWERS[before]) {
      before++;
    }
    int after = 15 - before;
    double scaled = Math.rint(magnitude * POWERS[after]);
    if (!(magnitude >= 1e-3 && magnitude < 1e14 && scaled / POWERS[after] == magnitude)) {
      add(Texts.ofDouble(value));
      return;
    }
    if (value < 0) {
      add('-');
    }
    long whole = (long) magnitude;
    long fraction = (long) scaled - whole * (long) POWERS[after];
    for (; after > 4 && fraction % 10_000 == 0; after -= 4) {
      fraction /= 10_000;
    }
    for (; after > 1 && fraction % 10 == 0; after--) {
      fraction /= 10;
    }
    addDigits(whole, before);
    add('.');
    addDigits(fraction, after);
  }

  private void addDate(LocalDate date) {
    if (date.getYear() < 0 || date.getYear() > 9999) {
      add(date.toString());
      return;
    }
    addDigits(date.getYear(), 4);
    add('-');
    addDigits(date.getMonthValue(), 2);
    add('-');
    addDigits(date.getDayOfMonth(), 2);
  }

  private void addTime(long nanoOfDay) {
    long seconds = nanoOfDay / 1_000_000_000;
    addDigits(seconds / 3600, 2);
    add(':');
    addDigits(seconds / 60 % 60, 2);
    add(':');
    addDigits(seconds % 60, 2);
    long fraction = nanoOfDay % 1_000_000_000;
    if (fraction > 0) {
      int count = 9;
      for (; fraction % 1000 == 0; count -= 3) {
        fraction /= 1000;
      }
      add('.');
      addDigits(fraction, count);
    }
  }
}

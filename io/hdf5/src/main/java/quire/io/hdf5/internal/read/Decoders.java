package quire.io.hdf5.internal.read;

import io.jhdf.object.datatype.FloatingPoint;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Interner;
import quire.core.internal.data.Slots;
import quire.io.hdf5.internal.file.CellRange;
import quire.io.hdf5.internal.file.GlobalHeap;
import quire.io.hdf5.internal.file.Type;
import quire.io.hdf5.internal.file.Unsupported;

/** The decoder of each type. jHDF gives boxed or nested arrays, and some of them wrong. */
final class Decoders {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final int SHORT_TEXT = 256;

  private Decoders() {}

  /**
   * Returns the decoder of a leaf, or refuses its type.
   *
   * @param pyTables whether PyTables wrote it, which has its own use for two types
   */
  static Decoder of(Type type, GlobalHeap heap, boolean pyTables) {
    if (type instanceof Type.Int integer) {
      return pyTables && integer.bits() && integer.size() == 1 ? bool(integer) : integer(integer);
    }
    if (type instanceof Type.Real real) {
      return real(real);
    }
    if (type instanceof Type.Time time) {
      Decoder ticks = integer(Type.Int.of(time.size(), time.bigEndian(), true));
      if (time.size() == 4) {
        return ticks.map(DataType.DATETIME, seconds -> seconds * 1_000_000);
      }
      return ticks.map(
          DataType.DATETIME,
          pyTables ? halves -> (halves >> 32) * 1_000_000 + (int) halves : Decoders::micros);
    }
    if (type instanceof Type.Enumeration enumeration) {
      return enumeration.isBoolean() ? bool(enumeration.base()) : labels(enumeration);
    }
    if (type instanceof Type.Text text) {
      return Decoder.of(DataType.STRING, (cells, out) -> loadText(text, cells, out));
    }
    if (type instanceof Type.Opaque) {
      return Decoder.of(
          DataType.BINARY,
          (cells, out) -> {
            for (int i = cells.from(); i < cells.to(); i++) {
              out.values[i] = copy(cells.buffer(), cells.at(i), type.size(), out.ownDictionary());
            }
          });
    }
    if (type instanceof Type.Variable variable) {
      return Decoder.of(variable.text() ? DataType.STRING : DataType.BINARY, heap::copy);
    }
    throw Unsupported.feature("the type " + type.describe());
  }

  private static Decoder integer(Type.Int type) {
    int size = type.size();
    int needed = size + (type.signed() ? 0 : 1);
    DataType result =
        needed == 1
            ? DataType.BYTE
            : needed == 2 ? DataType.SHORT : needed <= 4 ? DataType.INT : DataType.LONG;
    if (type.bigEndian() || type.precision() != 8 * size) {
      int left = 64 - type.shift() - type.precision();
      int right = 64 - type.precision();
      return Decoder.of(result, (cells, out) -> load(cells, -1, 0, out.values))
          .then(
              result,
              batch -> {
                for (int i = 0; i < batch.size; i++) {
                  long stored = batch.values[i];
                  long top =
                      (type.bigEndian() ? Long.reverseBytes(stored) >>> (64 - 8 * size) : stored)
                          << left;
                  batch.values[i] = type.signed() ? top >> right : top >>> right;
                }
              });
    }
    long mask = -1L >>> (64 - 8 * size);
    long sign = type.signed() ? 1L << (8 * size - 1) : 0;
    return Decoder.of(result, (cells, out) -> load(cells, mask, sign, out.values));
  }

  /** Loads the low bits of each value, of which {@code sign} is the sign bit unless it is 0. */
  private static void load(CellRange cells, long mask, long sign, long[] values) {
    ByteBuffer buffer = cells.buffer();
    if (cells.rows() != null) {
      for (int i = cells.from(); i < cells.to(); i++) {
        values[i] = ((buffer.getLong(cells.at(i)) & mask) ^ sign) - sign;
      }
      return;
    }
    long[] words = cells.words();
    if (words != null) {
      for (int i = 0, to = cells.to(), shift = cells.shift(); i < to; i++) {
        values[i] = (((words[i] >>> shift) & mask) ^ sign) - sign;
      }
      return;
    }
    int stride = cells.stride();
    if (stride == Long.BYTES) {
      // A copy and a loop over an array both run as vector instructions.
      buffer.asLongBuffer().get(0, values, cells.from(), cells.to() - cells.from());
      for (int i = cells.from(), to = mask == -1 ? 0 : cells.to(); i < to; i++) {
        values[i] = ((values[i] & mask) ^ sign) - sign;
      }
      return;
    }
    for (int i = cells.from(), to = cells.to(), at = 0; i < to; i++, at += stride) {
      values[i] = ((buffer.getLong(at) & mask) ^ sign) - sign;
    }
  }

  private static Decoder bool(Type.Int base) {
    return integer(base).map(DataType.BOOL, value -> value != 0 ? 1 : 0);
  }

  private static Decoder real(Type.Real type) {
    Decoder bits = integer(Type.Int.of(type.size(), type.bigEndian(), true));
    return switch (type.size()) {
      case 2 -> bits.map(DataType.FLOAT, half -> Slots.bits(FloatingPoint.toFloat((short) half)));
      case 4 ->
          bits.then(
              DataType.FLOAT,
              batch -> {
                for (int i = 0; i < batch.size; i++) {
                  batch.values[i] = Slots.bits(Float.intBitsToFloat((int) batch.values[i]));
                }
              });
      default -> bits.then(DataType.DOUBLE, batch -> {});
    };
  }

  private static long micros(long millis) {
    if (millis > Long.MAX_VALUE / 1000 || millis < Long.MIN_VALUE / 1000) {
      throw new Unsupported(
          "holds a time of " + millis + " milliseconds, which DATETIME cannot hold");
    }
    return millis * 1000;
  }

  private static Decoder labels(Type.Enumeration type) {
    Interner labels = new Interner();
    Long2IntOpenHashMap codes = new Long2IntOpenHashMap();
    codes.defaultReturnValue(-1);
    for (int i = 0; i < type.labels().size(); i++) {
      byte[] label = type.labels().get(i).getBytes(StandardCharsets.UTF_8);
      codes.put((long) type.codes().get(i), labels.intern(label, 0, label.length));
    }
    Dictionary dictionary = labels.entries().share();
    Decoder base = integer(type.base());
    Consumer<Batch> lookUp =
        batch -> {
          batch.dictionary = dictionary;
          for (int i = 0; i < batch.size; i++) {
            int code = codes.get(batch.values[i]);
            if (code < 0) {
              throw new Unsupported(
                  "holds the enum value " + batch.values[i] + ", which has no label");
            }
            batch.values[i] = code;
          }
        };
    return new Decoder(DataType.STRING, base.load(), base.finish().andThen(lookUp), dictionary);
  }

  private static void loadText(Type.Text type, CellRange cells, Batch out) {
    ByteBuffer buffer = cells.buffer();
    Dictionary texts = out.ownDictionary();
    int size = type.size();
    boolean quick = type.padding() == 1 && size <= SHORT_TEXT;
    for (int i = cells.from(); i < cells.to(); i++) {
      i = quick ? loadPadded(cells, i, size, texts, out.values) : i;
      if (i < cells.to()) {
        out.values[i] = copy(buffer, cells.at(i), type.length(buffer, cells.at(i)), texts);
      }
    }
  }

  /**
   * Loads strings for as long as the dictionary has room for their padding. Returns the next slot.
   */
  private static int loadPadded(
      CellRange cells, int from, int size, Dictionary texts, long[] values) {
    ByteBuffer buffer = cells.buffer();
    byte[] target = texts.bytes();
    int start = texts.byteCount();
    int to =
        from
            + Math.min(
                cells.to() - from,
                Math.max(0, target.length - start - Long.BYTES) / Math.max(1, size));
    for (int i = from; i < to; i++) {
      int length = copyPadded(buffer, cells.at(i), size, target, start);
      values[i] = texts.allocate(length);
      start += length;
    }
    return to;
  }

  /**
   * Copies a string with its padding of zeros, and returns its length without. No branch depends on
   * that length, since it would be mispredicted.
   */
  private static int copyPadded(ByteBuffer buffer, int at, int size, byte[] target, int start) {
    // A loop of two turns would cost more than what is in it.
    if (size > Long.BYTES && size <= 2 * Long.BYTES) {
      long first = buffer.getLong(at);
      long second = buffer.getLong(at + Long.BYTES) & (-1L >>> (-8 * size));
      LONGS.set(target, start, first);
      LONGS.set(target, start + Long.BYTES, second);
      int zeros = Long.numberOfLeadingZeros(second);
      return 16 - ((zeros + (Long.numberOfLeadingZeros(first) & -(zeros >> 6))) >> 3);
    }
    int length = 0;
    for (int done = 0; done < size; done += Long.BYTES) {
      long word = buffer.getLong(at + done) & (-1L >>> (8 * Math.max(0, done + 8 - size)));
      LONGS.set(target, start + done, word);
      int used = 8 - (Long.numberOfLeadingZeros(word) >> 3);
      length = Math.max(length, (done + used) & (-used >> 31));
    }
    return length;
  }

  private static int copy(ByteBuffer buffer, int at, int length, Dictionary texts) {
    int code = texts.allocate(length);
    buffer.get(at, texts.bytes(), texts.start(code), length);
    return code;
  }
}

package quire.io.hdf5.internal.file;

import java.nio.ByteBuffer;
import java.util.List;
import quire.core.internal.data.Names;

/** The type of a dataset's elements. */
public sealed interface Type {
  /** Returns the bytes that an element takes in its dataset. */
  int size();

  /** Returns a short name for people. */
  String describe();

  /** An integer or a bit field, of {@code precision} bits that start at bit {@code shift}. */
  record Int(int size, boolean bigEndian, boolean signed, int shift, int precision, boolean bits)
      implements Type {
    /** Returns the integer type that uses all of its bits. */
    public static Int of(int size, boolean bigEndian, boolean signed) {
      return new Int(size, bigEndian, signed, 0, 8 * size, false);
    }

    /** Reads one value. */
    public long get(ByteBuffer buffer, int at) {
      long value = 0;
      for (int i = 0; i < size; i++) {
        value = value << 8 | Byte.toUnsignedLong(buffer.get(at + (bigEndian ? i : size - 1 - i)));
      }
      value <<= 64 - shift - precision;
      return signed ? value >> (64 - precision) : value >>> (64 - precision);
    }

    @Override
    public String describe() {
      return (bits ? "bitfield" : signed ? "int" : "uint") + 8 * size;
    }
  }

  /** An IEEE number of 2, 4 or 8 bytes. */
  record Real(int size, boolean bigEndian) implements Type {
    @Override
    public String describe() {
      return "float" + 8 * size;
    }
  }

  /** A moment, counted from 1970. */
  record Time(int size, boolean bigEndian) implements Type {
    @Override
    public String describe() {
      return "time" + 8 * size;
    }
  }

  /**
   * A string of fixed width, which ends at a zero (0), or is padded with zeros (1) or spaces (2).
   */
  record Text(int size, int padding) implements Type {
    /** Returns the length of one value without its padding. */
    public int length(ByteBuffer buffer, int at) {
      int length = 0;
      if (padding == 0) {
        while (length < size && buffer.get(at + length) != 0) {
          length++;
        }
        return length;
      }
      int pad = padding == 2 ? ' ' : 0;
      length = size;
      while (length > 0
          && (buffer.get(at + length - 1) == 0 || buffer.get(at + length - 1) == pad)) {
        length--;
      }
      return length;
    }

    @Override
    public String describe() {
      return "string(" + size + ")";
    }
  }

  /** A string, or a sequence of bytes, that lies in the global heap. */
  record Variable(int size, boolean text) implements Type {
    @Override
    public String describe() {
      return text ? "string" : "bytes";
    }
  }

  /** Bytes without a meaning. */
  record Opaque(int size) implements Type {
    @Override
    public String describe() {
      return "opaque(" + size + ")";
    }
  }

  /** Integers with labels. */
  record Enumeration(Int base, List<String> labels, List<Long> codes) implements Type {
    /** Returns whether this is how h5py stores a boolean. */
    public boolean isBoolean() {
      return labels.size() == 2
          && labels.containsAll(List.of("FALSE", "TRUE"))
          && codes.get(labels.indexOf("FALSE")) == 0
          && codes.get(labels.indexOf("TRUE")) == 1;
    }

    @Override
    public int size() {
      return base.size();
    }

    @Override
    public String describe() {
      return isBoolean() ? "bool" : "enum";
    }
  }

  /** A part of a compound. */
  record Member(String name, int offset, Type type) {}

  /** Named parts. */
  record Compound(int size, List<Member> members) implements Type {
    @Override
    public String describe() {
      String parts =
          Names.list(members.stream().map(m -> m.name() + ": " + m.type().describe()).toList());
      return "compound" + parts;
    }
  }

  /** Items of one type, in any number of dimensions. */
  record Array(Type item, int count) implements Type {
    @Override
    public int size() {
      return Math.multiplyExact(item.size(), count);
    }

    @Override
    public String describe() {
      return "array[" + count + " x " + item.describe() + "]";
    }
  }

  /** A type that no column can hold. */
  record Other(int size, String describe) implements Type {}
}

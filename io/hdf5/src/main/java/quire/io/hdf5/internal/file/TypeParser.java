package quire.io.hdf5.internal.file;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Parses datatype messages of versions 1 to 5. jHDF rejects some of them, and misreads others. */
final class TypeParser {
  private static final int MOST_DEPTH = 200;
  private static final int MOST_BYTES = 1 << 28;

  private TypeParser() {}

  static Type parse(Bytes body) {
    return parse(body, 0);
  }

  private static Type parse(Bytes body, int depth) {
    if (depth > MOST_DEPTH) {
      throw Unsupported.feature("types nested more than " + MOST_DEPTH + " deep");
    }
    int first = body.u8();
    int version = first >> 4;
    int bits = (int) body.number(3);
    int size = body.count();
    if (size == 0 || version == 0) {
      throw new IllegalArgumentException("a type has no size or no version");
    }
    if (size > MOST_BYTES) {
      throw Unsupported.feature("elements of more than " + (MOST_BYTES >> 20) + " MB");
    }
    if (version > 5) {
      throw Unsupported.feature("datatype version " + version);
    }
    boolean bigEndian = (bits & 1) != 0;
    return switch (first & 15) {
      case 0 -> integer(body, size, bigEndian, (bits & 8) != 0, false);
      case 1 -> real(body, size, bits);
      case 2 ->
          body.u16() == 8 * size && (size == 4 || size == 8)
              ? new Type.Time(size, bigEndian)
              : new Type.Other(size, "time" + 8L * size);
      case 3 -> new Type.Text(size, bits & 15);
      case 4 -> integer(body, size, bigEndian, false, true);
      case 5 -> {
        body.skip(bits & 0xFF);
        yield new Type.Opaque(size);
      }
      case 6 -> compound(body, version, size, bits & 0xFFFF, depth);
      case 7 -> new Type.Other(size, "reference");
      case 8 -> enumeration(body, version, parse(body, depth + 1), bits & 0xFFFF);
      case 9 -> variable(size, (bits & 15) == 1, parse(body, depth + 1));
      case 10 -> array(body, version, depth);
      case 11 -> complex(parse(body, depth + 1));
      default -> throw Unsupported.feature("datatype class " + (first & 15));
    };
  }

  private static Type integer(
      Bytes body, int size, boolean bigEndian, boolean signed, boolean bits) {
    int shift = body.u16();
    int precision = body.u16();
    if (precision == 0 || shift + precision > 8L * size) {
      throw new IllegalArgumentException("an integer has more bits than its size allows");
    }
    Type type = new Type.Int(size, bigEndian, signed, shift, precision, bits);
    return size > Long.BYTES ? new Type.Other(size, type.describe()) : type;
  }

  private static Type real(Bytes body, int size, int bits) {
    int exponent = size == 2 ? 5 : size == 4 ? 8 : 11;
    int mantissa = 8 * size - 1 - exponent;
    long[] found = IntStream.of(2, 2, 1, 1, 1, 1, 4).mapToLong(body::number).toArray();
    long[] ieee = {0, 8L * size, mantissa, exponent, 0, mantissa, (1 << (exponent - 1)) - 1};
    boolean impliedBitAndPlainOrder = (bits & 0x70) == 0x20;
    return (size == 2 || size == 4 || size == 8)
            && impliedBitAndPlainOrder
            && Arrays.equals(found, ieee)
        ? new Type.Real(size, (bits & 1) != 0)
        : new Type.Other(size, "non-standard float" + 8L * size);
  }

  private static Type compound(Bytes body, int version, int size, int count, int depth) {
    List<Type.Member> members = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      String name = body.name(version < 3 ? 8 : 1);
      int offset = Math.toIntExact(body.number(version < 3 ? 4 : Bytes.sizeOf(size)));
      int rank = version == 1 ? body.u8() : 0;
      int items = version == 1 ? product(body.skip(11).take(16), rank) : 1;
      Type item = parse(body, depth + 1);
      Type type = rank == 0 ? item : new Type.Array(item, items);
      if (type.size() > size - offset) {
        throw new IllegalArgumentException("member '" + name + "' lies outside its compound");
      }
      members.add(new Type.Member(name, offset, type));
    }
    return new Type.Compound(size, List.copyOf(members));
  }

  private static Type enumeration(Bytes body, int version, Type base, int count) {
    List<String> labels =
        Stream.generate(() -> body.name(version < 3 ? 8 : 1)).limit(count).toList();
    ByteBuffer values = body.take(Math.multiplyExact(count, base.size())).rest();
    if (!(base instanceof Type.Int integer)) {
      return new Type.Other(base.size(), "enum of " + base.describe());
    }
    return new Type.Enumeration(
        integer,
        labels,
        IntStream.range(0, count).mapToObj(i -> integer.get(values, i * base.size())).toList());
  }

  private static Type variable(int size, boolean text, Type item) {
    return text || (item instanceof Type.Int integer && integer.size() == 1 && !integer.signed())
        ? new Type.Variable(size, text)
        : new Type.Other(size, "variable-length sequence of " + item.describe());
  }

  private static Type array(Bytes body, int version, int depth) {
    int rank = body.u8();
    int count = product(body.skip(version < 3 ? 3 : 0), rank);
    return new Type.Array(parse(body.skip(version < 3 ? 4 * rank : 0), depth + 1), count);
  }

  /** Names the parts as h5py does in files that are older than HDF5's own complex type. */
  private static Type complex(Type part) {
    return new Type.Compound(
        Math.multiplyExact(2, part.size()),
        List.of(new Type.Member("r", 0, part), new Type.Member("i", part.size(), part)));
  }

  private static int product(Bytes lengths, int rank) {
    return IntStream.generate(lengths::count).limit(rank).reduce(1, Math::multiplyExact);
  }
}

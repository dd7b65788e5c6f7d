package quire.io.hdf5.internal.save;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.internal.data.TypeKind;
import quire.core.internal.data.Types;
import quire.io.hdf5.internal.file.Dataset;
import quire.io.hdf5.internal.file.Type;

/**
 * How a frame is stored as a compound, which docs/hdf5.md gives to the byte. After the members
 * comes padding that other programs do not see: a bit for each null, then a seal that tells those
 * bits from what another program may leave there.
 */
record RowFormat(Schema schema, Type.Compound type) {
  /** The attribute that holds the version of this format and the type of each column. */
  static final String ATTRIBUTE = "quire";

  private static final String VERSION = "1";
  private static final int SEAL_BYTES = 2;
  private static final int MOST_BYTES = 1 << 26;

  /** Returns the format for a schema, given the width of each column of text. */
  static RowFormat of(Schema schema, IntUnaryOperator widths) {
    List<Type.Member> members = new ArrayList<>();
    long size = 0;
    for (int i = 0; i < schema.size(); i++) {
      Type stored = stored(schema.get(i).type(), widths.applyAsInt(i));
      members.add(new Type.Member(schema.get(i).name(), (int) size, stored));
      size += stored.size();
    }
    size += (schema.size() + 7) / 8 + SEAL_BYTES;
    if (size > MOST_BYTES) {
      throw new QuireException(
          "A row would take " + size + " bytes in HDF5, and may take " + MOST_BYTES);
    }
    return new RowFormat(schema, new Type.Compound((int) size, members));
  }

  /** Returns the format of a dataset, if Quire wrote it and it still has the type it was given. */
  static Optional<RowFormat> of(Dataset dataset) {
    List<String> words = List.of(dataset.node().text(ATTRIBUTE).orElse("").split(" ", -1));
    if (!words.get(0).matches("\\d+")
        || words.size() < 2
        || dataset.space().rank() != 1
        || !(dataset.type() instanceof Type.Compound found)) {
      return Optional.empty();
    }
    if (!words.get(0).equals(VERSION)) {
      throw dataset
          .node()
          .error("was saved in format " + words.get(0) + " by a later version of Quire");
    }
    List<Type.Member> members = found.members();
    if (members.size() != words.size() - 1) {
      return Optional.empty();
    }
    Schema schema =
        Schema.of(
            IntStream.range(0, members.size())
                .mapToObj(i -> Field.of(members.get(i).name(), DataType.parse(words.get(i + 1))))
                .toList());
    return Optional.of(of(schema, i -> members.get(i).type().size()))
        .filter(format -> format.type.equals(found));
  }

  private static Type stored(DataType type, int width) {
    return switch (TypeKind.of(type)) {
      case LIST, STRUCT -> throw Types.notFlat(type);
      case BOOL -> new Type.Enumeration(signed(1), List.of("FALSE", "TRUE"), List.of(0L, 1L));
      case BYTE -> signed(1);
      case SHORT -> signed(2);
      case INT, DATE -> signed(4);
      case LONG, TIME, DATETIME, INSTANT -> signed(8);
      case FLOAT -> new Type.Real(4, false);
      case DOUBLE -> new Type.Real(8, false);
      // A sign, a leading zero and a point, beside the digits.
      case DECIMAL -> new Type.Text(type.precision() + 3, 1);
      case STRING, BINARY -> new Type.Text(Math.max(1, width), 1);
    };
  }

  private static Type.Int signed(int size) {
    return Type.Int.of(size, false, true);
  }

  /** Returns the seal of a row that has a null. */
  static short seal(long row) {
    return (short) ((((row + 1) * 0x9E3779B97F4A7C15L) >>> 48) | 1);
  }

  String attribute() {
    return VERSION
        + " "
        + schema.types().stream().map(DataType::toString).collect(Collectors.joining(" "));
  }

  int size() {
    return type.size();
  }

  Type.Member member(int column) {
    return type.members().get(column);
  }

  /** Returns the offset of the byte that has a column's null bit. */
  int nullOffset(int column) {
    return sealOffset() - (schema.size() + 7) / 8 + column / 8;
  }

  int sealOffset() {
    return size() - SEAL_BYTES;
  }
}

package quire.io.arrow.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.flatbuffers.FlatBufferBuilder;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.arrow.flatbuf.Binary;
import org.apache.arrow.flatbuf.Block;
import org.apache.arrow.flatbuf.Date;
import org.apache.arrow.flatbuf.DateUnit;
import org.apache.arrow.flatbuf.Decimal;
import org.apache.arrow.flatbuf.DictionaryEncoding;
import org.apache.arrow.flatbuf.DictionaryKind;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.FloatingPoint;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.Precision;
import org.apache.arrow.flatbuf.Time;
import org.apache.arrow.flatbuf.TimeUnit;
import org.apache.arrow.flatbuf.Timestamp;
import org.apache.arrow.flatbuf.Type;
import quire.core.DataType;
import quire.core.Field;
import quire.core.Schema;
import quire.core.internal.data.TypeKind;
import quire.core.internal.data.Types;

/**
 * Builds the schema message and the footer of a file.
 *
 * @param coded the columns that have a dictionary, whose id is their position
 * @param mapped the columns whose lists of keys and values are written as maps
 */
record Metadata(Schema schema, Set<String> coded, Set<String> mapped) {
  /** Where a message lies in the file. */
  record Place(long offset, int header, long body) {}

  /** Returns the bytes of a value of a type that is neither BOOL nor of variable length. */
  static int width(DataType type) {
    return switch (TypeKind.of(type)) {
      case BYTE -> 1;
      case SHORT -> 2;
      case INT, FLOAT, DATE -> 4;
      case DECIMAL -> 16;
      default -> 8;
    };
  }

  /** Returns a message with its mark and length before it, padded to eight bytes. */
  static byte[] message(FlatBufferBuilder out, byte kind, int header, long bodyLength) {
    out.finish(Message.createMessage(out, MetadataVersion.V5, kind, header, bodyLength, 0));
    byte[] bytes = out.sizedByteArray();
    int padded = (bytes.length + 7) & -8;
    return ByteBuffer.allocate(Long.BYTES + padded)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putInt(Messages.MARK)
        .putInt(padded)
        .put(bytes)
        .array();
  }

  byte[] schemaMessage() {
    FlatBufferBuilder out = new FlatBufferBuilder();
    return message(out, MessageHeader.Schema, addSchema(out), 0);
  }

  /** Returns the end of the stream, the footer, its length and the closing magic. */
  byte[] tail(List<Place> dictionaries, List<Place> batches) {
    FlatBufferBuilder out = new FlatBufferBuilder();
    out.finish(
        Footer.createFooter(
            out,
            MetadataVersion.V5,
            addSchema(out),
            addBlocks(out, dictionaries),
            addBlocks(out, batches),
            0));
    byte[] footer = out.sizedByteArray();
    return ByteBuffer.allocate(Long.BYTES + footer.length + Integer.BYTES + Messages.MAGIC.length())
        .order(ByteOrder.LITTLE_ENDIAN)
        .putInt(Messages.MARK)
        .putInt(0)
        .put(footer)
        .putInt(footer.length)
        .put(Messages.MAGIC.getBytes(UTF_8))
        .array();
  }

  private static int addBlocks(FlatBufferBuilder out, List<Place> places) {
    Footer.startRecordBatchesVector(out, places.size());
    for (int i = places.size() - 1; i >= 0; i--) {
      Block.createBlock(out, places.get(i).offset, places.get(i).header, places.get(i).body);
    }
    return out.endVector();
  }

  private int addSchema(FlatBufferBuilder out) {
    int[] fields = IntStream.range(0, schema.size()).map(i -> addField(out, i)).toArray();
    return org.apache.arrow.flatbuf.Schema.createSchema(
        out, Endianness.Little, out.createVectorOfTables(fields), 0, 0);
  }

  private int addField(FlatBufferBuilder out, int position) {
    Field field = schema.get(position);
    int dictionary =
        coded.contains(field.name())
            ? DictionaryEncoding.createDictionaryEncoding(
                out, position, Int.createInt(out, 32, true), false, DictionaryKind.DenseArray)
            : 0;
    return addField(out, field, true, dictionary, mapped.contains(field.name()));
  }

  private static int addField(
      FlatBufferBuilder out, Field field, boolean nullable, int dictionary, boolean maps) {
    DataType type = field.type();
    boolean map = maps && Types.isMap(type);
    int[] children = {};
    if (map) {
      Schema entry = type.element().fields();
      int[] parts = {
        addField(out, entry.get(0), false, 0, true), addField(out, entry.get(1), true, 0, true)
      };
      children =
          new int[] {
            addField(out, Field.of("entries", type.element()), false, Type.Struct_, 0, parts)
          };
    } else if (type.isNested()) {
      List<Field> parts =
          type.isList() ? List.of(Field.of("item", type.element())) : type.fields().fields();
      children = parts.stream().mapToInt(part -> addField(out, part, true, 0, maps)).toArray();
    }
    return addField(out, field, nullable, map ? Type.Map : kind(type), dictionary, children);
  }

  private static int addField(
      FlatBufferBuilder out,
      Field field,
      boolean nullable,
      byte kind,
      int dictionary,
      int[] children) {
    return org.apache.arrow.flatbuf.Field.createField(
        out,
        out.createString(field.name()),
        nullable,
        kind,
        addType(out, field.type()),
        dictionary,
        out.createVectorOfTables(children),
        0);
  }

  private static byte kind(DataType type) {
    return switch (TypeKind.of(type)) {
      case BOOL -> Type.Bool;
      case BYTE, SHORT, INT, LONG -> Type.Int;
      case FLOAT, DOUBLE -> Type.FloatingPoint;
      case DECIMAL -> Type.Decimal;
      case STRING -> Type.Utf8;
      case BINARY -> Type.Binary;
      case DATE -> Type.Date;
      case LIST -> Type.List;
      case STRUCT -> Type.Struct_;
      case TIME -> Type.Time;
      case DATETIME, INSTANT -> Type.Timestamp;
    };
  }

  private static int addType(FlatBufferBuilder out, DataType type) {
    short unit = type.scale() == 9 ? TimeUnit.NANOSECOND : TimeUnit.MICROSECOND;
    return switch (TypeKind.of(type)) {
      case BYTE, SHORT, INT, LONG -> Int.createInt(out, 8 * width(type), true);
      case FLOAT -> FloatingPoint.createFloatingPoint(out, Precision.SINGLE);
      case DOUBLE -> FloatingPoint.createFloatingPoint(out, Precision.DOUBLE);
      case DECIMAL -> Decimal.createDecimal(out, type.precision(), type.scale(), 128);
      case DATE -> Date.createDate(out, DateUnit.DAY);
      case TIME -> Time.createTime(out, unit, 64);
      case DATETIME -> Timestamp.createTimestamp(out, unit, 0);
      case INSTANT -> Timestamp.createTimestamp(out, unit, out.createString("UTC"));
      case BOOL, STRING, BINARY, LIST, STRUCT -> {
        // These are the same table without fields, and so is a map whose keys are not sorted.

        Binary.startBinary(out);
        yield Binary.endBinary(out);
      }
    };
  }
}

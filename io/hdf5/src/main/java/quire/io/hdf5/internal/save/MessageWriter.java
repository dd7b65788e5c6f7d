package quire.io.hdf5.internal.save;

import io.jhdf.BufferBuilder;
import io.jhdf.object.message.AttributeInfoMessage;
import io.jhdf.object.message.GroupInfoMessage;
import io.jhdf.object.message.LinkInfoMessage;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.IntStream;
import quire.core.QuireException;
import quire.io.hdf5.internal.file.Bytes;
import quire.io.hdf5.internal.file.HeaderMessage;
import quire.io.hdf5.internal.file.Link;
import quire.io.hdf5.internal.file.Type;

/** The header messages that are written, in the forms that HDF5 1.8 and later read. */
final class MessageWriter {
  // A message's length is 16 bits, after it is padded to a multiple of 8.
  private static final int MOST_BYTES = 0xFFF8;

  private MessageWriter() {}

  /** Returns the shape of a dataset of one dimension that can grow. */
  static HeaderMessage space(long rows) {
    return of(
        HeaderMessage.DATASPACE, bytes(2, 1, 1, 1).writeLong(rows).writeLong(Bytes.UNDEFINED));
  }

  static HeaderMessage layout(long tree, int chunkRows, int rowBytes) {
    return of(
        HeaderMessage.LAYOUT,
        bytes(3, 2, 2).writeLong(tree).writeInt(chunkRows).writeInt(rowBytes));
  }

  /** Returns the messages of a dataset that an append leaves alone. */
  static List<HeaderMessage> describe(RowFormat format) {
    for (String name : format.schema().names()) {
      if (name.isEmpty() || name.contains("\0")) {
        throw new QuireException(
            "HDF5 cannot store a column name that is empty or holds a NUL character; rename it");
      }
    }
    byte[] value = format.attribute().getBytes(StandardCharsets.UTF_8);
    byte[] name = terminated(RowFormat.ATTRIBUTE);
    BufferBuilder attribute =
        bytes(3, 0)
            .writeShort(name.length)
            .writeShort(8)
            .writeShort(4)
            .writeByte(0)
            .writeBytes(name);
    type(new Type.Text(value.length, 1), attribute)
        .writeBuffer(bytes(2, 0, 0, 0).build())
        .writeBytes(value);
    List<HeaderMessage> messages =
        List.of(
            of(HeaderMessage.DATATYPE, type(format.type(), new BufferBuilder())),
            // Chunks are allocated as they are written, and filled with zeros.
            of(HeaderMessage.FILL, bytes(3, 0x0B)),
            HeaderMessage.of(
                HeaderMessage.ATTRIBUTE_INFO, AttributeInfoMessage.create().toBuffer().array()),
            of(HeaderMessage.ATTRIBUTE, attribute));
    if (format.schema().isEmpty()
        || messages.stream().anyMatch(message -> message.body().length > MOST_BYTES)) {
      throw new QuireException(
          "HDF5 cannot store a frame of %s columns: a compound has at least one, and their names and types must fit 64 KB (about 2,500)"
              .formatted(format.schema().size()));
    }
    return messages;
  }

  /**
   * Returns the messages that make a header that of a group, which keeps its links in the header.
   */
  static List<HeaderMessage> group() {
    return List.of(
        HeaderMessage.of(HeaderMessage.LINK_INFO, LinkInfoMessage.createBasic().toBuffer().array()),
        HeaderMessage.of(
            HeaderMessage.GROUP_INFO, GroupInfoMessage.createBasic().toBuffer().array()));
  }

  /** Returns a group's link information with its flags as they were, but with no heap. */
  static HeaderMessage linkInfo(int flags, long nextOrder) {
    BufferBuilder body = bytes(0, flags);
    if ((flags & 1) != 0) {
      body.writeLong(nextOrder);
    }
    for (int i = 0; i < ((flags & 2) != 0 ? 3 : 2); i++) {
      body.writeLong(Bytes.UNDEFINED);
    }
    return of(HeaderMessage.LINK_INFO, body);
  }

  static HeaderMessage link(Link link) {
    int kind = link.kind() == Link.Kind.HARD ? 0 : link.kind() == Link.Kind.SOFT ? 1 : 64;
    String target = kind == 1 ? link.target() : "\0" + link.file() + "\0" + link.target() + "\0";
    BufferBuilder body = bytes(1, link.order() < 0 ? 0x19 : 0x1D, kind);
    if (link.order() >= 0) {
      body.writeLong(link.order());
    }
    counted(link.name(), body.writeByte(1));
    HeaderMessage message =
        of(HeaderMessage.LINK, kind == 0 ? body.writeLong(link.address()) : counted(target, body));
    if (message.body().length > MOST_BYTES) {
      throw new QuireException("A name in an HDF5 group must be shorter than 64 KB");
    }
    return message;
  }

  static HeaderMessage continuation(long address, long length) {
    return of(HeaderMessage.CONTINUATION, new BufferBuilder().writeLong(address).writeLong(length));
  }

  private static BufferBuilder type(Type type, BufferBuilder out) {
    int size = type.size();
    if (type instanceof Type.Compound compound) {
      out.writeByte(0x36).writeShort(compound.members().size()).writeByte(0).writeInt(size);
      for (Type.Member member : compound.members()) {
        type(
            member.type(),
            out.writeBytes(terminated(member.name()))
                .writeUnsignedNumber(member.offset(), Bytes.sizeOf(size)));
      }
      return out;
    }
    if (type instanceof Type.Enumeration truth) {
      type(truth.base(), out.writeInt(0x0238).writeInt(size));
      truth.labels().forEach(label -> out.writeBytes(terminated(label)));
      return out.writeByte(0).writeByte(1);
    }
    if (type instanceof Type.Real) {
      int exponent = size == 4 ? 8 : 11;
      int mantissa = 8 * size - 1 - exponent;
      out.writeBuffer(bytes(0x11, 0x20, 8 * size - 1, 0).build())
          .writeInt(size)
          .writeShort(0)
          .writeShort(8 * size);
      return out.writeBuffer(bytes(mantissa, exponent, 0, mantissa).build())
          .writeInt((1 << (exponent - 1)) - 1);
    }
    return type instanceof Type.Text
        ? out.writeInt(0x1113).writeInt(size) // UTF-8, padded with zeros
        : out.writeInt(0x0810)
            .writeInt(size)
            .writeShort(0)
            .writeShort(8 * size); // signed, little-endian
  }

  private static BufferBuilder counted(String text, BufferBuilder out) {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    return out.writeShort(bytes.length).writeBytes(bytes);
  }

  private static byte[] terminated(String text) {
    return (text + "\0").getBytes(StandardCharsets.UTF_8);
  }

  private static BufferBuilder bytes(int... values) {
    BufferBuilder out = new BufferBuilder();
    IntStream.of(values).forEach(out::writeByte);
    return out;
  }

  private static HeaderMessage of(int type, BufferBuilder body) {
    return HeaderMessage.of(type, body.build().array());
  }
}

package quire.io.hdf5.internal.save;

import io.jhdf.BufferBuilder;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import quire.io.hdf5.internal.file.Hdf5Object;
import quire.io.hdf5.internal.file.Header;
import quire.io.hdf5.internal.file.HeaderMessage;

/**
 * Writes object headers. One that exists keeps its address, so every link and reference to the
 * object stays good: only its first chunk is overwritten, and what that cannot hold goes to a new
 * one.
 */
final class HeaderWriter {
  private static final int MOST_OLD_MESSAGES = 0xFFFF;
  // Version 2, whose first chunk has a length of four bytes.
  private static final Header NEW = new Header(0, 2, 2, 10, 0, List.of());

  private HeaderWriter() {}

  /** Returns the bytes of a new header. */
  static byte[] of(List<HeaderMessage> messages) {
    byte[] body = encode(NEW, messages);
    return signed("OHDR")
        .writeByte(NEW.version())
        .writeByte(NEW.flags())
        .writeInt(body.length)
        .writeBytes(body)
        .appendChecksum()
        .build()
        .array();
  }

  /** Writes a further chunk for a new header, and returns the message that leads to it. */
  static HeaderMessage continued(Edit edit, List<HeaderMessage> messages) {
    return continued(edit, NEW, messages);
  }

  /** Replaces some of an object's messages, in one small write when the edit is committed. */
  static void rewrite(
      Edit edit, Hdf5Object node, Predicate<HeaderMessage> removed, List<HeaderMessage> added) {
    Header header = node.header();
    boolean firstOnly =
        header.messages().stream().filter(removed).allMatch(message -> message.chunk() == 0);
    List<HeaderMessage> first = new ArrayList<>(added);
    int others = 0;
    for (HeaderMessage message : header.messages()) {
      if (firstOnly && message.chunk() > 0) {
        others++;
      } else if (!removed.test(message)
          && message.type() != HeaderMessage.NIL
          && (firstOnly || message.type() != HeaderMessage.CONTINUATION)) {
        first.add(message);
      }
    }
    if (encode(header, first).length > header.firstSize()) {
      others += first.size();
      first = new ArrayList<>(List.of(continued(edit, header, first)));
    }
    int room = header.firstSize() - encode(header, first).length;
    while (room >= header.messagePrefixSize()) {
      int size = room > 0xFFFF ? 0x8000 : room;
      first.add(HeaderMessage.of(HeaderMessage.NIL, new byte[size - header.messagePrefixSize()]));
      room -= size;
    }
    if (room < 0 || (header.version() == 1 && others + first.size() > MOST_OLD_MESSAGES)) {
      throw node.error("has no room in its header for another member");
    }
    ByteBuffer prefix =
        ByteBuffer.wrap(
                node.file().at(header.address(), header.prefixSize()).copy(header.prefixSize()))
            .order(ByteOrder.LITTLE_ENDIAN);
    if (header.version() == 1) {
      prefix.putShort(2, (short) (others + first.size()));
    }
    BufferBuilder chunk =
        new BufferBuilder()
            .writeBuffer(prefix)
            .writeBytes(encode(header, first))
            .writeBytes(new byte[room]);
    edit.patch(
        header.address(), (header.version() == 1 ? chunk : chunk.appendChecksum()).build().array());
  }

  private static HeaderMessage continued(Edit edit, Header header, List<HeaderMessage> messages) {
    byte[] body = encode(header, messages);
    byte[] chunk =
        header.version() == 1
            ? body
            : signed("OCHK").writeBytes(body).appendChecksum().build().array();
    return MessageWriter.continuation(edit.put(chunk), chunk.length);
  }

  private static byte[] encode(Header header, List<HeaderMessage> messages) {
    BufferBuilder out = new BufferBuilder();
    for (HeaderMessage message : messages) {
      byte[] body = message.body();
      if (header.version() == 1) {
        body = Arrays.copyOf(body, (body.length + 7) & -8);
        out.writeShort(message.type()).writeShort(body.length).writeInt(message.flags());
      } else {
        out.writeByte(message.type()).writeShort(body.length).writeByte(message.flags());
        if (header.messagePrefixSize() > 4) {
          out.writeShort(message.order());
        }
      }
      out.writeBytes(body);
    }
    return out.build().array();
  }

  private static BufferBuilder signed(String signature) {
    return new BufferBuilder().writeBytes(signature.getBytes(StandardCharsets.US_ASCII));
  }
}

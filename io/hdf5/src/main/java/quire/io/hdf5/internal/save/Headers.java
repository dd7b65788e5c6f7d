package quire.io.hdf5.internal.save;

import io.jhdf.BufferBuilder;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import quire.io.hdf5.internal.file.Header;
import quire.io.hdf5.internal.file.Message;
import quire.io.hdf5.internal.file.Node;

/**
 * Writes object headers. One that exists keeps its address, so every link and reference to the
 * object stays good: only its first chunk is overwritten, and what that cannot hold goes to a new
 * one.
 */
final class Headers {
  private static final int MOST_OLD_MESSAGES = 0xFFFF;
  // Version 2, whose first chunk has a length of four bytes.
  private static final Header NEW = new Header(0, 2, 2, 10, 0, List.of());

  private Headers() {}

  /** Returns the bytes of a new header. */
  static byte[] of(List<Message> messages) {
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
  static Message continued(Edit edit, List<Message> messages) {
    return continued(edit, NEW, messages);
  }

  /** Replaces some of an object's messages, in one small write when the edit is committed. */
  static void rewrite(Edit edit, Node node, Predicate<Message> removed, List<Message> added) {
    Header header = node.header();
    boolean firstOnly =
        header.messages().stream().filter(removed).allMatch(message -> message.chunk() == 0);
    List<Message> first = new ArrayList<>(added);
    int others = 0;
    for (Message message : header.messages()) {
      if (firstOnly && message.chunk() > 0) {
        others++;
      } else if (!removed.test(message)
          && message.type() != Message.NIL
          && (firstOnly || message.type() != Message.CONTINUATION)) {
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
      first.add(Message.of(Message.NIL, new byte[size - header.messagePrefixSize()]));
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

  private static Message continued(Edit edit, Header header, List<Message> messages) {
    byte[] body = encode(header, messages);
    byte[] chunk =
        header.version() == 1
            ? body
            : signed("OCHK").writeBytes(body).appendChecksum().build().array();
    return Messages.continuation(edit.put(chunk), chunk.length);
  }

  private static byte[] encode(Header header, List<Message> messages) {
    BufferBuilder out = new BufferBuilder();
    for (Message message : messages) {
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

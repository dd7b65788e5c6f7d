package quire.io.hdf5.internal.file;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * An object header, with its messages unparsed, so that one which cannot be read hides no other.
 *
 * @param prefixSize the bytes before the first message
 * @param firstSize the bytes for messages in the first chunk
 */
public record Header(
    long address,
    int version,
    int flags,
    int prefixSize,
    int firstSize,
    List<HeaderMessage> messages) {

  /** Reads the header at an address, and all of its continuations. */
  public static Header read(Hdf5File file, long address) {
    Bytes prefix = file.from(address);
    Header header;
    Bytes first;
    if (prefix.u8() == 1) {
      header = new Header(address, 1, 0, 16, prefix.at(8).count(), List.of());
      first = file.at(address + 16, header.firstSize);
    } else {
      int flags = prefix.at(0).expect("OHDR").skip(1).u8();
      prefix.skip(((flags & 0x20) != 0 ? 16 : 0) + ((flags & 0x10) != 0 ? 4 : 0));
      int size = Math.toIntExact(prefix.number(1 << (flags & 3)));
      header = new Header(address, 2, flags, prefix.position(), size, List.of());
      first = file.checked(address, (long) header.prefixSize + size).skip(header.prefixSize);
    }
    return new Header(
        address,
        header.version,
        header.flags,
        header.prefixSize,
        header.firstSize,
        header.readMessages(file, first));
  }

  /** Returns the bytes in front of each message's body. */
  public int messagePrefixSize() {
    return version == 1 ? 8 : (flags & 4) != 0 ? 6 : 4;
  }

  /** Returns the messages of one type. */
  public List<HeaderMessage> all(int type) {
    return messages.stream().filter(message -> message.type() == type).toList();
  }

  public boolean has(int type) {
    return !all(type).isEmpty();
  }

  private List<HeaderMessage> readMessages(Hdf5File file, Bytes first) {
    List<HeaderMessage> found = new ArrayList<>();
    List<Bytes> chunks = new ArrayList<>(List.of(first));
    Set<Long> seen = new HashSet<>();
    for (int number = 0; number < chunks.size(); number++) {
      Bytes chunk = chunks.get(number);
      while (chunk.remaining() >= messagePrefixSize()) {
        int type = version == 1 ? chunk.u16() : chunk.u8();
        int size = chunk.u16();
        int messageFlags = chunk.u8();
        int order = (int) chunk.number(version == 1 ? 3 : messagePrefixSize() - 4);
        byte[] body = chunk.copy(size);
        found.add(new HeaderMessage(type, messageFlags, order, number, body));
        if (type == HeaderMessage.CONTINUATION) {
          Bytes pointer = file.wrap(ByteBuffer.wrap(body));
          long next = pointer.address();
          long length = pointer.length();
          if (!seen.add(next)) {
            throw new IllegalArgumentException("its header continues in a circle");
          }
          chunks.add(
              version == 1 ? file.at(next, length) : file.checked(next, length - 4).expect("OCHK"));
        }
      }
    }
    return List.copyOf(found);
  }
}

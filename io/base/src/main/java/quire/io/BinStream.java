package quire.io;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import quire.core.Join;
import quire.core.QuireException;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.store.Region;

/**
 * One file of binary records, read from front to back. Values follow each other with no tags or
 * padding; a string, list or map starts with its length in eight bytes.
 *
 * <p>A stream needs no closing, and is for one thread. A read that the file cannot satisfy throws a
 * {@link QuireException} that names the file and the offset.
 */
public final class BinStream {
  private static final int BUFFER = 1 << 16;
  private static final int LONGEST = 1 << 30;

  private final Region region;
  private final ByteBuffer buffer;
  private final CharsetDecoder utf8 = StandardCharsets.UTF_8.newDecoder();
  private long bufferStart;

  BinStream(Region region, ByteOrder order) {
    this.region = region;
    buffer = ByteBuffer.allocate((int) Math.min(BUFFER, region.size())).order(order).limit(0);
  }

  /** Returns the path or URL of the file. */
  public String name() {
    return region.name();
  }

  /** Returns the offset of the next byte. */
  public long position() {
    return bufferStart + buffer.position();
  }

  /** Returns the number of bytes not read yet. */
  public long remaining() {
    return region.size() - position();
  }

  /** Passes over bytes, such as the gaps in a C struct. */
  public void skip(long count) {
    require(count);
    if (count <= buffer.remaining()) {
      buffer.position(buffer.position() + (int) count);
    } else {
      bufferStart = position() + count;
      buffer.limit(0);
    }
  }

  /** Reads one byte that is 0 or 1. */
  public boolean readBoolean() {
    byte value = readByte();
    if (value != 0 && value != 1) {
      throw error(position() - 1, "a boolean is 0 or 1, not " + (value & 0xFF));
    }
    return value == 1;
  }

  /** Reads one byte. */
  public byte readByte() {
    return next(Byte.BYTES).get();
  }

  /** Reads two bytes. */
  public short readShort() {
    return next(Short.BYTES).getShort();
  }

  /** Reads four bytes. */
  public int readInt() {
    return next(Integer.BYTES).getInt();
  }

  /** Reads eight bytes. */
  public long readLong() {
    return next(Long.BYTES).getLong();
  }

  /** Reads four bytes. */
  public float readFloat() {
    return next(Float.BYTES).getFloat();
  }

  /** Reads eight bytes. */
  public double readDouble() {
    return next(Double.BYTES).getDouble();
  }

  /** Reads a length, then that many bytes of UTF-8. */
  public String readString() {
    return new String(readUtf8(), StandardCharsets.UTF_8);
  }

  /** Reads a length, then that many bytes: a string that need not be text. */
  public byte[] readBytes() {
    return readBytes(readLength());
  }

  /** Reads bytes that have no length in front. */
  public byte[] readBytes(int count) {
    require(count);
    byte[] bytes = new byte[count];
    if (count <= buffer.capacity()) {
      next(count).get(bytes);
    } else {
      copy(position(), bytes, count);
      skip(count);
    }
    return bytes;
  }

  /** Reads a count, then that many elements, as in {@code readList(BinStream::readInt)}. */
  public <T> List<T> readList(Function<BinStream, ? extends T> element) {
    List<T> list = new ArrayList<>();
    for (int left = readLength(); left > 0; left--) {
      list.add(element.apply(this));
    }
    return Collections.unmodifiableList(list);
  }

  /** Reads a count, then that many keys, each followed by its value. The map keeps their order. */
  public <K, V> Map<K, V> readMap(
      Function<BinStream, ? extends K> key, Function<BinStream, ? extends V> value) {
    Map<K, V> map = new LinkedHashMap<>();
    for (int left = readLength(); left > 0; left--) {
      long start = position();
      K next = key.apply(this);
      if (map.containsKey(next)) {
        throw error(start, "a map has the key " + next + " twice; read it as a list of pairs");
      }
      map.put(next, value.apply(this));
    }
    return Collections.unmodifiableMap(map);
  }

  /** Reads two values. */
  public <A, B> Join<A, B> readPair(
      Function<BinStream, ? extends A> first, Function<BinStream, ? extends B> second) {
    return Join.of(first.apply(this), second.apply(this));
  }

  @Override
  public String toString() {
    return name() + " at offset " + position() + " of " + region.size();
  }

  /** Reads the bytes of a string, and checks that they are UTF-8. */
  byte[] readUtf8() {
    long start = position();
    byte[] bytes = readBytes();
    int high = 0;
    for (byte b : bytes) {
      high |= b;
    }
    try {
      if (high < 0) {
        utf8.decode(ByteBuffer.wrap(bytes));
      }
      return bytes;
    } catch (CharacterCodingException e) {
      throw error(start, "a string is not UTF-8; read it as bytes");
    }
  }

  QuireException error(long offset, String problem) {
    return new QuireException(name() + ", offset " + offset + ": " + problem);
  }

  // Every element takes a byte at least, so no count can exceed the bytes that remain.
  private int readLength() {
    long length = readLong();
    if (length >= 0 && length <= Math.min(remaining(), LONGEST)) {
      return (int) length;
    }
    throw error(
        position() - Long.BYTES,
        "a length of "
            + Long.toUnsignedString(length)
            + (length > 0 && length <= remaining()
                ? " is more than the limit of " + LONGEST
                : " is more than the "
                    + remaining()
                    + " bytes that remain; the file is cut short, or has another layout or byte order"));
  }

  private void require(long count) {
    if (count < 0) {
      throw error(position(), "cannot take " + count + " bytes");
    }
    if (count > remaining()) {
      throw error(
          position(),
          "a record is cut short: " + count + " bytes are needed and " + remaining() + " remain");
    }
  }

  private ByteBuffer next(int count) {
    if (buffer.remaining() < count) {
      require(count);
      Parallel.checkInterrupt();
      bufferStart = position();
      buffer.limit(0);
      int length = (int) Math.min(buffer.capacity(), remaining());
      copy(bufferStart, buffer.array(), length);
      buffer.limit(length);
    }
    return buffer;
  }

  private void copy(long offset, byte[] target, int length) {
    region.guard(
        () -> {
          region.get(offset, target, 0, length);
          return target;
        });
  }
}

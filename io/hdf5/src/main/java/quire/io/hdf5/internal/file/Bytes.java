package quire.io.hdf5.internal.file;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/** A position in one of a file's structures, from which little-endian fields are read in turn. */
public final class Bytes {
  /** The address of something that is not there, and the length of an unlimited dimension. */
  public static final long UNDEFINED = -1;

  private final ByteBuffer buffer;
  private final int addressSize;
  private final int lengthSize;

  Bytes(ByteBuffer buffer, int addressSize, int lengthSize) {
    this.buffer = buffer.slice().order(ByteOrder.LITTLE_ENDIAN);
    this.addressSize = addressSize;
    this.lengthSize = lengthSize;
  }

  /** Returns the bytes that the format uses for a number of at most {@code limit}. */
  public static int sizeOf(long limit) {
    return log2(Math.max(1, limit)) / 8 + 1;
  }

  static int log2(long number) {
    return 63 - Long.numberOfLeadingZeros(number);
  }

  public int u8() {
    return Byte.toUnsignedInt(buffer.get());
  }

  public int u16() {
    return Short.toUnsignedInt(buffer.getShort());
  }

  /** Reads four bytes that count something. */
  public int count() {
    return Math.toIntExact(number(4));
  }

  public long number(int size) {
    long value = 0;
    for (int i = 0; i < size; i++) {
      value |= (long) u8() << (8 * i);
    }
    return value;
  }

  public long address() {
    return orUndefined(addressSize);
  }

  public long length() {
    return orUndefined(lengthSize);
  }

  public Bytes skip(int count) {
    return at(buffer.position() + count);
  }

  public Bytes at(int position) {
    buffer.position(position);
    return this;
  }

  public int position() {
    return buffer.position();
  }

  public int remaining() {
    return buffer.remaining();
  }

  /** Reads the next bytes as a structure of their own. */
  public Bytes take(int count) {
    ByteBuffer part = buffer.slice(buffer.position(), count);
    skip(count);
    return new Bytes(part, addressSize, lengthSize);
  }

  /** Returns the bytes that are left, without reading them. */
  public ByteBuffer rest() {
    return buffer.slice().order(ByteOrder.LITTLE_ENDIAN);
  }

  public byte[] copy(int count) {
    ByteBuffer part = take(count).buffer;
    byte[] bytes = new byte[count];
    part.get(bytes);
    return bytes;
  }

  public String text(int count) {
    return new String(copy(count), StandardCharsets.UTF_8);
  }

  /** Reads text that ends in a zero byte and is padded to a multiple of {@code alignment}. */
  public String name(int alignment) {
    int length = 0;
    while (buffer.get(buffer.position() + length) != 0) {
      length++;
    }
    String name = text(length);
    skip(alignment - length % alignment);
    return name;
  }

  /** Reads the signature that a structure starts with. */
  Bytes expect(String signature) {
    if (!text(signature.length()).equals(signature)) {
      throw new IllegalArgumentException("the signature " + signature + " is missing");
    }
    return this;
  }

  private long orUndefined(int size) {
    long value = number(size);
    return size < Long.BYTES && value == (1L << (8 * size)) - 1 ? UNDEFINED : value;
  }
}

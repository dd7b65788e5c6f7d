package quire.io.hdf5.internal.file;

/**
 * One message of an object header.
 *
 * @param order the creation order, which only some headers store
 * @param chunk the number of the header's chunk that holds it
 */
public record HeaderMessage(int type, int flags, int order, int chunk, byte[] body) {
  public static final int NIL = 0x00;
  public static final int DATASPACE = 0x01;
  public static final int LINK_INFO = 0x02;
  public static final int DATATYPE = 0x03;
  public static final int OLD_FILL = 0x04;
  public static final int FILL = 0x05;
  public static final int LINK = 0x06;
  public static final int EXTERNAL_FILES = 0x07;
  public static final int LAYOUT = 0x08;
  public static final int GROUP_INFO = 0x0A;
  public static final int FILTERS = 0x0B;
  public static final int ATTRIBUTE = 0x0C;
  public static final int CONTINUATION = 0x10;
  public static final int SYMBOL_TABLE = 0x11;
  public static final int BTREE_SIZES = 0x13;
  public static final int ATTRIBUTE_INFO = 0x15;
  public static final int FILE_SPACE = 0x17;

  /** Returns a new message. */
  public static HeaderMessage of(int type, byte[] body) {
    return new HeaderMessage(type, 0, 0, 0, body);
  }

  /** Returns whether the body only says where the real message is. */
  boolean isShared() {
    return (flags & 2) != 0;
  }
}

package quire.core.internal.store;

/** How the slots of a run are stored. Volumes store these ordinals, so the order is fixed. */
public enum Encoding {
  /** Every value is null; nothing is stored. */
  ALL_NULL(0),
  /** Every slot is the base. */
  CONSTANT(0),
  /** The base plus one unsigned byte. */
  ONE_BYTE(1),
  TWO_BYTES(2),
  FOUR_BYTES(4),
  /** The slot itself; the base is 0. */
  EIGHT_BYTES(8),
  /** The bits of a float, for FLOAT alone. */
  FLOAT(4);

  private final int width;

  Encoding(int width) {
    this.width = width;
  }

  /** Returns the bytes per slot. */
  public int width() {
    return width;
  }

  /** Returns the narrowest encoding of slots from {@code min} to {@code max}. */
  public static Encoding of(long min, long max) {
    int bits = 64 - Long.numberOfLeadingZeros(max - min);
    return bits == 0
        ? CONSTANT
        : bits <= 8 ? ONE_BYTE : bits <= 16 ? TWO_BYTES : bits <= 32 ? FOUR_BYTES : EIGHT_BYTES;
  }
}

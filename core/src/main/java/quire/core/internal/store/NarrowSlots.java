package quire.core.internal.store;

/** Tests slots of one or two bytes as they are stored, a word of them at a time. */
final class NarrowSlots {
  private static final NarrowSlots BYTES =
      new NarrowSlots(Byte.SIZE, 0x0101010101010101L, 0x0102040810204080L);
  private static final NarrowSlots SHORTS =
      new NarrowSlots(Short.SIZE, 0x0001000100010001L, 0x1000200040008000L);

  private final int bits;
  private final long ones;
  // A product with this brings the lowest bit of each lane to the top of the word.
  private final long gather;

  private NarrowSlots(int bits, long ones, long gather) {
    this.bits = bits;
    this.ones = ones;
    this.gather = gather;
  }

  /**
   * Lists the slots from {@code least} to {@code least + span}, and returns how many they are.
   *
   * @param data the slots, with room after them up to a multiple of 64
   */
  static int select(byte[] data, int width, int count, long least, long span, int[] out) {
    NarrowSlots lanes = width == 1 ? BYTES : SHORTS;
    int found = 0;
    for (int first = 0; first < count; first += Long.SIZE) {
      long hits = lanes.test(data, first * width, least * lanes.ones, span * lanes.ones);
      for (hits &= -1L >>> Math.max(0, first + Long.SIZE - count); hits != 0; hits &= hits - 1) {
        out[found++] = first + Long.numberOfTrailingZeros(hits);
      }
    }
    return found;
  }

  /** Returns a bit for each of 64 slots. The top bit of a lane is kept out of each subtraction. */
  private long test(byte[] data, int from, long least, long span) {
    long tops = ones << (bits - 1);
    int each = Long.SIZE / bits;
    long hits = 0;
    for (int word = 0; word < bits; word++) {
      long slots = (long) RunEncoder.LONGS.get(data, from + Long.BYTES * word);
      long above = ((slots | tops) - (least & ~tops)) ^ ((slots ^ ~least) & tops);
      long within = (~above & span) | (~(above ^ span) & ((span | tops) - (above & ~tops)));
      hits |= (((within & tops) >>> (bits - 1)) * gather) >>> (Long.SIZE - each) << (each * word);
    }
    return hits;
  }
}

package quire.core.internal.store;

/**
 * Describes the bytes of a run: a null bitmap if some values are null and some not (a set bit is a
 * null, lowest bit first), then the slots, each part padded with zeros to a multiple of 8 bytes.
 * Text without a dictionary follows as entries of a LEB128 length and that many bytes, and its
 * slots are offsets into those.
 *
 * @param count the number of values
 * @param nulls how many of them are null
 * @param base what is added to each stored slot
 */
public record RunShape(int count, int nulls, Encoding encoding, long base) {
  public int bitmapBytes() {
    return nulls == 0 || encoding == Encoding.ALL_NULL ? 0 : 8 * ((count + 63) >> 6);
  }

  /** Returns the length of the bitmap and the slots, which is where the text starts. */
  public int fixedBytes() {
    return bitmapBytes() + ((count * encoding.width() + 7) & -8);
  }
}

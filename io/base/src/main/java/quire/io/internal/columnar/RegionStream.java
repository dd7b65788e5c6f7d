package quire.io.internal.columnar;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.InputStream;
import java.util.Arrays;
import quire.core.internal.store.Region;

/** Reads a region in order, from any position. */
public class RegionStream extends InputStream {
  private final Region region;
  private long position;

  public RegionStream(Region region, long position) {
    this.region = region;
    this.position = position;
  }

  /** Returns a copy of some bytes of a region. */
  public static byte[] bytes(Region region, long offset, long length) {
    Damage.check(
        offset >= 0 && length >= 0 && length <= region.size() - offset, "it ends too early");
    byte[] bytes = new byte[Math.toIntExact(length)];
    region.get(offset, bytes, 0, bytes.length);
    return bytes;
  }

  /** Returns whether a region has this ASCII text at an offset. */
  public static boolean has(Region region, long offset, String magic) {
    return offset >= 0
        && offset <= region.size() - magic.length()
        && Arrays.equals(bytes(region, offset, magic.length()), magic.getBytes(UTF_8));
  }

  public long getPos() {
    return position;
  }

  public void seek(long target) {
    position = target;
  }

  /** Returns the next bytes, which must all be there. */
  public byte[] take(int length) {
    byte[] bytes = bytes(region, position, length);
    position += length;
    return bytes;
  }

  @Override
  public int read() {
    return position < region.size() ? region.get(position++) & 0xFF : -1;
  }

  @Override
  public int read(byte[] target, int at, int length) {
    int count = (int) Math.min(length, region.size() - position);
    if (count <= 0) {
      return length == 0 ? 0 : -1;
    }
    region.get(position, target, at, count);
    position += count;
    return count;
  }
}

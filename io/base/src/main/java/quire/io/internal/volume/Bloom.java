package quire.io.internal.volume;

import it.unimi.dsi.fastutil.longs.LongSet;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Slots;

/**
 * The bloom filter of one block. A value sets eight bits of one bucket, and each bucket ends in its
 * own checksum, so a look-up reads 64 bytes however large the filter is. The hash is part of the
 * format.
 */
@SuppressWarnings("ByteBufferBackingArray") // Every buffer is from Sink.buffer.
final class Bloom {
  static final int BUCKET_BYTES = 64;

  private static final int BIT_BYTES = BUCKET_BYTES - Integer.BYTES;
  private static final int VALUES_PER_BUCKET = 30;
  private static final int PROBES = 8;

  private Bloom() {}

  /** Hashes value {@code i} of a batch. Floats that compare equal hash alike. */
  static long hash(DataType type, Batch batch, int i) {
    if (Slots.isText(type)) {
      return hash(batch.dictionary, batch.code(i));
    }
    return mix(type.isFloating() ? Slots.orderKey(batch.values[i]) : batch.values[i]);
  }

  static long hash(Dictionary text, int code) {
    byte[] bytes = text.bytes();
    long hash = 0xCBF29CE484222325L;
    for (int i = text.start(code); i < text.end(code); i++) {
      hash = (hash ^ (bytes[i] & 0xFF)) * 0x100000001B3L;
    }
    return mix(hash);
  }

  /** Returns the filter of some distinct hashes. */
  static byte[] build(LongSet hashes) {
    int buckets = (hashes.size() + VALUES_PER_BUCKET - 1) / VALUES_PER_BUCKET;
    ByteBuffer filter = Sink.buffer(buckets * BUCKET_BYTES);
    byte[] bytes = filter.array();
    for (long hash : hashes.toLongArray()) {
      int start = bucket(hash, buckets) * BUCKET_BYTES;
      for (int probe = 0; probe < PROBES; probe++) {
        int bit = bit(hash, probe);
        bytes[start + (bit >> 3)] |= (byte) (1 << (bit & 7));
      }
    }
    for (int start = 0; start < bytes.length; start += BUCKET_BYTES) {
      filter.putInt(start + BIT_BYTES, checksum(bytes, start));
    }
    return bytes;
  }

  /** Returns false only if no value of a block has this hash. */
  static boolean mayContain(VolumeBytes source, Entry entry, long hash) {
    byte[] bits = load(source, entry, bucket(hash, entry.buckets()));
    for (int probe = 0; probe < PROBES; probe++) {
      int bit = bit(hash, probe);
      if (((bits[bit >> 3] >> (bit & 7)) & 1) == 0) {
        return false;
      }
    }
    return true;
  }

  /** Returns one bucket, checked. */
  static byte[] load(VolumeBytes source, Entry entry, int bucket) {
    long offset = entry.run().end() + (long) bucket * BUCKET_BYTES;
    ByteBuffer copy = source.guard(() -> source.copy(offset, BUCKET_BYTES));
    source.require(
        copy.getInt(BIT_BYTES) == checksum(copy.array(), 0),
        () -> "the bloom filter at offset " + offset + " fails its checksum");
    return copy.array();
  }

  private static int bucket(long hash, int buckets) {
    return (int) (((hash >>> 32) * buckets) >>> 32);
  }

  private static int bit(long hash, int probe) {
    return (int) (((mix(hash + probe) >>> 32) * (8 * BIT_BYTES)) >>> 32);
  }

  private static long mix(long value) {
    long mixed = (value ^ (value >>> 30)) * 0xBF58476D1CE4E5B9L;
    mixed = (mixed ^ (mixed >>> 27)) * 0x94D049BB133111EBL;
    return mixed ^ (mixed >>> 31);
  }

  private static int checksum(byte[] bytes, int start) {
    CRC32C checksum = new CRC32C();
    checksum.update(bytes, start, BIT_BYTES);
    return (int) checksum.getValue();
  }
}

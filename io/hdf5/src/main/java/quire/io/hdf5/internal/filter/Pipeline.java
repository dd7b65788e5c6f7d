package quire.io.hdf5.internal.filter;

import com.ning.compress.lzf.LZFException;
import com.ning.compress.lzf.util.ChunkDecoderFactory;
import io.jhdf.filter.ByteShuffleFilter;
import io.jhdf.filter.Lz4Filter;
import io.jhdf.object.message.FilterPipelineMessage;
import io.jhdf.object.message.FilterPipelineMessage.FilterInfo;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import quire.io.hdf5.internal.file.Hdf5Object;
import quire.io.hdf5.internal.file.HeaderMessage;
import quire.io.hdf5.internal.file.Unsupported;
import quire.io.internal.Codec;

/** The filters of one dataset. Malformed input is an {@link IllegalArgumentException}. */
public final class Pipeline {
  private static final int SHUFFLE = 2;
  private static final int FLETCHER32 = 3;
  private static final Map<Integer, String> KNOWN_NAMES =
      Map.of(
          4,
          "szip",
          5,
          "nbit",
          6,
          "scale-offset",
          305,
          "lzo",
          307,
          "bzip2",
          32013,
          "zfp",
          32026,
          "blosc2");

  /** Undoes one filter. The result is at most {@code size} bytes, and as a rule just that many. */
  private interface Step {
    byte[] undo(byte[] data, int size);
  }

  private final List<Integer> ids;
  private final List<Step> steps;

  private Pipeline(List<FilterInfo> filters) {
    ids = filters.stream().map(FilterInfo::getId).toList();
    steps = filters.stream().map(Pipeline::step).toList();
  }

  /** Returns the filters of a dataset, or refuses one of them by name. */
  public static Pipeline of(Hdf5Object dataset) {
    return new Pipeline(
        dataset
            .message(HeaderMessage.FILTERS)
            .map(body -> new FilterPipelineMessage(body.rest(), new BitSet()).getFilters())
            .orElse(List.of()));
  }

  public boolean isEmpty() {
    return steps.isEmpty();
  }

  /**
   * Returns the {@code size} bytes of a chunk.
   *
   * @param skipped a bit for each filter that was not applied to this chunk
   */
  public byte[] decode(byte[] stored, int skipped, int size) {
    int[] sizes = new int[steps.size() + 1];
    sizes[0] = size;
    for (int i = 0; i < steps.size(); i++) {
      int id = (skipped >> i & 1) != 0 ? SHUFFLE : ids.get(i);
      // What a compressor gave is unknown, but it is never much more than it took.
      int growth = id == SHUFFLE ? 0 : id == FLETCHER32 ? 4 : size / 8 + 1024;
      sizes[i + 1] = (int) Math.min(Integer.MAX_VALUE - 16, (long) sizes[i] + growth);
    }
    byte[] data = stored;
    for (int i = steps.size() - 1; i >= 0; i--) {
      if ((skipped >> i & 1) == 0) {
        data = steps.get(i).undo(data, sizes[i]);
      }
    }
    if (data.length != size) {
      throw new IllegalArgumentException(
          "a chunk has " + data.length + " bytes in place of " + size);
    }
    return data;
  }

  private static Step step(FilterInfo filter) {
    int[] options = filter.getData();
    return switch (filter.getId()) {
      case 1 -> Codec.ZLIB::expand;
      case SHUFFLE -> (data, size) -> unshuffle(data, options[0]);
      case FLETCHER32 -> (data, size) -> verified(data);
      case 32000 -> Pipeline::lzf;
      case 32001 -> Blosc::expand;
      case 32004 -> Pipeline::lz4;
      case 32008 -> (data, size) -> Bitshuffle.undo(data, size, options);
      case 32015 -> Codec.ZSTD::expand;
      default ->
          throw Unsupported.feature(
              "the filter %s (number %s)"
                  .formatted(
                      KNOWN_NAMES.getOrDefault(filter.getId(), filter.getName()), filter.getId()));
    };
  }

  static byte[] unshuffle(byte[] data, int itemSize) {
    if (itemSize <= 0) {
      throw new IllegalArgumentException("shuffled items have no size");
    }
    return itemSize > data.length
        ? data
        : new ByteShuffleFilter().decode(data, new int[] {itemSize});
  }

  /** Returns a size that a chunk states, once it is known to be no more than the chunk can have. */
  static int stated(long size, int most) {
    if (size < 0 || size > most) {
      throw new IllegalArgumentException("a chunk states a size of " + size + " bytes");
    }
    return (int) size;
  }

  private static byte[] lz4(byte[] data, int size) {
    ByteBuffer head = ByteBuffer.wrap(data);
    stated(head.getLong(), size);
    for (head.getInt(); head.hasRemaining(); ) {
      int block = stated(head.getInt(), head.remaining());
      head.position(head.position() + block);
    }
    return new Lz4Filter().decode(data, new int[0]);
  }

  // jHDF's own filter takes a chunk that compressed to exactly its size for an uncompressed one.
  private static byte[] lzf(byte[] data, int size) {
    byte[] out = new byte[size];
    try {
      ChunkDecoderFactory.safeInstance().decodeChunk(data, 0, data.length, out, 0, size);
    } catch (LZFException e) {
      throw new IllegalArgumentException("a chunk is not valid lzf", e);
    }
    return out;
  }

  private static byte[] verified(byte[] data) {
    byte[] content = Arrays.copyOf(data, data.length - 4);
    long low = 0;
    long high = 0;
    for (int i = 0; i < content.length; i += 2) {
      low += (content[i] & 0xFF) << 8 | (i + 1 < content.length ? content[i + 1] & 0xFF : 0);
      high += low;
      if ((i & 0xFFFF) == 0) {
        low %= 0xFFFF;
        high %= 0xFFFF;
      }
    }
    ByteBuffer stored = ByteBuffer.wrap(data, content.length, 4).order(ByteOrder.LITTLE_ENDIAN);
    if ((low - stored.getChar()) % 0xFFFF != 0 || (high - stored.getChar()) % 0xFFFF != 0) {
      throw new IllegalArgumentException("a chunk fails its fletcher32 checksum");
    }
    return content;
  }
}

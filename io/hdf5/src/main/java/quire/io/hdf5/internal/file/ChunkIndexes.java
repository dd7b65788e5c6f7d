package quire.io.hdf5.internal.file;

import io.jhdf.btree.BTreeV1;
import io.jhdf.dataset.chunked.DatasetInfo;
import io.jhdf.dataset.chunked.indexing.BTreeIndex;
import io.jhdf.dataset.chunked.indexing.SingleChunkIndex;
import io.jhdf.object.message.DataLayoutMessage.ChunkedDataLayoutMessageV4;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Arrays;
import java.util.Collection;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import quire.core.internal.runtime.Once;
import quire.io.hdf5.internal.file.ChunkIndex.Chunk;

/**
 * The six kinds of chunk index. jHDF reads those that state where each chunk belongs. In the other
 * three it misplaces chunks when the dataset is sparse or has room to grow.
 */
final class ChunkIndexes {
  private final Hdf5File file;
  private final Space space;
  private final int[] shape;
  private final int rows;
  private final int columns;
  private final long chunkBytes;

  ChunkIndexes(Dataset dataset, int[] shape, int elementSize) {
    file = dataset.node().file();
    space = dataset.space();
    this.shape = shape;
    if (shape.length != space.rank()
        || elementSize != dataset.type().size()
        || IntStream.of(shape).anyMatch(length -> length <= 0)) {
      throw new IllegalArgumentException("its chunks do not match its shape and type");
    }
    rows = shape[0];
    columns = shape.length > 1 ? shape[1] : 1;
    chunkBytes = Math.multiplyExact((long) rows * columns, elementSize);
  }

  /** Returns the storage whose index, if it has one, is opened when a chunk is first sought. */
  Dataset.Chunked chunked(boolean plainEdges, long address, Supplier<ChunkIndex> open) {
    Once<ChunkIndex> index = new Once<>(open);
    return new Dataset.Chunked(
        rows,
        columns,
        plainEdges,
        (down, across) -> address == Bytes.UNDEFINED ? null : index.get().find(down, across));
  }

  /** Reads the index of a layout before version 4. */
  ChunkIndex tree(long root) {
    return listed(BTreeV1.createDataBTree(new JhdfStorage(file), root, space.rank()).getChunks());
  }

  ChunkIndex of(ChunkedDataLayoutMessageV4 layout) {
    long address = layout.getAddress();
    DatasetInfo info = new DatasetInfo((int) chunkBytes, space.lengths(), shape);
    return switch (layout.getIndexingType()) {
      case 1 -> listed(new SingleChunkIndex(layout, info).getAllChunks());
      case 2 ->
          (down, across) -> new Chunk(address + number(down, across) * chunkBytes, chunkBytes, 0);
      case 3 -> (down, across) -> entry(ChunkArrays.fixed(file, address, number(down, across)));
      case 4 ->
          (down, across) -> entry(ChunkArrays.extensible(file, address, number(down, across)));
      default -> listed(new BTreeIndex(new JhdfStorage(file), address, info).getAllChunks());
    };
  }

  private ChunkIndex listed(Collection<io.jhdf.dataset.chunked.Chunk> chunks) {
    long width = (space.length(1) - 1) / columns + 1;
    Long2ObjectOpenHashMap<Chunk> places = new Long2ObjectOpenHashMap<>(chunks.size());
    for (io.jhdf.dataset.chunked.Chunk chunk : chunks) {
      long[] corner = Arrays.copyOf(chunk.getChunkOffset(), 2);
      if (corner[0] % rows != 0 || corner[1] % columns != 0) {
        throw new IllegalArgumentException("a chunk lies between the places for chunks");
      }
      if (corner[1] < space.length(1)) {
        int skipped = (int) Arrays.copyOf(chunk.getFilterMask().toLongArray(), 1)[0];
        places.put(
            corner[0] / rows * width + corner[1] / columns,
            new Chunk(chunk.getAddress(), chunk.getSize(), skipped));
      }
    }
    return (down, across) -> places.get(down * width + across);
  }

  /** Numbers the chunks of the largest shape that is allowed, an unlimited dimension slowest. */
  private long number(long down, long across) {
    if (space.rank() < 2) {
      return down;
    }
    long[] limits = space.limits();
    return limits[1] == Bytes.UNDEFINED
        ? across * ((limits[0] - 1) / rows + 1) + down
        : down * ((limits[1] - 1) / columns + 1) + across;
  }

  /** Parses an address, which has a size and a mask after it if the chunks are filtered. */
  private @Nullable Chunk entry(@Nullable Bytes entry) {
    long address = entry == null ? Bytes.UNDEFINED : entry.address();
    if (entry == null || address == Bytes.UNDEFINED) {
      return null;
    }
    return entry.remaining() == 0
        ? new Chunk(address, chunkBytes, 0)
        : new Chunk(address, entry.number(entry.remaining() - 4), (int) entry.number(4));
  }
}

package quire.io.hdf5.internal.read;

import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import quire.core.internal.runtime.Cache;
import quire.core.internal.runtime.Caller;
import quire.core.internal.store.Region;
import quire.core.internal.store.Store;
import quire.io.hdf5.internal.file.ChunkIndex.Chunk;
import quire.io.hdf5.internal.file.Dataset;
import quire.io.hdf5.internal.file.Hdf5File;
import quire.io.hdf5.internal.file.Unsupported;
import quire.io.hdf5.internal.filter.Pipeline;

/**
 * The chunks of a dataset. Plain ones are read where they lie, and filtered ones through a cache.
 * One that the cache keeps losing, as in a gather, moves to scratch, so no order of reads decodes a
 * chunk more than a few times.
 */
final class ChunkTiles implements Tiles {
  private static final int MOST_DECODES = 3;
  private static final int WITNESSES = 4;

  private final Dataset dataset;
  private final Hdf5File file;
  private final Dataset.Chunked layout;
  private final Supplier<Region> fill;
  private final Pipeline filters;
  private final long bytes;
  // All by the address of a chunk.
  private final Cache<Region> cache = new Cache<>();
  private final Map<Long, Integer> decodes = new ConcurrentHashMap<>();
  private final Map<Long, Region> kept = new ConcurrentHashMap<>();
  private final Store scratch = new Store();

  ChunkTiles(Dataset dataset, Dataset.Chunked layout, Supplier<Region> fill) {
    this.dataset = dataset;
    this.layout = layout;
    this.fill = fill;
    file = dataset.node().file();
    filters = Pipeline.of(dataset.node());
    bytes = (long) layout.rows() * layout.columns() * dataset.type().size();
    witness();
  }

  /** Names bytes of a few chunks that stay as they are when rows are added. */
  @SuppressWarnings("EmptyCatch")
  private void witness() {
    long rows = dataset.space().length(0);
    for (int i = 0; i < WITNESSES && dataset.space().elements() > 0; i++) {
      long down = (rows - 1) / layout.rows() * i / (WITNESSES - 1);
      long filled = Math.min(layout.rows(), rows - down * layout.rows());
      try {
        Chunk chunk = layout.index().find(down, 0);
        if (chunk != null) {
          long length = isPlain(down, 0) ? bytes / layout.rows() * filled : chunk.size();
          file.region().witness(file.base() + chunk.address(), length);
        }
      } catch (RuntimeException e) {
        // The chunk or its index is damaged. Whoever reads it will get the error.
      }
    }
  }

  @Override
  public Tile at(long row, int column) {
    long down = row / layout.rows();
    int across = column / layout.columns();
    long start = down * layout.rows();
    long end = start + layout.rows();
    Chunk chunk = layout.index().find(down, across);
    if (chunk == null) {
      return new Tile(fill.get(), 0, 0, start, end, layout.columns());
    }
    long size = dataset.type().size();
    long offset = column % layout.columns() * size;
    long stride = layout.columns() * size;
    if (isPlain(down, across)) {
      return new Tile(
          file.region(),
          file.base() + chunk.address() + offset,
          stride,
          start,
          end,
          layout.columns());
    }
    if (cache.isPending(chunk.address())) {
      decodeAhead(down, across, chunk);
    }
    return new Tile(decoded(chunk), offset, stride, start, end, layout.columns());
  }

  private boolean isPlain(long down, int across) {
    return filters.isEmpty()
        || (layout.plainEdges()
            && ((down + 1) * layout.rows() > dataset.space().length(0)
                || (across + 1L) * layout.columns() > dataset.space().length(1)));
  }

  /** Decodes the chunks below one that another thread is busy with, and does not wait idly. */
  @SuppressWarnings("EmptyCatch")
  private void decodeAhead(long down, int across, Chunk awaited) {
    long last =
        Math.min(down + Caller.threads() - 1, (dataset.space().length(0) - 1) / layout.rows());
    for (long below = down + 1; below <= last && cache.isPending(awaited.address()); below++) {
      try {
        Chunk next = isPlain(below, across) ? null : layout.index().find(below, across);
        if (next != null && !decodes.containsKey(next.address())) {
          decoded(next);
        }
      } catch (RuntimeException e) {
        // Nobody has asked for that chunk yet. Whoever does will get the error.
      }
    }
  }

  private Region decoded(Chunk chunk) {
    Region found = kept.get(chunk.address());
    if (found == null) {
      found = cache.find(chunk.address());
    }
    return found != null ? found : cache.get(chunk.address(), () -> decode(chunk), Region::size);
  }

  private Region decode(Chunk chunk) {
    if (bytes > Math.min(Integer.MAX_VALUE - 16, Runtime.getRuntime().maxMemory() / 4)) {
      throw new Unsupported(
          "has compressed chunks of "
              + bytes
              + " bytes; they may take a quarter of the heap (-Xmx), and 2 GB at most");
    }
    int count = decodes.merge(chunk.address(), 1, Integer::sum);
    byte[] stored = file.at(chunk.address(), chunk.size()).copy((int) chunk.size());
    byte[] plain = filters.decode(stored, chunk.skipped(), (int) bytes);
    if (count >= MOST_DECODES) {
      kept.put(chunk.address(), scratch.put(plain, plain.length));
    }
    return Region.wrap("A chunk", ByteBuffer.wrap(plain));
  }
}

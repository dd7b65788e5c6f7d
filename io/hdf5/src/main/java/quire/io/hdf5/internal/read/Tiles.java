package quire.io.hdf5.internal.read;

import java.nio.ByteBuffer;
import quire.core.internal.runtime.Once;
import quire.core.internal.store.Region;
import quire.io.hdf5.internal.file.Dataset;

/** The elements of a dataset of up to two dimensions, as rectangles of plain bytes. */
@FunctionalInterface
interface Tiles {
  /**
   * Rows {@code start} to {@code end} of one column of elements.
   *
   * @param offset where the element of row {@code start} is in the region
   * @param stride the bytes from one row to the next
   * @param columns how many elements lie side by side in the rectangle
   */
  record Tile(Region region, long offset, long stride, long start, long end, long columns) {}

  /** Returns the tile that holds an element. */
  Tile at(long row, int column);

  /** Returns the tiles of a dataset, or refuses its layout or one of its filters. */
  static Tiles of(Dataset dataset) {
    Dataset.Storage storage = dataset.storage();
    long size = dataset.type().size();
    long rows = dataset.space().length(0);
    long columns = dataset.space().length(1);
    if (storage instanceof Dataset.Whole whole) {
      long stride = size * columns;
      whole.region().witness(whole.offset(), stride * rows);
      return (row, column) ->
          new Tile(whole.region(), whole.offset() + column * size, stride, 0, rows, columns);
    }
    Once<Region> fill =
        new Once<>(() -> Region.wrap("The fill value", ByteBuffer.wrap(dataset.fill())));
    return storage instanceof Dataset.Chunked chunked
        ? new ChunkTiles(dataset, chunked, fill)
        : (row, column) -> new Tile(fill.get(), 0, 0, 0, rows, columns);
  }
}

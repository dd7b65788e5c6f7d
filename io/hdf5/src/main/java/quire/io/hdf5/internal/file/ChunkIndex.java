package quire.io.hdf5.internal.file;

import org.jspecify.annotations.Nullable;

/** Finds the chunks of a dataset. */
@FunctionalInterface
public interface ChunkIndex {
  /**
   * A chunk as it is stored.
   *
   * @param skipped a bit for each filter that was not applied
   */
  record Chunk(long address, long size, int skipped) {}

  /** Returns the chunk at a place in the grid of chunks, or null if it was never written. */
  @Nullable Chunk find(long down, long across);
}

package quire.io.hdf5.internal.read;

import java.nio.ByteBuffer;
import quire.core.internal.vector.Scan;
import quire.io.hdf5.internal.file.CellRange;

/**
 * Brings a batch of rows into the processor's cache in one sweep, before its columns are picked
 * out. Memory delivers a sweep faster than the strides of each column.
 */
final class Prefetch {
  private static final int LINE = 64;

  private long stamp = -1;
  private int columns;
  private int columnsBefore;

  @SuppressWarnings("UnusedVariable") // It keeps the sweep from being optimised away.
  private int sink;

  /** Counts a column, and returns whether it is the first to be read of a run of rows. */
  boolean isFirst(Scan scan) {
    boolean first = stamp != scan.stamp();
    if (first) {
      stamp = scan.stamp();
      columnsBefore = columns;
      columns = 0;
    }
    columns++;
    return first && scan.isRun();
  }

  /** Sweeps some rows, if the last batch read enough columns to need most of their bytes. */
  void run(CellRange cells) {
    if (cells.stride() > Long.BYTES && columnsBefore >= cells.stride() / LINE) {
      ByteBuffer buffer = cells.buffer();
      int sum = 0;
      for (int at = 0; at < buffer.limit(); at += LINE) {
        sum += buffer.get(at);
      }
      sink = sum;
    }
  }
}

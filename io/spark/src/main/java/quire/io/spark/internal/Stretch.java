package quire.io.spark.internal;

import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.internal.vector.Columns;
import quire.core.internal.vector.Table;

/**
 * Consecutive rows of a file, or of several that hold different columns of the same rows.
 *
 * @param to the row after the last, or {@link #UNCOUNTED}
 * @param bytes about how many bytes of the files these rows take
 * @param keys the columns that have one value in all these rows, known without opening a file
 */
record Stretch(
    List<? extends StoredFile> files,
    int blockRows,
    int from,
    int to,
    long bytes,
    Map<String, @Nullable Object> keys)
    implements Serializable {
  /** The end of a file that must be read whole to learn its rows. */
  static final int UNCOUNTED = -1;

  Stretch withKeys(Map<String, @Nullable Object> values) {
    return new Stretch(files, blockRows, from, to, bytes, values);
  }

  /** Returns at most the first rows, or all if they are not counted. */
  Stretch head(long count) {
    return to - from <= count
        ? this
        : new Stretch(
            files,
            blockRows,
            from,
            (int) (from + count),
            (long) ((double) bytes * count / (to - from)),
            keys);
  }

  /** Returns the cost of reading this. Rows that take no room still take time. */
  long weight() {
    return Math.max(bytes, to - from);
  }

  /** Cuts this between blocks, into stretches of at most the given weight or of one block. */
  List<Stretch> cut(long most) {
    if (to == UNCOUNTED) {
      return List.of(this);
    }
    double share = Math.min(1, (double) most / Math.max(1, weight()));
    long step =
        share == 1 ? to - from : Math.max(1, (long) (share * (to - from) / blockRows)) * blockRows;
    List<Stretch> pieces = new ArrayList<>();
    for (long start = from; start < to; start += step) {
      int end = (int) Math.min(to, start + step);
      long part = (long) ((double) bytes * (end - start) / (to - from));
      pieces.add(new Stretch(files, blockRows, (int) start, end, part, keys));
    }
    return pieces;
  }

  /**
   * Returns some columns of all rows of the files.
   *
   * @param opened gets what must be closed when the table has been read
   */
  Table open(Disks disks, Schema columns, List<Closeable> opened) throws IOException {
    List<Table> beside = new ArrayList<>();
    for (StoredFile file : files) {
      try {
        beside.add(file.open(disks, columns, opened));
      } catch (FileNotFoundException | NoSuchFileException e) {
        throw new QuireException(
            file.path()
                + " is gone: it was pruned or overwritten after it was loaded, or this machine cannot see it",
            e);
      }
    }
    return Fitting.fit(Columns.besideTables(beside), columns, keys, files.get(0).path());
  }
}

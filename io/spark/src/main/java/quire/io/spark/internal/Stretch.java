package quire.io.spark.internal;

import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import quire.core.QuireException;
import quire.core.internal.operator.digest.Digests;
import quire.core.internal.vector.Table;
import quire.io.db.internal.CatalogText;
import quire.io.db.internal.TableDef;

/**
 * Consecutive rows of a volume, or of several that hold different columns of the same rows.
 *
 * @param bytes about how many bytes of the files these rows take
 */
record Stretch(List<Stretch.VolumeFile> files, int blockRows, int from, int to, long bytes)
    implements Serializable {
  /**
   * A volume as it was when the table was loaded.
   *
   * @param digest empty where the name alone tells, because such a file never changes
   * @param shape the columns that it is read with, if it belongs to a database
   */
  record VolumeFile(Path path, int rows, String digest, @Nullable Shape shape)
      implements Serializable {
    VolumeFile(Path path, int rows, String digest) {
      this(path, rows, digest, null);
    }

    /** Returns the content of the file, if it is still the same. */
    Table check(Table table) {
      if (table.size() != rows || !(digest.isEmpty() || digest.equals(Digests.of(table)))) {
        throw new QuireException(path + " has changed since it was loaded; load it again");
      }
      return shape == null ? table : shape.table().read(path, table, shape.dropped);
    }
  }

  /**
   * How a volume's columns become those of its table, which may have changed since.
   *
   * @param definition the table, as lines of a catalog
   */
  record Shape(String definition, List<Integer> dropped) implements Serializable {
    TableDef table() {
      return CatalogText.parse(
              "a table's definition", definition.getBytes(StandardCharsets.US_ASCII))
          .added()
          .tables()
          .get(0);
    }
  }

  /** Returns the cost of reading this. Rows that take no room still take time. */
  long weight() {
    return Math.max(bytes, to - from);
  }

  /** Cuts this between blocks, into stretches of at most the given weight or of one block. */
  List<Stretch> cut(long most) {
    double share = Math.min(1, (double) most / Math.max(1, weight()));
    long step =
        share == 1 ? to - from : Math.max(1, (long) (share * (to - from) / blockRows)) * blockRows;
    List<Stretch> pieces = new ArrayList<>();
    for (long start = from; start < to; start += step) {
      int end = (int) Math.min(to, start + step);
      pieces.add(
          new Stretch(
              files,
              blockRows,
              (int) start,
              end,
              (long) ((double) bytes * (end - start) / (to - from))));
    }
    return pieces;
  }
}

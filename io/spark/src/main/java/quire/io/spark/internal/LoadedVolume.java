package quire.io.spark.internal;

import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import quire.core.Schema;
import quire.core.internal.operator.digest.Digests;
import quire.core.internal.vector.Table;
import quire.io.db.internal.CatalogText;
import quire.io.db.internal.TableDef;
import quire.io.internal.volume.VolumeReader;

/**
 * A volume as it was when its table was loaded.
 *
 * @param digest empty where the name alone tells, because such a file never changes
 * @param shape the columns that it is read with, if it belongs to a database
 */
record LoadedVolume(Path path, int rows, String digest, @Nullable Shape shape)
    implements StoredFile {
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

  LoadedVolume(Path path, int rows, String digest) {
    this(path, rows, digest, null);
  }

  @Override
  public Table open(Disks disks, Schema columns, List<Closeable> opened) throws IOException {
    Disks.Opened file = disks.open(path);
    opened.add(file);
    Table table = VolumeReader.open(file.region()).table();
    if (table.size() != rows || !(digest.isEmpty() || digest.equals(Digests.of(table)))) {
      throw StoredFile.changed(path);
    }
    return shape == null ? table : shape.table().read(path, table, shape.dropped);
  }
}

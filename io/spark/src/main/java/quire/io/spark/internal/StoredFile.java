package quire.io.spark.internal;

import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.hadoop.fs.Path;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.internal.vector.Table;

/** A file as it was when its table was loaded, which any machine can open again. */
interface StoredFile extends Serializable {
  Path path();

  /**
   * Returns the content of the file, if it is still the same.
   *
   * @param columns those that will be read, with the types that the whole table has
   * @param opened gets what must be closed when the table has been read
   */
  Table open(Disks disks, Schema columns, List<Closeable> opened) throws IOException;

  static QuireException changed(Object path) {
    return new QuireException(path + " has changed since it was loaded; load it again");
  }
}

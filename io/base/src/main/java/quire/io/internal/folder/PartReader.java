package quire.io.internal.folder;

import java.nio.file.Path;
import java.util.List;
import quire.core.Schema;
import quire.core.internal.vector.Table;

/** Reads the files of a folder in their format. */
public interface PartReader {
  /**
   * Returns a table for each file. Text files that are read together settle their types together.
   */
  List<Table> read(List<Path> files);

  /** Returns the table of a file, when others have already shown which columns there are. */
  default Table readLike(Schema known, Path file) {
    return read(List.of(file)).get(0);
  }
}

package quire.io.db.internal;

import java.util.List;

/**
 * A volume of a database.
 *
 * @param dropped the column ids that had been given up when it was written, which tells the ids of
 *     its columns
 */
public record VolumeFile(String folder, String name, int rows, List<Integer> dropped) {
  /** Returns its path within the database. */
  public String path() {
    return folder + "/" + name;
  }

  public VolumePiece whole() {
    return new VolumePiece(this, 0, rows);
  }
}

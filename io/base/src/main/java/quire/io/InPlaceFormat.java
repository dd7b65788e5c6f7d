package quire.io;

import java.nio.file.Path;
import quire.core.Cursor;

/**
 * A format that sees to atomic replacement itself, because it writes several files or adds to one.
 */
public interface InPlaceFormat extends Format {
  /** Writes to the target itself, leaving it as it was on failure. */
  void replace(Cursor cursor, Path target);
}

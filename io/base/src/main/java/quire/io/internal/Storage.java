package quire.io.internal;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;

/** A file system that URLs of one scheme name. Found through {@link ServiceLoader}. */
public interface Storage {
  /** Returns the scheme, in lower case, such as {@code hdfs}. */
  String scheme();

  /**
   * Returns the paths of all files below a folder, relative to it, with {@code /} between names. Of
   * a file it returns one empty path.
   *
   * @throws NoSuchFileException if there is nothing at that place
   */
  List<String> list(String url) throws IOException;

  /** Opens a file. */
  InputStream open(String url) throws IOException;

  /** Replaces a file in one step with a copy of a local one, or leaves it as it was. */
  void replace(String url, Path content) throws IOException;
}

package quire.io.internal;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import quire.core.Cursor;
import quire.core.QuireException;
import quire.core.internal.vector.Table;
import quire.io.Format;

/** Lets formats that know only plain files read and write streams, through a scratch file. */
public final class Staging {
  private Staging() {}

  /** Reads a stream to its end. Messages call it {@code name}. */
  public static Cursor read(String name, InputStream in, Format format) throws IOException {
    Mirror mirror = new Mirror();
    Table table = null;
    Path copy = null;
    try {
      copy = mirror.place(fileName(name));
      Files.copy(in, copy);
      table = Table.of(format.readFile(copy));
      mirror.closeAfter(table);
      return table;
    } catch (QuireException e) {
      throw new QuireException(
          String.valueOf(e.getMessage()).replace(String.valueOf(copy), name), e);
    } finally {
      if (table == null) {
        mirror.close();
      }
    }
  }

  /** Writes to a stream what a file of this name would hold. */
  public static void write(Cursor cursor, String name, OutputStream out, Format format)
      throws IOException {
    try (Mirror mirror = new Mirror()) {
      Path copy = mirror.place(fileName(name));
      format.writeFile(cursor, copy);
      try (Stream<Path> written = Files.list(requireNonNull(copy.getParent()))) {
        if (written.count() != 1 || !Files.isRegularFile(copy)) {
          throw new IOException("this format is several files, which one stream cannot hold");
        }
      }
      Files.copy(copy, out);
      out.flush();
    }
  }

  private static String fileName(String name) {
    return Streams.plainName(FilenameUtils.getName(name));
  }
}

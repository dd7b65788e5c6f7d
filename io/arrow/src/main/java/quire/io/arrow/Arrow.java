package quire.io.arrow;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import quire.core.Cursor;
import quire.core.QuireException;
import quire.core.internal.vector.Table;
import quire.io.Compression;
import quire.io.Format;
import quire.io.arrow.internal.ArrowReader;
import quire.io.arrow.internal.ArrowWriter;

/**
 * The Arrow IPC file format, {@code .arrow} and {@code .feather}. An uncompressed file is mapped
 * and read in place. Unless the format is {@link #nested}, structs flatten to {@code parent.child};
 * lists and maps become JSON text.
 *
 * <pre>{@code
 * sales.write("sales.feather", Arrow.format().compression(Compression.LZ4).dictionaries("store"));
 * }</pre>
 *
 * <p>The other options concern writing alone.
 */
public final class Arrow implements Format {
  private static final Arrow DEFAULT = new Arrow(Compression.NONE, Set.of(), false);

  private final Compression compression;
  private final Set<String> coded;

  private final boolean nested;

  private Arrow(Compression compression, Set<String> coded, boolean nested) {
    this.compression = compression;
    this.coded = coded;
    this.nested = nested;
  }

  /** Returns the format with no compression and no dictionaries. */
  public static Arrow format() {
    return DEFAULT;
  }

  /**
   * Returns this format with another codec.
   *
   * @throws QuireException unless it is NONE, LZ4 or ZSTD
   */
  public Arrow compression(Compression codec) {
    if (!List.of(Compression.NONE, Compression.LZ4, Compression.ZSTD).contains(codec)) {
      throw new QuireException("Arrow has no codec " + codec + "; use LZ4, ZSTD or NONE");
    }
    return new Arrow(codec, coded, nested);
  }

  /**
   * Returns this format with these STRING or BINARY columns, and no others, stored as codes into a
   * dictionary of their distinct values. Other tools read those as categorical columns.
   */
  public Arrow dictionaries(String... columns) {
    return new Arrow(compression, Set.copyOf(List.of(columns)), nested);
  }

  @Override
  public Arrow nested() {
    return new Arrow(compression, coded, true);
  }

  @Override
  public Cursor readFile(Path file) throws IOException {
    return ArrowReader.read(file, nested);
  }

  @Override
  public void writeFile(Cursor cursor, Path file) throws IOException {
    ArrowWriter.write(Table.of(cursor), file, compression, coded);
  }
}

package quire.io;

import java.nio.ByteOrder;
import java.util.List;
import java.util.function.Function;
import quire.core.Cursor;
import quire.core.Schema;
import quire.core.Series;
import quire.core.internal.data.Names;
import quire.io.internal.Location;

/**
 * The files below a folder as a series of {@link BinStream}s, sorted by path. Each {@code get}
 * gives a new stream at the start of its file.
 *
 * <pre>{@code
 * for (BinStream in : BinaryFiles.open("nfs:///data/run:part-\\d+")) {
 *   while (in.remaining() > 0) {
 *     int id = in.readInt();
 *     String name = in.readString();
 *   }
 * }
 * }</pre>
 */
public final class BinaryFiles implements Series<BinStream> {
  private final Location location;
  private final List<String> files;
  private final ByteOrder order;

  private BinaryFiles(Location location, List<String> files, ByteOrder order) {
    this.location = location;
    this.files = files;
    this.order = order;
  }

  /**
   * Lists the little-endian files at a path, or at an {@code nfs:}, {@code file:} or {@code hdfs:}
   * URL. A {@code :regex} at the end keeps those whose whole path below the base matches.
   *
   * @throws quire.core.QuireException if the base is missing, the regex is bad, or no file matches
   */
  public static BinaryFiles open(String url) {
    Location location = Location.parse(url);
    return new BinaryFiles(location, location.files(), ByteOrder.LITTLE_ENDIAN);
  }

  /** Returns the same files, with numbers and lengths read as big-endian. */
  public BinaryFiles bigEndian() {
    return new BinaryFiles(location, files, ByteOrder.BIG_ENDIAN);
  }

  /** Returns the paths or URLs of the files. Opens none. */
  public List<String> names() {
    return files.stream().map(location::name).toList();
  }

  @Override
  public int size() {
    return files.size();
  }

  @Override
  public BinStream get(int index) {
    return new BinStream(location.region(files.get(index)), order);
  }

  /**
   * Returns the records of all files as one lazy table, where a record is one value per field.
   *
   * @throws quire.core.QuireException if a field is a decimal, date or time, which need a decoder
   */
  public Cursor decode(Schema schema) {
    return BinaryRecords.decode(this, schema);
  }

  /**
   * Returns the records of all files as one lazy table.
   *
   * @param decoder reads one record and returns a value, or null, per field; it is called from
   *     several threads, each with its own file
   */
  public Cursor decode(Schema schema, Function<BinStream, ? extends List<?>> decoder) {
    return BinaryRecords.decode(this, schema, decoder);
  }

  @Override
  public String toString() {
    return "BinaryFiles " + Names.list(names());
  }
}

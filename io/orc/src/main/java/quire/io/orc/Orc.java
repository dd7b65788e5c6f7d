package quire.io.orc;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import quire.core.Cursor;
import quire.core.internal.vector.Table;
import quire.io.Compression;
import quire.io.Format;
import quire.io.orc.internal.OrcReader;
import quire.io.orc.internal.OrcTypes;
import quire.io.orc.internal.OrcWriter;

/**
 * The ORC format, {@code .orc}. A column of a stripe is decoded when it is first read, and filters
 * skip stripes by their statistics. Unless the format is {@link #nested}, structs flatten to {@code
 * parent.child}, and lists and maps become JSON text. Unions always do.
 *
 * <pre>{@code
 * sales.write("sales.orc", Orc.format().compression(Compression.SNAPPY));
 * }</pre>
 *
 * <p>All options but {@link #nanoseconds} and {@link #nested} concern writing.
 */
public final class Orc implements Format {
  private static final Orc DEFAULT = new Orc(Map.of(), null, false, false, false);

  private final Map<String, String> properties;
  private final @Nullable String schema;
  private final boolean notation;
  private final boolean nanoseconds;

  private final boolean nested;

  private Orc(
      Map<String, String> properties,
      @Nullable String schema,
      boolean notation,
      boolean nanoseconds,
      boolean nested) {
    this.properties = properties;
    this.schema = schema;
    this.notation = notation;
    this.nanoseconds = nanoseconds;
    this.nested = nested;
  }

  /** Returns the format with ZSTD and stripes of 32 MB. */
  public static Orc format() {
    return DEFAULT;
  }

  /** Returns this format with another codec. GZIP is the one that ORC calls ZLIB. */
  public Orc compression(Compression codec) {
    return property(OrcWriter.CODEC, codec.name());
  }

  /** Returns this format with stripes of about this many bytes before encoding. */
  public Orc stripeBytes(long bytes) {
    return property(OrcWriter.STRIPE_SIZE, Long.toString(bytes));
  }

  /**
   * Returns this format with a setting of the ORC library, such as {@code orc.row.index.stride}.
   *
   * @throws quire.core.QuireException listing the keys, if this is not one of them
   */
  public Orc property(String key, String value) {
    Map<String, String> more = new TreeMap<>(properties);
    more.put(key, OrcWriter.check(key, value));
    return new Orc(more, schema, notation, nanoseconds, nested);
  }

  /**
   * Returns this format with the stored types declared, as in {@code struct<id:int,at:timestamp>}.
   * Fields take the columns of their names if all are there, and otherwise go by position. Text is
   * parsed, BINARY values are taken as raw bytes, and a value that does not fit is an error.
   *
   * @throws quire.core.QuireException unless the text is a struct without lists, maps or unions
   */
  public Orc schema(String struct) {
    requireNonNull(OrcTypes.names(struct));
    return new Orc(properties, struct, notation, nanoseconds, nested);
  }

  /**
   * Returns this format with text such as {@code 0x7FFFx0} standing for exactly those bytes, which
   * serves to make test files. Bytes that ORC cannot keep, such as a NaN's payload, are an error.
   */
  public Orc binaryNotation(boolean enabled) {
    return new Orc(properties, schema, enabled, nanoseconds, nested);
  }

  /**
   * Returns this format with timestamps always read as nanoseconds. Otherwise those of other
   * writers are that only if one of the first 1,048,576 rows needs it, and a later one is an error.
   */
  public Orc nanoseconds(boolean always) {
    return new Orc(properties, schema, notation, always, nested);
  }

  @Override
  public Orc nested() {
    return new Orc(properties, schema, notation, nanoseconds, true);
  }

  @Override
  public Cursor readFile(Path file) throws IOException {
    return OrcReader.read(file, nanoseconds, nested);
  }

  @Override
  public void writeFile(Cursor cursor, Path file) throws IOException {
    new OrcWriter(properties, schema, notation).write(Table.of(cursor), file);
  }
}

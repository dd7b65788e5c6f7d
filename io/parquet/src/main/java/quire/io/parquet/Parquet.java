package quire.io.parquet;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import quire.core.Cursor;
import quire.core.internal.vector.Table;
import quire.io.Compression;
import quire.io.Format;
import quire.io.internal.columnar.RowGroups;
import quire.io.parquet.internal.Message;
import quire.io.parquet.internal.ParquetReader;
import quire.io.parquet.internal.ParquetWriter;

/**
 * The Parquet format, {@code .parquet}. A column of a row group is decoded when it is first read,
 * and filters skip row groups by their statistics. Unless the format is {@link #nested}, structs
 * flatten to {@code parent.child}; lists and maps become JSON text.
 *
 * <pre>{@code
 * sales.write("sales.parquet", Parquet.format().compression(Compression.ZSTD));
 * }</pre>
 *
 * <p>All options but {@link #nanoseconds} and {@link #nested} concern writing.
 */
public final class Parquet implements Format {
  private static final Parquet DEFAULT =
      new Parquet(Compression.SNAPPY, 0, 1 << 20, true, null, false, false, false);

  private final Compression compression;
  private final long groupBytes;
  private final int pageBytes;
  private final boolean dictionary;
  private final @Nullable String schema;
  private final boolean notation;
  private final boolean nanoseconds;

  private final boolean nested;

  private Parquet(
      Compression compression,
      long groupBytes,
      int pageBytes,
      boolean dictionary,
      @Nullable String schema,
      boolean notation,
      boolean nanoseconds,
      boolean nested) {
    this.compression = compression;
    this.groupBytes = groupBytes;
    this.pageBytes = pageBytes;
    this.dictionary = dictionary;
    this.schema = schema;
    this.notation = notation;
    this.nanoseconds = nanoseconds;
    this.nested = nested;
  }

  /** Returns the format with Snappy, dictionaries, row groups of 32 MB and pages of 1 MB. */
  public static Parquet format() {
    return DEFAULT;
  }

  /** Returns this format with another codec. LZ4 is the one that Parquet calls LZ4_RAW. */
  public Parquet compression(Compression codec) {
    return new Parquet(
        requireNonNull(codec, "codec"),
        groupBytes,
        pageBytes,
        dictionary,
        schema,
        notation,
        nanoseconds,
        nested);
  }

  /** Returns this format with row groups of about this many bytes before encoding. */
  public Parquet rowGroupBytes(long bytes) {
    long size = RowGroups.checkSize("size of a row group", bytes);
    return new Parquet(
        compression, size, pageBytes, dictionary, schema, notation, nanoseconds, nested);
  }

  /** Returns this format with pages of at most about this many bytes before compression. */
  public Parquet pageBytes(int bytes) {
    int size = (int) RowGroups.checkSize("size of a page", bytes);
    return new Parquet(
        compression, groupBytes, size, dictionary, schema, notation, nanoseconds, nested);
  }

  /** Returns this format with dictionaries where they save space, or with none. */
  public Parquet dictionary(boolean enabled) {
    return new Parquet(
        compression, groupBytes, pageBytes, enabled, schema, notation, nanoseconds, nested);
  }

  /**
   * Returns this format with the stored types declared, as in {@code message m { optional int96 at;
   * }}. Fields take the columns of their names if all are there, and otherwise go by position. Text
   * is parsed, BINARY values are stored as raw bytes, and a value that does not fit is an error.
   *
   * @throws quire.core.QuireException unless the text is a message of primitive fields that do not
   *     repeat
   */
  public Parquet schema(String message) {
    requireNonNull(Message.names(message));
    return new Parquet(
        compression, groupBytes, pageBytes, dictionary, message, notation, nanoseconds, nested);
  }

  /**
   * Returns this format with text such as {@code 0x7FFFx0} standing for exactly those bytes, which
   * serves to make test files. Numbers are big-endian, and are cut or padded with zeros on the
   * left.
   */
  public Parquet binaryNotation(boolean enabled) {
    return new Parquet(
        compression, groupBytes, pageBytes, dictionary, schema, enabled, nanoseconds, nested);
  }

  /**
   * Returns this format with INT96 always read as {@code DATETIME(ns)}. Otherwise it is that only
   * if one of the first 1,048,576 rows needs it, and a later one that does is an error.
   */
  public Parquet nanoseconds(boolean always) {
    return new Parquet(
        compression, groupBytes, pageBytes, dictionary, schema, notation, always, nested);
  }

  @Override
  public Parquet nested() {
    return new Parquet(
        compression, groupBytes, pageBytes, dictionary, schema, notation, nanoseconds, true);
  }

  @Override
  public Cursor readFile(Path file) throws IOException {
    return ParquetReader.read(file, nanoseconds, nested);
  }

  @Override
  public void writeFile(Cursor cursor, Path file) throws IOException {
    new ParquetWriter(compression, groupBytes, pageBytes, dictionary, schema, notation)
        .write(Table.of(cursor), file);
  }
}

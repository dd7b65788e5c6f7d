package quire.io;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import quire.core.Cursor;
import quire.core.QuireException;
import quire.core.internal.vector.Table;
import quire.io.internal.FileErrors;
import quire.io.internal.volume.ShardFolder;

/**
 * A folder of volumes that holds one table, split by rows, by groups of columns, or both.
 *
 * <pre>{@code
 * sales.write("sales.isam", Shards.format().rows(1_000_000).columns(100));
 * Frame again = read("sales.isam");
 * }</pre>
 *
 * <p>Writing replaces the whole table atomically. A folder holds at most 20,000 shards.
 */
public final class Shards implements InPlaceFormat {
  private static final Shards DEFAULT =
      new Shards(Integer.MAX_VALUE, Integer.MAX_VALUE, Volume.format());

  private final int rows;
  private final int columns;
  private final Volume volume;

  private Shards(int rows, int columns, Volume volume) {
    if (rows < 1 || columns < 1) {
      throw new QuireException(
          "A shard needs at least 1 " + (rows < 1 ? "row, not " + rows : "column, not " + columns));
    }
    this.rows = rows;
    this.columns = columns;
    this.volume = volume;
  }

  /** Returns the format that splits neither rows nor columns yet. */
  public static Shards format() {
    return DEFAULT;
  }

  /** Returns this format with at most this many rows in a shard. */
  public Shards rows(int count) {
    return new Shards(count, columns, volume);
  }

  /** Returns this format with at most this many consecutive columns in a shard. */
  public Shards columns(int count) {
    return new Shards(rows, count, volume);
  }

  /** Returns this format with other options for each shard. */
  public Shards volumes(Volume format) {
    if (format.hasOffset()) {
      throw new QuireException("Each shard is a file of its own, so it cannot be at an offset");
    }
    return new Shards(rows, columns, format);
  }

  @Override
  public Cursor readFile(Path folder) throws IOException {
    return ShardFolder.read(folder);
  }

  @Override
  public void writeFile(Cursor cursor, Path folder) throws IOException {
    volume.requireColumns(cursor.schema());
    ShardFolder.write(Table.of(cursor), folder, rows, columns, volume::write);
  }

  @Override
  public void replace(Cursor cursor, Path target) {
    try {
      writeFile(cursor, target);
    } catch (IOException | UncheckedIOException e) {
      throw FileErrors.of("write", target, e);
    }
  }
}

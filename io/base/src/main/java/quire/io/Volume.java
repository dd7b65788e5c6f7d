package quire.io;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import quire.core.Cursor;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.internal.operator.space.Coordinates;
import quire.core.internal.vector.Table;
import quire.io.internal.WriteBehind;
import quire.io.internal.volume.RawVolume;
import quire.io.internal.volume.ShardFolder;
import quire.io.internal.volume.VolumeReader;
import quire.io.internal.volume.VolumeWriter;

/**
 * Quire's own format, {@code .isam}: one immutable file of checksummed column blocks, which is
 * mapped and not loaded. It keeps every type and the metadata of fields.
 *
 * <pre>{@code
 * trades.write("trades.isam", Volume.format().bloomFilters("id"));
 * }</pre>
 *
 * <p>The options but {@link #at} concern writing alone; a volume says how it is to be read.
 */
public final class Volume implements Format {
  private static final long WHOLE_FILE = -1;
  private static final Volume DEFAULT = new Volume(0, Set.of(), List.of(), WHOLE_FILE, false);

  private final int blockRows;
  private final Set<String> blooms;

  private final List<String> tree;
  private final long offset;
  private final boolean overwrite;

  private Volume(
      int blockRows, Set<String> blooms, List<String> tree, long offset, boolean overwrite) {
    this.tree = tree;
    this.offset = offset;
    this.overwrite = overwrite;
    this.blockRows = blockRows;
    this.blooms = blooms;
  }

  /** Returns the format with blocks of 65,536 rows and no bloom filters. */
  public static Volume format() {
    return DEFAULT;
  }

  /**
   * Returns this format with another number of rows in a block, the unit that filters skip.
   * Multiples of 2,048 are the quickest to write.
   *
   * @throws QuireException unless {@code 1 <= rows <= 1,048,576}
   */
  public Volume blockRows(int rows) {
    if (rows < 1 || rows > VolumeWriter.MOST_BLOCK_ROWS) {
      throw new QuireException(
          "A block has 1 to " + VolumeWriter.MOST_BLOCK_ROWS + " rows, not " + rows);
    }
    return new Volume(rows, blooms, tree, offset, overwrite);
  }

  /**
   * Returns this format with bloom filters on these columns, and no others. A filter by {@code eq}
   * or {@code in} then skips nearly every block that lacks the value, even in unsorted data. They
   * take about two bytes for each distinct value of a block.
   */
  public Volume bloomFilters(String... columns) {
    return new Volume(blockRows, Set.copyOf(List.of(columns)), tree, offset, overwrite);
  }

  /**
   * Returns this format with an R-tree over these numeric or time columns, and no other tree. For
   * boxes, name the columns of both corners. Filters by ranges of the columns then read only the
   * rows in them, and {@code spatialIndex} finds the tree built. It takes about 9 bytes a row for
   * each column, and 4 more.
   *
   * @throws QuireException unless there are one or more different names
   */
  public Volume rtree(String... columns) {
    return new Volume(
        blockRows, blooms, Coordinates.requireNames(List.of(columns)), offset, overwrite);
  }

  /**
   * Returns this format for a volume that starts at a byte of an existing file or block device. It
   * finds its own length. A write is made in place and must fit; it replaces only zeros, or the
   * volume at that offset. One that is cut short leaves a volume that refuses to be read.
   *
   * @throws QuireException if the offset is negative
   */
  public Volume at(long offset) {
    if (offset < 0) {
      throw new QuireException("The offset of a volume cannot be negative: " + offset);
    }
    return new Volume(blockRows, blooms, tree, offset, overwrite);
  }

  /** Returns this format with leave to write {@linkplain #at at an offset} over any bytes. */
  public Volume overwrite() {
    return new Volume(blockRows, blooms, tree, offset, true);
  }

  boolean hasOffset() {
    return offset != WHOLE_FILE;
  }

  @Override
  public Cursor readFile(Path file) throws IOException {
    if (hasOffset()) {
      return RawVolume.open(file, offset).table();
    }
    return Files.isDirectory(file) ? ShardFolder.read(file) : VolumeReader.open(file).table();
  }

  @Override
  public void writeFile(Cursor cursor, Path file) throws IOException {
    requireColumns(cursor.schema());
    if (hasOffset()) {
      RawVolume.write(file, offset, overwrite, out -> write(Table.of(cursor), out));
    } else {
      write(Table.of(cursor), file);
    }
  }

  void requireColumns(Schema schema) {
    blooms.forEach(schema::indexOf);
    tree.forEach(name -> Coordinates.require(schema.field(name)));
  }

  /**
   * Writes a table, which need not have every column with a filter or of the tree, and returns its
   * digest.
   */
  String write(Table table, Path file) throws IOException {
    try (OutputStream out = new WriteBehind(file)) {
      return write(table, out);
    }
  }

  private String write(Table table, OutputStream out) throws IOException {
    return VolumeWriter.write(
        table,
        out,
        blockRows == 0 ? VolumeWriter.usualBlockRows(table) : blockRows,
        blooms,
        tree.stream().allMatch(table.schema()::contains) ? tree : List.of());
  }
}

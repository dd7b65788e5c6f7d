package quire.io.hdf5;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;
import quire.core.Cursor;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.Series;
import quire.core.internal.vector.Table;
import quire.io.InPlaceFormat;
import quire.io.db.Database;
import quire.io.db.Partitioning;
import quire.io.hdf5.internal.ObjectListing;
import quire.io.hdf5.internal.read.Hdf5Table;
import quire.io.hdf5.internal.save.Save;
import quire.io.internal.AtomicFile;
import quire.io.internal.columnar.JsonParts;

/**
 * The HDF5 format: one dataset of a file, or one frame that pandas stored in it.
 *
 * <pre>{@code
 * sales.write("run.h5", Hdf5.dataset("/site/sales"));
 * read("run.h5", Hdf5.dataset("/site/sales").rows(1000, 2000));
 * }</pre>
 *
 * <p>Reading is lazy, from the mapped file. Writing with a dataset's name adds or replaces that
 * dataset and keeps the rest of the file; writing without one replaces the file. Either way a
 * failure leaves the file as it was.
 */
public final class Hdf5 implements InPlaceFormat {
  private static final String DEFAULT_NAME = "/data";

  private enum Flag {
    CLAMP,
    EXTERNAL_LINKS,
    APPEND
  }

  private record Range(long from, long to) {}

  private final @Nullable String dataset;
  private final @Nullable Range range;
  private final @Nullable Schema schema;
  private final Set<Flag> flags;
  private final Map<String, Integer> widths;

  private Hdf5(
      @Nullable String dataset,
      @Nullable Range range,
      @Nullable Schema schema,
      Set<Flag> flags,
      Map<String, Integer> widths) {
    this.dataset = dataset;
    this.range = range;
    this.schema = schema;
    this.flags = flags;
    this.widths = widths;
  }

  /**
   * Returns the format that reads a file's only table, and writes a file with the one dataset
   * {@code /data}.
   */
  public static Hdf5 format() {
    return new Hdf5(null, null, null, Set.of(), Map.of());
  }

  /**
   * Returns the format of the dataset, or the pandas key, at a path such as {@code /site/readings}.
   */
  public static Hdf5 dataset(String path) {
    return new Hdf5(requireNonNull(path, "path"), null, null, Set.of(), Map.of());
  }

  /**
   * Lists the groups, datasets, named types and links of a file, in the text columns {@code name},
   * {@code kind}, {@code dimensions} (rows first) and {@code type}.
   */
  public static Cursor objects(Path file) {
    return ObjectListing.ask(file, ObjectListing::objects);
  }

  /**
   * Lists the datasets and the pandas objects of a file, in the text columns {@code name}, {@code
   * dimensions} (rows first) and {@code type}.
   */
  public static Cursor tables(Path file) {
    return ObjectListing.ask(file, ObjectListing::tables);
  }

  /**
   * Returns this format reading only rows {@code from} (inclusive) to {@code to} (exclusive). A
   * range that reaches past the dataset's end is an error when the file is read.
   *
   * @throws QuireException unless {@code 0 <= from <= to}
   */
  public Hdf5 rows(long from, long to) {
    if (from < 0 || to < from) {
      throw new QuireException("There is no range of rows from " + from + " to " + to);
    }
    return new Hdf5(dataset, new Range(from, to), schema, flags, widths);
  }

  /**
   * Returns this format reading the columns under other names and types, matched by position.
   * Numbers and BOOL convert among themselves, and so do dates and moments. A value that does not
   * fit is an error when it is read, unless {@link #clamp} is set.
   */
  public Hdf5 schema(Schema columns) {
    return new Hdf5(dataset, range, requireNonNull(columns, "columns"), flags, widths);
  }

  /**
   * Returns this format reading a value that does not fit its type as the nearest one that does.
   */
  public Hdf5 clamp() {
    return with(Flag.CLAMP);
  }

  /** Returns this format following links into other files, which may be any that the file names. */
  public Hdf5 followExternalLinks() {
    return with(Flag.EXTERNAL_LINKS);
  }

  /**
   * Returns this format adding rows to a dataset that Quire wrote, or creating it if it is not
   * there. Columns are matched by name, and may be of narrower types than the dataset's.
   */
  public Hdf5 append() {
    return with(Flag.APPEND);
  }

  /**
   * Returns this format creating a STRING column {@code bytes} wide in UTF-8, and not as wide as
   * its longest value. A longer value is an error, in this save and in later appends.
   *
   * @throws QuireException unless {@code bytes >= 1}
   */
  public Hdf5 stringWidth(String column, int bytes) {
    if (bytes < 1) {
      throw new QuireException("A string is at least 1 byte wide, not " + bytes);
    }
    Map<String, Integer> more = new HashMap<>(widths);
    more.put(column, bytes);
    return new Hdf5(dataset, range, schema, flags, Map.copyOf(more));
  }

  /** Returns the columns that reading a file would give. Of a plain dataset no value is read. */
  public Schema schemaOf(Path file) {
    return table(open(file), 0, 0).schema();
  }

  /**
   * Returns the rows as {@code parts} consecutive cursors, whose sizes differ by one at most. They
   * are lazy, and may be read at the same time.
   *
   * @throws QuireException unless {@code parts >= 1}
   */
  public Series<Cursor> split(Path file, int parts) {
    if (parts < 1) {
      throw new QuireException("A dataset is split into at least 1 part, not " + parts);
    }
    return split(open(file), parts);
  }

  private Series<Cursor> split(Hdf5Table source, int parts) {
    Range all = range(source);
    long rows = all.to - all.from;
    IntToLongFunction start = part -> all.from + rows / parts * part + Math.min(part, rows % parts);
    // Making the largest part now reports what is wrong with the schema or the size at once.
    Cursor first = table(source, all.from, start.applyAsLong(1));
    return Series.of(
        parts,
        part ->
            part == 0
                ? first
                : table(source, start.applyAsLong(part), start.applyAsLong(part + 1)));
  }

  /**
   * Loads the rows as they are, as {@link #load(Path, Database, String, Partitioning, Function)}
   * does.
   */
  public long load(Path file, Database database, String table, Partitioning partitioning) {
    return load(file, database, table, partitioning, rows -> rows);
  }

  /**
   * Adds the rows to a table of a database and publishes them, all or none, in bounded memory.
   *
   * @param partitioning how the table is divided if it has to be created; one that exists keeps its
   *     own
   * @param transform makes the rows to store of those that are read. It is called once, or for a
   *     dataset of more than 2^31 - 1 rows once for each part of it.
   * @return the number of rows that were added
   * @throws QuireException if the table has staged rows, which would be published with these
   */
  public long load(
      Path file,
      Database database,
      String table,
      Partitioning partitioning,
      Function<? super Cursor, ? extends Cursor> transform) {
    Hdf5Table source = open(file);
    Range all = range(source);
    Series<Cursor> parts =
        split(source, Math.toIntExact((all.to - all.from - 1) / Integer.MAX_VALUE + 1));
    return Load.into(database, table, partitioning, parts.stream().<Cursor>map(transform).toList());
  }

  @Override
  public Cursor readFile(Path file) {
    return split(file, 1).get(0);
  }

  @Override
  public void writeFile(Cursor cursor, Path file) throws IOException {
    save(cursor, Objects.requireNonNullElse(dataset, DEFAULT_NAME)).create(file);
  }

  /** Saves a cursor in a file, as {@code Formats.write} does. */
  @Override
  public void replace(Cursor cursor, Path target) {
    if (dataset != null) {
      save(cursor, dataset).into(target);
    } else if (flags.contains(Flag.APPEND)) {
      save(
              cursor,
              Files.exists(target)
                  ? ObjectListing.ask(target, ObjectListing::only).path()
                  : DEFAULT_NAME)
          .into(target);
    } else {
      AtomicFile.write(target, temporary -> writeFile(cursor, temporary));
    }
  }

  private Save save(Cursor cursor, String name) {
    if (range != null || schema != null) {
      throw new QuireException(
          "The options rows and schema are for reading HDF5; slice or cast the frame before writing it");
    }
    return new Save(JsonParts.flat(Table.of(cursor)), name, flags.contains(Flag.APPEND), widths);
  }

  private Hdf5 with(Flag flag) {
    Set<Flag> more = EnumSet.of(flag);
    more.addAll(flags);
    return new Hdf5(dataset, range, schema, more, widths);
  }

  private Hdf5Table open(Path file) {
    return ObjectListing.ask(
        file, catalog -> catalog.open(dataset, flags.contains(Flag.EXTERNAL_LINKS)));
  }

  private Range range(Hdf5Table source) {
    if (range != null && range.to > source.rows()) {
      throw source
          .node()
          .error(
              "has %s rows, so rows %s to %s cannot be read"
                  .formatted(source.rows(), range.from, range.to));
    }
    return range != null ? range : new Range(0, source.rows());
  }

  private Table table(Hdf5Table source, long from, long to) {
    return source.table(
        from, to, schema != null ? schema : source.schema(), flags.contains(Flag.CLAMP));
  }
}

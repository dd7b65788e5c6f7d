package quire.core.internal.vector;

import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import quire.core.Column;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.Field;
import quire.core.Row;
import quire.core.Schema;
import quire.core.internal.data.Names;

/** The cursor behind all others: a schema, a vector per field, and a size. */
public final class Table implements Cursor {
  private final Schema schema;
  private final List<Vector> vectors;
  private final Extent extent;
  private final @Nullable Supplier<String> digest;

  private Table(
      Schema schema,
      List<? extends Vector> vectors,
      Extent extent,
      @Nullable Supplier<String> digest) {
    this.schema = schema;
    this.vectors = List.copyOf(vectors);
    this.extent = extent;
    this.digest = digest;
  }

  public Table(Schema schema, List<? extends Vector> vectors, Extent extent) {
    this(schema, vectors, extent, null);
  }

  public Table(Schema schema, List<? extends Vector> vectors, int size) {
    this(schema, vectors, Extent.of(size));
  }

  /** Returns the table behind a cursor. */
  public static Table of(Cursor cursor) {
    if (cursor instanceof Table table) {
      return table;
    }
    int width = cursor.schema().size();
    if (width == 0) {
      return new Table(cursor.schema(), List.of(), Extent.lazy(cursor::size));
    }
    return Columns.beside(IntStream.range(0, width).mapToObj(cursor::column).toList());
  }

  /** Returns this table with the digest of its content, which its source has stored. */
  public Table withDigest(Supplier<String> stored) {
    return new Table(schema, vectors, extent, stored);
  }

  /** Returns the digest of the content, if the source has stored it. */
  public Optional<String> storedDigest() {
    return Optional.ofNullable(digest).map(Supplier::get);
  }

  @Override
  public Schema schema() {
    return schema;
  }

  public List<Vector> vectors() {
    return vectors;
  }

  public List<Vector> vectors(List<String> names) {
    return names.stream().map(this::vector).toList();
  }

  public Vector vector(int position) {
    return vectors.get(position);
  }

  public Vector vector(String name) {
    return vectors.get(schema.indexOf(name));
  }

  public Extent extent() {
    return extent;
  }

  @Override
  public int size() {
    return extent.size();
  }

  @Override
  public boolean isEmpty() {
    return extent.atMost(1) == 0;
  }

  @Override
  public Column column(int position) {
    return new TableColumn(this, Objects.checkIndex(position, vectors.size()));
  }

  @Override
  public Row get(int index) {
    return new Page(this, checkRow(index), 1).row(0);
  }

  /** Returns the number of a row if it is in this table, without needing the whole size. */
  int checkRow(int row) {
    boolean inside = row >= 0 && row < Integer.MAX_VALUE && extent.atMost(row + 1) > row;
    return inside ? row : Objects.checkIndex(row, size());
  }

  @Override
  public Iterator<Row> iterator() {
    return extent.mayBeLarge()
        ? io.vavr.collection.Iterator.ofAll(Pieces.of(this))
            .flatMap(piece -> () -> Page.iterate(piece, Page::row))
        : Page.iterate(this, Page::row);
  }

  /** Returns how many rows to take at a time when reading all columns side by side. */
  public int pageRows() {
    return Page.rowsFor(vectors.size());
  }

  /** Returns a table of the same rows with other columns. */
  public Table withColumns(List<Field> fields, List<? extends Vector> columns) {
    return new Table(Schema.of(fields), columns, extent);
  }

  /** Returns a table of the same fields, with each vector changed and another size. */
  public Table mapVectors(UnaryOperator<Vector> change, Extent size) {
    return new Table(schema, vectors.stream().map(change).toList(), size);
  }

  @Override
  public Table select(String... names) {
    return select(Arrays.asList(names));
  }

  public Table select(List<String> names) {
    return selectAt(names.stream().mapToInt(schema::indexOf).toArray());
  }

  @Override
  public Table selectAt(int... positions) {
    return withColumns(
        schema.gather(positions).toList(), IntStream.of(positions).mapToObj(vectors::get).toList());
  }

  @Override
  public Table drop(String... names) {
    return drop(Arrays.asList(names));
  }

  public Table drop(List<String> names) {
    Set<Integer> dropped = names.stream().map(schema::indexOf).collect(Collectors.toSet());
    return selectAt(IntStream.range(0, schema.size()).filter(i -> !dropped.contains(i)).toArray());
  }

  /**
   * Returns the rows that an index of {@code size} entries names. A null entry gives a row of
   * nulls.
   */
  public Table take(Vector index, Extent size) {
    return mapVectors(vector -> Gather.of(vector, index), size);
  }

  /** Returns the first {@code count} rows, or all if there are fewer. */
  public Table head(int count) {
    Extent head =
        extent.isKnown()
            ? Extent.of(extent.atMost(count))
            : Extent.lazy(() -> extent.atMost(count));
    return new Table(schema, vectors, head);
  }

  /** Returns the last {@code count} rows, or all if there are fewer. */
  public Table tail(int count) {
    Extent skipped = extent.map(size -> Math.max(0, size - count));
    return take(new Sequence(skipped), extent.map(size -> Math.min(size, count)));
  }

  /**
   * As {@link Cursor#slice}; if the size is not known yet, the end is checked on the first read.
   */
  @Override
  public Table slice(int from, int to) {
    Objects.checkFromToIndex(from, to, extent.isKnown() ? size() : Integer.MAX_VALUE);
    Extent size =
        head(to).extent.map(available -> to - Objects.checkFromToIndex(from, to, available));
    return from == 0 ? new Table(schema, vectors, size) : take(new Sequence(Extent.of(from)), size);
  }

  @Override
  public Table gather(int... indexes) {
    return take(
        Stored.ofSlots(DataType.LONG, indexes.length, i -> checkRow(indexes[i])),
        Extent.of(indexes.length));
  }

  @Override
  public Table reverse() {
    return take(Kernel.ofLongs(DataType.LONG, Sequence.ROWS, row -> size() - 1 - row), extent);
  }

  /** Returns whether the size and all values can be read with nothing left to compute. */
  public boolean isAtHand() {
    return extent.isKnown() && vectors.stream().allMatch(Vector::isAtHand);
  }

  @Override
  public String toString() {
    return "Cursor "
        + Names.list(schema.fields())
        + (extent.isKnown() ? " of " + size() + " rows" : "");
  }
}

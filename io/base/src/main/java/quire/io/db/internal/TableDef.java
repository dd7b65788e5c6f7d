package quire.io.db.internal;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.internal.data.Names;
import quire.core.internal.data.Texts;
import quire.core.internal.data.TypeKind;
import quire.core.internal.data.Types;
import quire.core.internal.function.scalar.Casts;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Pieces;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;

/**
 * What a table is in some versions. Its columns have the ids 0, 1, 2, ... in order, leaving out the
 * dropped ones.
 *
 * @param id what stays the same when the table is renamed
 * @param folder the name of the folder that it is read by, and that takes its new volumes
 * @param cluster the columns in whose Hilbert order rows are written that the sort leaves equal.
 *     Unlike the sort, nothing relies on it
 * @param dropped the column ids that were given up, ascending
 * @param since the first version with this definition; 0 for a table as it was created
 * @param until the first version without it; 0 until there is one
 */
public record TableDef(
    String id,
    String name,
    String folder,
    Schema schema,
    Scheme scheme,
    List<String> sort,
    List<String> cluster,
    List<Integer> dropped,
    long since,
    long until) {
  private static final int LONGEST_NAME = 255;

  /** Throws unless a table may have this name and these columns. */
  public static void checkNames(String name, Schema schema) {
    if (name == null || name.isEmpty() || name.length() > LONGEST_NAME) {
      throw new QuireException("A table needs a name of 1 to " + LONGEST_NAME + " characters");
    }
    if (schema.isEmpty()) {
      throw new QuireException("Table '" + name + "' needs at least one column");
    }
    if (!StandardCharsets.UTF_8.newEncoder().canEncode(name + " " + schema)) {
      throw new QuireException("A name in table '" + name + "' holds half a surrogate pair");
    }
  }

  /** Returns an id for a new table. */
  public static String newId() {
    return Long.toHexString(UUID.randomUUID().getLeastSignificantBits());
  }

  TableDef during(long from, long to) {
    return new TableDef(id, name, folder, schema, scheme, sort, cluster, dropped, from, to);
  }

  /** Returns this as a present table with a name and a folder. */
  public TableDef named(String newName, String newFolder) {
    return new TableDef(id, newName, newFolder, schema, scheme, sort, cluster, dropped, since, 0);
  }

  public TableDef addColumn(Field field) {
    requireFree(field.name());
    return with(Stream.concat(schema.stream(), Stream.of(field)).toList(), dropped);
  }

  public TableDef renameColumn(String from, String to) {
    List<Field> fields = new ArrayList<>(schema.fields());
    fields.set(schema.indexOf(from), schema.field(from).withName(to));
    requireFree(to);
    UnaryOperator<String> rename = column -> column.equals(from) ? to : column;
    Scheme renamed =
        new Scheme(
            scheme.kind(),
            scheme.kind() == Scheme.Kind.ROWS ? "" : rename.apply(scheme.column()),
            scheme.size(),
            scheme.starts());
    return new TableDef(
        id,
        name,
        folder,
        Schema.of(fields),
        renamed,
        sort.stream().map(rename).toList(),
        cluster.stream().map(rename).toList(),
        dropped,
        since + 1,
        until);
  }

  public TableDef dropColumn(String column) {
    int position = schema.indexOf(column);
    if (column.equals(scheme.column()) || sort.contains(column) || cluster.contains(column)) {
      throw new QuireException(
          "Cannot drop column '%s': table '%s' is partitioned or sorted by it"
              .formatted(column, name));
    }
    List<Field> fields = new ArrayList<>(schema.fields());
    fields.remove(position);
    return with(
        fields, Stream.concat(dropped.stream(), Stream.of(ids().get(position))).sorted().toList());
  }

  public TableDef widenColumn(String column, DataType to) {
    Field field = schema.field(column);
    if (!holds(to, field.type())) {
      throw new QuireException(
          "Cannot widen column '%s' from %s to %s, which does not hold all its values"
              .formatted(column, field.type(), to));
    }
    if (column.equals(scheme.column()) && !to.equals(field.type()) && !to.isInteger()) {
      throw new QuireException(
          "Cannot widen column '%s' to %s: table '%s' is partitioned by it"
              .formatted(column, to, name));
    }
    List<Field> fields = new ArrayList<>(schema.fields());
    fields.set(schema.indexOf(column), field.withType(to));
    return to.equals(field.type()) ? this : with(fields, dropped);
  }

  // Nanoseconds do not reach as far as microseconds.
  private static boolean holds(DataType wide, DataType narrow) {
    return wide.equals(narrow)
        || (wide.isNumeric() && Types.widen(narrow, wide).filter(wide::equals).isPresent());
  }

  int nextId() {
    return schema.size() + dropped.size();
  }

  /** Returns this with all unused column ids below one given up. */
  TableDef skippingTo(int next) {
    return with(
        schema.fields(),
        Stream.concat(dropped.stream(), IntStream.range(nextId(), next).boxed()).toList());
  }

  boolean hasColumnsOf(TableDef other) {
    return schema.equals(other.schema) && ids().equals(other.ids());
  }

  List<Integer> ids() {
    return ids(schema.size(), dropped);
  }

  private static List<Integer> ids(int columns, List<Integer> dropped) {
    return IntStream.range(0, columns + dropped.size())
        .filter(id -> Collections.binarySearch(dropped, id) < 0)
        .boxed()
        .toList();
  }

  /**
   * Returns the content of a volume with this table's columns.
   *
   * @param droppedThen the ids that had been given up when it was written
   */
  public Table read(Object file, Table content, List<Integer> droppedThen) {
    if (droppedThen.equals(dropped) && content.schema().equals(schema)) {
      return content;
    }
    Supplier<QuireException> mismatch =
        () ->
            new QuireException(
                "%s has the columns %s, but the catalog expects %s"
                    .formatted(file, content.schema(), schema));
    if (since == 0) {
      throw mismatch.get();
    }
    return byId(
        content,
        droppedThen,
        (found, field) -> {
          if (!holds(field.type(), found.type())) {
            throw mismatch.get();
          }
          return Casts.exact(found, field.type());
        });
  }

  /** Returns rows of another version with this one's columns, each in its old type. */
  Table align(Table rows, List<Integer> droppedThen) {
    return byId(rows, droppedThen, (found, field) -> found.vector());
  }

  private Table byId(
      Table content, List<Integer> droppedThen, BiFunction<Named, Field, Vector> convert) {
    List<Integer> has = ids(content.schema().size(), droppedThen);
    List<Integer> wanted = ids();
    List<Named> columns = new ArrayList<>();
    for (Field field : schema) {
      int at = Collections.binarySearch(has, wanted.get(columns.size()));
      Vector values =
          at < 0
              ? new Constant(field.type(), null)
              : convert.apply(new Named(content.schema().get(at), content.vector(at)), field);
      columns.add(new Named(field.withType(values.type()), values));
    }
    return Named.table(columns, content.extent());
  }

  // Any since above 0 tells that volumes may have other columns. The commit sets the true one.
  private TableDef with(List<Field> fields, List<Integer> givenUp) {
    return new TableDef(
        id, name, folder, Schema.of(fields), scheme, sort, cluster, givenUp, since + 1, until);
  }

  private void requireFree(String column) {
    if (schema.contains(column)) {
      throw new QuireException("Table '%s' has a column '%s' already".formatted(name, column));
    }
  }

  public DataType keyType() {
    return scheme.keyType(schema);
  }

  /** Returns a key as people write it. */
  public String text(Key key) {
    return Texts.of(key.value(keyType()));
  }

  /**
   * Returns a chunk with this table's fields, matched by name. Decimals and moments take the
   * table's digits, and reading a value that does not fit them is an error.
   *
   * @throws QuireException naming the first column that is missing, of another type, or unexpected
   */
  public Table conform(Table chunk) {
    Schema given = chunk.schema();
    for (Field field : schema) {
      if (!given.contains(field.name())) {
        throw mismatch(field, "is missing from " + Names.list(given.names()));
      }
      DataType type = given.field(field.name()).type();
      if (TypeKind.of(type) != TypeKind.of(field.type())) {
        throw mismatch(field, "is " + type + ", not " + field.type());
      }
    }
    for (Field field : given) {
      if (!schema.contains(field.name())) {
        throw mismatch(field, "is not in the table");
      }
    }
    return chunk.withColumns(
        schema.fields(),
        schema.stream()
            .map(field -> Casts.exact(Named.in(chunk, field.name()), field.type()))
            .toList());
  }

  /** As {@link #conform}, at any size, for rows that must be the same each time they are read. */
  public Table hold(Table chunk) {
    // Other columns are refused before any row is computed.
    conform(chunk);
    return Pieces.join(
        Pieces.of(chunk).stream()
            .map(this::conform)
            .map(piece -> piece.isAtHand() ? piece : Materializer.table(piece))
            .toList());
  }

  private QuireException mismatch(Field field, String problem) {
    return new QuireException(
        "Cannot insert into '%s': column '%s' %s. The table's schema is %s"
            .formatted(name, field.name(), problem, schema));
  }
}

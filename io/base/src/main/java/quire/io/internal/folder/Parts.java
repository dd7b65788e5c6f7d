package quire.io.internal.folder;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Types;
import quire.core.internal.function.scalar.Casts;
import quire.core.internal.operator.combine.Widening;
import quire.core.internal.runtime.Reopened;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Pieces;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;
import quire.io.internal.FileErrors;
import quire.io.internal.Headers;

/**
 * The pieces of some files, brought to the columns and types that those read at the start have
 * shown. Each of the others is opened when it is first needed, and let go when the heap or the
 * mappings run short.
 */
final class Parts {
  private final List<Path> files;
  private final PartReader reader;
  private final Schema schema;
  private final Map<String, Path> origins = new HashMap<>();
  private final Map<Integer, List<Table>> kept = new HashMap<>();
  private final List<List<Object>> versions = new ArrayList<>();
  private final Reopened<List<Table>> opened;

  private record Column(Path file, Field field, Vector values, Extent rows) {}

  /** Takes all the files, and the tables of one or more of them by their positions. */
  Parts(List<Path> files, SortedMap<Integer, Table> sample, PartReader reader) {
    this.files = files;
    this.reader = reader;
    List<Integer> sampled = List.copyOf(sample.keySet());
    Headers.union(
        sample.values().stream().map(table -> table.schema().names()).toList(),
        i -> files.get(sampled.get(i)));
    Map<String, List<Column>> columns = new LinkedHashMap<>();
    sample.forEach(
        (part, table) -> {
          for (Table piece : Pieces.of(table)) {
            for (Named column : Named.all(piece)) {
              columns
                  .computeIfAbsent(column.name(), name -> new ArrayList<>())
                  .add(
                      new Column(files.get(part), column.field(), column.vector(), piece.extent()));
            }
          }
        });
    schema = Schema.of(columns.values().stream().map(this::common).toList());
    sample.forEach((part, table) -> kept.put(part, conform(files.get(part), table, "")));
    if (kept.size() < files.size()) {
      files.forEach(file -> versions.add(version(file)));
    }
    opened = Reopened.files(files.size(), this::read);
  }

  private Field common(List<Column> columns) {
    List<Column> deciding =
        Widening.deciding(
            columns,
            column -> column.field.type(),
            column -> Widening.isBlank(column.values, column.rows));
    Column model = deciding.get(0);
    Optional<DataType> nested =
        model.field.type().isNested()
            ? NestedColumn.common(
                deciding.stream()
                    .map(column -> new NestedColumn(column.values, column.rows))
                    .toList())
            : Optional.empty();
    if (nested.isPresent()) {
      origins.put(model.field.name(), model.file);
      return model.field.withType(nested.get());
    }
    DataType type = model.field.type();
    for (Column column : deciding) {
      DataType wider = Widening.of(type, column.field.type()).orElse(null);
      if (wider == null) {
        throw conflict(model.file, model.field, column.file, column.field.type(), "");
      }
      model = wider.equals(type) ? model : column;
      type = wider;
    }
    origins.put(model.field.name(), model.file);
    return model.field.withType(type);
  }

  Schema schema() {
    return schema;
  }

  /** Returns the files that were read at the start, by their positions. */
  Map<Integer, List<Table>> sample() {
    return kept;
  }

  /**
   * Returns the pieces of a file, whose columns are among those of the schema and of their types.
   */
  List<Table> open(int part) {
    List<Table> known = kept.get(part);
    return known != null ? known : opened.apply(part);
  }

  private List<Table> read(int part) {
    Path file = files.get(part);
    Table table = reader.readLike(schema, file);
    if (!version(file).equals(versions.get(part))) {
      throw new QuireException(file + " has changed since its folder was read; read that again");
    }
    return conform(
        file,
        table,
        ". The columns were taken from %s of the %s files; Folder.format().openAll() takes them from all"
            .formatted(kept.size(), files.size()));
  }

  private List<Table> conform(Path file, Table table, String advice) {
    return Pieces.of(table).stream().map(piece -> conformPiece(file, piece, advice)).toList();
  }

  private Table conformPiece(Path file, Table table, String advice) {
    if (table.schema().equals(schema)) {
      return table;
    }
    List<Named> columns = new ArrayList<>();
    for (Named own : Named.all(table)) {
      boolean known = schema.contains(own.name());
      Field field = known ? schema.field(own.name()) : own.field();
      Named column =
          own.type().isNested() && field.type().isNested()
              ? own.with(new NestedColumn(own.vector(), table.extent()).like(field.type()))
              : own;
      if (known && widens(column.vector(), table.size(), field.type())) {
        columns.add(new Named(field, Casts.exact(column, field.type())));
      } else if (!Widening.isBlank(column.vector(), table.extent())) {
        throw known
            ? conflict(origins.getOrDefault(field.name(), file), field, file, column.type(), advice)
            : new QuireException(
                "Cannot read %s with the other files: it also has the column '%s'%s"
                    .formatted(file, column.name(), advice));
      }
    }
    return Named.table(columns, table.extent());
  }

  private static boolean widens(Vector values, int rows, DataType type) {
    if (Widening.of(values.type(), type).filter(type::equals).isEmpty()) {
      return false;
    }
    if (!type.isNested() && Types.widen(values.type(), type).isEmpty()) {
      for (Scan scan = new Scan().over(0, rows); scan.next(); ) {
        Batch longs = scan.read(values);
        for (int i = 0; i < longs.size; i++) {
          long value = longs.values[i];
          if (!longs.isNull(i) && ((long) (double) value != value || value == Long.MAX_VALUE)) {
            return false;
          }
        }
      }
    }
    return true;
  }

  private static QuireException conflict(
      Path first, Field field, Path second, DataType other, String advice) {
    return new QuireException(
        "Cannot read the files as one table: column '%s' is %s in %s but %s in %s, with values that the other type cannot hold%s"
            .formatted(field.name(), field.type(), first, other, second, advice));
  }

  private static List<Object> version(Path file) {
    try {
      BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
      return Arrays.asList(now.fileKey(), now.size(), now.lastModifiedTime());
    } catch (IOException e) {
      throw FileErrors.of("read", file, e);
    }
  }
}

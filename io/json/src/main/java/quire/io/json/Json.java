package quire.io.json;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.internal.data.Names;
import quire.core.internal.vector.Table;
import quire.io.Format;
import quire.io.internal.Streams;
import quire.io.json.internal.Document;
import quire.io.json.internal.FirstValue;
import quire.io.json.internal.Jq;
import quire.io.json.internal.JqRows;
import quire.io.json.internal.JsonReader;
import quire.io.json.internal.JsonWriter;
import quire.io.json.internal.Syntax;

/**
 * Rows as objects: JSON Lines ({@code .jsonl}, {@code .ndjson}), an array ({@code .json}), or CBOR
 * ({@code .cbor}).
 *
 * <pre>{@code
 * read("events.jsonl", Json.format().type("price", DataType.decimal(9, 2)));
 * }</pre>
 *
 * <p>A file is streamed into scratch at once, and each column gets the type that fits all of its
 * values. Unless the format is {@link #nested}, objects flatten to {@code parent.child}, and arrays
 * become JSON text. A GeoJSON collection gives a row for each feature.
 */
public final class Json implements Format {
  private final @Nullable Syntax syntax;
  private final Map<String, DataType> types;
  private final Place rows;
  private final boolean nested;

  /** Where the rows are in a file. At most one of these is given. */
  private record Place(@Nullable String path, @Nullable String orientation, @Nullable Jq filter) {
    static final Place USUAL = new Place(null, null, null);
  }

  private Json(@Nullable Syntax syntax, Map<String, DataType> types, Place rows, boolean nested) {
    this.syntax = syntax;
    this.types = types;
    this.rows = rows;
    this.nested = nested;
  }

  /** Returns the format that takes its layout from the file's name, and is an array by default. */
  public static Json format() {
    return new Json(null, Map.of(), Place.USUAL, false);
  }

  /** Returns the format that writes an object on each line, whatever the file's name. */
  public static Json lines() {
    return new Json(Syntax.LINES, Map.of(), Place.USUAL, false);
  }

  /** Returns the format that reads and writes CBOR, whatever the file's name. */
  public static Json cbor() {
    return new Json(Syntax.CBOR, Map.of(), Place.USUAL, false);
  }

  /**
   * Returns this format with the type of a column given. A value that it cannot hold is an error.
   * An object that is given the type STRING stays JSON text.
   */
  public Json type(String column, DataType type) {
    return types(Schema.of(Field.of(column, type)));
  }

  /** Returns this format with the type of each column of a schema given. */
  public Json types(Schema schema) {
    Map<String, DataType> more = new LinkedHashMap<>(types);
    schema.forEach(field -> more.put(field.name(), field.type()));
    return new Json(syntax, more, rows, nested);
  }

  /**
   * Returns this format with the place of the rows given, such as {@code data.items} or {@code
   * results[0].rows}. Unless it picks an element of an array on its way, a path goes on in each.
   */
  public Json rows(String at) {
    return new Json(syntax, types, new Place(requireNonNull(at, "path"), null, null), nested);
  }

  /**
   * Returns this format for reading a table in one of pandas' orientations: records, columns,
   * index, split, table or values.
   */
  public Json orient(String name) {
    if (!FirstValue.ORIENTATIONS.contains(name)) {
      throw Names.unknown("orientation", name, FirstValue.ORIENTATIONS);
    }
    return new Json(syntax, types, new Place(null, name, null), nested);
  }

  /**
   * Returns this format with a filter of jq, which is given each value of the file. Each of its
   * outputs is a row. One that is not an object goes into the column {@code value}.
   *
   * @throws QuireException if the filter is malformed, or calls a function that does not exist
   */
  public Json jq(String filter) {
    return new Json(
        syntax, types, new Place(null, null, new Jq(requireNonNull(filter, "filter"))), nested);
  }

  @Override
  public Json nested() {
    return new Json(syntax, types, rows, true);
  }

  /** Returns {@code .cbor}, or else {@code .jsonl}: lines are what others expect in a folder. */
  @Override
  public String extension() {
    return syntax == Syntax.CBOR ? ".cbor" : ".jsonl";
  }

  @Override
  public Cursor readFile(Path file) throws IOException {
    Document document = Document.open(file, syntax == null ? Syntax.of(file) : syntax);
    JsonReader reader =
        new JsonReader(
            rows.filter == null ? document : JqRows.of(rows.filter, document), types, nested);
    return rows.path == null ? reader.read(rows.orientation) : reader.readAt(rows.path);
  }

  @Override
  public void writeFile(Cursor cursor, Path file) throws IOException {
    if (rows.path != null
        || rows.filter != null
        || (rows.orientation != null && !rows.orientation.equals("records"))) {
      throw new QuireException(
          "The options rows, jq and orient are for reading; JSON is written as records");
    }
    if (Streams.plainName(file.toString()).toLowerCase(Locale.ROOT).endsWith(".geojson")) {
      throw new QuireException("GeoJSON is read, but not written; write a .json file");
    }
    JsonWriter.write(Table.of(cursor), syntax == null ? Syntax.of(file) : syntax, file);
  }
}

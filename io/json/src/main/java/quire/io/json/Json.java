package quire.io.json;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.Field;
import quire.core.Schema;
import quire.core.internal.vector.Table;
import quire.io.Format;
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
 * values. Objects flatten to {@code parent.child}, and arrays become JSON text.
 */
public final class Json implements Format {
  private final @Nullable Syntax syntax;
  private final Map<String, DataType> types;

  private Json(@Nullable Syntax syntax, Map<String, DataType> types) {
    this.syntax = syntax;
    this.types = types;
  }

  /** Returns the format that takes its layout from the file's name, and is an array by default. */
  public static Json format() {
    return new Json(null, Map.of());
  }

  /** Returns the format that writes an object on each line, whatever the file's name. */
  public static Json lines() {
    return new Json(Syntax.LINES, Map.of());
  }

  /** Returns the format that reads and writes CBOR, whatever the file's name. */
  public static Json cbor() {
    return new Json(Syntax.CBOR, Map.of());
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
    return new Json(syntax, more);
  }

  @Override
  public Cursor readFile(Path file) throws IOException {
    return new JsonReader(file, syntax == null ? Syntax.of(file) : syntax, types).read();
  }

  @Override
  public void writeFile(Cursor cursor, Path file) throws IOException {
    JsonWriter.write(Table.of(cursor), syntax == null ? Syntax.of(file) : syntax, file);
  }
}

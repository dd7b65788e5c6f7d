package quire.io.json.internal;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonEOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Names;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Texts;
import quire.core.internal.data.Tuning;
import quire.core.internal.data.Values;
import quire.core.internal.function.text.Spans;
import quire.core.internal.store.Store;
import quire.core.internal.vector.ColumnBuilder;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Table;
import quire.io.internal.Streams;
import quire.io.internal.columnar.UniqueNames;

/**
 * Reads objects into scratch in two passes: one for the columns and their types, one for values.
 */
public final class JsonReader {
  private static final int MOST_PENDING = 1 << 21;

  private final Path file;
  private final Syntax syntax;
  private final Map<String, DataType> declared;
  private final Member root = new Member(null);
  private final Map<Member, Filling> targets = new LinkedHashMap<>();
  private final UniqueNames names = new UniqueNames();
  private final Batch one = new Batch();

  @FunctionalInterface
  private interface Pass<T> {
    T over(JsonParser in) throws IOException;
  }

  public JsonReader(Path file, Syntax syntax, Map<String, DataType> declared) {
    this.file = file;
    this.syntax = syntax;
    this.declared = declared;
  }

  /** Reads the objects at a path. */
  public Table readAt(String path) throws IOException {
    return load(new ObjectRows(path));
  }

  /**
   * Reads a table in one of pandas' orientations, or by default as the file is plainly laid out.
   */
  public Table read(@Nullable String orientation) throws IOException {
    if ("records".equals(orientation) || (orientation == null && syntax != Syntax.ARRAY)) {
      return readAt("");
    }
    FirstValue shape = pass(FirstValue::new);
    String chosen = Objects.requireNonNullElse(orientation, shape.orientation());
    Table table = load(pass(in -> shape.rows(chosen, in)));
    return withLabels(table, chosen.equals("table") ? "index" : Rows.LABELS);
  }

  /** Leaves out labels that only count the rows, and names others as pandas would. */
  private static Table withLabels(Table table, String labels) {
    if (!table.schema().contains(labels)) {
      return table;
    }
    Table others = table.drop(labels);
    Iterator<?> values = table.column(labels).iterator();
    if (LongStream.range(0, table.size())
        .allMatch(row -> Long.valueOf(row).equals(values.next()))) {
      return others;
    }
    List<Named> columns = new ArrayList<>(Named.all(others));
    columns.add(
        0, Named.in(table, labels).as(others.schema().contains("index") ? "level_0" : "index"));
    return Named.table(columns, table.extent());
  }

  private Table load(Rows layout) throws IOException {
    layout.columns().forEach(root::member);
    int rows = pass(in -> layout.visit(in, root::observe));
    Map<Member, Field> fields = new LinkedHashMap<>();
    findColumns(root, fields);
    List<Field> all = new ArrayList<>(fields.values());
    List<String> found = all.stream().map(Field::name).toList();
    Set<String> present = new HashSet<>(found);
    for (Map.Entry<String, DataType> column : declared.entrySet()) {
      if (!present.contains(column.getKey())) {
        if (rows > 0) {
          throw Names.unknown("column", column.getKey(), found);
        }
        fields.put(new Member(column.getKey()), Field.of(column.getKey(), column.getValue()));
      }
    }
    int blockRows =
        Math.max(16, Math.min(Tuning.block(), MOST_PENDING / Math.max(1, fields.size())));
    try (Store store = new Store()) {
      fields.forEach(
          (member, field) ->
              targets.put(member, new Filling(field, member.present(), rows, store, blockRows)));
      if (pass(in -> layout.visit(in, (key, at, row) -> fill(root, key, at, row))) != rows) {
        throw new QuireException(file + " changed while it was being read");
      }
      return new Table(
          Schema.of(List.copyOf(fields.values())),
          targets.values().stream().map(target -> target.finish(rows)).toList(),
          rows);
    }
  }

  static JsonParseException fault(JsonParser in, String reason) {
    return new JsonParseException(in, reason, in.currentTokenLocation());
  }

  private void findColumns(Member struct, Map<Member, Field> into) {
    for (Member member : struct.members.values()) {
      if (member.isStruct() && !declared.containsKey(member.name())) {
        findColumns(member, into);
      } else {
        String name = names.claim(member.name());
        into.put(member, Field.of(name, declared.getOrDefault(name, member.type())));
      }
    }
  }

  private <T> T pass(Pass<T> pass) throws IOException {
    try (InputStream bytes = Streams.open(file);
        JsonParser in = syntax.factory().createParser(bytes)) {
      try {
        return pass.over(in);
      } catch (JsonProcessingException e) {
        JsonLocation at = Objects.requireNonNullElse(e.getLocation(), in.currentLocation());
        throw new QuireException(
            "Cannot read "
                + file
                + (syntax == Syntax.CBOR
                    ? " at byte " + at.getByteOffset()
                    : " at line " + at.getLineNr())
                + ": "
                + (e instanceof JsonEOFException ? "it is truncated" : e.getOriginalMessage()),
            e);
      }
    }
  }

  private void fill(Member struct, String key, JsonParser in, int row) throws IOException {
    Member member = struct.members.get(key);
    if (member == null) {
      throw fault(in, "it changed while it was being read");
    }
    if (in.currentToken() == JsonToken.VALUE_NULL) {
      return;
    }
    Filling target = targets.get(member);
    if (target == null) {
      Rows.object(in, (inner, at, same) -> fill(member, inner, at, same), row);
    } else {
      add(target, target.at(row), in);
    }
  }

  private void add(Filling target, ColumnBuilder values, JsonParser in) throws IOException {
    DataType type = target.field.type();
    JsonToken token = in.currentToken();
    if (type.equals(DataType.LONG)
        && token == JsonToken.VALUE_NUMBER_INT
        && in.getNumberType() != JsonParser.NumberType.BIG_INTEGER) {
      values.add(in.getLongValue());
    } else if (type.equals(DataType.DOUBLE) && token == JsonToken.VALUE_NUMBER_FLOAT) {
      values.add(Slots.bits(in.getDoubleValue()));
    } else {
      String text = token.isStructStart() ? nested(in) : scalar(in);
      boolean fits =
          type.equals(DataType.STRING)
              ? Values.trySet(type, one.reset(1), 0, text)
              : Member.parse(target.reading, text, one);
      if (!fits) {
        throw fault(
            in,
            "column '"
                + target.field.name()
                + "' is "
                + type
                + " and cannot hold "
                + Spans.show(text));
      }
      values.add(one);
    }
  }

  /** Returns the text of a value: as it is spelled, if it is. */
  private String scalar(JsonParser in) throws IOException {
    if (syntax == Syntax.CBOR && in.currentToken().isNumeric()) {
      return Texts.of(in.getNumberValueExact());
    }
    return in.currentToken() == JsonToken.VALUE_EMBEDDED_OBJECT
        ? Texts.of(in.getEmbeddedObject())
        : in.getText();
  }

  private String nested(JsonParser in) throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator out = Syntax.ARRAY.factory().createGenerator(text)) {
      for (JsonToken token = in.currentToken(); ; token = in.nextToken()) {
        if (token.isNumeric() && !in.isNaN()) {
          out.writeNumber(scalar(in));
        } else if (token.isNumeric() || token == JsonToken.VALUE_EMBEDDED_OBJECT) {
          out.writeString(scalar(in));
        } else {
          out.copyCurrentEvent(in);
        }
        if (out.getOutputContext().inRoot()) {
          break;
        }
      }
    }
    return text.toString();
  }
}

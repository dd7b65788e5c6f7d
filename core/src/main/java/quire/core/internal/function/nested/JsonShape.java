package quire.core.internal.function.nested;

import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Types;
import quire.core.internal.function.text.JsonScanner;
import quire.core.internal.function.text.Spans;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Scan;

/** What some JSON values have in common, and the type that holds them all. */
public final class JsonShape {
  // Objects with more names than this among them are maps.
  private static final int MOST_FIELDS = 1000;
  private static final Set<String> NOT_FINITE = Set.of("NaN", "Infinity", "-Infinity");

  private enum Form {
    BOOL,
    LONG,
    WIDE,
    REAL,
    NOT_FINITE,
    TEXT,
    ARRAY,
    OBJECT
  }

  private final Set<Form> forms = EnumSet.noneOf(Form.class);
  private final Map<String, JsonShape> fields = new LinkedHashMap<>();
  // The elements of arrays, and the values of maps.
  private @Nullable JsonShape inner;
  private boolean map;

  private JsonShape() {}

  /**
   * Reads a column of JSON text, and returns the type of its lists or its structs. Where a list is
   * wanted, objects are maps. What has values of several forms, or only nulls, is STRING.
   */
  public static DataType of(Named text, int rows, boolean list) {
    Layout blocks = Layout.blocks(rows);
    JsonShape all = new JsonShape();
    Parallel.map(
            "reading",
            blocks.parts(),
            block -> {
              JsonShape shape = new JsonShape();
              for (Scan scan = new Scan().over(blocks.start(block), blocks.end(block));
                  scan.next(List.of(text.vector())); ) {
                shape.addAll(text.name(), scan.read(text.vector()), list);
              }
              return shape;
            })
        .forEach(all::merge);
    if (all.forms.isEmpty()) {
      return list ? DataType.list(DataType.STRING) : DataType.struct(Schema.of());
    }
    if (all.forms.size() > 1) {
      throw new QuireException("Column '" + text.name() + "' mixes JSON arrays with objects");
    }
    if (list && all.forms.contains(Form.OBJECT)) {
      all.becomeMap();
    }
    return all.type();
  }

  private void addAll(String name, Batch texts, boolean list) {
    for (int i = 0; i < texts.size; i++) {
      JsonScanner json = texts.isNull(i) ? null : JsonScanner.of(texts, i);
      if (json != null && json.peek() >= 0 && !add(json)) {
        throw new QuireException(
            "Column '"
                + name
                + "' is STRING, and its value "
                + Spans.show(texts.string(i))
                + " is not a JSON "
                + (list ? "list; str().split makes a list of text" : "object"));
      }
    }
  }

  private boolean add(JsonScanner json) {
    try {
      boolean nested = "[{n".indexOf(json.peek()) >= 0;
      add(json, 0);
      json.finish();
      return nested;
    } catch (JsonScanner.Misfit e) {
      return false;
    }
  }

  private void add(JsonScanner json, int depth) {
    Types.checkDepth(depth);
    switch (json.peek()) {
      case '[' -> {
        forms.add(Form.ARRAY);
        for (boolean more = json.open('[', ']'); more; more = json.next(']')) {
          inner().add(json, depth + 1);
        }
      }
      case '{' -> {
        forms.add(Form.OBJECT);
        for (boolean more = json.open('{', '}'); more; more = json.next('}')) {
          field(json.name()).add(json, depth + 1);
        }
      }
      case 'n' -> json.skip();
      default -> forms.add(scalar(json));
    }
  }

  private static Form scalar(JsonScanner json) {
    int first = json.peek();
    int from = json.skip();
    int length = json.at - from;
    if (first == '"') {
      boolean special =
          length > 4
              && "NI-".indexOf(json.data[from + 1]) >= 0
              && NOT_FINITE.contains(
                  new String(json.data, from + 1, length - 2, StandardCharsets.UTF_8));
      return special ? Form.NOT_FINITE : Form.TEXT;
    }
    if (first == 't' || first == 'f') {
      return Form.BOOL;
    }
    for (int at = from; at < json.at; at++) {
      if (json.data[at] == '.' || json.data[at] > '9') {
        return Form.REAL;
      }
    }
    if (length - (first == '-' ? 1 : 0) > DataType.MAX_PRECISION) {
      return Form.TEXT;
    }
    return length <= Slots.NARROW_DIGITS
            || new BigInteger(new String(json.data, from, length, StandardCharsets.UTF_8))
                    .bitLength()
                < Long.SIZE
        ? Form.LONG
        : Form.WIDE;
  }

  private JsonShape inner() {
    if (inner == null) {
      inner = new JsonShape();
    }
    return inner;
  }

  private JsonShape field(String name) {
    if (fields.size() >= MOST_FIELDS && !fields.containsKey(name)) {
      becomeMap();
    }
    return map ? inner() : fields.computeIfAbsent(name, any -> new JsonShape());
  }

  private void becomeMap() {
    map = true;
    fields.values().forEach(inner()::merge);
    fields.clear();
  }

  private void merge(JsonShape other) {
    forms.addAll(other.forms);
    if (other.map) {
      becomeMap();
    }
    if (other.inner != null) {
      inner().merge(other.inner);
    }
    other.fields.forEach((name, shape) -> field(name).merge(shape));
  }

  private DataType type() {
    if (forms.equals(Set.of(Form.ARRAY))) {
      return DataType.list(inner().type());
    }
    if (forms.equals(Set.of(Form.OBJECT))) {
      return map
          ? DataType.map(DataType.STRING, inner().type())
          : DataType.struct(
              Schema.of(
                  fields.entrySet().stream()
                      .map(field -> Field.of(field.getKey(), field.getValue().type()))
                      .toList()));
    }
    if (forms.equals(Set.of(Form.BOOL))) {
      return DataType.BOOL;
    }
    if (EnumSet.of(Form.NOT_FINITE).containsAll(forms)
        || !EnumSet.range(Form.LONG, Form.NOT_FINITE).containsAll(forms)) {
      return DataType.STRING;
    }
    if (forms.contains(Form.REAL) || forms.contains(Form.NOT_FINITE)) {
      return DataType.DOUBLE;
    }
    return forms.contains(Form.WIDE) ? DataType.decimal(DataType.MAX_PRECISION, 0) : DataType.LONG;
  }
}

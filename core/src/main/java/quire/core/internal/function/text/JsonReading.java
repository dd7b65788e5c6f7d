package quire.core.internal.function.text;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import quire.core.DataType;
import quire.core.Schema;
import quire.core.internal.data.Batch;
import quire.core.internal.data.NestedWriter;
import quire.core.internal.data.Texts;
import quire.core.internal.data.Types;

/**
 * Reads a list or a struct from JSON, as {@link Texts#json} writes it. A field that is absent is
 * null, and one that the type lacks does not fit. An object also fits a map, and anything a STRING.
 */
final class JsonReading extends Reading {
  private final List<Reading> parts;
  private final boolean map;

  JsonReading(DataType type) {
    super(type);
    parts =
        (type.isList() ? List.of(type.element()) : type.fields().types())
            .stream().map(Reading::of).toList();
    map = Types.isMap(type);
  }

  @Override
  public boolean parse(byte[] data, int from, int to, Batch out, int i) {
    JsonScanner json = new JsonScanner(data, from, to);
    NestedWriter writer = new NestedWriter();
    try {
      if (json.takeNull()) {
        json.finish();
        out.setNull(i);
        return true;
      }
      write(json, writer, new Batch());
      json.finish();
    } catch (JsonScanner.Misfit e) {
      return false;
    }
    writer.finish(out, i);
    return true;
  }

  private void write(JsonScanner json, NestedWriter out, Batch one) {
    if (type().isStruct()) {
      writeStruct(json, out, one);
      return;
    }
    if (map && json.peek() == '{') {
      List<Reading> entry = ((JsonReading) parts.get(0)).parts;
      for (boolean more = json.open('{', '}'); more; more = json.next('}')) {
        writeText(entry.get(0), json.name().getBytes(StandardCharsets.UTF_8), out.begin(), one);
        writePart(entry.get(1), json, out, one);
      }
    } else {
      for (boolean more = json.open('[', ']'); more; more = json.next(']')) {
        writePart(parts.get(0), json, out, one);
      }
    }
    out.endList();
  }

  private void writeStruct(JsonScanner json, NestedWriter out, Batch one) {
    Schema fields = type().fields();
    int[] places = new int[fields.size()];
    for (boolean more = json.open('{', '}'); more; more = json.next('}')) {
      String name = json.name();
      JsonScanner.require(fields.contains(name));
      places[fields.indexOf(name)] = json.skip();
    }
    int end = json.at;
    for (int i = 0; i < places.length; i++) {
      json.at = places[i];
      if (places[i] == 0) {
        out.addNull();
      } else {
        writePart(parts.get(i), json, out, one);
      }
    }
    json.at = end;
  }

  private static void writePart(Reading part, JsonScanner json, NestedWriter out, Batch one) {
    if (json.takeNull()) {
      out.addNull();
    } else if (part instanceof JsonReading nested) {
      nested.write(json, out.begin(), one);
    } else if (json.peek() == '"') {
      writeText(part, json.string(), out, one);
    } else {
      int from = json.skip();
      writeText(part, Arrays.copyOfRange(json.data, from, json.at), out, one);
    }
  }

  private static void writeText(Reading part, byte[] text, NestedWriter out, Batch one) {
    if (part == Reading.TEXT) {
      out.addText(text, 0, text.length);
      return;
    }
    JsonScanner.require(
        text.length > 0
            && part.parse(
                Arrays.copyOf(text, text.length + Spans.SLACK), 0, text.length, one.reset(1), 0));
    out.add(part.type(), one, 0);
  }
}

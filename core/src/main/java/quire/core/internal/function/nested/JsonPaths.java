package quire.core.internal.function.nested;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.ByteArrayOutputStream;
import java.util.List;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.function.scalar.PerValue;
import quire.core.internal.function.text.JsonScanner;
import quire.core.internal.function.text.Spans;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Vector;

/** Finds a value in JSON text. */
final class JsonPaths {
  private JsonPaths() {}

  /**
   * Returns the JSON at a path, without spaces, or null if there is none.
   *
   * @param path names of members, and positions in arrays, which count from the end if negative
   * @param plain whether a string loses its quotes, and null becomes no value
   */
  static Vector at(Named text, List<Object> path, boolean plain) {
    return new PerValue(
        DataType.STRING,
        text.vector(),
        (in, i, out, j) -> {
          JsonScanner json = JsonScanner.of(in, i);
          try {
            int start = json.skip();
            json.finish();
            json.at = start;
            if (!path.stream().allMatch(step -> enter(json, step)) || (plain && json.takeNull())) {
              out.setNull(j);
            } else {
              out.setText(j, plain && json.peek() == '"' ? json.string() : compact(json));
            }
          } catch (JsonScanner.Misfit e) {
            throw new QuireException(
                "The value " + Spans.show(in.string(i)) + " of '" + text.name() + "' is not JSON",
                e);
          }
        });
  }

  private static boolean enter(JsonScanner json, Object step) {
    if (step instanceof Long position && json.peek() == '[') {
      IntArrayList places = new IntArrayList();
      for (boolean more = json.open('[', ']'); more; more = json.next(']')) {
        places.add(json.skip());
      }
      long at = position < 0 ? position + places.size() : position;
      boolean inside = at >= 0 && at < places.size();
      json.at = inside ? places.getInt((int) at) : json.at;
      return inside;
    }
    for (boolean more = json.peek() == '{' && json.open('{', '}'); more; more = json.next('}')) {
      if (json.name().equals(step.toString())) {
        return true;
      }
      json.skip();
    }
    return false;
  }

  private static byte[] compact(JsonScanner json) {
    int from = json.skip();
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    boolean quoted = false;
    boolean escaped = false;
    for (int at = from; at < json.at; at++) {
      int next = json.data[at] & 0xFF;
      quoted ^= next == '"' && !escaped;
      escaped = next == '\\' && !escaped;
      if (quoted || next > ' ') {
        out.write(next);
      }
    }
    return out.toByteArray();
  }
}

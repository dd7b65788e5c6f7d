package quire.io.json.internal;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import quire.core.internal.runtime.Parallel;
import quire.io.internal.Headers;

/** What the first value of a file shows of how its table is laid out. */
public final class FirstValue {
  /** The names that pandas has for its layouts. */
  public static final List<String> ORIENTATIONS =
      List.of("records", "columns", "index", "split", "table", "values");

  private static final Set<String> MARKS = Set.of("features", "columns", "index", "data");

  private final Set<String> arrays = new HashSet<>();
  private final List<String> names = new ArrayList<>();
  private int keys;
  private boolean collection;
  private boolean schema;
  private boolean onlyObjects = true;
  private boolean numberedOutside = true;
  private boolean numberedInside = true;
  private boolean sameInside = true;
  private String orientation = "records";

  FirstValue(JsonParser in) throws IOException {
    JsonToken first = in.nextToken();
    if (first == JsonToken.START_ARRAY && in.nextToken() == JsonToken.START_ARRAY) {
      orientation = "values";
    } else if (first == JsonToken.START_OBJECT) {
      survey(in);
      orientation = in.nextToken() == null ? judge() : orientation;
    }
  }

  private void survey(JsonParser in) throws IOException {
    long firstInside = 0;
    for (String key = in.nextFieldName(); key != null; key = in.nextFieldName(), keys++) {
      Parallel.checkInterrupt();
      JsonToken value = in.nextToken();
      numberedOutside &= Orientations.WHOLE.matcher(key).matches();
      onlyObjects &= value == JsonToken.START_OBJECT;
      collection |= key.equals("type") && in.getText().equals("FeatureCollection");
      if (value == JsonToken.START_ARRAY && MARKS.contains(key)) {
        arrays.add(key);
        while (in.nextToken() != JsonToken.END_ARRAY) {
          if (key.equals("columns")) {
            names.add(name(in));
          } else if (key.equals("data") && in.currentToken() != JsonToken.START_ARRAY) {
            arrays.add("records");
          }
          in.skipChildren();
        }
      } else if (value == JsonToken.START_OBJECT) {
        long inside = 0;
        for (String inner = in.nextFieldName(); inner != null; inner = in.nextFieldName()) {
          numberedInside = numberedInside && Orientations.WHOLE.matcher(inner).matches();
          schema |= key.equals("schema") && inner.equals("fields");
          inside = 31 * inside + inner.hashCode();
          in.nextToken();
          in.skipChildren();
        }
        firstInside = keys == 0 ? inside : firstInside;
        sameInside &= inside == firstInside && inside != 0;
      } else {
        in.skipChildren();
      }
    }
  }

  /** A name of several levels is an array. */
  private static String name(JsonParser in) throws IOException {
    if (in.currentToken() != JsonToken.START_ARRAY) {
      return in.getText();
    }
    List<String> levels = new ArrayList<>();
    while (in.nextToken() != JsonToken.END_ARRAY) {
      levels.add(in.getText());
      in.skipChildren();
    }
    return String.join(".", levels);
  }

  private String judge() {
    if (collection && arrays.contains("features")) {
      return "features";
    }
    if (schema && keys == 2 && arrays.contains("data")) {
      return "table";
    }
    if (keys == arrays.size()
        && (arrays.equals(Set.of("columns", "data"))
            || arrays.equals(Set.of("columns", "index", "data")))) {
      return "split";
    }
    if (keys == 0 || !onlyObjects || !sameInside) {
      return "records";
    }
    return numberedInside ? "columns" : numberedOutside ? "index" : "records";
  }

  /** Returns the orientation that the file plainly has, or else that of records. */
  String orientation() {
    return orientation;
  }

  /** Returns the layout of an orientation. */
  Rows rows(String chosen, JsonParser in) throws IOException {
    if (chosen.equals("split") && !arrays.containsAll(Set.of("columns", "data"))) {
      throw JsonReader.fault(in, "the orientation split has the arrays 'columns' and 'data'");
    }
    return switch (chosen) {
      case "features" -> new ObjectRows("features");
      case "table" -> new ObjectRows("data");
      case "split" -> Orientations.split(Headers.distinct(names));
      case "columns" -> Orientations::columns;
      case "index" -> Orientations::index;
      case "values" -> Orientations::values;
      default -> new ObjectRows("");
    };
  }
}

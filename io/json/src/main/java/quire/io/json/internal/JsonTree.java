package quire.io.json.internal;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A small JSON document, such as the notes that a program leaves in a file of another format. What
 * is absent, or of another kind than is asked for, reads as empty.
 */
public final class JsonTree {
  private static final JsonFactory FACTORY = new JsonFactory();
  private static final JsonTree NOTHING = new JsonTree();

  private final Map<String, JsonTree> members = new HashMap<>();
  private final List<JsonTree> elements = new ArrayList<>();
  private @Nullable String text;

  private JsonTree() {}

  /** Parses a document. One that is absent or malformed is empty. */
  public static JsonTree parse(@Nullable String json) {
    if (json == null) {
      return NOTHING;
    }
    try (JsonParser in = FACTORY.createParser(json)) {
      return in.nextToken() == null ? NOTHING : read(in);
    } catch (IOException e) {
      return NOTHING;
    }
  }

  private static JsonTree read(JsonParser in) throws IOException {
    JsonTree tree = new JsonTree();
    if (in.hasToken(JsonToken.START_OBJECT)) {
      for (String name = in.nextFieldName(); name != null; name = in.nextFieldName()) {
        in.nextToken();
        tree.members.put(name, read(in));
      }
    } else if (in.hasToken(JsonToken.START_ARRAY)) {
      while (in.nextToken() != JsonToken.END_ARRAY) {
        tree.elements.add(read(in));
      }
    } else {
      tree.text = in.getValueAsString();
    }
    return tree;
  }

  public JsonTree get(String member) {
    return members.getOrDefault(member, NOTHING);
  }

  public List<JsonTree> elements() {
    return elements;
  }

  /** Returns whether this is a string, number or boolean. */
  public boolean isScalar() {
    return text != null;
  }

  /** Returns the text of a scalar. */
  public String text() {
    return text == null ? "" : text;
  }
}

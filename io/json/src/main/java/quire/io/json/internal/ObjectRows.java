package quire.io.json.internal;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import quire.core.internal.data.Names;

/** Rows as objects, alone or in arrays, at a path in each value of a file. */
final class ObjectRows implements Rows {
  private static final int MOST_SHOWN = 50;

  private final String path;

  /** Takes keys and positions with points between them, or nothing for the outermost values. */
  ObjectRows(String path) {
    this.path =
        path.replaceAll("\\[(\\d+)]", ".$1")
            .replaceAll("\\[\\*?]", "")
            .replaceFirst("^\\$?(\\.|$)", "");
  }

  @Override
  public int visit(JsonParser in, Cells cells) throws IOException {
    Walk walk = new Walk(in, cells);
    while (in.nextToken() != null) {
      walk.down(path);
    }
    if (!walk.found && !path.isEmpty()) {
      throw JsonReader.fault(
          in,
          "there is nothing at the path '%s'. The keys where it ends are %s"
              .formatted(path, Names.list(List.copyOf(walk.lastKeys))));
    }
    return walk.rows;
  }

  @Override
  public boolean isDivisible() {
    return path.isEmpty();
  }

  /** One pass over a file. */
  private final class Walk {
    final JsonParser in;
    final Cells cells;
    final Set<String> lastKeys = new LinkedHashSet<>();
    int leastLeft = Integer.MAX_VALUE;
    boolean found;
    int rows;

    Walk(JsonParser in, Cells cells) {
      this.in = in;
      this.cells = cells;
    }

    void down(String left) throws IOException {
      if (left.isEmpty()) {
        arrive();
      } else if (in.currentToken() == JsonToken.START_OBJECT) {
        for (String key = in.nextFieldName(); key != null; key = in.nextFieldName()) {
          note(left, key);
          in.nextToken();
          enter(left, key);
        }
      } else if (in.currentToken() == JsonToken.START_ARRAY) {
        // Unless the path picks one element, it goes on in each.
        boolean picks = left.matches("(?s)\\d+(\\..*)?");
        for (int i = 0; in.nextToken() != JsonToken.END_ARRAY; i++) {
          if (picks) {
            enter(left, Integer.toString(i));
          } else {
            down(left);
          }
        }
      }
    }

    private void enter(String left, String step) throws IOException {
      if (left.equals(step) || left.startsWith(step + ".")) {
        down(left.substring(Math.min(left.length(), step.length() + 1)));
      } else {
        in.skipChildren();
      }
    }

    private void arrive() throws IOException {
      found = true;
      if (in.currentToken() == JsonToken.START_ARRAY) {
        while (in.nextToken() != JsonToken.END_ARRAY) {
          rows = Rows.object(in, cells, rows);
        }
      } else if (path.isEmpty() || in.currentToken() != JsonToken.VALUE_NULL) {
        rows = Rows.object(in, cells, rows);
      }
    }

    private void note(String left, String key) {
      if (left.length() < leastLeft) {
        leastLeft = left.length();
        lastKeys.clear();
      }
      if (left.length() == leastLeft && lastKeys.size() < MOST_SHOWN) {
        lastKeys.add(key);
      }
    }
  }
}

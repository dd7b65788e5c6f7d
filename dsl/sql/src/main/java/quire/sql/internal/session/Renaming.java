package quire.sql.internal.session;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import quire.dsl.Frame;

/** Names columns by their position. */
final class Renaming {
  private Renaming() {}

  /** Returns a frame whose first columns have these names. */
  static Frame first(Frame frame, List<String> names) {
    if (names.size() > frame.schema().size()) {
      throw new Refusal(
          "42P10",
          "There are %s names for %s columns".formatted(names.size(), frame.schema().size()));
    }
    Map<String, String> changes = new HashMap<>();
    for (int i = 0; i < names.size(); i++) {
      changes.put(frame.schema().get(i).name(), names.get(i));
    }
    return names.isEmpty() ? frame : frame.rename(changes);
  }
}

package quire.io.internal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Makes column names of the names in a file. */
public final class Headers {
  private Headers() {}

  /** Names blank and repeated headers. A name that the file has is never given to another. */
  public static List<String> distinct(List<String> header) {
    Set<String> taken = new HashSet<>(header);
    Set<String> seen = new HashSet<>();
    Map<String, Integer> uses = new HashMap<>();
    List<String> names = new ArrayList<>();
    for (String text : header) {
      String base = text.isBlank() ? "col_" + names.size() : text;
      boolean free = text.isBlank() ? taken.add(base) : seen.add(base);
      String name = base;
      while (!free) {
        name = base + "_" + uses.merge(base, 2, (count, first) -> count + 1);
        free = taken.add(name);
      }
      names.add(name);
    }
    return names;
  }
}

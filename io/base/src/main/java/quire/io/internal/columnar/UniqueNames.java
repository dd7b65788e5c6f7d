package quire.io.internal.columnar;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Hands out column names, numbering those that repeat: {@code name}, {@code name_2}. */
public final class UniqueNames {
  private final Map<String, Integer> uses = new HashMap<>();

  public String claim(String name) {
    String unique = name;
    while (uses.putIfAbsent(unique, 1) != null) {
      unique = name + "_" + uses.merge(name, 1, Integer::sum);
    }
    return unique;
  }

  /** Returns the name of a struct's member as a column. The root has no name. */
  public static String member(@Nullable String parent, String name) {
    return parent == null ? name : parent + "." + name;
  }
}

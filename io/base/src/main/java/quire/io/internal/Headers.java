package quire.io.internal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import quire.core.QuireException;

/** Makes column names of the names in a file. */
public final class Headers {
  private Headers() {}

  /**
   * Returns the names that some files have between them, in the order of their first use.
   *
   * @throws QuireException if one file seems to spell a column of another in other letter case
   */
  public static Set<String> union(List<List<String>> headers, IntFunction<Object> files) {
    Map<String, Integer> firstUses = new LinkedHashMap<>();
    Map<String, String> spellings = new HashMap<>();
    for (int file = 0; file < headers.size(); file++) {
      for (String name : headers.get(file)) {
        if (firstUses.putIfAbsent(name, file) == null) {
          String other = spellings.putIfAbsent(name.strip().toLowerCase(Locale.ROOT), name);
          if (other != null && !headers.get(file).contains(other)) {
            throw new QuireException(
                "Cannot read the files as one table: %s has the column '%s', but %s has '%s'"
                    .formatted(
                        files.apply(firstUses.getOrDefault(other, 0)),
                        other,
                        files.apply(file),
                        name));
          }
        }
      }
    }
    return firstUses.keySet();
  }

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

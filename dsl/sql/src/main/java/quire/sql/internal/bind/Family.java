package quire.sql.internal.bind;

import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import quire.core.QuireException;
import quire.core.internal.data.Names;

/** Functions by their names in SQL, each with the numbers of arguments that it takes. */
final class Family<T> {
  static final int ANY = Integer.MAX_VALUE;

  private record Entry<T>(int least, int most, T function) {}

  private final Map<String, Entry<T>> entries = new TreeMap<>();

  /** Adds a function under one or more names, with spaces between them. */
  void add(String names, int least, int most, T function) {
    for (String name : names.split(" ", -1)) {
      entries.put(name, new Entry<>(least, most, function));
    }
  }

  boolean has(String name) {
    return entries.containsKey(name);
  }

  Set<String> names() {
    return entries.keySet();
  }

  T get(String name, int arguments) {
    Entry<T> entry = entries.get(name);
    if (entry == null) {
      throw Names.unknown("function", name, names());
    }
    if (arguments < entry.least || arguments > entry.most) {
      String range =
          entry.most == ANY ? " or more" : entry.most > entry.least ? " to " + entry.most : "";
      throw new QuireException(
          "The function %s takes %s%s arguments, not %s"
              .formatted(name, entry.least, range, arguments));
    }
    return entry.function;
  }
}

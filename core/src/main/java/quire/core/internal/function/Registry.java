package quire.core.internal.function;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import quire.core.QuireException;
import quire.core.internal.data.Names;

/** Functions by name, each once. Those of users stand under names that no other can have. */
public final class Registry {
  private static final String USER = "user.";

  private final Map<String, Definition> definitions = new ConcurrentHashMap<>();

  public Registry(List<List<? extends Definition>> families) {
    for (List<? extends Definition> family : families) {
      for (Definition definition : family) {
        if (definitions.put(definition.name(), definition) != null) {
          throw new QuireException("There are two functions named '" + definition.name() + "'");
        }
      }
    }
  }

  /** Returns a function, or throws naming the nearest. */
  public Definition get(String name) {
    Definition definition = definitions.get(name);
    if (definition == null) {
      throw Names.unknown("function", name, new TreeSet<>(definitions.keySet()));
    }
    return definition;
  }

  /** Returns the name under which a user's function stands. */
  public static String userKey(String name) {
    return USER + name.toLowerCase(Locale.ROOT);
  }

  /** Adds a user's function, in the place of any with its name. */
  public void register(Definition definition) {
    definitions.put(definition.name(), definition);
  }

  public Optional<Definition> user(String name) {
    return Optional.ofNullable(definitions.get(userKey(name)));
  }

  /** Returns the names that users have registered, in order. */
  public List<String> userNames() {
    return definitions.keySet().stream()
        .filter(key -> key.startsWith(USER))
        .map(key -> key.substring(USER.length()))
        .sorted()
        .toList();
  }
}

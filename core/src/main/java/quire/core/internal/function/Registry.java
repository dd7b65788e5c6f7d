package quire.core.internal.function;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import quire.core.QuireException;
import quire.core.internal.data.Names;

/** Functions by name, each once. */
public final class Registry {
  private final Map<String, Definition> definitions = new HashMap<>();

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
}

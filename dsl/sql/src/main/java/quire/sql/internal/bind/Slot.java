package quire.sql.internal.bind;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import quire.core.internal.plan.Expression;

/**
 * A column as SQL sees it.
 *
 * @param table what may qualify it, in lower case, or the empty text
 * @param value a column of the plan, or {@link Ops#NULL}
 * @param hidden whether it must be qualified, since USING has merged it with another
 */
record Slot(String table, String name, Expression value, boolean hidden) {
  Slot(String name, Expression value) {
    this("", name, value, false);
  }

  String key() {
    return name.toLowerCase(Locale.ROOT);
  }

  Slot with(Expression other) {
    return new Slot(table, name, other, hidden);
  }

  static List<Expression> values(List<Slot> slots) {
    return slots.stream().map(Slot::value).toList();
  }

  /** Returns the names of some columns, with _1, _2 and so on after those that repeat. */
  static List<String> distinctNames(List<Slot> slots) {
    Set<String> taken = new HashSet<>();
    Map<String, Integer> repeats = new HashMap<>();
    List<String> names = new ArrayList<>();
    for (Slot slot : slots) {
      String name = slot.name;
      while (!taken.add(name.toLowerCase(Locale.ROOT))) {
        name = slot.name + "_" + repeats.merge(slot.key(), 1, Integer::sum);
      }
      names.add(name);
    }
    return names;
  }
}

package quire.core.internal.operator.group;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Tuning;
import quire.core.internal.vector.Bounded;
import quire.core.internal.vector.Gather;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Vector;

/**
 * Keys that are all read from one row of a joined table, such as a customer's name and address.
 * Where many rows share that row, the keys are compared once for it and not once for each.
 */
final class JoinedKeys {
  private JoinedKeys() {}

  /** Returns keys with the same groups, in which the ids of such keys' groups stand for them. */
  static List<Vector> reduce(List<Vector> keys, int rows) {
    Map<List<Vector>, List<Vector>> byIndexes = new LinkedHashMap<>();
    for (Vector key : keys) {
      // Asking for a dictionary builds a lazy vector, so that its indexes can be seen.
      key.dictionary();
      byIndexes.computeIfAbsent(Gather.indexesOf(key), any -> new ArrayList<>()).add(key);
    }
    List<Vector> reduced = new ArrayList<>();
    byIndexes.forEach(
        (indexes, own) -> {
          boolean costly =
              own.size() > 2
                  || own.stream()
                      .anyMatch(key -> Slots.isText(key.type()) && key.dictionary() == null);
          reduced.addAll(
              costly && rows > Tuning.batch() && !indexes.stream().allMatch(Vector::ascends)
                  ? ids(own, indexes, rows)
                  : own);
        });
    return reduced;
  }

  private static List<Vector> ids(List<Vector> keys, List<Vector> indexes, int rows) {
    Vector joinedRow = indexes.get(indexes.size() - 1);
    for (int i = indexes.size() - 2; i >= 0; i--) {
      joinedRow = Gather.of(joinedRow, indexes.get(i));
    }
    // The index is stored, since its bounds then tell whether an array can group it.
    Groups joined = Groups.ofValues(List.of(Materializer.vector(joinedRow, rows)), rows);
    if (joined.count() > rows / 2) {
      return keys;
    }
    Groups own =
        Groups.ofValues(
            keys.stream().map(key -> Gather.of(key, joined.firstRows())).toList(), joined.count());
    return List.of(
        new Bounded(
            own.count() == joined.count()
                ? joined.ids()
                : Gather.of(Materializer.vector(own.ids(), joined.count()), joined.ids()),
            own.count(),
            false));
  }
}

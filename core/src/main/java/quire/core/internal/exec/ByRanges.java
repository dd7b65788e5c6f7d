package quire.core.internal.exec;

import io.vavr.collection.Iterator;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import quire.core.DataType;
import quire.core.internal.function.scalar.Casts;
import quire.core.internal.operator.sort.KeyRanges;
import quire.core.internal.operator.sort.SortKey;
import quire.core.internal.plan.Evaluator;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Expression.Ref;
import quire.core.internal.plan.Expressions;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Pieces;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;

/**
 * Runs an operator that needs all the rows of a key together, on more rows than one table holds.
 * The rows are numbered and divided into ranges of the keys, the operator runs on each range, and
 * its results are put back in the order of the numbers.
 */
final class ByRanges {
  /** The numbers, which an operator must pass on. No text has this name. */
  static final Ref PLACE = new Ref("\uD800place", DataType.LONG, 1, false);

  private ByRanges() {}

  /**
   * Runs an operator of one input. Each key's rows come to it in their own order.
   *
   * @param ofOneKey is run instead on the rows of a key that has too many for one table
   */
  static Flows run(
      Flows input,
      Set<String> read,
      List<Expression> keys,
      Set<String> needed,
      UnaryOperator<Flow> operator,
      UnaryOperator<Flows> ofOneKey) {
    List<KeyRanges.Part> parts = parts(input.numbered(PLACE.name()), withPlace(read), keys, keys);
    return inOrder(
        Iterator.ofAll(KeyRanges.of(parts))
            .flatMap(
                range ->
                    range.heavy()
                        ? ofOneKey.apply(Flows.of(range.parts())).pieces()
                        : List.of(operator.apply(Flow.of(Pieces.concat(range.parts()))))),
        needed);
  }

  /**
   * Runs a join on its first keys, or with none on all rows.
   *
   * @param join is given the left rows of a range and the right ones, and gives the matches of each
   *     left row in order
   */
  static Flows join(
      Side left, Side right, Set<String> needed, BiFunction<Flows, Flows, Iterable<Flow>> join) {
    Flows numbered = left.rows.settled(left.read).numbered(PLACE.name());
    if (left.keys.isEmpty()) {
      return inOrder(Iterator.ofAll(join.apply(numbered, right.rows)), needed);
    }
    List<KeyRanges.Part> lefts = parts(numbered, withPlace(left.read), left.keys, right.keys);
    List<KeyRanges.Part> all =
        Flow.plus(lefts, parts(right.rows, right.read, right.keys, left.keys));
    return inOrder(
        Iterator.ofAll(KeyRanges.of(all))
            .flatMap(
                range ->
                    join.apply(
                        Flows.of(range.parts().subList(0, lefts.size())),
                        Flows.of(range.parts().subList(lefts.size(), all.size())))),
        needed);
  }

  /** One input of a join, the columns that are read of it, and the keys to divide it by. */
  record Side(Flows rows, Set<String> read, List<Expression> keys) {}

  static Set<String> withPlace(Set<String> columns) {
    return Expressions.columns(columns, List.of(PLACE));
  }

  /** Keys that differ in type from the other side's are integers, and are compared as longs. */
  private static List<KeyRanges.Part> parts(
      Flows input, Set<String> read, List<Expression> keys, List<Expression> others) {
    List<KeyRanges.Part> parts = new ArrayList<>();
    for (Table rows : input.tables(read)) {
      List<SortKey> sortKeys = new ArrayList<>();
      for (Vector key : Evaluator.of(rows).vectors(keys)) {
        boolean same = key.type().equals(others.get(sortKeys.size()).type());
        sortKeys.add(
            SortKey.ascending(same ? key : Casts.exact(Named.of("key", key), DataType.LONG)));
      }
      parts.add(new KeyRanges.Part(rows, sortKeys));
    }
    return parts;
  }

  private static Flows inOrder(Iterator<Flow> results, Set<String> needed) {
    Set<String> read = withPlace(needed);
    // Each result's rows are found at once, which lets go of the tables that made it.
    List<Table> tables = new ArrayList<>();
    for (Flow result : results) {
      Table rows = result.table(read);
      tables.add(rows.head(rows.size()));
    }
    return Sorts.ascending(Flows.of(tables), read, List.of(PLACE));
  }
}

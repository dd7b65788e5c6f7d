package quire.core.internal.exec;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import quire.core.QuireException;
import quire.core.internal.data.TooManyRows;
import quire.core.internal.plan.AggregateNode;
import quire.core.internal.plan.Call;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Expression.Ref;
import quire.core.internal.plan.Output;
import quire.core.internal.plan.Partials;
import quire.core.internal.plan.Plan;
import quire.core.internal.plan.RestoreNode;
import quire.core.internal.vector.Materializer;

/**
 * Aggregates rows that come in pieces: each piece by itself and then their results, where the
 * functions allow that, and otherwise a range of keys at a time.
 *
 * @param restore the order that the rows have yet to be put in, if any
 */
record TwoSteps(AggregateNode node, @Nullable RestoreNode restore) {
  Flows run(Flows input, Plan rows, Set<String> read) {
    Partials partials = new Partials("part");
    List<Output> outputs =
        partials.merged(
            node.outputs(),
            part ->
                part instanceof Ref || node.keys().contains(part) ? partials.column(part) : null);
    List<String> numbers = restore == null ? List.of() : restore.numbers();
    int place = input.leading() == null ? -1 : numbers.indexOf(input.leading());
    if (!partials.unmerged().isEmpty() || (restore != null && place < 0)) {
      return together(
          restore == null ? input : Sorts.restore(input, restore, read),
          read,
          node,
          partials.unmerged());
    }
    // Where other numbers come before those that the pieces are cut by, a partial result is kept
    // for each of their values, so that the results can be put in the order of their rows.
    List<Expression> earlier =
        numbers.stream().limit(Math.max(0, place)).<Expression>map(rows.heading()::ref).toList();
    List<Expression> order = new ArrayList<>(earlier.stream().map(partials::column).toList());
    if (place > 0) {
      order.add(partials.column(Call.of("min", rows.heading().ref(numbers.get(place)))));
    }
    List<Expression> keys = node.keys().stream().map(partials::column).toList();
    AggregateNode first =
        AggregateNode.of(
            rows,
            Flow.plus(Flow.plus(node.keys(), partials.moreKeys()), earlier),
            partials.outputs());
    Set<String> columns = Pipelines.names(first);
    Groupings each = new Groupings(first, restore, List.of());
    Flows results = input.map(piece -> Flow.of(Materializer.table(each.run(piece))));
    return together(
        order.isEmpty() ? results : Sorts.ascending(results, columns, order),
        columns,
        new AggregateNode(first, keys, outputs, node.heading()),
        partials.functions());
  }

  /** Aggregates rows that are in order, with each group's rows in one table. */
  private static Flows together(
      Flows input, Set<String> read, AggregateNode node, Set<String> functions) {
    Flows rows = input.settled(read);
    if (!rows.divided() || node.keys().isEmpty()) {
      return Flows.of(group(rows.whole(node.input(), read), node, functions));
    }
    Output place = Output.of(ByRanges.PLACE.name(), Call.of("min", ByRanges.PLACE));
    AggregateNode placed =
        new AggregateNode(
            node.input(),
            node.keys(),
            Flow.plus(node.outputs(), List.of(place)),
            node.heading().with(place.with(ByRanges.PLACE)));
    return ByRanges.run(
        rows, read, node.keys(), Pipelines.names(node), range -> group(range, placed, functions));
  }

  private static Flow group(Flow rows, AggregateNode node, Set<String> functions) {
    try {
      rows.rows().size();
    } catch (TooManyRows e) {
      throw new QuireException(
          "A group has too many rows or distinct values for %s, which can take %d; group by more keys, or filter the rows"
              .formatted(String.join(" and ", functions), Integer.MAX_VALUE),
          e);
    }
    return Flow.of(new Groupings(node, null, List.of()).run(rows));
  }
}

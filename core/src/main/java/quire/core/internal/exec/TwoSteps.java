package quire.core.internal.exec;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import quire.core.QuireException;
import quire.core.internal.data.TooManyRows;
import quire.core.internal.operator.sort.Sort;
import quire.core.internal.operator.sort.SortKey;
import quire.core.internal.plan.AggregateNode;
import quire.core.internal.plan.Call;
import quire.core.internal.plan.Evaluator;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Expression.Ref;
import quire.core.internal.plan.Output;
import quire.core.internal.plan.Partials;
import quire.core.internal.plan.Plan;
import quire.core.internal.plan.RestoreNode;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Table;

/**
 * Aggregates rows that come in pieces: each piece by itself, and then their results.
 *
 * @param restore the order that the rows have yet to be put in, if any
 */
record TwoSteps(AggregateNode node, @Nullable RestoreNode restore) {
  Table run(Flows input, Plan rows, Set<String> read) {
    Partials partials = new Partials("part");
    List<Output> outputs =
        partials.merged(
            node.outputs(),
            part ->
                part instanceof Ref || node.keys().contains(part) ? partials.column(part) : null);
    List<String> numbers = restore == null ? List.of() : restore.numbers();
    int place = input.leading() == null ? -1 : numbers.indexOf(input.leading());
    if (!partials.unmerged().isEmpty() || (restore != null && place < 0)) {
      return together(input.whole(rows, read), partials.unmerged());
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
    Table results =
        input.map(piece -> Flow.of(Materializer.table(new Groupings(first, restore, List.of()).run(piece))))
            .whole(first, Set.copyOf(first.heading().schema().names()))
            .table(Set.copyOf(first.heading().schema().names()));
    List<SortKey> sortKeys =
        Evaluator.of(results).vectors(order).stream().map(SortKey::ascending).toList();
    return new Groupings(new AggregateNode(first, keys, outputs, node.heading()), null, List.of())
        .run(Flow.of(order.isEmpty() ? results : Sort.of(results, sortKeys)));
  }

  private Table together(Flow all, Set<String> functions) {
    try {
      all.rows().size();
    } catch (TooManyRows e) {
      throw functions.isEmpty()
          ? e
          : new QuireException(
              "Over more than %d rows, %s cannot be computed; filter them, or aggregate a part at a time"
                  .formatted(Integer.MAX_VALUE, String.join(" and ", functions)),
              e);
    }
    return new Groupings(node, restore, List.of()).run(all);
  }
}

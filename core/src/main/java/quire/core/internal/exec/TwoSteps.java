package quire.core.internal.exec;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import quire.core.internal.plan.AggregateNode;
import quire.core.internal.plan.Call;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Expression.Ref;
import quire.core.internal.plan.Expressions;
import quire.core.internal.plan.Output;
import quire.core.internal.plan.Over;
import quire.core.internal.plan.Partials;
import quire.core.internal.plan.Plan;
import quire.core.internal.plan.RestoreNode;
import quire.core.internal.plan.SourceNode;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Table;

/**
 * Aggregates rows that come in pieces: each piece by itself and then their results, where the
 * functions allow that, and otherwise a range of keys at a time. The flows it gives are closed.
 */
record TwoSteps(List<Expression> keys, List<Output> outputs) {
  /** Runs on rows that may have yet to be put in an order. */
  Flows run(Flows input, @Nullable RestoreNode restore) {
    List<Expression> values = Output.values(outputs);
    Partials partials = new Partials("part", keys);
    List<Output> merged =
        partials.merged(
            outputs,
            part -> part instanceof Ref || keys.contains(part) ? partials.column(part) : null);
    boolean windows = Expressions.parts(values).stream().anyMatch(Over.class::isInstance);
    List<String> numbers = restore == null ? List.of() : restore.numbers();
    int place = input.leading() == null ? -1 : numbers.indexOf(input.leading());
    if (restore != null && (windows || !partials.merges() || place < 0)) {
      return run(Sorts.restore(input, restore, read()), null);
    }
    if (windows) {
      Windowing lifted = Windowing.lift(input, values, Expressions.columns(keys), keys);
      return new TwoSteps(keys, lifted.outputs(outputs)).run(lifted.rows(), null);
    }
    if (!partials.merges()) {
      return together(input);
    }
    // Where other numbers come before those that the pieces are cut by, a partial result is kept
    // for each of their values, so that the results can be put in the order of their rows.
    List<Expression> places = restore == null ? List.of() : Sorts.numbers(restore);
    List<Expression> earlier = places.subList(0, Math.max(0, place));
    List<Expression> order = new ArrayList<>(earlier.stream().map(partials::column).toList());
    if (place > 0) {
      order.add(partials.column(Call.of("min", places.get(place))));
    }
    TwoSteps second = new TwoSteps(keys.stream().map(partials::column).toList(), merged);
    TwoSteps first =
        new TwoSteps(Flow.plus(Flow.plus(keys, partials.moreKeys()), earlier), partials.outputs());
    Flows results = input.map(piece -> Flow.of(Materializer.table(first.group(piece, restore))));
    return second.together(
        order.isEmpty() ? results : Sorts.ascending(results, first.names(), order));
  }

  /** Aggregates rows that are in order, with all of a group's rows at once. */
  private Flows together(Flows input) {
    Flows rows = input.settled(read());
    if (!rows.divided()) {
      return Flows.of(Flow.of(group(rows.only(), null)));
    }
    if (keys.isEmpty()) {
      return LargeGroup.aggregate(rows, outputs);
    }
    Output place = Output.of(ByRanges.PLACE.name(), Call.of("min", ByRanges.PLACE));
    TwoSteps placed = new TwoSteps(keys, Flow.plus(outputs, List.of(place)));
    return ByRanges.run(
        rows,
        read(),
        keys,
        names(),
        range -> Flow.of(placed.group(range, null)),
        group -> LargeGroup.aggregate(group, placed.outputs));
  }

  /** Aggregates rows that one table holds. */
  Table group(Flow rows, @Nullable RestoreNode restore) {
    // Running an aggregate does not look at the plan of its input.
    Plan none = new SourceNode("", Named.table(List.of(), Extent.of(0)), List.of(), false);
    return new Groupings(AggregateNode.of(none, keys, outputs), restore, List.of()).run(rows);
  }

  private Set<String> read() {
    return Expressions.columns(Flow.plus(keys, Output.values(outputs)));
  }

  private Set<String> names() {
    return outputs.stream().map(Output::name).collect(Collectors.toSet());
  }
}

package quire.core.internal.operator.window;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.operator.group.Grouping;
import quire.core.internal.operator.sort.SortKey;
import quire.core.internal.runtime.Once;
import quire.core.internal.vector.Bounded;
import quire.core.internal.vector.Deferred;
import quire.core.internal.vector.Sequence;
import quire.core.internal.vector.Vector;

/** The groups that windows keep within, and the order that they follow in each. */
public final class WindowGroups {
  /**
   * A sweep of some columns, with each group's rows in an order.
   *
   * @param copies whether each result is a copy of a value of the first input
   */
  record Request(
      DataType type,
      boolean copies,
      Sweep.Factory sweep,
      List<SortKey> order,
      List<Vector> inputs) {}

  /** Takes a request, and gives what will find its results, in the order of the rows. */
  private final Function<Request, Supplier<Vector>> sweeper;

  /** Gives the number of each row if all are one group, and otherwise null. */
  private final Supplier<@Nullable Vector> numbers;

  private final List<SortKey> order;

  /** Follows the order of the rows. The supplier gives the same grouping each time. */
  public WindowGroups(Supplier<Grouping> groups) {
    this(
        sweeper(groups),
        () ->
            groups.get().count() == 1
                ? new Bounded(Sequence.ROWS, groups.get().rows(), false)
                : null,
        List.of());
  }

  /** Stands for one piece of a group, from one of its rows on. */
  WindowGroups(Function<Request, Supplier<Vector>> sweeper, long first) {
    this(sweeper, () -> Sequence.from(first), List.of());
  }

  private WindowGroups(
      Function<Request, Supplier<Vector>> sweeper,
      Supplier<@Nullable Vector> numbers,
      List<SortKey> order) {
    this.sweeper = sweeper;
    this.numbers = numbers;
    this.order = order;
  }

  /** Windows of the same columns in the same order bring them together once. */
  private static Function<Request, Supplier<Vector>> sweeper(Supplier<Grouping> groups) {
    Map<List<List<?>>, Once<Lineup>> lineups = new HashMap<>();
    return request -> {
      Once<Lineup> lineup =
          lineups.computeIfAbsent(
              List.of(request.order, request.inputs),
              any -> new Once<>(() -> Lineup.of(groups.get(), request.order, request.inputs)));
      // Once it is computed, the result refers to no lineup, so a lineup goes with its last window.
      return () -> lineup.get().restored(request);
    };
  }

  /** Follows some keys, with nulls last, and this order among their ties. */
  public WindowGroups orderedBy(List<SortKey> keys) {
    return new WindowGroups(
        sweeper, numbers, Stream.concat(keys.stream(), order.stream()).toList());
  }

  /** Returns the rows' numbers if they are one group in their own order, or else null. */
  @Nullable Vector plainNumbers() {
    return order.isEmpty() ? numbers.get() : null;
  }

  /** Returns the lazy results of a sweep, in the order of the rows. */
  Vector sweep(DataType type, Sweep.Factory sweep, List<Vector> inputs) {
    return lazy(new Request(type, false, sweep, order, inputs));
  }

  /** As {@link #sweep}, where each result is a copy of a value of the first input. */
  Vector copy(Sweep.Factory sweep, Vector... inputs) {
    return lazy(new Request(inputs[0].type(), true, sweep, order, List.of(inputs)));
  }

  private Vector lazy(Request request) {
    return new Deferred(
        request.type,
        sweeper.apply(request),
        Stream.concat(request.inputs.stream(), order.stream().map(SortKey::vector))
            .toArray(Vector[]::new));
  }
}

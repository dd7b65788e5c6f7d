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
import quire.core.internal.vector.Deferred;
import quire.core.internal.vector.Vector;

/** The groups that windows keep within, and the order that they follow in each. */
public final class WindowGroups {
  private final Supplier<Grouping> groups;
  private final List<SortKey> order;
  // Windows of the same columns in the same order bring them together once.
  private final Map<List<List<?>>, Once<Lineup>> lineups;

  /** Follows the order of the rows. The supplier gives the same grouping each time. */
  public WindowGroups(Supplier<Grouping> groups) {
    this(groups, List.of(), new HashMap<>());
  }

  private WindowGroups(
      Supplier<Grouping> groups, List<SortKey> order, Map<List<List<?>>, Once<Lineup>> lineups) {
    this.groups = groups;
    this.order = order;
    this.lineups = lineups;
  }

  /** Follows some keys, with nulls last, and this order among their ties. */
  public WindowGroups orderedBy(List<SortKey> keys) {
    return new WindowGroups(groups, Stream.concat(keys.stream(), order.stream()).toList(), lineups);
  }

  /** Returns the groups of a frame whose rows are one group in their own order, or else null. */
  @Nullable Grouping ifWhole() {
    return order.isEmpty() && groups.get().count() == 1 ? groups.get() : null;
  }

  /** Returns the lazy results of a sweep, in the order of the rows. */
  Vector sweep(DataType type, Sweep.Factory sweep, List<Vector> inputs) {
    return lazy(type, inputs, rows -> rows.sweep(type, null, sweep));
  }

  /** As {@link #sweep}, where each result is a copy of a value of the first input. */
  Vector copy(Sweep.Factory sweep, Vector... inputs) {
    DataType type = inputs[0].type();
    return lazy(
        type,
        List.of(inputs),
        rows ->
            rows.sweep(
                type, type.equals(DataType.STRING) ? rows.column(0).dictionary() : null, sweep));
  }

  private Vector lazy(DataType type, List<Vector> inputs, Function<Lineup, Vector> compute) {
    // Once it is computed, the result refers to no lineup, so a lineup goes with its last window.
    Once<Lineup> lineup =
        lineups.computeIfAbsent(List.of(order, inputs), any -> Lineup.lazy(groups, order, inputs));
    return new Deferred(
        type,
        () -> compute.apply(lineup.get()),
        Stream.concat(inputs.stream(), order.stream().map(SortKey::vector)).toArray(Vector[]::new));
  }
}

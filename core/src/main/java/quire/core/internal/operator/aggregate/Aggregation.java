package quire.core.internal.operator.aggregate;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import quire.core.internal.operator.group.Grouping;
import quire.core.internal.runtime.Once;
import quire.core.internal.vector.Deferred;
import quire.core.internal.vector.Stages;
import quire.core.internal.vector.Vector;

/** Collects aggregates over groups that are not known yet, so that they can share one pass. */
public final class Aggregation {
  private final List<Aggregate> aggregates = new ArrayList<>();
  private final Supplier<Grouping> grouping;
  private final Once<List<Vector>> planned;

  /** Starts an aggregation. The supplier gives the same grouping each time. */
  public Aggregation(Supplier<Grouping> grouping) {
    this(grouping, null);
  }

  /** Starts an aggregation of the rows that pass some stages, if any are given. */
  Aggregation(Supplier<Grouping> grouping, @Nullable Stages stages) {
    this.grouping = grouping;
    planned =
        new Once<>(
            () -> {
              Pass pass = new Pass(grouping.get(), stages);
              return aggregates.stream().map(aggregate -> aggregate.plan().apply(pass)).toList();
            });
  }

  public Supplier<Grouping> grouping() {
    return grouping;
  }

  /** Returns the lazy result of an aggregate. Add all of them before reading any. */
  public Vector add(Aggregate aggregate) {
    int position = aggregates.size();
    aggregates.add(aggregate);
    return new Deferred(aggregate.type(), () -> planned.get().get(position), aggregate.inputs());
  }
}

package quire.core.internal.operator.aggregate;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import quire.core.internal.data.Layout;
import quire.core.internal.runtime.Caller;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.store.Store;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Sieve;
import quire.core.internal.vector.Stages;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;

/**
 * The plan of an aggregate that is one statistic of values alone, so that its states can be merged
 * also where they come from different tables.
 */
public final class Merging implements Function<Pass, Vector> {
  private final Statistic statistic;
  private final boolean alone;

  private Merging(Statistic statistic, boolean alone) {
    this.statistic = statistic;
    this.alone = alone;
  }

  /**
   * Returns the aggregate of a statistic.
   *
   * @param alone whether it takes a pass of its own, so that its failure is not that of the others
   */
  static Aggregate of(Statistic statistic, boolean alone) {
    return new Aggregate(
        statistic.type(), new Merging(statistic, alone), statistic.inputs().toArray(Vector[]::new));
  }

  @Override
  public Vector apply(Pass pass) {
    return (alone ? new Pass(pass.grouping()) : pass).get(statistic);
  }

  /** Returns the one result of the rows of all pieces, if the aggregate is of this kind. */
  public static Optional<Vector> across(List<Table> pieces, Function<Table, Aggregate> aggregate) {
    List<Tally> total = new ArrayList<>();
    for (Table piece : pieces) {
      if (!(aggregate.apply(piece).plan() instanceof Merging plan)) {
        return Optional.empty();
      }
      List<Statistic> own = List.of(plan.statistic);
      if (total.isEmpty()) {
        total.add(new Tally(own, 1));
      }
      Layout blocks = Layout.blocks(piece.size());
      Parallel.<Tally>ordered(
          "aggregating",
          blocks.parts(),
          2 * Caller.threads(),
          () -> {
            Sieve all = new Sieve(Stages.NONE, new LongAdder());
            return block ->
                new Tally(own, 1)
                    .add(
                        all,
                        blocks.start(block),
                        blocks.end(block),
                        Constant.of(0),
                        0,
                        input -> input);
          },
          total.get(0)::merge);
    }
    try (Store store = new Store()) {
      return Optional.of(
          new Stored(aggregate.apply(pieces.get(0)).type(), total.get(0).finish(store).get(0)));
    }
  }
}

package quire.core.internal.operator.aggregate;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiFunction;
import java.util.function.Function;
import quire.core.DataType;
import quire.core.internal.data.Layout;
import quire.core.internal.function.scalar.Choice;
import quire.core.internal.function.scalar.Comparison;
import quire.core.internal.runtime.Caller;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.store.Run;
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
  private final BiFunction<Pass, Statistic, Vector> ask;

  private Merging(Statistic statistic, BiFunction<Pass, Statistic, Vector> ask) {
    this.statistic = statistic;
    this.ask = ask;
  }

  /** Returns the aggregate of a statistic, which gives null for a group with no value. */
  static Aggregate of(Statistic statistic, BiFunction<Pass, Statistic, Vector> ask) {
    return new Aggregate(
        statistic.type(), new Merging(statistic, ask), statistic.inputs().toArray(Vector[]::new));
  }

  @Override
  public Vector apply(Pass pass) {
    return ask.apply(pass, statistic);
  }

  /** Returns the one result of the rows of all pieces, if the aggregate is of this kind. */
  public static Optional<Vector> across(List<Table> pieces, Function<Table, Aggregate> aggregate) {
    List<Tally> total = new ArrayList<>();
    for (Table piece : pieces) {
      if (!(aggregate.apply(piece).plan() instanceof Merging plan)) {
        return Optional.empty();
      }
      List<Statistic> own = List.of(plan.statistic, Counter.of(plan.statistic.inputs().get(0)));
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
      List<List<Run>> runs = total.get(0).finish(store);
      Vector any = Comparison.GT.of(new Stored(DataType.LONG, runs.get(1)), Constant.of(0));
      return Optional.of(
          Choice.where(any, new Stored(aggregate.apply(pieces.get(0)).type(), runs.get(0))));
    }
  }
}

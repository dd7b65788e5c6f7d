package quire.core.internal.plan;

import java.util.List;
import java.util.Optional;
import quire.core.internal.function.Definition;
import quire.core.internal.function.Registry;
import quire.core.internal.function.nested.NestedKernels;
import quire.core.internal.function.scalar.BasicKernels;
import quire.core.internal.function.scalar.JoinKernels;
import quire.core.internal.function.scalar.JqFunction;
import quire.core.internal.function.scalar.NumberKernels;
import quire.core.internal.function.scalar.SqlKernels;
import quire.core.internal.function.scalar.SqlTextKernels;
import quire.core.internal.function.scalar.TextKernels;
import quire.core.internal.function.scalar.TimeKernels;
import quire.core.internal.function.space.SpaceKernels;
import quire.core.internal.operator.aggregate.AggregateFunction;
import quire.core.internal.operator.aggregate.Collect;
import quire.core.internal.operator.aggregate.Folds;
import quire.core.internal.operator.aggregate.Moments;
import quire.core.internal.operator.aggregate.Pick;
import quire.core.internal.operator.window.WindowFunction;

/**
 * The registry of all functions. It is put together here because aggregates and windows are built
 * on grouping and sorting, which lie above scalar functions.
 */
public final class Functions {
  private static final Registry ALL =
      new Registry(
          List.of(
              BasicKernels.all(),
              NumberKernels.all(),
              TextKernels.all(),
              TimeKernels.all(),
              SpaceKernels.all(),
              JoinKernels.all(),
              SqlKernels.all(),
              SqlTextKernels.all(),
              JqFunction.all(),
              NestedKernels.all(),
              Lambda.all(),
              List.of(Collect.FUNCTION),
              Folds.all(),
              Moments.all(),
              Pick.all(),
              InOrder.all(),
              GroupingSets.all(),
              AggregateFunction.all(),
              Partials.all(),
              WindowFunction.all()));

  private Functions() {}

  /** Returns a function, or throws naming the nearest. */
  public static Definition get(String name) {
    return ALL.get(name);
  }

  /** Adds a user's function, in the place of any with its name. */
  public static void register(Definition definition) {
    ALL.register(definition);
  }

  /** Returns a user's function by the name that was given to it, in any letter case. */
  public static Optional<Definition> user(String name) {
    return ALL.user(name);
  }

  public static List<String> userNames() {
    return ALL.userNames();
  }
}

package quire.core.internal.optimize;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import quire.core.internal.plan.AggregateNode;
import quire.core.internal.plan.CombineNode;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Expression.Ref;
import quire.core.internal.plan.Expressions;
import quire.core.internal.plan.FilterNode;
import quire.core.internal.plan.JoinNode;
import quire.core.internal.plan.LimitNode;
import quire.core.internal.plan.Plan;
import quire.core.internal.plan.ProjectNode;
import quire.core.internal.plan.SortNode;
import quire.core.internal.plan.SourceNode;
import quire.core.internal.runtime.Once;
import quire.core.internal.runtime.Parallel;

/**
 * How many rows each node of a plan gives, from the sizes, zones, bounds and samples of its
 * sources. A wrong estimate makes a plan slower, and never wrong.
 */
public final class Estimates {
  /** The share of rows that pass a condition which cannot be sampled. */
  static final double SHARE = 0.3;

  private static final double UNKNOWN_ROWS = 1e6;

  private final Map<Plan, Double> rows = Collections.synchronizedMap(new IdentityHashMap<>());
  private final Map<Plan, Once<Optional<Sample>>> samples =
      Collections.synchronizedMap(new IdentityHashMap<>());

  /**
   * Takes at once the samples that ordering a plan's joins would ask for one after another, if a
   * source is large enough for that to pay. Returns the plan.
   */
  Plan prepare(Plan plan) {

    List<Runnable> questions = new ArrayList<>();
    plan.anyNode(
        node -> {
          if (node instanceof JoinNode join && JoinGraph.isLoose(join)) {
            ask(join.left(), join.leftKeys(), questions);
            ask(join.right(), join.rightKeys(), questions);
          }
          return false;
        });
    if (!questions.isEmpty()
        && plan.anyNode(
            node ->
                node instanceof SourceNode source
                    && source.table().extent().isKnown()
                    && Sample.isLarge(source.table()))) {
      Parallel.forEach("planning", questions.size(), i -> questions.get(i).run());
    }
    return plan;
  }

  private void ask(Plan side, List<Expression> keys, List<Runnable> questions) {
    keys.forEach(key -> questions.add(() -> spread(side, key)));
    Plan input = side;
    while (input instanceof ProjectNode
        || (input instanceof AggregateNode groups && !groups.keys().isEmpty())) {
      input = input.inputs().get(0);
    }
    if (input instanceof FilterNode filter && filter.input() instanceof SourceNode) {
      questions.add(() -> rows(filter));
    }
  }

  /** Returns about how many rows a plan gives. It finds the size of each source that it needs. */
  public double rows(Plan plan) {
    Double known = rows.get(plan);
    if (known == null) {
      known = Parallel.nested(() -> estimate(plan));
      rows.put(plan, known);
    }
    return known;
  }

  /** Returns whether the sizes of all of a plan's sources can be had with no work. */
  public static boolean isCheap(Plan plan) {
    return !plan.anyNode(
        node -> node instanceof SourceNode source && !source.table().extent().isKnown());
  }

  private double estimate(Plan plan) {
    Optional<Sample> sample = sample(plan);
    if (plan instanceof FilterNode filter) {
      long guessed =
          filter.conditions().stream().filter(each -> sample.isEmpty() || each.mayFail()).count();
      return sample.flatMap(known -> quietly(known::rows)).orElseGet(() -> rows(filter.input()))
          * Math.pow(SHARE, Math.sqrt((double) guessed));
    }
    if (plan instanceof SourceNode) {
      return sample.map(Sample::rows).orElse(UNKNOWN_ROWS);
    }
    if (plan instanceof JoinNode join) {
      return joined(
              join.kind(),
              rows(join.left()),
              rows(join.right()),
              spreads(join.left(), join.leftKeys()),
              spreads(join.right(), join.rightKeys()))
          * (join.kind() == JoinNode.Kind.INNER
              ? Math.pow(SHARE, Math.sqrt(join.conditions().size()))
              : 1);
    }
    if (plan instanceof AggregateNode aggregate) {
      if (aggregate.keys().isEmpty()) {
        return 1;
      }
      Spread keys = Spread.of(spreads(aggregate.input(), aggregate.keys()));
      double input = rows(aggregate.input());
      return keys.repeats()
          ? keys.distinct() * -Math.expm1(-input / keys.distinct())
          : Math.min(input, keys.distinct());
    }
    if (plan instanceof LimitNode limit) {
      return isCheap(plan) ? Math.min(limit.count(), rows(limit.input())) : limit.count();
    }
    double all = plan.inputs().stream().mapToDouble(this::rows).sum();
    return plan instanceof SortNode sort ? Math.min(all, sort.limit()) : all;
  }

  /** Returns about how many rows a join gives. */
  static double joined(
      JoinNode.Kind kind,
      double left,
      double right,
      List<Spread> leftKeys,
      List<Spread> rightKeys) {
    double matches = right / Spread.domain(leftKeys, rightKeys);
    return left
        * switch (kind) {
          case INNER -> matches;
          case LEFT -> Math.max(1, matches);
          case SEMI, PASSED -> share(right, rightKeys, leftKeys);
          case ANTI -> Math.max(SHARE, 1 - share(right, rightKeys, leftKeys));
          case AS_OF, MARK -> 1;
        };
  }

  /** Returns about what share of another table's rows have one of the keys of so many rows. */
  static double share(double count, List<Spread> keys, List<Spread> others) {
    return Math.min(1, Math.min(count, Spread.of(keys).distinct()) / Spread.domain(keys, others));
  }

  /** Returns about how many rows are grouped to make a plan's result, apart from its joins. */
  double grouped(Plan plan) {
    Plan node = plan;
    while (node instanceof FilterNode || node instanceof ProjectNode) {
      node = node.inputs().get(0);
    }
    return node instanceof AggregateNode aggregate && !aggregate.keys().isEmpty()
        ? rows(aggregate.input())
        : 0;
  }

  List<Spread> spreads(Plan plan, List<Expression> keys) {
    return keys.stream().map(key -> spread(plan, key)).toList();
  }

  Spread spread(Plan plan, Expression key) {
    Set<String> columns = Expressions.columns(key);
    if (key instanceof Ref column) {
      return Parallel.nested(() -> spread(plan, column.name()));
    }
    return key.isScalar()
        ? Spread.of(
            columns.stream().map(name -> Parallel.nested(() -> spread(plan, name))).toList())
        : unique(plan);
  }

  private Spread spread(Plan plan, String name) {
    Optional<Sample> sample = sample(plan);
    if (sample.isPresent()) {
      return quietly(() -> sample.get().spread(name)).orElseGet(() -> unique(plan));
    }
    if (plan instanceof ProjectNode project) {
      return spread(project.input(), project.heading().get(name).value());
    }
    if (plan instanceof AggregateNode aggregate && aggregate.keyOf(name) != null) {
      double groups = Spread.of(spreads(aggregate.input(), aggregate.keys())).distinct();
      return new Spread(
          spread(aggregate.input(), requireNonNull(aggregate.keyOf(name))).distinct(), groups);
    }
    if (plan instanceof AggregateNode || (plan instanceof LimitNode && !isCheap(plan))) {
      return unique(plan);
    }
    // The first part of a stack speaks for the others.
    return plan.inputs().stream()
        .filter(input -> input.heading().contains(name))
        .findFirst()
        .map(input -> spread(input, input.heading().ref(name)))
        .map(own -> plan instanceof CombineNode ? stacked(own, plan) : own)
        .orElseGet(() -> unique(plan));
  }

  private Spread stacked(Spread first, Plan stack) {
    double all = Math.max(first.rows(), rows(stack));
    return new Spread(first.repeats() ? first.distinct() : all, all);
  }

  private Spread unique(Plan plan) {
    return new Spread(Math.max(1, rows(plan)), Math.max(1, rows(plan)));
  }

  private Optional<Sample> sample(Plan plan) {
    List<Expression> conditions =
        plan instanceof FilterNode filter ? filter.conditions() : List.of();
    if (!((plan instanceof FilterNode filter ? filter.input() : plan)
        instanceof SourceNode source)) {
      return Optional.empty();
    }
    return samples
        .computeIfAbsent(
            plan,
            key ->
                new Once<>(
                    () ->
                        quietly(
                            () ->
                                new Sample(
                                    source.table(),
                                    conditions.stream().filter(each -> !each.mayFail()).toList()))))
        .get();
  }

  /** An error belongs to the read that meets it, which planning must not bring forward. */
  static <T> Optional<T> quietly(Supplier<T> reads) {
    try {
      return Optional.of(reads.get());
    } catch (RuntimeException e) {
      Parallel.checkInterrupt();
      return Optional.empty();
    }
  }
}

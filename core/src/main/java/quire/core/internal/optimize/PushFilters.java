package quire.core.internal.optimize;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import quire.core.internal.function.scalar.Arithmetic;
import quire.core.internal.plan.AggregateNode;
import quire.core.internal.plan.Call;
import quire.core.internal.plan.CombineNode;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Expressions;
import quire.core.internal.plan.FilterNode;
import quire.core.internal.plan.Heading;
import quire.core.internal.plan.JoinNode;
import quire.core.internal.plan.Output;
import quire.core.internal.plan.Over;
import quire.core.internal.plan.Plan;
import quire.core.internal.plan.ProjectNode;
import quire.core.internal.plan.Rewriter;
import quire.core.internal.plan.SortNode;
import quire.core.internal.plan.SourceNode;
import quire.core.internal.runtime.Parallel;

/**
 * Moves each condition as near to the sources as it can go: through projections, sorts, stacks,
 * joins, and the keys of groups and windows. A condition that may fail stays where it was written;
 * if only by overflow, a copy with no checks goes ahead of it.
 */
final class PushFilters {
  private static final Map<String, Arithmetic> WRAPPING =
      Map.of("plus", Arithmetic.PLUS, "minus", Arithmetic.MINUS, "times", Arithmetic.TIMES);

  private static final int DEEPEST = 4;

  private PushFilters() {}

  static Plan apply(Plan plan) {
    return push(plan, List.of());
  }

  /** Returns a plan filtered by conditions that cannot fail. */
  static Plan push(Plan plan, List<Expression> conditions) {
    Plan bottom = plan;
    Deque<Expression> all = new ArrayDeque<>(conditions);
    for (; bottom instanceof FilterNode filter; bottom = filter.input()) {
      for (int i = filter.conditions().size() - 1; i >= 0; i--) {
        all.push(filter.conditions().get(i));
      }
    }
    // On a source there is nothing to pass, and conditions stay in the order as written.
    if (bottom instanceof SourceNode) {
      return FilterNode.of(bottom, List.copyOf(all));
    }
    if (plan instanceof FilterNode filter) {
      List<Expression> moving = new ArrayList<>();
      List<Expression> staying = new ArrayList<>();
      for (Expression condition : filter.conditions()) {
        Expressions.split("and", condition)
            .forEach(part -> (part.mayFail() ? staying : moving).add(part));
      }
      staying.stream()
          .map(PushFilters::unchecked)
          .filter(twin -> !twin.mayFail())
          .forEach(moving::add);
      moving.addAll(conditions);
      return FilterNode.of(Parallel.nested(() -> push(filter.input(), moving)), staying);
    }
    if (plan instanceof JoinNode join) {
      return PushFiltersThroughJoin.push(join, conditions);
    }
    if (plan instanceof ProjectNode project) {
      return through(plan, conditions, definitions(project));
    }
    if (plan instanceof AggregateNode aggregate) {
      return through(plan, conditions, aggregate.keys().isEmpty() ? null : aggregate::keyOf);
    }
    // A stack of plain sources is filtered as one, on all cores and no further than it is read.
    boolean passes =
        (plan instanceof SortNode sort && sort.limit() == SortNode.ALL)
            || (plan instanceof CombineNode
                && !conditions.isEmpty()
                && plan.anyNode(PushFilters::isCostly));
    return passes
        ? plan.mapInputs(input -> push(input, conditions))
        : through(plan, conditions, null);
  }

  /** Returns a condition that is true wherever another is, and in which no integer overflows. */
  private static Expression unchecked(Expression condition) {
    return new Rewriter(
            part -> null,
            part ->
                part instanceof Call call
                        && call.type().isInteger()
                        && WRAPPING.containsKey(call.name())
                    ? Call.of(
                        "wrapping",
                        call.inputs().stream().map(input -> Output.of("", input)).toList(),
                        List.of(WRAPPING.get(call.name())))
                    : part)
        .apply(condition);
  }

  private static boolean isCostly(Plan node) {
    return node instanceof JoinNode
        || node instanceof AggregateNode
        || node instanceof SortNode
        || !node.heading().isScalar();
  }

  /** Moves beneath a node the conditions whose columns all have definitions there. */
  private static Plan through(
      Plan plan,
      List<Expression> conditions,
      @Nullable Function<String, @Nullable Expression> definitions) {
    List<Expression> moving = new ArrayList<>();
    List<Expression> staying = new ArrayList<>();
    for (Expression condition : conditions) {
      Predicate<Expression> movable =
          part ->
              definitions != null
                  && Expressions.columns(part).stream()
                      .allMatch(name -> definitions.apply(name) != null)
                  && !Rewriter.ofColumns(definitions).apply(part).mayFail();
      Expression moved = definitions == null ? null : implied(condition, movable).orElse(null);
      if (moved != null) {
        moving.add(Rewriter.ofColumns(requireNonNull(definitions)).apply(moved));
      }
      if (!condition.equals(moved)) {
        staying.add(condition);
      }
    }
    return FilterNode.of(plan.mapInputs(input -> push(input, moving)), staying);
  }

  /** Returns a condition that can move and holds wherever another does, if one is found. */
  static Optional<Expression> implied(Expression condition, Predicate<Expression> movable) {
    return implied(condition, movable, DEEPEST);
  }

  private static Optional<Expression> implied(
      Expression condition, Predicate<Expression> movable, int depth) {
    if (depth == 0 || movable.test(condition)) {
      return Optional.of(condition).filter(any -> depth > 0);
    }
    String junction = Call.as("or", condition) != null ? "or" : "and";
    List<Expression> operands = Expressions.split(junction, condition);
    List<Expression> found =
        operands.size() == 1
            ? List.of()
            : operands.stream()
                .flatMap(each -> implied(each, movable, depth - 1).stream())
                .toList();
    return found.isEmpty() || (junction.equals("or") && found.size() < operands.size())
        ? Optional.empty()
        : Optional.of(Expressions.join(junction, List.copyOf(new LinkedHashSet<>(found))));
  }

  /** Where a projection has windows, only what all of them are divided by can be filtered first. */
  static Function<String, @Nullable Expression> definitions(ProjectNode project) {
    Heading heading = project.heading();
    List<Over> windows =
        heading.isScalar()
            ? List.of()
            : Expressions.parts(heading.values()).stream()
                .filter(Over.class::isInstance)
                .map(Over.class::cast)
                .toList();
    return name -> {
      Expression value = heading.get(name).value();
      boolean whole =
          windows.stream()
              .allMatch(window -> window.keys().contains(value) && !value.type().isFloating());
      return value.isScalar() && whole ? value : null;
    };
  }
}

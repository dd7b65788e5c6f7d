package quire.core.internal.exec;

import io.vavr.collection.Iterator;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import quire.core.Schema;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Tuning;
import quire.core.internal.exec.Flow.Lane;
import quire.core.internal.operator.combine.Combine;
import quire.core.internal.optimize.Optimizer;
import quire.core.internal.plan.AggregateNode;
import quire.core.internal.plan.CombineNode;
import quire.core.internal.plan.Evaluator;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Expressions;
import quire.core.internal.plan.FilterNode;
import quire.core.internal.plan.JoinNode;
import quire.core.internal.plan.LimitNode;
import quire.core.internal.plan.NumberNode;
import quire.core.internal.plan.Output;
import quire.core.internal.plan.Plan;
import quire.core.internal.plan.ProjectNode;
import quire.core.internal.plan.RestoreNode;
import quire.core.internal.plan.SortNode;
import quire.core.internal.plan.SourceNode;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Deferred;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Table;

/**
 * Turns the nodes of a plan into flows. Filters, projections and probes add to a pipeline, and a
 * sort, a grouping, a window or a built side closes one. It builds the tables of joins at once, and
 * leaves all else lazy.
 */
final class Pipelines {
  private final @Nullable Profile profile;
  // The plans whose keys are passed to others, and so are read twice. Each has its flow once it is
  // made.
  private final Map<Plan, Optional<Flows>> shared =
      Collections.synchronizedMap(new IdentityHashMap<>());

  // The conditions that lie right above a node, and cannot fail.
  private final Map<Plan, List<Expression>> having = new IdentityHashMap<>();

  // The columns of those keys.
  private final Set<String> passed = ConcurrentHashMap.newKeySet();

  Pipelines(@Nullable Profile profile) {
    this.profile = profile;
  }

  Table run(Plan plan) {
    plan.anyNode(
        node -> {
          if (node instanceof JoinNode join && join.kind() == JoinNode.Kind.PASSED) {
            shared.put(join.right(), Optional.empty());
            passed.addAll(Expressions.columns(join.rightKeys()));
          }
          if (node instanceof FilterNode filter && Optimizer.isEnabled() && !filter.mayFail()) {
            having.put(filter.input(), filter.conditions());
          }
          return false;
        });
    return table(plan, names(plan));
  }

  /** Returns the table of a plan, which is made on first use if making it would read any rows. */
  static Table lazily(Plan plan, Supplier<Table> make) {
    boolean large = mayBeLarge(plan);
    return large || plan.anyNode(JoinNode.class::isInstance)
        ? Deferred.table(plan.heading().schema(), make, large)
        : make.get();
  }

  static boolean mayBeLarge(Plan plan) {
    return plan.anyNode(
        node ->
            node instanceof SourceNode source
                ? source.table().extent().mayBeLarge()
                : isLarge(node));
  }

  /** Returns whether a node stacks sources that are known to have too many rows for one table. */
  private static boolean isLarge(Plan plan) {
    long rows = 0;
    Deque<Plan> pending = new ArrayDeque<>(plan instanceof CombineNode ? plan.inputs() : List.of());
    while (!pending.isEmpty() && !Tuning.isLarge(rows)) {
      Plan node = pending.pop();
      if (node instanceof SourceNode source) {
        rows += source.table().extent().isKnown() ? source.table().size() : 0;
      } else if (node instanceof CombineNode) {
        pending.addAll(node.inputs());
      } else if (!(node instanceof AggregateNode || node instanceof LimitNode)) {
        pending.add(node.inputs().get(0));
      }
    }
    return Tuning.isLarge(rows);
  }

  /** As {@link #table}, for an input that may never be read. */
  Table lazyTable(Plan plan, Set<String> needed) {
    return profile != null ? table(plan, needed) : lazily(plan, () -> table(plan, needed));
  }

  /** Returns the one row of an aggregation without keys, whose input may never be read. */
  Table oneRow(AggregateNode node, Supplier<Table> make) {
    Table row = profile != null ? make.get() : lazily(node, make);
    return new Table(row.schema(), row.vectors(), 1);
  }

  Table table(Plan plan, Set<String> needed) {
    return flow(plan, needed).table(needed);
  }

  /** Returns the flow of a plan, with at least those of its columns that are needed. */
  Flow flow(Plan plan, Set<String> needed) {
    return flows(plan, needed).whole(plan, needed);
  }

  /** As {@link #flow}, for an operator that can take its rows a piece at a time. */
  Flows flows(Plan plan, Set<String> needed) {
    Optional<Flows> known = shared.get(plan);
    if (known == null) {
      Flows open = measured(plan, needed);
      return Optimizer.isEnabled() ? open : open.map(flow -> flow.close(needed));
    }
    Flows flows =
        known.orElseGet(
            () -> measured(plan, names(plan)).map(flow -> flow.closeKeeping(names(plan), passed)));
    shared.put(plan, Optional.of(flows));
    return flows;
  }

  private Flows measured(Plan plan, Set<String> needed) {
    return Parallel.nested(
        () ->
            profile == null
                ? node(plan, needed)
                : profile.measure(plan, needed, () -> node(plan, needed)));
  }

  /** Notes the heap that a join's table takes. */
  void account(Plan plan, long bytes) {
    if (profile != null) {
      profile.account(plan, bytes);
    }
  }

  private Flows node(Plan plan, Set<String> needed) {
    if (plan instanceof SourceNode source) {
      return Flows.of(Flow.of(source.table()));
    }
    if (plan instanceof FilterNode filter
        && filter.input() instanceof JoinNode join
        && join.kind() == JoinNode.Kind.INNER
        && join.right().anyNode(Pipelines::isLarge)) {
      // Such a join sorts its pairs, which had better be filtered first.
      List<Expression> all = Flow.plus(join.conditions(), filter.conditions());
      return new Probes(this, join.withConditions(all), needed).flows();
    }
    if (plan instanceof FilterNode filter) {
      return flows(filter.input(), Expressions.columns(needed, filter.conditions()))
          .map(input -> filter(input, filter.conditions()));
    }
    if (plan instanceof ProjectNode project) {
      return project(project, needed);
    }
    if (plan instanceof JoinNode join) {
      return new Probes(this, join, needed).flows();
    }
    if (plan instanceof AggregateNode aggregate) {
      return Groupings.of(aggregate, having.getOrDefault(plan, List.of())).run(this);
    }
    if (plan instanceof SortNode sort) {
      return Sorts.sort(this, sort, Expressions.columns(needed, sort.keys()));
    }
    if (plan instanceof RestoreNode restore) {
      return Sorts.restore(
          flows(restore.input(), Sorts.withNumbers(needed, restore)), restore, needed);
    }
    if (plan instanceof NumberNode number) {
      return flows(number.input(), needed).numbered(number.name());
    }
    if (plan instanceof LimitNode limit) {
      return Flows.of(
          Flow.of(limit.count() == 0 ? empty(plan.heading().schema()) : limit(limit, needed)));
    }
    List<Flows> parts = plan.inputs().stream().map(part -> flows(part, needed)).toList();
    return isLarge(plan) || parts.stream().anyMatch(Flows::divided)
        ? new Flows(
            () ->
                Iterator.ofAll(parts)
                    .flatMap(
                        part ->
                            Iterator.ofAll(part.pieces())
                                .map(flow -> flow.withColumns(flow.columns(), List.of()))),
            true,
            null)
        : Flows.of(
            Flow.of(
                Combine.of(parts.stream().map(part -> part.only().table(needed)).toList(), false)));
  }

  private Table limit(LimitNode node, Set<String> needed) {
    Flows input = flows(node.input(), needed);
    if (!input.divided()) {
      return input.only().table(needed).head(node.count());
    }
    List<Table> heads = new ArrayList<>();
    int missing = node.count();
    for (var pieces = input.pieces().iterator(); missing > 0 && pieces.hasNext(); ) {
      heads.add(pieces.next().table(needed).head(missing));
      missing -= heads.get(heads.size() - 1).size();
    }
    return Combine.of(heads, false);
  }

  /** Conditions on the same one column share a stage, so that it is read once. */
  static Flow filter(Flow input, List<Expression> conditions) {
    Map<Object, List<Expression>> stages = new LinkedHashMap<>();
    List<Expression> free =
        conditions.stream()
            .takeWhile(each -> !each.mayFail())
            .sorted(Comparator.comparing(Pipelines::hasText))
            .toList();
    free.forEach(
        condition -> {
          Set<String> columns = Expressions.columns(condition);
          stages
              .computeIfAbsent(columns.size() == 1 ? columns : condition, key -> new ArrayList<>())
              .add(condition);
        });
    conditions
        .subList(free.size(), conditions.size())
        .forEach(each -> stages.put(each, List.of(each)));
    Flow flow = input;
    Evaluator evaluator = input.evaluator();
    for (List<Expression> stage : stages.values()) {
      flow = flow.where(evaluator.vector(Expressions.join("and", stage)), input.isDirect(stage));
    }
    return flow;
  }

  private static boolean hasText(Expression condition) {
    return Expressions.parts(List.of(condition)).stream()
        .anyMatch(part -> Slots.isText(part.type()));
  }

  private Flows project(ProjectNode project, Set<String> needed) {
    List<Output> outputs =
        project.heading().outputs().stream()
            .filter(output -> needed.contains(output.name()))
            .toList();
    Set<String> read = Expressions.columns(Output.values(outputs));
    Flows input = flows(project.input(), read);
    if (project.heading().isScalar()) {
      return input.map(open -> project(open.hasProbes() ? open.close(read) : open, outputs));
    }
    return Windowing.project(input, outputs, read);
  }

  static Flow project(Flow input, List<Output> outputs) {
    Map<String, Lane> columns = new LinkedHashMap<>();
    input
        .evaluator()
        .named(outputs)
        .forEach(column -> columns.put(column.name(), Lane.of(column.vector())));
    return input.withColumns(columns, List.of());
  }

  private static Table empty(Schema schema) {
    return new Table(
        schema, schema.types().stream().map(type -> new Stored(type, List.of())).toList(), 0);
  }

  static Set<String> names(Plan plan) {
    return new HashSet<>(plan.heading().schema().names());
  }
}

package quire.core.internal.exec;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import quire.core.Schema;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Zone;
import quire.core.internal.exec.Flow.Lane;
import quire.core.internal.operator.combine.Combine;
import quire.core.internal.optimize.Optimizer;
import quire.core.internal.plan.AggregateNode;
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
import quire.core.internal.runtime.Once;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Deferred;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Sequence;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;
import quire.core.internal.vector.View;

/**
 * Turns the nodes of a plan into flows. Filters, projections and probes add to a pipeline, and a
 * sort, a grouping, a window or a built side closes one. It builds the tables of joins at once, and
 * leaves all else lazy.
 */
final class Pipelines {
  private final @Nullable Profile profile;
  // The plans whose keys are passed to others, and so are read twice. Each has its flow once it is
  // made.
  private final Map<Plan, Optional<Flow>> shared =
      Collections.synchronizedMap(new IdentityHashMap<>());

  Pipelines(@Nullable Profile profile) {
    this.profile = profile;
  }

  Table run(Plan plan) {
    plan.anyNode(
        node -> {
          if (node instanceof JoinNode join && join.kind() == JoinNode.Kind.PASSED) {
            shared.put(join.right(), Optional.empty());
          }
          return false;
        });
    return table(plan, names(plan));
  }

  /** Returns the table of a plan, which is made on first use if making it would build a join. */
  static Table lazily(Plan plan, Supplier<Table> make) {
    return plan.anyNode(JoinNode.class::isInstance)
        ? deferred(plan.heading().schema(), make)
        : make.get();
  }

  private static Table deferred(Schema schema, Supplier<Table> make) {
    Once<Table> table = new Once<>(make);
    return new Table(
        schema,
        schema.fields().stream()
            .map(field -> new Deferred(field.type(), () -> table.get().vector(field.name())))
            .toList(),
        Extent.of(
            limit -> table.get().extent().atMost(limit),
            () -> table.isDone() && table.get().extent().isKnown()));
  }

  /** As {@link #table}, for an input that may never be read. */
  Table lazyTable(Plan plan, Set<String> needed) {
    return profile != null ? table(plan, needed) : lazily(plan, () -> table(plan, needed));
  }

  Table table(Plan plan, Set<String> needed) {
    return flow(plan, needed).table(needed);
  }

  /** Returns the flow of a plan, with at least those of its columns that are needed. */
  Flow flow(Plan plan, Set<String> needed) {
    Optional<Flow> known = shared.get(plan);
    if (known == null) {
      Flow open = measured(plan, needed);
      return Optimizer.isEnabled() ? open : open.close(needed);
    }
    Flow flow = known.orElseGet(() -> measured(plan, names(plan)).close(names(plan)));
    shared.put(plan, Optional.of(flow));
    return flow;
  }

  private Flow measured(Plan plan, Set<String> needed) {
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

  private Flow node(Plan plan, Set<String> needed) {
    if (plan instanceof SourceNode source) {
      return Flow.of(source.table());
    }
    if (plan instanceof FilterNode filter) {
      return filter(
          flow(filter.input(), Expressions.columns(needed, filter.conditions())),
          filter.conditions());
    }
    if (plan instanceof ProjectNode project) {
      return project(project, needed);
    }
    if (plan instanceof JoinNode join) {
      return new Probes(this, join, needed).flow();
    }
    if (plan instanceof AggregateNode aggregate) {
      return Flow.of(Breakers.aggregate(this, aggregate));
    }
    if (plan instanceof SortNode sort) {
      return Flow.of(
          Breakers.sort(table(sort.input(), Expressions.columns(needed, sort.keys())), sort));
    }
    if (plan instanceof RestoreNode restore) {
      return Breakers.restore(this, restore, needed);
    }
    if (plan instanceof NumberNode number) {
      return number(flow(number.input(), needed), number.name());
    }
    if (plan instanceof LimitNode limit) {
      return Flow.of(
          limit.count() == 0
              ? empty(plan.heading().schema())
              : table(limit.input(), needed).head(limit.count()));
    }
    return Flow.of(
        Combine.of(plan.inputs().stream().map(part -> table(part, needed)).toList(), false));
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

  private Flow project(ProjectNode project, Set<String> needed) {
    List<Output> outputs =
        project.heading().outputs().stream()
            .filter(output -> needed.contains(output.name()))
            .toList();
    Set<String> read = Expressions.columns(Output.values(outputs));
    Flow open = flow(project.input(), read);
    Flow input = open.hasProbes() || !project.heading().isScalar() ? open.close(read) : open;
    Map<String, Lane> columns = new LinkedHashMap<>();
    input
        .evaluator()
        .named(outputs)
        .forEach(column -> columns.put(column.name(), Lane.of(column.vector())));
    return input.withColumns(columns, List.of());
  }

  /** A pipeline only leaves rows out, so the numbers of its table's rows serve. */
  private static Flow number(Flow input, String name) {
    Extent rows = input.rows();
    Vector numbers =
        new View(Sequence.ROWS) {
          @Override
          public Zone summary() {
            return Zone.of(false, 0, Math.max(0, rows.size() - 1));
          }
        };
    Flow numbered = input.adding(Map.of(name, Lane.of(numbers)));
    return numbered.withColumns(numbered.columns(), List.of(name));
  }

  private static Table empty(Schema schema) {
    return new Table(
        schema, schema.types().stream().map(type -> new Stored(type, List.of())).toList(), 0);
  }

  private static Set<String> names(Plan plan) {
    return new HashSet<>(plan.heading().schema().names());
  }
}

package quire.core.internal.optimize;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Expressions;
import quire.core.internal.plan.FilterNode;
import quire.core.internal.plan.Plan;
import quire.core.internal.plan.Query;
import quire.core.internal.plan.Rewriter;
import quire.core.internal.plan.SourceNode;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;

/**
 * Where every use of a shared query filters it, computes just the rows that some use keeps. The
 * filter that says so is then planned with the query, and moves on toward its sources.
 */
final class NarrowShared {
  private static final int MOST_USES = 32;

  private NarrowShared() {}

  static Plan apply(Plan plan, Function<Query, Table> tables) {
    Map<Query, List<Expression>> wanted = new IdentityHashMap<>();
    Map<Query, Integer> uses = new IdentityHashMap<>();
    plan.anyNode(
        node -> {
          Query origin = sharedBy(node);
          if (origin != null) {
            uses.merge(origin, 1, Integer::sum);
          }
          origin = node instanceof FilterNode filter ? sharedBy(filter.input()) : null;
          if (origin != null) {
            Query query = origin;
            condition((FilterNode) node, query, tables.apply(query))
                .ifPresent(own -> wanted.computeIfAbsent(query, any -> new ArrayList<>()).add(own));
          }
          return false;
        });
    Map<Query, Query> narrowed = new IdentityHashMap<>();
    wanted.forEach(
        (query, conditions) -> {
          if (conditions.size() == uses.getOrDefault(query, 0)
              && conditions.size() >= query.parents()
              && conditions.size() <= MOST_USES) {
            narrowed.put(
                query,
                query.narrow(Expressions.join("or", conditions.stream().distinct().toList())));
          }
        });
    return narrowed.isEmpty() ? plan : replace(plan, narrowed, tables);
  }

  /** Returns the query that a node reads, if several do and it has yet to run. */
  private static @Nullable Query sharedBy(Plan node) {
    Query origin =
        node instanceof SourceNode source && source.label().equals(Resolver.RESULT)
            ? source.origins().get(0)
            : null;
    return origin != null && origin.parents() > 1 && !origin.hasRun() && !origin.isTangled()
        ? origin
        : null;
  }

  /** Returns what one use asks for that cannot fail, in the query's own names. */
  private static Optional<Expression> condition(FilterNode use, Query query, Table whole) {
    Table own = ((SourceNode) use.input()).table();
    List<Expression> safe =
        use.conditions().stream()
            .flatMap(condition -> Expressions.split("and", condition).stream())
            .filter(part -> !part.mayFail() && part.isScalar())
            .toList();
    return safe.isEmpty()
        ? Optional.empty()
        : Optional.of(
            Rewriter.ofColumns(name -> query.heading().ref(nameIn(whole, own.vector(name))))
                .apply(Expressions.join("and", safe)));
  }

  private static String nameIn(Table table, Vector column) {
    return table.schema().get(table.vectors().indexOf(column)).name();
  }

  private static Plan replace(
      Plan plan, Map<Query, Query> narrowed, Function<Query, Table> tables) {
    Query origin = sharedBy(plan);
    Query fewer = origin == null ? null : narrowed.get(origin);
    if (fewer == null || !(plan instanceof SourceNode source)) {
      return plan.mapInputs(input -> replace(input, narrowed, tables));
    }
    Table whole = tables.apply(requireNonNull(origin));
    Table rows = tables.apply(fewer);
    return new SourceNode(
        source.label(),
        source.table().mapVectors(column -> rows.vector(nameIn(whole, column)), rows.extent()),
        List.of(fewer),
        source.mayFail(),
        source.heading());
  }
}

package quire.core.internal.optimize;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import quire.core.internal.plan.AggregateNode;
import quire.core.internal.plan.CombineNode;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Expression.Ref;
import quire.core.internal.plan.Expressions;
import quire.core.internal.plan.FilterNode;
import quire.core.internal.plan.Heading;
import quire.core.internal.plan.JoinNode;
import quire.core.internal.plan.LimitNode;
import quire.core.internal.plan.Output;
import quire.core.internal.plan.Over;
import quire.core.internal.plan.Plan;
import quire.core.internal.plan.ProjectNode;
import quire.core.internal.plan.Query;
import quire.core.internal.plan.Rewriter;
import quire.core.internal.plan.SortNode;
import quire.core.internal.plan.SourceNode;
import quire.core.internal.plan.Verbs;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Table;

/**
 * Turns a query into the tree that rules work on. Each column gets a name of its own, columns and
 * aggregates that nothing reads are dropped, and a computed column moves to where it is used. What
 * is computed already, or is used twice, becomes a source.
 */
public final class Resolver {
  /** The label of a source that is the table of a query. */
  static final String RESULT = "Result";

  // Work that this many queries have repeated is done once for all that follow.
  private static final int MOST_USES = 2;
  private static final int MOST_USES_OF_JOINS = 8;

  /** A plan, and what gives each of a query's columns from it. */
  private record Resolved(Plan plan, Map<String, Expression> columns) {
    List<Expression> express(List<Expression> written) {
      return Rewriter.ofColumns(columns::get).apply(written);
    }
  }

  /** A plan, and some expressions over it. */
  private record Placed(Plan plan, List<Expression> values) {}

  private final Function<Query, Table> tables;
  private final Map<Query, Integer> parents = new IdentityHashMap<>();
  private final Set<Query> planned = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Map<String, Integer> taken = new HashMap<>();

  private Resolver(Function<Query, Table> tables) {
    this.tables = tables;
  }

  /**
   * Resolves a query.
   *
   * @param tables gives the lazy table of a query that becomes a source
   * @param toRun whether the plan is to be run, and not just shown
   */
  public static Plan resolve(Query query, Function<Query, Table> tables, boolean toRun) {
    Resolver resolver = new Resolver(tables);
    resolver.findShared(query, toRun);
    List<Output> outputs = query.heading().outputs();
    Resolved root = resolver.node(query, new LinkedHashSet<>(query.heading().schema().names()));
    if (toRun) {
      resolver.planned.forEach(Query::markUsed);
    }
    return new ProjectNode(
        root.plan,
        Heading.of(
            outputs.stream()
                .map(output -> output.with(requireNonNull(root.columns.get(output.name()))))
                .toList()));
  }

  /** Returns the parts of a query that are not computed yet, and will be once for several uses. */
  public static Set<Query> shared(Query query) {
    Resolver resolver = new Resolver(any -> Named.table(List.of(), Extent.of(0)));
    resolver.findShared(query, false);
    return resolver.parents.keySet().stream()
        .filter(part -> (resolver.isShared(part) || part.isComputed()) && !part.hasRun())
        .collect(Collectors.toSet());
  }

  private void findShared(Query root, boolean toRun) {
    for (Deque<Plan> pending = new ArrayDeque<>(root.inputs()); !pending.isEmpty(); ) {
      Query next = (Query) pending.pop();
      if (parents.merge(next, 1, Integer::sum) == 1
          && (!next.isComputed() || next.node() instanceof CombineNode)) {
        pending.addAll(next.inputs());
      }
    }
    parents.forEach(Query::markParents);
    if (toRun) {
      parents.keySet().stream().filter(this::isShared).forEach(Query::markShared);
    }
  }

  private boolean isShared(Query query) {
    return parents.getOrDefault(query, 0) > 1 && !query.isFewJoins();
  }

  private Resolved input(Query parent, Plan input, Set<String> needed) {
    Query query = (Query) input;
    int uses = query.uses() - parent.uses();
    boolean repeated = uses >= (query.isFewJoins() ? MOST_USES_OF_JOINS : MOST_USES);
    return Parallel.nested(
        () ->
            query.isComputed() || isShared(query) || (query.works() && repeated)
                ? source(RESULT, tables.apply(query), List.of(query), query.mayFail(), needed)
                : node(query, needed));
  }

  private Resolved node(Query query, Set<String> needed) {
    planned.add(query);
    Plan node = query.node();
    if (node instanceof SourceNode source) {
      return source(source.label(), source.table(), source.origins(), source.mayFail(), needed);
    }
    if (node instanceof ProjectNode project) {
      List<Expression> values =
          needed.stream().map(name -> project.heading().get(name).value()).toList();
      Resolved input = input(query, project.input(), Expressions.columns(values));
      return named(needed, windows(input, values));
    }
    if (node instanceof FilterNode filter) {
      Resolved input =
          input(query, filter.input(), Expressions.columns(needed, filter.conditions()));
      Placed conditions = windows(input, filter.conditions());
      return new Resolved(FilterNode.of(conditions.plan, conditions.values), input.columns);
    }
    if (node instanceof SortNode sort) {
      Resolved input = input(query, sort.input(), Expressions.columns(needed, sort.keys()));
      Placed keys = windows(input, sort.keys());
      return new Resolved(
          new SortNode(keys.plan, keys.values, sort.descending(), sort.limit()), input.columns);
    }
    if (node instanceof LimitNode limit) {
      Resolved input = input(query, limit.input(), needed);
      return new Resolved(new LimitNode(input.plan, limit.count()), input.columns);
    }
    if (node instanceof AggregateNode aggregate) {
      return aggregate(query, aggregate, needed);
    }
    return node instanceof JoinNode join ? join(query, join, needed) : combine(query, needed);
  }

  private Resolved source(
      String label, Table table, List<Query> origins, boolean mayFail, Set<String> needed) {
    List<Named> columns =
        needed.stream().map(name -> Named.in(table, name).as(fresh(name))).toList();
    SourceNode source =
        new SourceNode(label, Named.table(columns, table.extent()), origins, mayFail);
    return named(needed, all(source));
  }

  private Resolved aggregate(Query query, AggregateNode node, Set<String> needed) {
    List<Output> kept =
        needed.stream()
            .map(name -> node.outputs().get(node.heading().schema().indexOf(name)))
            .toList();
    Resolved input =
        input(
            query,
            node.input(),
            Expressions.columns(Expressions.columns(node.keys()), Output.values(kept)));
    Placed keys = windows(input, node.keys());
    List<Expression> values = input.express(Output.values(kept));
    List<Output> outputs = new ArrayList<>();
    for (int i = 0; i < kept.size(); i++) {
      int key = node.keys().indexOf(kept.get(i).value());
      outputs.add(
          Output.of(fresh(kept.get(i).name()), key < 0 ? values.get(i) : keys.values.get(key)));
    }
    return named(needed, all(AggregateNode.of(keys.plan, keys.values, outputs)));
  }

  private Resolved join(Query query, JoinNode node, Set<String> needed) {
    Heading leftNames = node.left().heading();
    List<String> fromLeft = needed.stream().filter(leftNames::contains).toList();
    List<String> fromRight = needed.stream().filter(name -> !leftNames.contains(name)).toList();
    List<Expression> rightColumns =
        fromRight.stream().map(name -> node.heading().get(name).value()).toList();
    Map<Boolean, List<String>> tested =
        Expressions.columns(node.conditions()).stream()
            .collect(Collectors.partitioningBy(leftNames::contains));
    Set<String> ofLeft = Expressions.columns(fromLeft, node.leftKeys());
    Set<String> ofRight = Expressions.columns(Expressions.columns(rightColumns), node.rightKeys());
    ofLeft.addAll(tested.get(true));
    ofRight.addAll(tested.get(false));
    Resolved left = input(query, node.left(), ofLeft);
    Resolved right = input(query, node.right(), ofRight);
    List<Expression> conditions =
        Rewriter.ofColumns(name -> (leftNames.contains(name) ? left : right).columns.get(name))
            .apply(node.conditions());
    // Where a row may have no match, a computed column must be null and not computed from nulls.
    Placed paired =
        place(
            right.plan,
            right.express(rightColumns),
            part -> node.kind() != JoinNode.Kind.INNER && !(part instanceof Ref));
    Map<String, Expression> columns = new HashMap<>(named(fromRight, paired).columns);
    fromLeft.forEach(name -> columns.put(name, requireNonNull(left.columns.get(name))));
    return new Resolved(
        JoinNode.of(
            node.kind(),
            left.plan,
            paired.plan,
            new JoinNode.Match(
                left.express(node.leftKeys()),
                right.express(node.rightKeys()),
                conditions,
                node.match().asOf())),
        columns);
  }

  private Resolved combine(Query query, Set<String> needed) {
    Heading heading = query.heading();
    List<Output> outputs = new ArrayList<>();
    for (String name : needed) {
      Ref column = heading.ref(name);
      String own = fresh(name);
      outputs.add(Output.of(own, new Ref(own, column.type(), column.depth(), column.mayFail())));
    }
    List<Plan> parts = new ArrayList<>();
    for (Deque<Plan> pending = new ArrayDeque<>(query.inputs()); !pending.isEmpty(); ) {
      Query part = (Query) pending.pop();
      if (part.node() instanceof CombineNode && !isShared(part)) {
        for (int i = part.inputs().size() - 1; i >= 0; i--) {
          pending.push(part.inputs().get(i));
        }
        continue;
      }
      List<Expression> pieces =
          needed.stream()
              .map(name -> Verbs.piece(part.heading(), heading.get(name).field()))
              .toList();
      Resolved input = input(query, part, Expressions.columns(pieces));
      List<Expression> values = input.express(pieces);
      parts.add(
          new ProjectNode(
              input.plan,
              Heading.of(
                  IntStream.range(0, values.size())
                      .mapToObj(i -> outputs.get(i).with(values.get(i)))
                      .toList())));
    }
    return named(needed, all(new CombineNode(parts, Heading.of(outputs))));
  }

  /** Gives the windows in some expressions a node of their own, since they depend on its rows. */
  private Placed windows(Resolved input, List<Expression> written) {
    return place(input.plan, input.express(written), Over.class::isInstance);
  }

  /** Makes columns of the largest parts of some expressions that pass a test. */
  private Placed place(Plan plan, List<Expression> expressions, Predicate<Expression> pinned) {
    List<Output> added = new ArrayList<>();
    Rewriter rewriter =
        new Rewriter(
            part -> {
              if (!pinned.test(part)) {
                return null;
              }
              String name = fresh(part instanceof Over window ? window.call().name() : "value");
              added.add(Output.of(name, part));
              return new Ref(name, part.type(), part.depth(), part.mayFail());
            },
            part -> part);
    List<Expression> values = rewriter.apply(expressions);
    return new Placed(ProjectNode.adding(plan, added), added.isEmpty() ? expressions : values);
  }

  private static Placed all(Plan plan) {
    return new Placed(
        plan,
        plan.heading().outputs().stream()
            .<Expression>map(output -> plan.heading().ref(output.name()))
            .toList());
  }

  private static Resolved named(Collection<String> names, Placed placed) {
    Map<String, Expression> columns = new HashMap<>();
    Iterator<Expression> values = placed.values.iterator();
    names.forEach(name -> columns.put(name, values.next()));
    return new Resolved(placed.plan, columns);
  }

  private String fresh(String name) {
    int count = taken.merge(name, 1, Integer::sum);
    return count == 1 ? name : fresh(name + "#" + count);
  }
}

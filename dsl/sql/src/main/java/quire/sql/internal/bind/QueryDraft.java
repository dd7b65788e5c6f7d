package quire.sql.internal.bind;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import quire.core.internal.exec.Executor;
import quire.core.internal.operator.reshape.Explode;
import quire.core.internal.operator.window.WindowFunction;
import quire.core.internal.plan.Call;
import quire.core.internal.plan.Equality;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Expression.Literal;
import quire.core.internal.plan.Expression.Ref;
import quire.core.internal.plan.Expressions;
import quire.core.internal.plan.JoinNode;
import quire.core.internal.plan.Output;
import quire.core.internal.plan.Over;
import quire.core.internal.plan.Projection;
import quire.core.internal.plan.Query;
import quire.core.internal.plan.Rewriter;
import quire.core.internal.plan.Verbs;
import quire.core.internal.vector.Pieces;

/**
 * A plan under construction, which may be correlated with enclosing queries.
 *
 * <p>A condition on their columns is not applied but kept as a {@linkplain Relation#links link},
 * and becomes a condition of the join that takes in the subquery. Grouping, windows and limits pass
 * links that are equalities by working on each value of their keys apart. In any other case the
 * rows are first joined with the distinct values of the outer columns, which leaves equalities
 * alone. So no subquery runs for each row.
 */
final class QueryDraft {
  private final Binding binding;
  private final Namespace outer;
  private Query query;
  private List<Expression> links;
  private Map<Expression, Expression> groupKeys = Map.of();

  QueryDraft(Binding binding, Namespace outer, Relation start) {
    this.binding = binding;
    this.outer = outer;
    query = start.query();
    links = start.links();
  }

  /** Starts from one row of no columns. */
  QueryDraft(Binding binding, Namespace outer) {
    this(binding, outer, new Relation(Relation.oneRow(), List.of(), List.of(), true));
  }

  Query query() {
    return query;
  }

  List<Expression> links() {
    return links;
  }

  Relation relation(List<Slot> slots) {
    return new Relation(query, slots, links, false);
  }

  /** Lets the expressions that were grouped by stand for the columns that now hold them. */
  void groupedBy(Map<Expression, Expression> keys) {
    groupKeys = keys;
  }

  /** Returns the columns of enclosing queries that some expressions read. */
  List<Ref> foreign(List<Expression> expressions) {
    List<Ref> foreign = new ArrayList<>();
    for (Expression part : Expressions.parts(expressions)) {
      if (part instanceof Ref column && !query.heading().contains(column.name())) {
        if (!outer.covers(column.name())) {
          throw binding.ungrouped(column);
        }
        foreign.add(column);
      }
    }
    return foreign;
  }

  /** Returns expressions in terms of these rows, which are given any outer columns they read. */
  List<Expression> own(List<Expression> written) {
    List<Expression> expressions = regrouped(written);
    List<Ref> needed = foreign(expressions);
    if (needed.isEmpty()) {
      return expressions;
    }
    if (!copies().keySet().containsAll(needed)) {
      attach(needed);
    }
    return new Rewriter(copies()::get, part -> part).apply(expressions);
  }

  private List<Expression> regrouped(List<Expression> written) {
    return groupKeys.isEmpty()
        ? written
        : new Rewriter(groupKeys::get, part -> part).apply(written);
  }

  /** Returns the outer columns that links make equal to something of these rows. */
  private Map<Expression, Expression> copies() {
    Map<Expression, Expression> copies = new HashMap<>();
    for (Expression link : links) {
      int side = ownSide(link);
      if (side >= 0 && link.inputs().get(0).type().equals(link.inputs().get(1).type())) {
        copies.put(link.inputs().get(1 - side), link.inputs().get(side));
      }
    }
    copies.keySet().removeIf(value -> !(value instanceof Ref));
    return copies;
  }

  /** Returns which side of a link is of these rows, if it equates that with outer columns. */
  private int ownSide(Expression link) {
    if (Call.as("eq", link) != null || Call.as("notDistinct", link) != null) {
      for (int side = 0; side < 2; side++) {
        if (query.heading().covers(link.inputs().get(side))
            && !reads(link.inputs().get(1 - side))
            && reads(link.inputs().get(side))) {
          return side;
        }
      }
    }
    return -1;
  }

  private boolean reads(Expression expression) {
    return Expressions.columns(expression).stream().anyMatch(query.heading()::contains);
  }

  /**
   * Joins the rows, on their links, with the distinct values of some outer columns and of those
   * that they are linked to. Returns the column that now holds each.
   */
  Map<Expression, Expression> attach(List<Ref> wanted) {
    Set<Ref> columns = new LinkedHashSet<>(wanted);
    columns.addAll(foreign(links));
    Map<Query, List<Expression>> bySource = new LinkedHashMap<>();
    for (Ref column : columns) {
      Query source =
          outer
              .rowsOf(column.name())
              .orElseThrow(() -> binding.refuse("This correlation with ROLLUP or GROUPING SETS"));
      bySource.computeIfAbsent(source, any -> new ArrayList<>()).add(column);
    }
    Map<Expression, Expression> copies = new LinkedHashMap<>();
    columns.forEach(column -> copies.put(column, binding.fresh(Ops.shown(column), column.type())));
    Query values =
        bySource.entrySet().stream()
            .map(
                source ->
                    Verbs.aggregate(
                        source.getKey(),
                        source.getValue(),
                        source.getValue().stream()
                            .map(
                                column ->
                                    Ops.output((Ref) requireNonNull(copies.get(column)), column))
                            .toList()))
            .reduce((a, b) -> Verbs.joinOn(JoinNode.Kind.INNER, a, b, List.of()))
            .orElseGet(Relation::oneRow);
    List<Expression> conditions = new Rewriter(copies::get, part -> part).apply(links);
    query = Verbs.joinOn(JoinNode.Kind.INNER, query, values, conditions);
    links =
        copies.entrySet().stream()
            .map(copy -> Call.of("notDistinct", copy.getValue(), copy.getKey()))
            .toList();
    return copies;
  }

  /** Makes the links read nothing of these rows but some keys, and returns those. */
  List<Expression> keys() {
    if (links.stream().anyMatch(link -> ownSide(link) < 0 && reads(link))) {
      attach(List.of());
    }
    List<Expression> keys = new ArrayList<>();
    List<Expression> keyed = new ArrayList<>();
    for (Expression link : links) {
      int side = ownSide(link);
      List<Expression> sides = new ArrayList<>(link.inputs());
      if (side >= 0) {
        sides.set(side, add(List.of(sides.get(side))).get(0));
        keys.add(sides.get(side));
      }
      keyed.add(link.withInputs(sides));
    }
    links = keyed;
    return keys.stream().distinct().toList();
  }

  /** Returns a column for each expression, computing those that are none. A bare NULL stays. */
  List<Expression> add(List<Expression> written) {
    Iterator<Expression> values = own(written).iterator();
    List<Expression> columns = new ArrayList<>();
    List<Output> added = new ArrayList<>();
    for (Expression original : written) {
      Expression value = values.next();
      if (Ops.isUntyped(original) || value instanceof Ref) {
        columns.add(Ops.isUntyped(original) ? original : value);
      } else {
        String name = binding.fresh("value", value.type()).name();
        columns.add(new Ref(name, value.type(), value.depth(), value.mayFail()));
        added.add(Output.of(name, value));
      }
    }
    define(added);
    return columns;
  }

  /** Adds or replaces columns. A window covers the rows of each outer row apart. */
  void define(List<Output> outputs) {
    if (outputs.isEmpty()) {
      return;
    }
    List<Expression> values = own(Output.values(outputs));
    if (!links.isEmpty() && !values.stream().allMatch(Expression::isScalar)) {
      List<Expression> keys = keys();
      values =
          new Rewriter(
                  part -> null,
                  part ->
                      part instanceof Over window
                          ? new Over(window.call(), Ops.concat(keys, window.keys()), false)
                          : part)
              .apply(values);
    }
    Projection projection = new Projection(query);
    Iterator<Expression> folded =
        Rewriter.ofColumns(name -> projection.column(name).value()).apply(values).iterator();
    query = projection.with(outputs.stream().map(output -> output.with(folded.next())).toList());
  }

  /** Drops the columns that neither links nor some expressions read, before the rows are shared. */
  void keep(List<Expression> read) {
    Set<String> names = Expressions.columns(Ops.concat(own(read), links));
    Projection projection = new Projection(query);
    List<Output> kept =
        projection.columns().stream().filter(column -> names.contains(column.name())).toList();
    query = Verbs.filter(projection.select(kept), List.of());
  }

  /** Keeps the rows where all conditions hold. Those that cannot fail are tested first. */
  void filter(List<Expression> conditions) {
    List<Expression> own = new ArrayList<>();
    for (Expression condition : Ops.conjuncts(regrouped(conditions))) {
      if (foreign(List.of(condition)).isEmpty()) {
        own.add(condition);
      } else if (condition.isScalar()) {
        links = Ops.concat(links, List.of(condition));
      } else {
        throw binding.refuse("A correlated condition with random()");
      }
    }
    own.sort(Comparator.comparing(Expression::mayFail));
    // A random number is drawn for the rows that remain, since others may be a cross product.
    for (boolean scalar : List.of(true, false)) {
      List<Expression> some = own.stream().filter(each -> each.isScalar() == scalar).toList();
      query = some.isEmpty() ? query : Verbs.filter(query, some);
    }
  }

  /** Joins with a relation, whose links may read these rows. */
  void join(JoinNode.Kind kind, Relation right, List<Expression> on) {
    List<Expression> conditions = Ops.conjuncts(regrouped(Ops.concat(right.links(), on)));
    if (kind == JoinNode.Kind.INNER) {
      Map<Boolean, List<Expression>> keys =
          conditions.stream()
              .collect(
                  Collectors.partitioningBy(
                      each ->
                          Equality.of(each, query.heading(), right.query().heading()).isPresent()));
      query = Verbs.joinOn(kind, query, right.query(), requireNonNull(keys.get(true)));
      filter(requireNonNull(keys.get(false)));
    } else {
      List<Expression> owned = beside(right, conditions);
      query = Verbs.joinOn(kind, query, right.query(), owned);
    }
  }

  /** Adds a column that says whether each row has a match. */
  void mark(Ref mark, Relation right, List<Expression> on) {
    List<Expression> owned = beside(right, Ops.conjuncts(regrouped(Ops.concat(right.links(), on))));
    query = Verbs.markJoin(query, right.query(), owned, mark.name());
  }

  /** As {@link #own}, for conditions that also read another side. */
  private List<Expression> beside(Relation right, List<Expression> conditions) {
    List<Expression> others =
        Expressions.parts(conditions).stream()
            .filter(
                part ->
                    part instanceof Ref column && !right.query().heading().contains(column.name()))
            .toList();
    Iterator<Expression> owned = own(others).iterator();
    Map<Expression, Expression> replaced = new HashMap<>();
    others.forEach(column -> replaced.put(column, owned.next()));
    return new Rewriter(replaced::get, part -> part).apply(conditions);
  }

  /**
   * Leaves a row for each group: its keys, which are columns, and some outputs. A column among
   * those stands for its value in the first row.
   */
  void aggregate(List<Expression> groups, List<Output> outputs) {
    Iterator<Expression> values = own(Output.values(outputs)).iterator();
    List<Expression> keys = Ops.concat(keys(), groups).stream().distinct().toList();
    Map<String, Output> all = new LinkedHashMap<>();
    for (Expression key : keys) {
      if (key instanceof Ref column) {
        all.put(column.name(), Ops.output(column, column));
      }
    }
    outputs.forEach(output -> all.put(output.name(), output.with(values.next())));
    query = Verbs.aggregate(query, keys, List.copyOf(all.values()));
  }

  /** Keeps the first row of each combination of some columns, with some others. */
  void distinct(List<Expression> keys, List<Expression> carried) {
    aggregate(
        keys,
        carried.stream()
            .filter(Ref.class::isInstance)
            .map(column -> Ops.output((Ref) column, column))
            .toList());
  }

  /** Puts the elements of some lists in their place, a row for each. */
  void explode(List<String> lists, boolean keepEmpty) {
    query.markRead();
    query =
        Query.of(
            "Unnest",
            Pieces.map(Executor.table(query), rows -> Explode.of(rows, lists, keepEmpty, true)),
            List.of(query));
  }

  void sort(List<Ordering> order) {
    Iterator<Expression> values = own(Ordering.values(order)).iterator();
    List<Expression> keys = new ArrayList<>();
    List<Boolean> descending = new ArrayList<>();
    for (Ordering key : order) {
      Expression value = values.next();
      if (!(value instanceof Literal)) {
        if (key.nullsFirst()) {
          keys.add(Ops.call("isNotNull", value));
          descending.add(false);
        }
        keys.add(value);
        descending.add(key.descending());
      }
    }
    query = keys.isEmpty() ? query : Verbs.sort(query, keys, descending);
  }

  /** Keeps the rows from one position up to another. */
  void slice(long from, long to) {
    boolean limited = links.isEmpty() && to < Integer.MAX_VALUE;
    if (limited) {
      query = Verbs.limit(query, (int) to);
    }
    if (from > 0 || (!limited && to < WindowFunction.ENDLESS)) {
      Expression place = add(List.of(Ops.over("rowNumber", List.of(), List.of()))).get(0);
      filter(List.of(Ops.call("ge", place, Ops.of(from)), Ops.call("lt", place, Ops.of(to))));
    }
  }
}

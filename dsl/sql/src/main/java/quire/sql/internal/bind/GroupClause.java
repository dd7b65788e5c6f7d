package quire.sql.internal.bind;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.operator.aggregate.AggregateFunction;
import quire.core.internal.plan.Call;
import quire.core.internal.plan.Evaluator;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Expression.Literal;
import quire.core.internal.plan.Expression.Ref;
import quire.core.internal.plan.Expressions;
import quire.core.internal.plan.GroupingSets;
import quire.core.internal.plan.JoinNode;
import quire.core.internal.plan.Output;
import quire.core.internal.plan.Over;
import quire.core.internal.plan.Rewriter;

/** The groups of one SELECT, and the aggregates that its clauses ask for. */
final class GroupClause {

  /** An aggregate of the registry, and the order in which it must see the rows. */
  private record Wanted(Call call, List<Ordering> order) {}

  /** The subqueries in keys and in the operands of aggregates. */
  final Subqueries subqueries;

  private final Binding binding;
  private final Namespace outer;
  private final Namespace scope;
  private final Map<Wanted, Ref> aggregates = new LinkedHashMap<>();
  private final Map<List<Expression>, Ref> masks = new LinkedHashMap<>();
  private List<List<Expression>> sets = List.of(List.of());
  private List<Expression> keys = List.of();
  private final List<Output> constants = new ArrayList<>();
  private boolean asked;

  GroupClause(Binding binding, Namespace outer, Namespace scope) {
    this.binding = binding;
    this.outer = outer;
    this.scope = scope;
    subqueries = new Subqueries(binding, scope);
  }

  void by(List<List<Expression>> keySets) {
    asked = true;
    sets = keySets;
    keys = sets.stream().flatMap(List::stream).distinct().toList();
    if (sets.size() > 1) {
      // The rows before grouping lack the nulls that a key will have.
      scope.narrow(List.of());
    }
  }

  /** Groups by those of some values that read columns, and no aggregate or later column. */
  void byAll(List<Expression> values, Predicate<String> later) {
    Set<String> results = Expressions.columns(aggregates.values());
    by(
        List.of(
            values.stream()
                .filter(value -> !(value instanceof Literal))
                .filter(
                    value ->
                        Expressions.columns(value).stream().noneMatch(later.or(results::contains)))
                .toList()));
  }

  /**
   * Returns a key that the select list shows. A constant gets a column, for ROLLUP to make null.
   */
  Expression named(Expression key) {
    if (!(key instanceof Literal) || Ops.isUntyped(key)) {
      return key;
    }
    Ref column = binding.fresh("value", key.type());
    constants.add(Ops.output(column, key));
    return column;
  }

  boolean isNeeded() {
    return asked || !aggregates.isEmpty();
  }

  /** Returns whether all rows are one group. */
  boolean isWhole() {
    return keys.isEmpty() && sets.size() == 1;
  }

  boolean isKey(Expression column) {
    return Expressions.parts(keys).contains(column);
  }

  /** Returns the column of GROUPING, which has a bit for each key that a row's set lacks. */
  Expression mask(List<Expression> of) {
    if (of.isEmpty() || of.size() >= Long.SIZE || !keys.containsAll(of)) {
      throw new QuireException("The arguments of GROUPING must be terms of GROUP BY");
    }
    return masks.computeIfAbsent(of, any -> binding.fresh("grouping", DataType.LONG));
  }

  /** Returns a way to ask for aggregates that see the rows in an order, which may be empty. */
  AggregateCalls.Reducer reducer(List<Ordering> order) {
    return new AggregateCalls.Reducer() {
      @Override
      public Expression reduce(String function, List<Expression> operands, Object... options) {
        Set<String> read = Expressions.columns(operands);
        if (!read.isEmpty() && read.stream().allMatch(outer::covers)) {
          throw binding.refuse("In a subquery, an aggregate of the outer query's columns alone");
        }

        Call call = (Call) Ops.call(function, operands, options);
        boolean ordered = ((AggregateFunction) call.function()).seesOrder();
        return aggregates.computeIfAbsent(
            new Wanted(call, ordered ? order : List.of()),
            any -> binding.fresh(function, call.type()));
      }

      @Override
      public Expression within(String function, List<Expression> operands, Object... options) {
        return new Over((Call) Ops.call(function, operands, options), List.of(), true);
      }
    };
  }

  /**
   * Returns the rows of the groups.
   *
   * @param value the one result, if the caller takes a missing row for a null
   */
  QueryDraft apply(QueryDraft rows, @Nullable Expression value) {
    subqueries.join(rows);
    rows.define(constants);
    // The cast gives a bare NULL a column too.
    Iterator<Expression> added =
        rows.add(keys.stream().map(key -> Ops.cast(key, key.type())).toList()).iterator();
    Map<Expression, Expression> columns = new LinkedHashMap<>();
    keys.forEach(key -> columns.put(key, added.next()));
    List<Expression> read = new ArrayList<>();
    aggregates
        .keySet()
        .forEach(
            wanted -> read.addAll(Ops.concat(List.of(wanted.call), Ordering.values(wanted.order))));
    rows.own(read);
    rows.keys();
    QueryDraft result;
    if (sets.size() == 1) {
      result = group(rows, List.copyOf(columns.values()), value != null && isNullIfEmpty(value));
      result.define(masks(keys));
    } else {
      result = stack(rows, columns, read);
    }
    columns.keySet().removeIf(Literal.class::isInstance);
    result.groupedBy(columns);
    return result;
  }

  private List<Output> masks(Collection<Expression> set) {
    List<Output> outputs = new ArrayList<>();
    masks.forEach(
        (of, column) -> outputs.add(Ops.output(column, Ops.of(GroupingSets.mask(of, set)))));
    return outputs;
  }

  private static boolean counts(Call call) {
    return call.name().startsWith("count");
  }

  private boolean isNullIfEmpty(Expression value) {
    Map<Expression, Expression> empty = new HashMap<>();
    aggregates.forEach(
        (wanted, column) ->
            empty.put(column, Literal.of(column.type(), counts(wanted.call) ? 0L : null)));
    Expression result = new Rewriter(empty::get, part -> part).apply(value);
    return Expressions.parts(List.of(result)).stream()
            .noneMatch(part -> part instanceof Ref || Call.as("subquery", part) != null)
        && Evaluator.constant(result).filter(constant -> constant.value() == null).isPresent();
  }

  private QueryDraft group(QueryDraft rows, List<Expression> groups, boolean mayBeMissing) {
    List<List<Ordering>> orders =
        aggregates.keySet().stream()
            .map(Wanted::order)
            .filter(order -> !order.isEmpty())
            .distinct()
            .toList();
    List<Ordering> last = orders.isEmpty() ? List.of() : orders.get(orders.size() - 1);
    List<Output> outputs = new ArrayList<>();
    aggregates.forEach(
        (wanted, column) -> {
          Expression call = wanted.call;
          if (!wanted.order.isEmpty() && !wanted.order.equals(last)) {
            // Rows have one order at a time, so the aggregate is first computed as a window.
            rows.sort(wanted.order);
            Expression window =
                new Rewriter(
                        part -> null,
                        part ->
                            part instanceof Over over ? new Over(over.call(), groups, false) : part)
                    .apply(new Over(wanted.call, groups, false));
            call = Ops.call("first", rows.add(List.of(window)));
          }
          outputs.add(Ops.output(column, call));
        });
    rows.sort(last);
    rows.aggregate(groups, outputs);
    return groups.isEmpty() && !mayBeMissing ? complete(rows) : rows;
  }

  /** Gives a correlated aggregate of no keys its row also for the outer rows that match none. */
  private QueryDraft complete(QueryDraft rows) {
    if (rows.links().isEmpty()) {
      return rows;
    }
    QueryDraft all = new QueryDraft(binding, outer);
    all.join(JoinNode.Kind.LEFT, rows.relation(List.of()), List.of());
    all.define(zeroCounts());
    return all;
  }

  private List<Output> zeroCounts() {
    return aggregates.entrySet().stream()
        .filter(entry -> counts(entry.getKey().call))
        .map(
            entry ->
                Ops.output(entry.getValue(), Ops.call("coalesce", entry.getValue(), Ops.of(0L))))
        .toList();
  }

  /** Computes each grouping set, and stacks them. */
  private QueryDraft stack(
      QueryDraft rows, Map<Expression, Expression> columns, List<Expression> read) {
    List<Expression> results =
        Ops.concat(List.copyOf(aggregates.values()), List.copyOf(masks.values()));
    List<Expression> all = Ops.concat(List.copyOf(columns.values()), results);
    rows.keep(Ops.concat(List.copyOf(columns.values()), read));
    List<List<Expression>> groupings =
        sets.stream()
            .map(set -> keys.stream().filter(set::contains).map(columns::get).toList())
            .toList();
    Iterator<QueryDraft> drafts = groups(rows, groupings).iterator();
    List<Relation> parts = new ArrayList<>();
    for (List<Expression> set : sets) {
      List<Expression> groups = groupings.get(parts.size());
      QueryDraft part = drafts.next();
      part.define(masks(set));
      parts.add(
          part.relation(
              all.stream()
                  .map(
                      each ->
                          new Slot(
                              "value",
                              groups.contains(each) || results.contains(each)
                                  ? each
                                  : Ops.cast(Ops.NULL, each.type())))
                  .toList()));
    }
    Relation stacked = new SetOperations(binding, outer).stack(parts);
    QueryDraft result = new QueryDraft(binding, outer, stacked);
    Map<Expression, Output> named = new LinkedHashMap<>();
    for (int i = 0; i < all.size(); i++) {
      named.put(all.get(i), Ops.output((Ref) all.get(i), stacked.slots().get(i).value()));
    }
    result.define(List.copyOf(named.values()));
    return result;
  }

  private List<QueryDraft> groups(QueryDraft rows, List<List<Expression>> groupings) {
    if (!rows.links().isEmpty()
        || aggregates.keySet().stream().anyMatch(each -> !each.order.isEmpty())) {
      // The rows of each outer row, or in an order, are grouped as they are by a single set.
      Relation source = rows.relation(List.of());
      return groupings.stream()
          .map(groups -> group(new QueryDraft(binding, outer, source), groups, false))
          .toList();
    }
    List<Output> outputs = new ArrayList<>();
    aggregates.forEach((wanted, column) -> outputs.add(Ops.output(column, wanted.call)));
    return GroupingSets.groups(rows.query(), groupings, outputs).stream()
        .map(
            query ->
                new QueryDraft(binding, outer, new Relation(query, List.of(), List.of(), false)))
        .toList();
  }
}

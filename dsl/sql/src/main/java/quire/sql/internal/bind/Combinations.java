package quire.sql.internal.bind;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.IntStream;
import net.sf.jsqlparser.expression.operators.conditional.AndExpression;
import org.jspecify.annotations.Nullable;
import quire.core.internal.plan.Call;
import quire.core.internal.plan.Equality;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Expressions;
import quire.core.internal.plan.Heading;
import quire.core.internal.plan.Inequality;
import quire.core.internal.plan.JoinNode;

/** Joins relations on a condition, such as the items of FROM on WHERE. */
final class Combinations {
  private Combinations() {}

  /** Returns the combinations of rows that meet a condition. The scope is that of the items. */
  static QueryDraft apply(
      Binding binding,
      Namespace outer,
      Namespace scope,
      List<Relation> items,
      Scalars.Clause clause,
      @Nullable Object condition) {
    List<Expression> plain = new ArrayList<>();
    List<Object> nested = new ArrayList<>();
    for (Object conjunct :
        condition == null ? List.of() : Scalars.chain(condition, AndExpression.class)) {
      Subqueries probe = new Subqueries(binding, scope).skipped();
      Expression bound = new Scalars(binding, scope, clause, probe).condition(conjunct);
      if (probe.wereMet()) {
        nested.add(conjunct);
      } else {
        plain.add(bound);
      }
    }
    QueryDraft rows = product(binding, outer, items, Ops.conjuncts(plain));
    // Subqueries come last, so that they are correlated with no more rows than they need be.
    scope.narrow(List.of(rows.query()));
    List<Runnable> joins = new ArrayList<>();
    for (Object conjunct : nested) {
      Scalars scalars = new Scalars(binding, scope, clause);
      Expression rest = scalars.subqueries.conjunct(conjunct, scalars);
      if (scalars.subqueries.needJoins()) {
        joins.add(
            () -> {
              scalars.subqueries.join(rows);
              rows.filter(List.of(rest));
            });
      } else {
        rows.filter(List.of(rest));
      }
    }
    joins.forEach(Runnable::run);
    scope.narrow(List.of(rows.query()));
    return rows;
  }

  /**
   * The optimiser places every condition but those that may fail. SQL promises no order among
   * conditions, so these are placed here: on the one item that they read, or as the key of a join
   * that has no other.
   */
  private static QueryDraft product(
      Binding binding, Namespace outer, List<Relation> items, List<Expression> conditions) {
    List<Expression> open = new ArrayList<>(conditions);
    QueryDraft rows = null;
    for (Relation item : connected(items, conditions)) {
      Heading heading = item.query().heading();
      QueryDraft own = new QueryDraft(binding, outer, item);
      List<Expression> local = open.stream().filter(heading::covers).toList();
      if (local.stream().anyMatch(Expression::mayFail)) {
        own.filter(local);
        open.removeAll(local);
      }
      if (rows == null) {
        rows = own;
        continue;
      }
      Heading left = rows.query().heading();
      List<Expression> keys =
          open.stream().filter(each -> Equality.of(each, left, heading).isPresent()).toList();
      List<Expression> needed = keys.stream().allMatch(Expression::mayFail) ? keys : List.of();
      rows.join(JoinNode.Kind.INNER, own.relation(List.of()), needed);
      open.removeAll(needed);
      // With no key, bounds that may fail must stand right above their join to be searched for.
      List<Expression> bounds =
          open.stream().filter(rows.query().heading()::covers).filter(Expression::mayFail).toList();
      if (keys.isEmpty()
          && bounds.stream().anyMatch(each -> Inequality.isOne(each, left, heading))) {
        rows.filter(bounds);
        open.removeAll(bounds);
      }
    }
    rows = rows == null ? new QueryDraft(binding, outer) : rows;
    rows.filter(open);
    return rows;
  }

  /**
   * Returns the items in an order in which each has a key to one before it, where there is such an
   * order. The optimiser weighs only so many joins at once, and the others must not be products.
   */
  private static List<Relation> connected(List<Relation> items, List<Expression> conditions) {
    if (items.size() < 3 || items.stream().anyMatch(Relation::isCorrelated)) {
      return items;
    }
    Map<String, Integer> owners = new HashMap<>();
    for (int i = 0; i < items.size(); i++) {
      for (String name : items.get(i).query().heading().schema().names()) {
        owners.put(name, i);
      }
    }
    List<List<Integer>> ties =
        conditions.stream()
            .filter(each -> Call.as("eq", each) != null || Call.as("notDistinct", each) != null)
            .map(
                each ->
                    Expressions.columns(each).stream()
                        .filter(owners::containsKey)
                        .map(owners::get)
                        .distinct()
                        .toList())
            .filter(pair -> pair.size() == 2)
            .toList();
    NavigableSet<Integer> left = new TreeSet<>(IntStream.range(0, items.size()).boxed().toList());
    List<Relation> order = new ArrayList<>();
    while (!left.isEmpty()) {
      int next =
          ties.stream()
              .filter(pair -> left.contains(pair.get(0)) != left.contains(pair.get(1)))
              .map(pair -> pair.get(left.contains(pair.get(0)) ? 0 : 1))
              .min(Comparator.naturalOrder())
              .orElse(left.first());
      left.remove(next);
      order.add(items.get(next));
    }
    return order;
  }
}

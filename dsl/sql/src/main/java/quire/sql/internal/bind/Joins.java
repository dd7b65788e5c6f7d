package quire.sql.internal.bind;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import net.sf.jsqlparser.expression.operators.conditional.AndExpression;
import net.sf.jsqlparser.statement.select.Join;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.operator.join.AsOfSearch;
import quire.core.internal.plan.Call;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Expression.Ref;
import quire.core.internal.plan.Expressions;
import quire.core.internal.plan.JoinNode;
import quire.core.internal.plan.Output;
import quire.core.internal.plan.Query;
import quire.core.internal.plan.Verbs;
import quire.sql.internal.parse.SqlError;

/** Binds one JOIN. */
final class Joins {
  private static final Map<String, String> MIRRORED =
      Map.of("ge", "le", "le", "ge", "gt", "lt", "lt", "gt");

  private final Binding binding;
  private final Namespace outer;
  private final Join join;

  Joins(Binding binding, Namespace outer, Join join) {
    this.binding = binding;
    this.outer = outer;
    this.join = join;
  }

  Relation of(Relation left, Relation right) {
    if (join.getOnExpressions().size() > 1) {
      throw binding.refuse("A join nested in another without parentheses");
    }
    Object on = join.getOnExpressions().stream().findFirst().orElse(null);
    boolean using = join.isNatural() || !join.getUsingColumns().isEmpty();
    if ((on != null || using) == join.isCross() || (on != null && using)) {
      throw new QuireException("A JOIN has one of ON, USING, NATURAL and CROSS");
    }
    if ((join.isOuter() && !keepsUnmatched()) || (join.isSemi() && !join.isLeft())) {
      throw binding.refuse("This kind of join");
    }
    List<Relation> sides = List.of(left, right);
    Namespace scope = outer.within(sides);
    Scalars.Clause clause = Scalars.Clause.plain("ON");
    if (!keepsUnmatched() && !join.isAsOf() && !using) {
      return Combinations.apply(binding, outer, scope, sides, clause, on).relation(scope.slots());
    }
    Map<Slot, Slot> pairs = using ? pairs(left, right) : Map.of();
    List<Expression> conditions = new ArrayList<>();
    pairs.forEach(
        (a, b) -> {
          boolean time = join.isAsOf() && conditions.size() == pairs.size() - 1;
          conditions.add(Ops.compare(time ? "ge" : "eq", a.value(), b.value()));
        });
    QueryDraft first = new QueryDraft(binding, outer, left);
    QueryDraft second = new QueryDraft(binding, outer.within(List.of(left)), right);
    for (Object conjunct : on == null ? List.of() : Scalars.chain(on, AndExpression.class)) {
      Scalars scalars = new Scalars(binding, scope, clause);
      conditions.add(scalars.condition(conjunct));
      List<String> read = scalars.subqueries.columnsRead();
      if (read.stream().allMatch(right.query().heading()::contains)) {
        scalars.subqueries.join(second);
      } else if (read.stream().allMatch(left.query().heading()::contains)) {
        scalars.subqueries.join(first);
      } else {
        throw binding.refuse("In the ON of an outer join, a subquery that reads both sides");
      }
    }
    QueryDraft rows = join(first, second, Ops.conjuncts(conditions));
    return rows.relation(join.isSemi() ? left.slots() : merged(rows, scope.slots(), pairs));
  }

  private boolean keepsUnmatched() {
    return join.isLeft() || join.isRight() || join.isFull();
  }

  private QueryDraft join(QueryDraft left, QueryDraft right, List<Expression> conditions) {
    if (join.isFull() || join.isAsOf()) {
      QueryDraft both = new QueryDraft(binding, outer, left.relation(List.of()));
      both.join(JoinNode.Kind.INNER, right.relation(List.of()), conditions);
      if (!both.links().isEmpty() || !right.links().isEmpty()) {
        throw binding.refuse("A correlated FULL or ASOF join");
      }
      return join.isAsOf()
          ? asOf(left, right, conditions)
          : rows(Verbs.fullJoinOn(left.query(), right.query(), conditions));
    }
    if (join.isRight()) {
      if (Expressions.columns(right.links()).stream().anyMatch(left.query().heading()::contains)) {
        throw binding.refuse("A LATERAL subquery in a RIGHT join");
      }
      right.join(JoinNode.Kind.LEFT, left.relation(List.of()), conditions);
      return right;
    }
    JoinNode.Kind kind = join.isLeft() ? JoinNode.Kind.LEFT : JoinNode.Kind.INNER;
    if (join.isSemi()) {
      // The parser has no ANTI, and is given SEMI in its place.
      String written = binding.parsed.written(join).toLowerCase(Locale.ROOT);
      kind = written.matches("(?s)(left\\W+)?anti\\b.*") ? JoinNode.Kind.ANTI : JoinNode.Kind.SEMI;
    }
    left.join(kind, right.relation(List.of()), conditions);
    return left;
  }

  private QueryDraft rows(Query query) {
    return new QueryDraft(binding, outer, new Relation(query, List.of(), List.of(), false));
  }

  /** Returns the columns that USING or NATURAL makes equal. */
  private Map<Slot, Slot> pairs(Relation left, Relation right) {
    Set<String> ofRight = right.visible().stream().map(Slot::key).collect(Collectors.toSet());
    List<String> names =
        join.isNatural()
            ? left.visible().stream().map(Slot::key).filter(ofRight::contains).toList()
            : join.getUsingColumns().stream()
                .map(each -> Binding.key(each.getColumnName()))
                .toList();
    if (names.isEmpty()) {
      throw new QuireException("The sides of this NATURAL join have no column in common");
    }
    Map<Slot, Slot> pairs = new LinkedHashMap<>();
    names.forEach(name -> pairs.put(slot(left, name), slot(right, name)));
    return pairs;
  }

  private Slot slot(Relation side, String name) {
    return outer
        .within(List.of(side))
        .own("", name)
        .orElseThrow(
            () ->
                binding.unknown(
                    SqlError.Kind.UNKNOWN_COLUMN,
                    "column, on both sides,",
                    name,
                    side.slots().stream().map(Slot::name).toList()));
  }

  private List<Slot> merged(QueryDraft rows, List<Slot> slots, Map<Slot, Slot> pairs) {
    List<Slot> merged = new ArrayList<>();
    for (Slot slot : slots) {
      Slot other = pairs.get(slot);
      if (other != null) {
        Expression value =
            join.isFull()
                ? rows.add(List.of(Ops.coalesce(List.of(slot.value(), other.value())))).get(0)
                : (join.isRight() ? other : slot).value();
        merged.add(new Slot(slot.name(), value));
      }
      boolean hidden = slot.hidden() || other != null || pairs.containsValue(slot);
      merged.add(new Slot(slot.table(), slot.name(), slot.value(), hidden));
    }
    return merged;
  }

  private QueryDraft asOf(QueryDraft left, QueryDraft right, List<Expression> conditions) {
    List<List<Expression>> keys = new ArrayList<>();
    List<List<Expression>> times = new ArrayList<>();
    String order = "";
    for (Expression condition : conditions) {
      String function = condition instanceof Call call ? call.name() : "";
      if (!function.equals("eq") && !MIRRORED.containsKey(function)) {
        throw binding.refuse("In an ASOF join, a condition that is no comparison of the two sides");
      }
      int side = left.query().heading().covers(condition.inputs().get(0)) ? 0 : 1;
      List<Expression> pair =
          Ops.unify(List.of(condition.inputs().get(side), condition.inputs().get(1 - side)));
      if (!left.query().heading().covers(pair.get(0))
          || !right.query().heading().covers(pair.get(1))) {
        throw binding.refuse("In an ASOF join, a condition that is no comparison of the two sides");
      }
      if (function.equals("eq")) {
        keys.add(pair);
      } else {
        times.add(pair);
        order = side == 0 ? function : requireNonNull(MIRRORED.get(function));
      }
    }
    if (times.size() != 1 || join.isRight() || join.isFull() || join.isSemi()) {
      throw new QuireException("An ASOF join is inner or LEFT, and has exactly one inequality");
    }
    keys.addAll(times);
    Ref found = binding.fresh("found", DataType.BOOL);
    right.define(List.of(Ops.output(found, Ops.TRUE)));
    List<String> leftNames = named(left, keys, 0);
    List<String> rightNames = named(right, keys, 1);
    AsOfSearch.Rule rule =
        new AsOfSearch.Rule(
            order.startsWith("g") ? AsOfSearch.Direction.BACKWARD : AsOfSearch.Direction.FORWARD,
            order.endsWith("t"),
            null);
    QueryDraft rows =
        rows(
            Verbs.join(
                JoinNode.Kind.AS_OF, left.query(), leftNames, right.query(), rightNames, rule));
    rows.filter(join.isLeft() ? List.of() : List.of(found));
    return rows;
  }

  private List<String> named(QueryDraft rows, List<List<Expression>> pairs, int side) {
    List<Output> keys =
        pairs.stream()
            .map(pair -> Ops.output(binding.fresh("key", pair.get(side).type()), pair.get(side)))
            .toList();
    rows.define(keys);
    return keys.stream().map(Output::name).toList();
  }
}

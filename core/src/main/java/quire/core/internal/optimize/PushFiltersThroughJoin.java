package quire.core.internal.optimize;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import quire.core.internal.plan.Equality;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Expression.Ref;
import quire.core.internal.plan.Expressions;
import quire.core.internal.plan.FilterNode;
import quire.core.internal.plan.JoinNode;
import quire.core.internal.plan.Plan;
import quire.core.internal.plan.Rewriter;

/**
 * Gives each side of a join the conditions on its columns, and makes keys of equalities between the
 * two. One on keys is copied to the other side, and an OR over both sides also yields a weaker
 * condition for each.
 */
final class PushFiltersThroughJoin {

  private PushFiltersThroughJoin() {}

  static Plan push(JoinNode written, List<Expression> all) {
    boolean inner = written.kind() == JoinNode.Kind.INNER;
    List<Expression> conditions = new ArrayList<>(all);
    JoinNode join = inner ? takeKeys(written, conditions) : written;
    List<Expression> left = new ArrayList<>();
    List<Expression> right = new ArrayList<>();
    List<Expression> above = new ArrayList<>();
    for (Expression condition : conditions) {
      if (join.left().heading().covers(condition)) {
        left.add(condition);
      } else if (inner && join.right().heading().covers(condition)) {
        right.add(condition);
      } else {
        above.add(condition);
        PushFilters.implied(condition, join.left().heading()::covers).ifPresent(left::add);
        PushFilters.implied(condition, join.right().heading()::covers)
            .filter(any -> inner)
            .ifPresent(right::add);
      }
    }
    List<Expression> toLeft = copies(right, join.rightKeys(), join.leftKeys());
    if (join.kind() != JoinNode.Kind.AS_OF) {
      right.addAll(copies(left, join.leftKeys(), join.rightKeys()));
    }
    left.addAll(toLeft);
    return FilterNode.of(
        join.mapInputs(input -> PushFilters.push(input, input == join.left() ? left : right)),
        above);
  }

  /**
   * Moves equalities to a join's keys. One of several columns would fix its place, so it is a last
   * resort.
   */
  private static JoinNode takeKeys(JoinNode join, List<Expression> conditions) {
    List<Expression> left = new ArrayList<>(join.leftKeys());
    List<Expression> right = new ArrayList<>(join.rightKeys());
    for (boolean simple : List.of(true, false)) {
      for (Iterator<Expression> each = conditions.iterator();
          each.hasNext() && (simple || left.isEmpty()); ) {
        Equality keys =
            Equality.of(each.next(), join.left().heading(), join.right().heading()).orElse(null);
        if (keys != null
            && (!simple || (JoinGraph.isKey(keys.left()) && JoinGraph.isKey(keys.right())))) {
          left.add(keys.left());
          right.add(keys.right());
          each.remove();
        }
      }
    }
    return new JoinNode(
        join.kind(), join.left(), join.right(), JoinNode.Match.on(left, right), join.heading());
  }

  /** Returns those conditions that read only keys, as they read the other side's keys. */
  private static List<Expression> copies(
      List<Expression> conditions, List<Expression> keys, List<Expression> others) {
    Map<String, Expression> twins = new HashMap<>();
    for (int i = 0; i < keys.size(); i++) {
      Expression other = others.get(i);
      // The two zeros match each other, and a condition could tell them apart.
      if (keys.get(i) instanceof Ref key
          && key.type().equals(other.type())
          && !key.type().isFloating()
          && !other.mayFail()) {
        twins.put(key.name(), other);
      }
    }
    return Rewriter.ofColumns(twins::get)
        .apply(
            conditions.stream()
                .filter(condition -> twins.keySet().containsAll(Expressions.columns(condition)))
                .toList());
  }
}

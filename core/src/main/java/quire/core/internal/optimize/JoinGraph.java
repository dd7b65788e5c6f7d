package quire.core.internal.optimize;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Expressions;
import quire.core.internal.plan.FilterNode;
import quire.core.internal.plan.JoinNode;
import quire.core.internal.plan.Plan;

/**
 * Joins that may be done in any order, as their inputs and what ties those together. A set of
 * inputs is a mask, with a bit for each in the order as written.
 */
final class JoinGraph {
  private static final int MOST_JOINS = 40;

  /**
   * An input.
   *
   * @param join the join that it is the right side of, unless that is inner. It can only be joined
   *     that way, to inputs that have the left keys.
   * @param needs those inputs
   */
  record Input(Plan plan, @Nullable JoinNode join, long needs) {
    boolean hasColumns() {
      return join == null || join.kind().pairs();
    }
  }

  /** An expression over some inputs. */
  record Tie(Expression value, long inputs) {}

  final List<Input> inputs = new ArrayList<>();

  /** Sets of keys that are all equal, each key over one input. */
  final List<List<Tie>> equalKeys = new ArrayList<>();

  /** The other conditions, each over several inputs or one that may have no match. */
  final List<Tie> conditions = new ArrayList<>();

  private int joins;

  /**
   * Collects the joins at the top of a plan, which must be {@linkplain #isLoose loose} or inner.
   */
  JoinGraph(Plan plan) {
    if (isLoose(plan)) {
      collect(plan);
      return;
    }
    JoinNode join = (JoinNode) plan;
    join.inputs().forEach(input -> inputs.add(new Input(input, null, 0)));
    for (int i = 0; i < join.leftKeys().size(); i++) {
      equalKeys.add(
          List.of(new Tie(join.leftKeys().get(i), 1), new Tie(join.rightKeys().get(i), 2)));
    }
  }

  /**
   * Returns whether a plan is a join, perhaps filtered, that may change places with its neighbours.
   */
  static boolean isLoose(Plan plan) {
    if (plan instanceof FilterNode filter) {
      return filter.input() instanceof JoinNode && isLoose(filter.input()) && !filter.mayFail();
    }
    return plan instanceof JoinNode join
        && join.kind() != JoinNode.Kind.AS_OF
        && !join.mayFail()
        && !join.guardsRight()
        && Stream.concat(join.leftKeys().stream(), join.rightKeys().stream())
            .allMatch(JoinGraph::isKey);
  }

  /** Returns whether a key can go wherever its one column does. */
  static boolean isKey(Expression value) {
    return !value.mayFail() && Expressions.columns(value).size() == 1;
  }

  private void collect(Plan plan) {
    if (!isLoose(plan) || joins == MOST_JOINS) {
      inputs.add(new Input(plan, null, 0));
    } else if (plan instanceof FilterNode filter) {
      collect(filter.input());
      filter.conditions().forEach(condition -> conditions.add(tie(condition)));
    } else {
      JoinNode join = (JoinNode) plan;
      joins++;
      collect(join.left());
      if (join.kind() != JoinNode.Kind.INNER) {
        inputs.add(
            new Input(join.right(), join, owners(join.leftKeys()) | owners(join.conditions())));
        return;
      }
      collect(join.right());
      for (int i = 0; i < join.leftKeys().size(); i++) {
        equate(tie(join.leftKeys().get(i)), tie(join.rightKeys().get(i)));
      }
    }
  }

  private void equate(Tie a, Tie b) {
    Set<Tie> all = new LinkedHashSet<>();
    equalKeys.removeIf(keys -> (keys.contains(a) || keys.contains(b)) && all.addAll(keys));
    Collections.addAll(all, a, b);
    equalKeys.add(List.copyOf(all));
  }

  Tie tie(Expression value) {
    return new Tie(value, owners(List.of(value)));
  }

  private long owners(List<Expression> values) {
    Set<String> columns = Expressions.columns(values);
    long owners = 0;
    for (int i = 0; i < inputs.size(); i++) {
      owners |= columns.stream().anyMatch(inputs.get(i).plan.heading()::contains) ? 1L << i : 0;
    }
    return owners;
  }

  /**
   * Returns the input that is all of a set, if it must be the right side of a join that is not
   * inner.
   */
  @Nullable JoinNode outerJoinOf(long set) {
    return Long.bitCount(set) == 1 ? inputs.get(Long.numberOfTrailingZeros(set)).join : null;
  }

  /** Returns pairs of keys, one from each set, whose equality makes all that should be equal so. */
  List<List<Tie>> keysBetween(long left, long right) {
    List<List<Tie>> pairs = new ArrayList<>();
    for (List<Tie> keys : equalKeys) {
      List<Tie> a = unsettled(keys, left);
      List<Tie> b = unsettled(keys, right);
      if (!a.isEmpty() && !b.isEmpty()) {
        a.forEach(key -> pairs.add(List.of(key, b.get(0))));
        b.stream().skip(1).forEach(key -> pairs.add(List.of(a.get(0), key)));
      }
    }
    return pairs;
  }

  /**
   * Keys from several inputs of a set have been made equal by its joins, and one speaks for all.
   */
  private static List<Tie> unsettled(List<Tie> keys, long set) {
    List<Tie> own = keys.stream().filter(key -> (key.inputs & set) != 0).toList();
    return own.stream().allMatch(key -> key.inputs == own.get(0).inputs) ? own : own.subList(0, 1);
  }

  /** Returns the conditions that can be tested once two sets are joined, and not before. */
  List<Expression> conditionsBetween(long left, long right) {
    return conditions.stream()
        .filter(
            each ->
                (each.inputs & ~(left | right)) == 0
                    && !isTested(each, left)
                    && !isTested(each, right))
        .map(Tie::value)
        .toList();
  }

  private static boolean isTested(Tie condition, long set) {
    return Long.bitCount(set) > 1 && (condition.inputs & ~set) == 0;
  }
}

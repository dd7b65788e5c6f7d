package quire.core.internal.optimize;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import quire.core.internal.optimize.JoinGraph.Tie;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.JoinNode;

/**
 * Finds the cheapest order of some joins: among all orders for up to ten inputs, and above that by
 * taking the join with the smallest result next. Costs are in probes of one row.
 */
final class JoinSearch {
  private static final int MOST_EXHAUSTIVE = 10;
  private static final double BUILD = 4;
  private static final double EMIT = 2;
  private static final double SORT = 8;
  private static final double GROUP = 8;

  /**
   * An input, or a join of two trees in which the right one is built.
   *
   * @param first the input whose rows flow through the topmost pipeline
   */
  record Tree(long set, double rows, double cost, int first, List<Tree> sides) {}

  /** The spreads of the keys by which two sets are joined. */
  private record Keys(List<Spread> left, List<Spread> right) {}

  private final JoinGraph graph;
  private final Estimates estimates;
  private final Map<Tie, Spread> spreads = new HashMap<>();
  private final Map<Long, Double> rows = new HashMap<>();
  private final long[] neighbours;
  private double restoring;

  private JoinSearch(JoinGraph graph, Estimates estimates) {
    this.graph = graph;
    this.estimates = estimates;
    neighbours =
        graph.equalKeys.stream()
            .mapToLong(keys -> keys.stream().mapToLong(Tie::inputs).reduce(0, (a, b) -> a | b))
            .toArray();
  }

  static Tree best(JoinGraph graph, Estimates estimates, Visibility order) {
    JoinSearch search = new JoinSearch(graph, estimates);
    List<Tree> leaves =
        IntStream.range(0, graph.inputs.size())
            .mapToObj(
                i -> new Tree(1L << i, estimates.rows(graph.inputs.get(i).plan()), 0, i, List.of()))
            .toList();
    // What it costs to restore the order depends on the size of the result, which any order tells.
    Tree greedy = search.greedy(leaves);
    search.restoring =
        greedy.rows * (order == Visibility.ROWS ? SORT : order == Visibility.GROUPS ? 1 : 0);
    Tree best = leaves.size() <= MOST_EXHAUSTIVE ? search.exhaustive(leaves) : null;
    return best != null ? best : search.greedy(leaves);
  }

  /** Returns null if every order needs a cross product of inputs that keys tie to others. */
  private @Nullable Tree exhaustive(List<Tree> leaves) {
    @Nullable Tree[] best = new Tree[1 << leaves.size()];
    leaves.forEach(leaf -> best[(int) leaf.set] = leaf);
    for (int set = 1; set < best.length; set++) {
      for (int right = (set - 1) & set; right > 0; right = (right - 1) & set) {
        Tree known = best[set];
        Tree joined =
            join(
                best[set ^ right],
                best[right],
                known == null ? Double.POSITIVE_INFINITY : known.cost,
                false);
        best[set] = joined != null && (known == null || joined.cost < known.cost) ? joined : known;
      }
    }
    return best[best.length - 1];
  }

  private Tree greedy(List<Tree> leaves) {
    List<Tree> trees = new ArrayList<>();
    List<Tree> joins = new ArrayList<>();
    leaves.forEach(leaf -> add(leaf, trees, joins, false));
    while (trees.size() > 1) {
      if (joins.isEmpty()) {
        List<Tree> again = new ArrayList<>();
        trees.forEach(tree -> add(tree, again, joins, true));
      }
      Tree next =
          Collections.min(
              joins, Comparator.comparingDouble(Tree::rows).thenComparingDouble(Tree::cost));
      trees.removeIf(tree -> (tree.set & next.set) != 0);
      joins.removeIf(tree -> (tree.set & next.set) != 0);
      add(next, trees, joins, false);
    }
    return trees.get(0);
  }

  /** Adds a tree to some, and its joins with them to theirs. */
  private void add(Tree tree, List<Tree> trees, List<Tree> joins, boolean crossing) {
    for (Tree other : trees) {
      Stream.of(
              join(other, tree, Double.POSITIVE_INFINITY, crossing),
              join(tree, other, Double.POSITIVE_INFINITY, crossing))
          .filter(Objects::nonNull)
          .forEach(joins::add);
    }
    trees.add(tree);
  }

  /** Returns the join of two trees, unless nothing ties them or it is bound to cost too much. */
  private @Nullable Tree join(
      @Nullable Tree left, @Nullable Tree right, double limit, boolean crossing) {
    if (left == null
        || right == null
        || left.cost + right.cost + left.rows > limit
        || graph.outerJoinOf(left.set) != null) {
      return null;
    }
    JoinNode outer = graph.outerJoinOf(right.set);
    if (outer != null
        ? (graph.inputs.get(right.first).needs() & ~left.set) != 0
        : !crossing
            && !areTied(left.set, right.set)
            && (areTied(left.set, ~left.set) || areTied(right.set, ~right.set))) {
      return null;
    }
    JoinNode.Kind kind = outer == null ? JoinNode.Kind.INNER : outer.kind();
    Keys keys =
        outer == null
            ? keys(left.set, right.set)
            : new Keys(spreads(outer.leftKeys()), spreads(outer.rightKeys()));
    double result =
        rows.computeIfAbsent(
            left.set | right.set,
            set ->
                Estimates.joined(kind, left.rows, right.rows, keys.left, keys.right)
                    * Math.pow(
                        Estimates.SHARE, graph.conditionsBetween(left.set, right.set).size()));
    // Each side's keys are passed to the other, if that saves grouping or building.
    double ofRight = Estimates.share(left.rows, keys.left, keys.right);
    double built = outer == null ? right.rows : right.rows * ofRight;
    double cost = left.cost + right.cost + left.rows + BUILD * built + EMIT * result;
    cost +=
        GROUP
            * (grouped(right) * ofRight
                + grouped(left)
                    * (outer == null ? Estimates.share(right.rows, keys.right, keys.left) : 1));
    if (kind.pairs() && (Spread.of(keys.right).repeats() || result > left.rows)) {
      cost += SORT * (built + result);
    }
    return new Tree(
        left.set | right.set,
        result,
        right.first == 0 ? cost + restoring : cost,
        left.first,
        List.of(left, right));
  }

  private double grouped(Tree tree) {
    return tree.sides.isEmpty() ? estimates.grouped(graph.inputs.get(tree.first).plan()) : 0;
  }

  private boolean areTied(long left, long right) {
    for (long tied : neighbours) {
      if ((tied & left) != 0 && (tied & right) != 0) {
        return true;
      }
    }
    return false;
  }

  private Keys keys(long left, long right) {
    Keys keys = new Keys(new ArrayList<>(), new ArrayList<>());
    for (int i = 0; i < neighbours.length; i++) {
      if ((neighbours[i] & left) != 0 && (neighbours[i] & right) != 0) {
        keys.left.add(spread(graph.equalKeys.get(i), left));
        keys.right.add(spread(graph.equalKeys.get(i), right));
      }
    }
    return keys;
  }

  private Spread spread(List<Tie> equal, long set) {
    Spread all = new Spread(Double.POSITIVE_INFINITY, 0);
    for (Tie key : equal) {
      all = (key.inputs() & set) != 0 ? all.and(spread(key)) : all;
    }
    return all;
  }

  private List<Spread> spreads(List<Expression> keys) {
    return keys.stream().map(key -> spread(graph.tie(key))).toList();
  }

  private Spread spread(Tie key) {
    return spreads.computeIfAbsent(
        key,
        any ->
            estimates.spread(
                graph.inputs.get(Long.numberOfTrailingZeros(key.inputs())).plan(), key.value()));
  }
}

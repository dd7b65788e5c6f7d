package quire.core.internal.exec;

import static java.util.Objects.requireNonNull;

import io.vavr.collection.Iterator;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import quire.core.internal.exec.Flow.Lane;
import quire.core.internal.function.scalar.Logic;
import quire.core.internal.operator.group.Groups;
import quire.core.internal.operator.join.AsOfSearch;
import quire.core.internal.operator.join.JoinTable;
import quire.core.internal.operator.join.Matches;
import quire.core.internal.optimize.Optimizer;
import quire.core.internal.plan.Evaluator;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Expressions;
import quire.core.internal.plan.JoinNode;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Sequence;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;

/** Builds the right side of a join, and adds its probe to the pipeline of the left. */
record Probes(Pipelines pipelines, JoinNode join, Set<String> needed) {
  // Names for columns that last only as long as this join is put together. No text has them.
  private static final String NUMBERS = "\uD800numbers";
  private static final String LEFT_ROW = "\uD800left";

  private static final int ROWS_PER_HINT = 8;

  Flows flows() {
    Set<String> ofLeft = ofLeft();
    Set<String> ofRight = ofRight();
    boolean asOf = join.kind() == JoinNode.Kind.AS_OF;
    if (asOf && !Pipelines.mayBeLarge(join.right())) {
      Flows left = pipelines.flows(join.left(), ofLeft);
      return join(() -> left, Flow.of(pipelines.lazyTable(join.right(), ofRight)));
    }
    Flows first =
        join.guardsRight()
            ? pipelines.flows(join.left(), ofLeft).map(piece -> piece.close(ofLeft))
            : null;
    if (first != null
        && Iterator.ofAll(first.pieces()).forAll(piece -> piece.rows().atMost(1) == 0)) {
      return first;
    }
    Supplier<Flows> left = () -> first != null ? first : pipelines.flows(join.left(), ofLeft);
    Flows right = right(ofRight).settled(ofRight);
    int equal = join.leftKeys().size() - (asOf ? 1 : 0);
    if (!right.divided()) {
      return join(left, right.only());
    }
    return join.kind() == JoinNode.Kind.PASSED
        ? left.get()
        : ByRanges.join(
            new ByRanges.Side(left.get(), ofLeft, join.leftKeys().subList(0, equal)),
            new ByRanges.Side(right, ofRight, join.rightKeys().subList(0, equal)),
            needed,
            new LargeRight(new Probes(pipelines, join, ByRanges.withPlace(needed)))::join);
  }

  private Set<String> read() {
    return Expressions.columns(needed, join.conditions());
  }

  Set<String> ofLeft() {
    return Expressions.columns(read(), join.leftKeys());
  }

  Set<String> ofRight() {
    return Expressions.columns(read(), join.rightKeys());
  }

  Flows join(Supplier<Flows> left, Flow right) {
    Set<String> ofLeft = ofLeft();
    if (join.kind() == JoinNode.Kind.AS_OF) {
      return left.get().map(piece -> asOf(piece.close(ofLeft), right));
    }
    Flow built = right.built(ofRight());
    JoinTable table = build(built.evaluator().vectors(join.rightKeys()), built);
    return left.get().expand(ofLeft, piece -> probe(piece, built, table, ofLeft, read()));
  }

  /** Where only its keys count, a large side is built from the distinct ones of each piece. */
  private Flows right(Set<String> ofRight) {
    Flows right = pipelines.flows(join.right(), ofRight);
    if (right.divided()
        && join.conditions().isEmpty()
        && (!join.kind().pairs() || join.kind() == JoinNode.Kind.MARK)) {
      right =
          right.map(
              piece -> {
                Table rows = piece.table(ofRight);
                Groups groups =
                    Groups.of(Evaluator.of(rows).vectors(join.rightKeys()), rows.size());
                return Flow.of(
                    Materializer.table(
                        rows.take(
                            groups.firstRows(), Extent.of(Math.min(rows.size(), groups.count())))));
              });
    }
    return right;
  }

  private Flow probe(Flow open, Flow right, JoinTable table, Set<String> ofLeft, Set<String> read) {
    if (!Optimizer.isEnabled()) {
      // As written, a join finds all its left rows, even those that no key could match.
      open.rows().size();
    }
    boolean inner = join.kind() == JoinNode.Kind.INNER;
    Flow sifted = table.hashes() && join.leftKeys().size() > 1 ? hinted(open, right) : open;
    Flow left =
        table.streams() && (inner || join.conditions().isEmpty()) ? sifted : sifted.close(ofLeft);
    List<Vector> keys = left.evaluator().vectors(join.leftKeys());
    Matches matches = table.probe(keys, left.rows());
    left = table.streams() ? left.keeping(keys) : left;
    if (join.conditions().isEmpty()) {
      return add(join.kind(), left, right, matches, left.isDirect(join.leftKeys()), needed);
    }
    read.add(LEFT_ROW);
    Flow numbered = inner ? left : left.adding(Map.of(LEFT_ROW, Lane.of(Sequence.ROWS)));
    RangeProbe ranges = RangeProbe.of(join, numbered, right, matches, read);
    if (ranges != null && (inner || ranges.testsAll())) {
      return ranges.flow(join.kind(), needed);
    }
    boolean direct = inner && left.isDirect(join.leftKeys());
    Flow passed =
        ranges != null
            ? ranges.flow(JoinNode.Kind.INNER, read)
            : Pipelines.filter(
                add(JoinNode.Kind.INNER, numbered, right, matches, direct, read),
                join.conditions());
    if (inner) {
      return passed;
    }
    // The pairs that pass the conditions become the built side of a join on the left row's number.
    Flow pairs = passed.close(read);
    Matches passing =
        build(List.of(pairs.vector(LEFT_ROW)), pairs).probe(List.of(Sequence.ROWS), left.rows());
    return add(join.kind(), left, pairs.close(right.columns().keySet()), passing, true, needed);
  }

  /** Where far more rows are probed than built, single keys may rule most of them out first. */
  private Flow hinted(Flow left, Flow right) {
    int built = right.rows().size();
    boolean pays =
        Optimizer.isEnabled()
            && Set.of(JoinNode.Kind.INNER, JoinNode.Kind.SEMI).contains(join.kind())
            && left.rows().isKnown()
            && left.rows().size() / ROWS_PER_HINT > built;
    Flow flow = left;
    for (int k = 0; pays && k < join.leftKeys().size(); k++) {
      List<Expression> key = join.leftKeys().subList(k, k + 1);
      Optional<Vector> hint =
          left.isDirect(key) && !join.rightKeys().get(k).mayFail()
              ? JoinTable.hint(
                  right.evaluator().vector(join.rightKeys().get(k)),
                  built,
                  left.evaluator().vector(key.get(0)))
              : Optional.empty();
      flow = hint.isPresent() ? flow.where(hint.get(), true) : flow;
    }
    return flow;
  }

  private JoinTable build(List<Vector> keys, Flow side) {
    JoinTable table = new JoinTable(keys, side.rows().size());
    pipelines.account(join, table.footprint());
    return table;
  }

  private static Flow add(
      JoinNode.Kind kind,
      Flow left,
      Flow right,
      Matches matches,
      boolean direct,
      Set<String> wanted) {
    if (!kind.pairs()) {
      return left.where(
          kind == JoinNode.Kind.ANTI ? Logic.not(matches.found()) : matches.found(), direct);
    }
    Flow matched =
        kind == JoinNode.Kind.INNER
            ? left.where(matches.found(), direct).carrying(matches.carried())
            : left.carrying(
                matches.carried().stream().filter(vector -> !vector.mayFail()).toList());
    if (matches.unique() || kind == JoinNode.Kind.MARK) {
      return matched.adding(right.through(matches.numbers()));
    }
    // A row with several matches becomes several rows, which start a pipeline of their own.
    Set<String> kept = new HashSet<>(wanted);
    kept.add(NUMBERS);
    Flow rows =
        matched.adding(Map.of(NUMBERS, Lane.of(Sequence.ROWS, matches.numbers()))).close(kept);
    Matches.Pairs pairs =
        matches.pairs(rows.vector(NUMBERS), rows.rows().size(), kind == JoinNode.Kind.LEFT);
    return paired(rows, right, pairs, wanted);
  }

  /** Returns the pipeline that starts from the pairs of two closed ones. */
  static Flow paired(Flow rows, Flow right, Matches.Pairs pairs, Set<String> wanted) {
    Map<String, Lane> columns = rows.through(pairs.probing());
    columns.putAll(right.through(pairs.built()));
    boolean ordered =
        !rows.order().isEmpty()
            && !right.order().isEmpty()
            && Collections.disjoint(rows.order(), right.order());
    return Flow.of(
            pairs.size(), columns, ordered ? Flow.plus(rows.order(), right.order()) : List.of())
        .close(wanted);
  }

  private Flow asOf(Flow left, Flow right) {
    return left.adding(right.through(nearest(left, right))).close(needed);
  }

  /** Returns the right row that an as-of join gives each left one. Both flows must be closed. */
  Vector nearest(Flow left, Flow right) {
    List<Vector> leftKeys = left.evaluator().vectors(join.leftKeys());
    List<Vector> rightKeys = right.evaluator().vectors(join.rightKeys());
    int last = leftKeys.size() - 1;
    return new AsOfSearch(
            Named.of("time", leftKeys.get(last)),
            rightKeys.get(last),
            requireNonNull(join.match().asOf()))
        .rows(leftKeys.subList(0, last), left.rows(), rightKeys.subList(0, last), right.rows());
  }
}

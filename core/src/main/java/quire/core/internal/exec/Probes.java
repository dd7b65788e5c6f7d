package quire.core.internal.exec;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import quire.core.Field;
import quire.core.internal.exec.Flow.Lane;
import quire.core.internal.function.scalar.Logic;
import quire.core.internal.operator.join.AsOf;
import quire.core.internal.operator.join.JoinTable;
import quire.core.internal.operator.join.Matches;
import quire.core.internal.plan.Expressions;
import quire.core.internal.plan.JoinNode;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Sequence;
import quire.core.internal.vector.Vector;

/** Builds the right side of a join, and adds its probe to the pipeline of the left. */
record Probes(Pipelines pipelines, JoinNode join, Set<String> needed) {
  Flow flow() {
    Set<String> ofLeft = Expressions.columns(needed, join.leftKeys());
    Set<String> ofRight =
        Expressions.columns(join.kind().pairs() ? needed : Set.of(), join.rightKeys());
    if (join.kind() == JoinNode.Kind.AS_OF) {
      return asOf(
          pipelines.flow(join.left(), ofLeft).close(ofLeft),
          Flow.of(pipelines.lazyTable(join.right(), ofRight)));
    }
    Flow right = pipelines.flow(join.right(), ofRight).close(ofRight);
    JoinTable table =
        new JoinTable(right.evaluator().vectors(join.rightKeys()), right.rows().size());
    pipelines.account(join, table.footprint());
    Flow open = pipelines.flow(join.left(), ofLeft);
    Flow left = table.streams() ? open : open.close(ofLeft);
    Matches matches = table.probe(left.evaluator().vectors(join.leftKeys()), left.rows());
    boolean direct = left.isDirect(join.leftKeys());
    if (!join.kind().pairs()) {
      return left.where(
          join.kind() == JoinNode.Kind.ANTI ? Logic.not(matches.found()) : matches.found(), direct);
    }
    Flow matched =
        (join.kind() == JoinNode.Kind.INNER ? left.where(matches.found(), direct) : left)
            .carrying(matches.carried());
    return matches.unique()
        ? matched.adding(right.through(matches.numbers()))
        : repeat(matched, right, matches);
  }

  /** A row with several matches becomes several rows, which start a pipeline of their own. */
  private Flow repeat(Flow matched, Flow right, Matches matches) {
    // The built side's columns are not here yet, so the name of one is free.
    String numbers =
        join.right().heading().schema().stream().map(Field::name).findFirst().orElse("\0");
    Set<String> kept = new HashSet<>(needed);
    kept.add(numbers);
    Flow left =
        matched.adding(Map.of(numbers, Lane.of(Sequence.ROWS, matches.numbers()))).close(kept);
    Matches.Pairs pairs =
        matches.pairs(left.vector(numbers), left.rows().size(), join.kind() == JoinNode.Kind.LEFT);
    Map<String, Lane> columns = left.through(pairs.probing());
    columns.remove(numbers);
    columns.putAll(right.through(pairs.built()));
    boolean ordered = !left.order().isEmpty() && !right.order().isEmpty();
    return Flow.of(
            pairs.size(), columns, ordered ? Flow.plus(left.order(), right.order()) : List.of())
        .close(needed);
  }

  private Flow asOf(Flow left, Flow right) {
    List<Vector> leftKeys = left.evaluator().vectors(join.leftKeys());
    List<Vector> rightKeys = right.evaluator().vectors(join.rightKeys());
    int last = leftKeys.size() - 1;
    Vector rows =
        new AsOf(Named.of("time", leftKeys.get(last)), rightKeys.get(last), join.tolerance())
            .rows(leftKeys.subList(0, last), left.rows(), rightKeys.subList(0, last), right.rows());
    return left.adding(right.through(rows)).close(needed);
  }
}

package quire.core.internal.exec;

import io.vavr.collection.Iterator;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import quire.core.internal.data.Tuning;
import quire.core.internal.operator.join.JoinTable;
import quire.core.internal.plan.JoinNode;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Pieces;
import quire.core.internal.vector.Sequence;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;

/**
 * A join whose right rows may be too many for one table, and have no key left to be divided by. It
 * meets them a piece at a time.
 */
record LargeRight(Probes probes) {
  /** Returns rows among which the matches of each left row are in order. */
  Iterable<Flow> join(Flows left, Flows right) {
    if (!right.divided()) {
      return probes.join(() -> left, right.only()).pieces();
    }
    List<Table> pieces = smaller(right, probes.ofRight());
    JoinNode.Kind kind = probes.join().kind();
    if (kind == JoinNode.Kind.AS_OF) {
      return Iterator.ofAll(smaller(left, probes.ofLeft()))
          .map(rows -> asOf(Flow.of(rows), pieces));
    }
    List<Table> found = new ArrayList<>();
    Flows lonely = left;
    for (Table piece : pieces) {
      switch (kind) {
        case INNER, LEFT -> found.addAll(probe(JoinNode.Kind.INNER, left, piece));
        case SEMI -> found.addAll(probe(kind, lonely, piece));
        case MARK ->
            found.addAll(probe(kind, Flows.of(probe(JoinNode.Kind.SEMI, lonely, piece)), piece));
        default -> {}
      }
      if (kind != JoinNode.Kind.INNER) {
        lonely = Flows.of(probe(JoinNode.Kind.ANTI, lonely, piece));
      }
    }
    found.addAll(probe(kind, lonely, pieces.get(0).head(0)));
    return found.stream().map(rows -> Flow.of(rows).close(probes.needed())).toList();
  }

  private static List<Table> smaller(Flows rows, Set<String> read) {
    return rows.tables(read).stream()
        .flatMap(table -> Pieces.cut(table, Tuning.piece()).stream())
        .toList();
  }

  /** The rows are found at once, which lets go of the piece's table. */
  private List<Table> probe(JoinNode.Kind kind, Flows left, Table right) {
    JoinNode join = probes.join();
    Set<String> needed = kind.pairs() ? probes.needed() : probes.ofLeft();
    Probes own =
        new Probes(
            probes.pipelines(), JoinNode.of(kind, join.left(), join.right(), join.match()), needed);
    return own.join(() -> left, Flow.of(right)).tables(needed).stream()
        .map(rows -> rows.head(rows.size()))
        .toList();
  }

  /** Of the right rows so far, only those that are the nearest to some left row are kept. */
  private Flow asOf(Flow left, List<Table> pieces) {
    Table kept = pieces.get(0).head(0);
    for (Table piece : pieces) {
      Flow right = Flow.of(Pieces.concat(List.of(kept, piece)));
      Vector chosen =
          new JoinTable(List.of(probes.nearest(left, right)), left.rows().size())
              .probe(List.of(Sequence.ROWS), right.rows())
              .found();
      kept = Materializer.table(right.where(chosen, false).table(probes.ofRight()));
    }
    return probes.join(() -> Flows.of(left), Flow.of(kept)).only();
  }
}

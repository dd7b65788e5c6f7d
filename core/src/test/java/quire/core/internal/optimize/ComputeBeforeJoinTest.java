package quire.core.internal.optimize;

import static quire.core.internal.optimize.Plans.assertRewrites;
import static quire.core.internal.optimize.Plans.call;
import static quire.core.internal.optimize.Plans.join;
import static quire.core.internal.optimize.Plans.table;
import static quire.core.internal.plan.JoinNode.Kind.INNER;
import static quire.core.internal.plan.JoinNode.Kind.LEFT;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import quire.core.Column;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.Series;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.JoinNode;
import quire.core.internal.plan.Output;
import quire.core.internal.plan.Query;
import quire.core.internal.plan.Verbs;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Table;

/** Plans before and after {@link ComputeBeforeJoin}. */
class ComputeBeforeJoinTest {
  private static Query byUpperCaseName(JoinNode.Kind kind) {
    Query visits =
        table(Column.ofInts("who", IntStream.range(0, 100_000).map(i -> i % 2).toArray()));
    Cursor names =
        Cursor.of(
            Column.ofInts("id", 0, 1),
            Column.of("name", DataType.STRING, Series.copyOf(List.of("a", "b"))));
    Query people = Query.of("Scan", Materializer.table(Table.of(names)), List.of());
    Query joined = join(kind, visits, "who", people, "id");
    Expression key = call(joined, "upper", "name");
    return Verbs.aggregate(joined, List.of(key), List.of(Output.of("key", key)));
  }

  @Test
  void computesAFunctionOfTextOnceForEachBuiltRow() {
    assertRewrites(
        plan -> ComputeBeforeJoin.apply(plan, new Estimates()),
        byUpperCaseName(INNER),
        """
        Aggregate key = upper(name) by upper(name)
          Join inner on who = id
            Scan [who]
            Scan [name, id]
        """,
        """
        Aggregate key = before#1 by before#1
          Join inner on who = id
            Scan [who]
            Project name, id, before#1 = upper(name)
              Scan [name, id]
        """);
  }

  @Test
  void leavesALeftJoinWhoseRowsMayHaveNoMatch() {
    String plan =
        """
        Aggregate key = upper(name) by upper(name)
          Join left on who = id
            Scan [who]
            Scan [name, id]
        """;
    assertRewrites(
        input -> ComputeBeforeJoin.apply(input, new Estimates()),
        byUpperCaseName(LEFT),
        plan,
        plan);
  }
}

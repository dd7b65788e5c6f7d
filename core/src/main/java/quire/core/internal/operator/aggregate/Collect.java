package quire.core.internal.operator.aggregate;

import java.util.List;
import quire.core.DataType;
import quire.core.internal.function.Arguments;
import quire.core.internal.function.scalar.Arithmetic;
import quire.core.internal.function.scalar.Choice;
import quire.core.internal.function.scalar.Comparison;
import quire.core.internal.operator.group.Clusters;
import quire.core.internal.operator.group.Grouping;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Deferred;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Gather;
import quire.core.internal.vector.ListVector;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Sequence;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Vector;
import quire.core.internal.vector.Where;

/**
 * The list of a group's values, in the order of its rows and with its nulls. A group of no rows
 * gives null. A second operand, if there is one, says which rows count.
 */
public final class Collect {
  public static final AggregateFunction FUNCTION =
      new AggregateFunction("collect", Collect::of, true, a -> false);

  private Collect() {}

  private static Aggregate of(Arguments arguments) {
    Vector[] operands = arguments.columns().stream().map(Named::vector).toArray(Vector[]::new);
    DataType type = DataType.list(operands[0].type());
    return new Aggregate(
        type,
        pass ->
            new Deferred(
                type,
                () -> {
                  Grouping all = pass.grouping();
                  if (operands.length == 1) {
                    return lists(all, operands[0]);
                  }
                  Stored kept = Where.all(operands[1], all.rows());
                  return lists(
                      new Grouping(Gather.of(all.ids(), kept), kept.size(), all.count(), false),
                      Gather.of(operands[0], kept));
                }),
        operands);
  }

  private static Vector lists(Grouping grouping, Vector values) {
    Clusters clusters = new Clusters(grouping, List.of(values));
    Stored starts = clusters.starts();
    Vector lengths = Arithmetic.MINUS.of(Gather.of(starts, new Sequence(Extent.of(1))), starts);
    Vector counted =
        grouping.full()
            ? lengths
            : Choice.where(Comparison.GT.of(lengths, Constant.of(0)), lengths);
    return ListVector.dense(
        starts, Materializer.vector(counted, grouping.count()), clusters.column(0));
  }
}

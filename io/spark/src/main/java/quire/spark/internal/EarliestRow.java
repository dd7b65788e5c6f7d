package quire.spark.internal;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.EqualNullSafe;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GreaterThan;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.LessThan;
import org.apache.spark.sql.catalyst.expressions.Or;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Gives its operands, as a struct, at the row of a group that comes first in an order. The first
 * operand tells whether a row counts, and the next ones are the keys, with nulls last.
 */
@SuppressWarnings("serial") // Scala's collections are serializable, but do not all say so.
public final class EarliestRow extends Fold {
  private final Seq<Boolean> descending;
  private final boolean latest;

  /** With {@code latest}, it is the row that comes last. */
  public EarliestRow(Seq<Expression> operands, Seq<Boolean> descending, boolean latest) {
    super(
        operands,
        CollectionConverters.asJava(operands).stream().map(Expression::dataType).toList());
    this.descending = descending;
    this.latest = latest;
  }

  @Override
  List<Expression> ofRow() {
    return CollectionConverters.asJava(operands);
  }

  @Override
  List<Expression> merge(List<Expression> mine, List<Expression> other) {
    Expression better =
        new And(
            other.get(0),
            new Or(new IsNull(mine.get(0)), latest ? before(mine, other) : before(other, mine)));
    return IntStream.range(0, mine.size())
        .<Expression>mapToObj(i -> new If(better, other.get(i), mine.get(i)))
        .toList();
  }

  private Expression before(List<Expression> a, List<Expression> b) {
    Expression result = Catalyst.truth(false);
    for (int i = descending.size(); i > 0; i--) {
      Expression x = a.get(i);
      Expression y = b.get(i);
      Expression less = descending.apply(i - 1) ? new GreaterThan(x, y) : new LessThan(x, y);
      result = new If(new EqualNullSafe(x, y), result, new Or(new IsNull(y), less));
    }
    return result;
  }

  @Override
  public Expression evaluateExpression() {
    return Catalyst.struct(
        IntStream.range(0, operands.size()).mapToObj(i -> "c" + i).toList(), state());
  }

  @Override
  List<Object> arguments() {
    return List.of(operands, descending, latest);
  }

  @Override
  public Expression withNewChildrenInternal(IndexedSeq<Expression> others) {
    return new EarliestRow(others, descending, latest);
  }
}

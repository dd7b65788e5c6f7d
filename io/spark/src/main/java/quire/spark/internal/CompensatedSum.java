package quire.spark.internal;

import static quire.spark.internal.Catalyst.seq;

import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Add;
import org.apache.spark.sql.catalyst.expressions.Coalesce;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NaNvl;
import org.apache.spark.sql.catalyst.expressions.Subtract;
import org.apache.spark.sql.types.DataTypes;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;

/**
 * Sums doubles, and beside the sum the errors of its roundings (Knuth's two-sum), as Quire does.
 */
public final class CompensatedSum extends Fold {
  private static final long serialVersionUID = 1L;

  public CompensatedSum(Seq<Expression> operands) {
    super(operands, List.of(DataTypes.DoubleType, DataTypes.DoubleType));
  }

  @Override
  List<Expression> ofRow() {
    return List.of(operands.head(), real(0));
  }

  @Override
  List<Expression> merge(List<Expression> mine, List<Expression> other) {
    Expression a = mine.get(0);
    Expression b = other.get(0);
    Expression sum = plus(a, b);
    Expression taken = minus(sum, a);
    Expression error = plus(minus(a, minus(sum, taken)), minus(b, taken));
    Expression errors = plus(orZero(mine.get(1)), plus(orZero(other.get(1)), orZero(error)));
    return List.of(new Coalesce(seq(List.of(sum, a, plus(b, real(0))))), errors);
  }

  /** The errors of a sum that is not finite are NaN. */
  @Override
  public Expression evaluateExpression() {
    return plus(state().get(0), new NaNvl(state().get(1), real(0)));
  }

  private static Expression real(double value) {
    return new Literal(value, DataTypes.DoubleType);
  }

  private static Expression orZero(Expression value) {
    return new Coalesce(seq(List.of(value, real(0))));
  }

  private static Expression plus(Expression a, Expression b) {
    return new Add(a, b, Catalyst.EXACT);
  }

  private static Expression minus(Expression a, Expression b) {
    return new Subtract(a, b, Catalyst.EXACT);
  }

  @Override
  List<Object> arguments() {
    return List.of(operands);
  }

  @Override
  public Expression withNewChildrenInternal(IndexedSeq<Expression> others) {
    return new CompensatedSum(others);
  }
}

package quire.spark.internal;

import static quire.spark.internal.Catalyst.seq;

import java.util.List;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.aggregate.DeclarativeAggregate;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/**
 * An aggregate that is written as expressions over a few values, so that Spark generates its code.
 */
@SuppressWarnings("serial") // Scala's collections are serializable, but do not all say so.
abstract class Fold extends DeclarativeAggregate {
  final Seq<Expression> operands;
  private final Seq<AttributeReference> state;

  Fold(Seq<Expression> operands, List<DataType> state) {
    this.operands = operands;
    this.state = seq(state.stream().map(type -> Catalyst.attribute("state", type)).toList());
  }

  /** Returns the state after it has taken in another, which may be that of one row. */
  abstract List<Expression> merge(List<Expression> mine, List<Expression> other);

  /** Returns the state of one row. */
  abstract List<Expression> ofRow();

  /** Returns the arguments of the subclass's constructor. */
  abstract List<Object> arguments();

  List<Expression> state() {
    return List.copyOf(CollectionConverters.asJava(state));
  }

  @Override
  public Seq<AttributeReference> aggBufferAttributes() {
    return state;
  }

  @Override
  public Seq<Expression> initialValues() {
    return seq(state().stream().map(part -> Catalyst.nothing(part.dataType())).toList());
  }

  @Override
  public Seq<Expression> updateExpressions() {
    return seq(merge(state(), ofRow()));
  }

  @Override
  public Seq<Expression> mergeExpressions() {
    return seq(
        merge(state(), List.copyOf(CollectionConverters.asJava(inputAggBufferAttributes()))));
  }

  @Override
  public Seq<Expression> children() {
    return operands;
  }

  @Override
  public DataType dataType() {
    return evaluateExpression().dataType();
  }

  @Override
  public boolean nullable() {
    return true;
  }

  @Override
  public int productArity() {
    return arguments().size();
  }

  @Override
  public Object productElement(int position) {
    return arguments().get(position);
  }

  @Override
  public boolean canEqual(Object other) {
    return getClass().isInstance(other);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Fold that && canEqual(that) && arguments().equals(that.arguments());
  }

  @Override
  public int hashCode() {
    return arguments().hashCode();
  }
}

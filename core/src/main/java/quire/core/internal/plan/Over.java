package quire.core.internal.plan;

import java.util.List;
import java.util.stream.Stream;
import quire.core.DataType;

/**
 * A window function, or an aggregate repeated in each row, within the groups of some keys.
 *
 * @param enclosed whether the groups are instead those of the aggregate that this stands in
 */
public record Over(Call call, List<Expression> keys, boolean enclosed) implements Expression {
  @Override
  public DataType type() {
    return call.type();
  }

  @Override
  public int depth() {
    return call.depth();
  }

  @Override
  public boolean mayFail() {
    return call.mayFail() || keys.stream().anyMatch(Expression::mayFail);
  }

  @Override
  public boolean isScalar() {
    return false;
  }

  @Override
  public List<Expression> inputs() {
    return Stream.concat(call.inputs().stream(), keys.stream()).toList();
  }

  @Override
  public Expression withInputs(List<Expression> inputs) {
    int operands = call.inputs().size();
    return new Over(
        call.withInputs(inputs.subList(0, operands)),
        List.copyOf(inputs.subList(operands, inputs.size())),
        enclosed);
  }
}

package quire.core.internal.plan;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import quire.core.internal.operator.aggregate.AggregateFunction;
import quire.core.internal.plan.Expression.Literal;
import quire.core.internal.plan.Expression.Ref;
import quire.core.internal.vector.Vector;

/**
 * Gives a row for each group, in order of first appearance, or one row if there are no keys.
 * Outside an aggregate, a column stands for its value in the group's first row.
 *
 * @param heading the columns as later nodes see them; {@code outputs} has what gives them
 */
public record AggregateNode(
    Plan input, List<Expression> keys, List<Output> outputs, Heading heading) implements Plan {
  public static AggregateNode of(Plan input, List<Expression> keys, List<Output> outputs) {
    int floor = 1 + keys.stream().mapToInt(Expression::depth).max().orElse(0);
    List<Output> columns = new ArrayList<>();
    for (Output output : outputs) {
      Expression value = output.value();
      int depth =
          Vector.checkDepth(value.isScalar() ? 1 + Math.max(floor, value.depth()) : value.depth());
      // A key has been computed for every row by the time there are groups.
      columns.add(
          output.with(
              new Ref(
                  output.name(), value.type(), depth, value.mayFail() && !keys.contains(value))));
    }
    return new AggregateNode(input, keys, outputs, Heading.of(columns));
  }

  /**
   * Returns the key that a column repeats, if leaving out the rows with some of its values leaves
   * out just those groups; and otherwise null.
   */
  public @Nullable Expression keyOf(String name) {
    Expression value = outputs.get(heading.schema().indexOf(name)).value();
    // The two zeros are one key, which a condition could tell apart.
    return keys.contains(value) && !value.type().isFloating() && !hasWindows() ? value : null;
  }

  /** Returns whether the values of a group may change with the order of its rows. */
  public boolean seesOrder() {
    for (Output output : outputs) {
      Expression value = output.value();
      boolean ofFirstRow = value.isScalar() && !(value instanceof Literal);
      if (ofFirstRow && (!keys.contains(value) || value.type().isFloating())) {
        return true;
      }
    }
    return hasWindows()
        || Expressions.parts(Output.values(outputs)).stream()
            .anyMatch(
                part ->
                    part instanceof Call call
                        && call.function() instanceof AggregateFunction function
                        && function.seesOrder());
  }

  private boolean hasWindows() {
    return Expressions.parts(Output.values(outputs)).stream().anyMatch(Over.class::isInstance);
  }

  @Override
  public List<Expression> deciding() {
    return keys;
  }

  @Override
  public List<Plan> inputs() {
    return List.of(input);
  }

  @Override
  public Plan withInputs(List<Plan> inputs) {
    return new AggregateNode(inputs.get(0), keys, outputs, heading);
  }
}

package quire.core.internal.plan;

import java.util.List;
import quire.core.DataType;
import quire.core.internal.plan.Expression.Ref;

/** Adds a column that rises from row to row, by which a reordered join finds its order again. */
public record NumberNode(Plan input, String name, Heading heading) implements Plan {
  public NumberNode(Plan input, String name) {
    this(
        input, name, input.heading().with(Output.of(name, new Ref(name, DataType.LONG, 1, false))));
  }

  @Override
  public List<Plan> inputs() {
    return List.of(input);
  }

  @Override
  public Plan withInputs(List<Plan> inputs) {
    return new NumberNode(inputs.get(0), name);
  }
}

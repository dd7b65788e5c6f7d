package quire.core.internal.plan;

import java.util.LinkedHashSet;
import java.util.List;

/**
 * Keeps the rows where all conditions are true. From the first that may fail, they keep their
 * order.
 */
public record FilterNode(Plan input, List<Expression> conditions, Heading heading) implements Plan {
  /** Returns a filter, or the input if there is no condition. */
  public static Plan of(Plan input, List<Expression> conditions) {
    return conditions.isEmpty()
        ? input
        : new FilterNode(input, List.copyOf(new LinkedHashSet<>(conditions)), input.heading());
  }

  @Override
  public List<Expression> deciding() {
    return conditions;
  }

  @Override
  public List<Plan> inputs() {
    return List.of(input);
  }

  @Override
  public Plan withInputs(List<Plan> inputs) {
    return of(inputs.get(0), conditions);
  }
}

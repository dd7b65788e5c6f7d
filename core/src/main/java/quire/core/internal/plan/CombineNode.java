package quire.core.internal.plan;

import java.util.List;

/** Stacks its inputs, matching columns by name. An input that lacks a column gives nulls. */
public record CombineNode(List<Plan> inputs, Heading heading) implements Plan {
  @Override
  public Plan withInputs(List<Plan> others) {
    return new CombineNode(others, heading);
  }
}

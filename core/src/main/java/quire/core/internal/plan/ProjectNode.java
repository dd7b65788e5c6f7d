package quire.core.internal.plan;

import java.util.List;

/** Computes a column for each expression of its heading, over the same rows. */
public record ProjectNode(Plan input, Heading heading) implements Plan {
  @Override
  public List<Plan> inputs() {
    return List.of(input);
  }

  @Override
  public Plan withInputs(List<Plan> inputs) {
    return new ProjectNode(inputs.get(0), heading);
  }
}

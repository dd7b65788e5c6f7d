package quire.core.internal.plan;

import java.util.List;

/** Keeps the first rows. */
public record LimitNode(Plan input, int count, Heading heading) implements Plan {
  public LimitNode(Plan input, int count) {
    this(input, count, input.heading());
  }

  @Override
  public List<Plan> inputs() {
    return List.of(input);
  }

  @Override
  public Plan withInputs(List<Plan> inputs) {
    return new LimitNode(inputs.get(0), count);
  }
}

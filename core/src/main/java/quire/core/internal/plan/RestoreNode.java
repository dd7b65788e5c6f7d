package quire.core.internal.plan;

import java.util.List;

/** Puts the rows of a reordered join in the order as written, that of its inputs' row numbers. */
public record RestoreNode(Plan input, List<String> numbers) implements Plan {
  @Override
  public Heading heading() {
    return input.heading();
  }

  @Override
  public List<Plan> inputs() {
    return List.of(input);
  }

  @Override
  public Plan withInputs(List<Plan> inputs) {
    return new RestoreNode(inputs.get(0), numbers);
  }
}

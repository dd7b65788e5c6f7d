package quire.core.internal.plan;

import java.util.List;
import java.util.stream.Stream;

/** Computes a column for each expression of its heading, over the same rows. */
public record ProjectNode(Plan input, Heading heading) implements Plan {
  /** Returns a plan with some more columns, if there are any. */
  public static Plan adding(Plan plan, List<Output> more) {
    Heading passing = plan.heading();
    Stream<Output> kept =
        passing.outputs().stream().map(each -> each.with(passing.ref(each.name())));
    return more.isEmpty()
        ? plan
        : new ProjectNode(plan, Heading.of(Stream.concat(kept, more.stream()).toList()));
  }

  @Override
  public List<Plan> inputs() {
    return List.of(input);
  }

  @Override
  public Plan withInputs(List<Plan> inputs) {
    return new ProjectNode(inputs.get(0), heading);
  }
}

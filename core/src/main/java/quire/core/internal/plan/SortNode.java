package quire.core.internal.plan;

import java.util.List;

/**
 * Sorts stably, with nulls last.
 *
 * @param limit how many of the first rows are kept, or {@link #ALL}
 */
public record SortNode(
    Plan input, List<Expression> keys, List<Boolean> descending, int limit, Heading heading)
    implements Plan {
  public static final int ALL = Integer.MAX_VALUE;

  public SortNode(Plan input, List<Expression> keys, List<Boolean> descending, int limit) {
    this(input, keys, descending, limit, input.heading());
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
    return new SortNode(inputs.get(0), keys, descending, limit);
  }
}

package quire.core.internal.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import quire.core.internal.plan.Expression.Ref;

/** Replaces parts of expressions, each distinct part once. */
public final class Rewriter {
  private final Function<Expression, @Nullable Expression> whole;
  private final UnaryOperator<Expression> rebuilt;
  private final Map<Expression, Expression> done = new HashMap<>();

  /**
   * Creates a rewriter.
   *
   * @param whole gives the replacement of a part, or null to go on to its inputs
   * @param rebuilt changes a part whose inputs have been rewritten
   */
  public Rewriter(
      Function<Expression, @Nullable Expression> whole, UnaryOperator<Expression> rebuilt) {
    this.whole = whole;
    this.rebuilt = rebuilt;
  }

  /** Returns the rewriter that puts an expression in the place of each column. */
  public static Rewriter ofColumns(Function<String, @Nullable Expression> definitions) {
    return new Rewriter(
        part -> part instanceof Ref column ? definitions.apply(column.name()) : null, part -> part);
  }

  public Expression apply(Expression expression) {
    Expression result = done.get(expression);
    if (result == null) {
      result = whole.apply(expression);
      if (result == null) {
        result =
            rebuilt.apply(
                expression.inputs().isEmpty()
                    ? expression
                    : expression.withInputs(apply(expression.inputs())));
      }
      done.put(expression, result);
    }
    return result;
  }

  public List<Expression> apply(List<Expression> expressions) {
    List<Expression> results = new ArrayList<>(expressions.size());
    for (Expression expression : expressions) {
      results.add(apply(expression));
    }
    return results;
  }
}

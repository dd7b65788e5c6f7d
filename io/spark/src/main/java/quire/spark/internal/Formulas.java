package quire.spark.internal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import quire.core.QuireException;
import quire.core.internal.function.Definition;
import quire.core.internal.function.ScalarFunction;
import quire.core.internal.plan.Call;
import quire.core.internal.plan.Evaluator;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Expression.Literal;
import quire.core.internal.plan.Expression.Ref;
import quire.core.internal.plan.Functions;
import quire.core.internal.plan.Query;
import quire.core.internal.plan.Subquery;
import quire.core.internal.vector.Constant;

/** Translates expressions of one row, over some columns. */
final class Formulas {
  // Spark's expressions are trees, so a part that is used twice counts twice.
  private static final int MOST_PARTS = 10_000;
  private static final int MOST_DEPTH = 200;

  private record Translated(Value value, int parts, boolean constant) {}

  private final Function<String, Value> columns;
  private final Function<Query, OrderedPlan> subqueries;
  private final Map<Expression, Translated> done = new HashMap<>();

  Formulas(Function<String, Value> columns, Function<Query, OrderedPlan> subqueries) {
    this.columns = columns;
    this.subqueries = subqueries;
  }

  Value of(Expression expression) {
    return translate(expression, 0).value;
  }

  List<Value> of(List<Expression> expressions) {
    return expressions.stream().map(this::of).toList();
  }

  private Translated translate(Expression expression, int depth) {
    Translated result = done.get(expression);
    if (result == null) {
      if (expression instanceof Ref column) {
        result = new Translated(columns.apply(column.name()), 1, false);
      } else if (expression instanceof Literal literal) {
        result = new Translated(Value.of(literal.constant()), 1, true);
      } else if (expression instanceof Call call) {
        result = call(call, depth);
      } else {
        throw Translator.refusal(
            "an expression of the kind " + expression.getClass().getSimpleName());
      }
      done.put(expression, result);
    }
    return result;
  }

  private Translated call(Call call, int depth) {
    if (!call.options().isEmpty()
        && call.options().get(call.options().size() - 1) instanceof Subquery subquery) {
      return new Translated(subqueries.apply(subquery.query()).asValue(), 1, false);
    }
    if (call.name().equals("written")) {
      throw Translator.refusal(
          "a function of text on the column '"
              + call.asWritten().first().name()
              + "', which was read as "
              + call.asWritten().first().type());
    }
    if (!(call.function() instanceof ScalarFunction function)
        || function.opaque()
        || !isRegistered(function)) {
      throw Translator.refusal("the function '" + call.name() + "'");
    }
    List<Translated> inputs = new ArrayList<>();
    int parts = 1;
    for (Expression input : call.inputs()) {
      requireSmall(parts, depth);
      inputs.add(translate(input, depth + 1));
      parts += inputs.get(inputs.size() - 1).parts;
    }
    requireSmall(parts, depth);
    // What fails is left as it is, to fail if a row ever reaches it.
    Optional<Constant> folded =
        inputs.stream().allMatch(Translated::constant)
            ? Evaluator.constant(call)
            : Optional.empty();
    return folded.isPresent()
        ? new Translated(Value.of(folded.get()), 1, true)
        : new Translated(
            Operations.of(call, inputs.stream().map(Translated::value).toList()), parts, false);
  }

  private static void requireSmall(int parts, int depth) {
    if (parts > MOST_PARTS || depth > MOST_DEPTH) {
      throw Translator.refusal(
          "an expression of more than %d parts, or more than %d deep"
              .formatted(MOST_PARTS, MOST_DEPTH));
    }
  }

  /** Returns whether an executor finds a function by its name. */
  static boolean isRegistered(Definition function) {
    try {
      return Functions.get(function.name()).equals(function);
    } catch (QuireException unknown) {
      return false;
    }
  }
}

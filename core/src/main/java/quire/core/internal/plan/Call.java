package quire.core.internal.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Interner;
import quire.core.internal.function.Arguments;
import quire.core.internal.function.Definition;
import quire.core.internal.function.ScalarFunction;
import quire.core.internal.operator.aggregate.AggregateFunction;
import quire.core.internal.operator.aggregate.Aggregation;
import quire.core.internal.operator.group.Grouping;
import quire.core.internal.operator.window.WindowFunction;
import quire.core.internal.operator.window.WindowGroups;
import quire.core.internal.plan.Expression.Literal;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Vector;
import quire.core.internal.vector.View;

/**
 * A function of the registry, applied to operands. It remembers them as they were written, so that
 * no rewrite changes its type, its meaning or its messages.
 */
public final class Call implements Expression {
  /** What stays the same when a call gets other inputs. */
  private record Written(
      Definition function,
      Arguments arguments,
      DataType type,
      int depth,
      boolean throwing,
      List<Object> identity) {}

  private final Written written;
  private final List<Expression> inputs;
  private final boolean mayFail;
  private final boolean scalar;
  private final int hash;
  // The last call found equal to this. It keeps graphs with shared parts quick to compare.
  private @Nullable Call twin;

  private Call(Written written, List<Expression> inputs) {
    this.written = written;
    this.inputs = List.copyOf(inputs);
    boolean risky = written.throwing;
    boolean ofOneRow = written.function instanceof ScalarFunction;
    for (Expression input : inputs) {
      risky |= input.mayFail();
      ofOneRow &= input.isScalar();
    }
    mayFail = risky;
    scalar = ofOneRow;
    // Mixed, or the hashes of a chain that uses each step twice would soon be all the same.
    hash = (int) Interner.mix(Objects.hash(name(), this.inputs, options()));
  }

  /**
   * Checks a call, and returns it or a simpler expression with the same values.
   *
   * @throws QuireException if the function does not take such operands
   */
  public static Expression of(String name, List<Output> given, List<?> options) {
    return of(Functions.get(name), given, options);
  }

  /** As {@link #of(String, List, List)}, for a function that has been looked up. */
  public static Expression of(Definition function, List<Output> given, List<?> options) {
    List<Output> operands = AsWritten.operands(function.name(), given, options);
    Arguments arguments = new Arguments(operands.stream().map(Output::model).toList(), options);
    Vector model;
    boolean throwing;
    if (function instanceof AggregateFunction aggregate) {
      model = new Aggregation(Call::noGroups).add(aggregate.kernel().apply(arguments));
      throwing = aggregate.mayFail().test(arguments);
    } else if (function instanceof WindowFunction window) {
      model = window.kernel().apply(new WindowGroups(Call::noGroups), arguments);
      throwing = window.mayFail().test(arguments);
    } else {
      model = ((ScalarFunction) function).kernel().apply(arguments);
      throwing = model.mayFail();
    }
    if (model instanceof Constant constant) {
      return new Literal(constant);
    }
    List<Object> identity = new ArrayList<>(List.of(function, options));
    for (int i = 0; i < operands.size(); i++) {
      Named operand = arguments.columns().get(i);
      if (operand.vector() == model) {
        return operands.get(i).value();
      }
      identity.add(operand.vector() instanceof Constant);
      // A name shows only in an error, and to a user's code.
      identity.add(throwing ? operand.field() : operand.type());
    }
    return new Call(
        new Written(function, arguments, model.type(), model.depth(), throwing, identity),
        Output.values(operands));
  }

  /** Returns a call with no options that the optimiser makes, and that cannot fail itself. */
  public static Expression of(String name, Expression... operands) {
    return of(name, Stream.of(operands).map(operand -> Output.of("", operand)).toList(), List.of());
  }

  /** Returns an expression as a call if it is one of this function, and otherwise null. */
  public static @Nullable Call as(String name, Expression expression) {
    return expression instanceof Call call && call.name().equals(name) ? call : null;
  }

  private static Grouping noGroups() {
    throw new IllegalStateException("A call is being checked, not computed");
  }

  public Definition function() {
    return written.function;
  }

  public String name() {
    return written.function.name();
  }

  public List<?> options() {
    return written.arguments.options();
  }

  /** Returns the operands as they were written: literals, and placeholders for the others. */
  public Arguments asWritten() {
    return written.arguments;
  }

  /** Returns what the function's kernel takes, given the values of the inputs. */
  Arguments arguments(List<Vector> values) {
    List<Named> columns = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      Named operand = written.arguments.columns().get(i);
      Vector value = values.get(i);
      columns.add(
          operand.vector() instanceof Constant
              ? operand
              : operand.with(value instanceof Constant ? new View(value) : value));
    }
    return new Arguments(columns, options());
  }

  @Override
  public DataType type() {
    return written.type;
  }

  @Override
  public int depth() {
    return written.depth;
  }

  @Override
  public boolean mayFail() {
    return mayFail;
  }

  @Override
  public boolean isScalar() {
    return scalar;
  }

  @Override
  public List<Expression> inputs() {
    return inputs;
  }

  @Override
  public Call withInputs(List<Expression> others) {
    return new Call(written, others);
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof Call that) || hash != that.hash) {
      return false;
    }
    if (that == this || that == twin) {
      return true;
    }
    boolean equal = written.identity.equals(that.written.identity) && inputs.equals(that.inputs);
    twin = equal ? that : twin;
    return equal;
  }

  @Override
  public int hashCode() {
    return hash;
  }
}

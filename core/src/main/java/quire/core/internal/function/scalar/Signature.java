package quire.core.internal.function.scalar;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.internal.data.Batch;
import quire.core.internal.data.TypeKind;
import quire.core.internal.data.Types;
import quire.core.internal.data.Values;
import quire.core.internal.function.Arguments;
import quire.core.internal.function.Registry;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Vector;

/** The name and the types of a user's function or aggregate. */
public record Signature(String name, List<DataType> parameters, DataType result) {
  public Signature {
    parameters = List.copyOf(parameters);
    requireNonNull(result, "result");
    if (!name.matches("[A-Za-z_]\\w*")) {
      throw new QuireException(
          "A function's name has letters, digits and underscores, and '" + name + "' is not one");
    }
    if (parameters.isEmpty()) {
      throw new QuireException("The function " + name + " needs at least one parameter");
    }
  }

  /** Returns the function's name in the registry. */
  public String key() {
    return Registry.userKey(name);
  }

  public Field field() {
    return Field.of(name, result);
  }

  /** Returns the operands of a call in the types of the parameters, or throws. */
  public List<Named> operands(Arguments arguments) {
    List<Named> given = arguments.columns();
    if (given.size() != parameters.size()) {
      throw new QuireException(
          "The function %s takes %s arguments, not %s"
              .formatted(name, parameters.size(), given.size()));
    }
    return IntStream.range(0, given.size())
        .mapToObj(i -> given.get(i).with(convert(given.get(i), i)))
        .toList();
  }

  private Vector convert(Named operand, int position) {
    DataType from = operand.type();
    DataType to = parameters.get(position);
    if (from.isNumeric() && to.equals(DataType.DOUBLE)) {
      return Casts.toDouble(operand.vector());
    }
    boolean quoted = operand.vector() instanceof Constant && from.equals(DataType.STRING);
    if (quoted && to.isTemporal()) {
      return Conversions.cast(operand, to, false);
    }
    boolean converts =
        (Types.isExact(from) && Types.isExact(to))
            || (from.equals(DataType.DATE) && TypeKind.of(to) == TypeKind.DATETIME)
            || Types.widen(from, to).filter(to::equals).isPresent();
    return Operands.literalAs(operand, to)
        .or(() -> Optional.of(operand).filter(any -> converts).map(any -> Casts.exact(operand, to)))
        .orElseThrow(
            () ->
                new QuireException(
                    "Argument %s of %s must be %s, but '%s' is %s; cast it"
                        .formatted(position + 1, name, to, operand.name(), from)));
  }

  /** Returns the arguments in one slot of the operands, none of which is null there. */
  public Object[] values(Batch[] in, int i) {
    Object[] values = new Object[parameters.size()];
    for (int k = 0; k < values.length; k++) {
      values[k] = requireNonNull(Values.get(parameters.get(k), in[k], i));
    }
    return values;
  }

  /** Returns the error for an exception of the user's code. */
  public QuireException failure(String place, Exception cause) {
    if (cause instanceof InterruptedException) {
      Thread.currentThread().interrupt();
    }
    Parallel.checkInterrupt();
    return new QuireException(
        "The function %s failed %s: %s"
            .formatted(name, place, cause instanceof QuireException ? cause.getMessage() : cause),
        cause);
  }
}

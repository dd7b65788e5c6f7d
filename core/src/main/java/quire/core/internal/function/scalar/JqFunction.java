package quire.core.internal.function.scalar;

import java.util.List;
import java.util.ServiceLoader;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.function.Arguments;
import quire.core.internal.function.ScalarFunction;
import quire.core.internal.runtime.Once;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Vector;

/** The function {@code jq}, whose option is the filter. The module of JSON does the work. */
public final class JqFunction {
  /** Runs filters. Found through {@link ServiceLoader}. */
  public interface Engine {
    /** Returns the one output for each value: a string as it is, and anything else as JSON. */
    Vector filtered(Named column, String filter);
  }

  private static final Once<Engine> ENGINE =
      new Once<>(
          () ->
              ServiceLoader.load(Engine.class, Engine.class.getClassLoader())
                  .findFirst()
                  .orElseThrow(
                      () -> new QuireException("jq needs the dependency dev.quire:quire-json")));

  private JqFunction() {}

  public static List<ScalarFunction> all() {
    return List.of(ScalarFunction.strict("jq", JqFunction::apply));
  }

  private static Vector apply(Arguments arguments) {
    Named column =
        arguments
            .first()
            .require(
                type -> type.isNested() || type.equals(DataType.STRING),
                "JSON text, a list or a struct");
    return ENGINE.get().filtered(column, arguments.option(0));
  }
}

package quire.core.internal.function;

import java.util.function.Function;
import quire.core.internal.vector.Vector;

/**
 * A function of one row.
 *
 * @param strict whether a null in any operand gives null
 * @param opaque whether it runs a user's code, and so may not be called ahead of time
 */
public record ScalarFunction(
    String name, Function<Arguments, Vector> kernel, boolean strict, boolean opaque)
    implements Definition {
  /** Returns a function that gives null for null. */
  public static ScalarFunction strict(String name, Function<Arguments, Vector> kernel) {
    return new ScalarFunction(name, kernel, true, false);
  }

  /** Returns a function that may give a value for null. */
  public static ScalarFunction lenient(String name, Function<Arguments, Vector> kernel) {
    return new ScalarFunction(name, kernel, false, false);
  }
}

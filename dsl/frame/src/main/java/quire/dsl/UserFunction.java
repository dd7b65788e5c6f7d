package quire.dsl;

import org.jspecify.annotations.Nullable;

/**
 * A function of some values, for {@link Extensions#function}. It must depend on its arguments
 * alone: it may be called from several threads at once, and more or less than once for a row.
 */
@FunctionalInterface
public interface UserFunction {
  /**
   * Returns a value that the result's type holds exactly, or null.
   *
   * @param arguments a value of each parameter's {@linkplain quire.core.DataType#javaClass class}.
   *     None is null: a null gives null without a call.
   */
  @Nullable Object apply(Object[] arguments) throws Exception;
}

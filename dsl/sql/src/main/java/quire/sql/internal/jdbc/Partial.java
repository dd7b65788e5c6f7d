package quire.sql.internal.jdbc;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.sql.SQLException;
import java.sql.Wrapper;
import org.jspecify.annotations.Nullable;

/**
 * An object that implements a part of a JDBC interface. Its class is abstract and declares only
 * what the driver does; {@link #create} makes a subclass whose other methods refuse. Unlike with a
 * proxy, the compiler checks each declared method, and calls to it are plain calls.
 */
public abstract class Partial implements Wrapper {
  private static final ClassValue<Constructor<?>> COMPLETE =
      new ClassValue<>() {
        @Override
        protected Constructor<?> computeValue(Class<?> partial) {
          try {
            return MethodHandles.lookup()
                .defineHiddenClass(Subclass.of(partial), false)
                .lookupClass()
                .getConstructors()[0];
          } catch (IllegalAccessException | IOException e) {
            throw new IllegalStateException(e);
          }
        }
      };

  /** Calls the one constructor of a class, whose parameters are all objects. */
  static <T extends Partial> T create(Class<T> partial, @Nullable Object... arguments) {
    try {
      return partial.cast(COMPLETE.get(partial).newInstance(arguments));
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Stands for each undeclared method that gives an int, or a boolean as 0 or 1. */
  int answer(String method) throws SQLException {
    throw refusal(method);
  }

  /** Returns what each other undeclared method throws. */
  final SQLException refusal(String method) {
    return Errors.unsupported(method);
  }

  @Override
  public boolean isWrapperFor(Class<?> type) {
    return type.isInstance(this);
  }

  @Override
  public <T> T unwrap(Class<T> type) throws SQLException {
    if (!isWrapperFor(type)) {
      throw Errors.of(Errors.BAD_ARGUMENT, "This is no " + type.getName());
    }
    return type.cast(this);
  }
}

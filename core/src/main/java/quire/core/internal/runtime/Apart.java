package quire.core.internal.runtime;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import quire.core.QuireException;

/**
 * Keeps the JIT from compiling some work into its caller. It would put all the loops that a batch
 * may take into one method, spend a second on that, and start again at each path that is new, while
 * everything else waits to be compiled.
 */
public final class Apart {
  // The JIT cannot see through a handle that is not a constant.
  private static final MethodHandle[] RUN = {handle()};

  private Apart() {}

  /** Runs work that is much longer than a call. */
  public static void run(Runnable work) {
    try {
      RUN[0].invokeExact(work);
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new QuireException(e.toString(), e);
    }
  }

  private static MethodHandle handle() {
    try {
      return MethodHandles.publicLookup()
          .findVirtual(Runnable.class, "run", MethodType.methodType(void.class));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.toString(), e);
    }
  }
}

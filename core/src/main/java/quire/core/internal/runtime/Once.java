package quire.core.internal.runtime;

import static java.util.Objects.requireNonNull;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value computed on first use, once, whichever thread asks. A failure is not remembered. */
public final class Once<T> implements Supplier<T> {
  private @Nullable Supplier<? extends T> compute;
  private volatile @Nullable T value;
  private final Gate gate = new Gate();

  public Once(Supplier<? extends T> compute) {
    this.compute = compute;
  }

  /** Returns whether the value is there already. */
  public boolean isDone() {
    return value != null;
  }

  @Override
  public T get() {
    T result = value;
    return result != null ? result : gate.pass(this::force);
  }

  private T force() {
    T result = value;
    if (result == null) {
      result = requireNonNull(compute).get();
      value = result;
      compute = null;
    }
    return result;
  }
}

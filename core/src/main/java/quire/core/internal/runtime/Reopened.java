package quire.core.internal.runtime;

import java.lang.ref.Reference;
import java.lang.ref.SoftReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.IntFunction;

/**
 * Numbered things that are opened on first use, and let go when the heap runs short. It is for what
 * refers to mapped files, which a {@link Cache} would keep mapped after their frame is gone.
 */
public final class Reopened<T> implements IntFunction<T> {
  private final AtomicReferenceArray<Reference<T>> opened;
  private final IntFunction<T> open;

  public Reopened(int count, IntFunction<T> open) {
    opened = new AtomicReferenceArray<>(count);
    this.open = open;
  }

  /** Returns one of the things. Threads that open it at the same time all get the same. */
  @Override
  public T apply(int number) {
    Reference<T> known = opened.get(number);
    T value = known == null ? null : known.get();
    if (value != null) {
      return value;
    }
    value = open.apply(number);
    return opened.compareAndSet(number, known, new SoftReference<>(value)) ? value : apply(number);
  }
}

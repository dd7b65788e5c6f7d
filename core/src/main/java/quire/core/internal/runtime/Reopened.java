package quire.core.internal.runtime;

import java.lang.ref.Reference;
import java.lang.ref.SoftReference;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Numbered things that are opened on first use, and let go when the heap runs short. It is for what
 * refers to mapped files, which a {@link Cache} would keep mapped after their frame is gone.
 */
public final class Reopened<T> implements IntFunction<T> {
  private static final Set<Reopened<?>> FILES =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  private final AtomicReferenceArray<@Nullable Reference<T>> opened;
  private final Map<Integer, Once<T>> opening = new ConcurrentHashMap<>();
  private final IntFunction<T> open;

  public Reopened(int count, IntFunction<T> open) {
    opened = new AtomicReferenceArray<>(count);
    this.open = open;
  }

  /** Returns tables of files that can be opened again, which {@link #releaseFiles} lets go too. */
  public static <T> Reopened<T> files(int count, IntFunction<T> open) {
    Reopened<T> files = new Reopened<>(count, open);
    FILES.add(files);
    return files;
  }

  /** Lets go of all {@link #files}, so that a collection unmaps those that nobody is reading. */
  public static void releaseFiles() {
    for (Reopened<?> files : List.copyOf(FILES)) {
      for (int number = 0; number < files.opened.length(); number++) {
        files.opened.set(number, null);
      }
    }
  }

  /** Returns one of the things. Of the threads that ask at the same time, one opens it. */
  @Override
  public T apply(int number) {
    T value = find(number);
    if (value != null) {
      return value;
    }
    Once<T> once = opening.computeIfAbsent(number, any -> new Once<>(() -> findOrOpen(number)));
    try {
      return once.get();
    } finally {
      opening.remove(number, once);
    }
  }

  private @Nullable T find(int number) {
    Reference<T> known = opened.get(number);
    return known == null ? null : known.get();
  }

  private T findOrOpen(int number) {
    T value = find(number);
    if (value == null) {
      value = open.apply(number);
      opened.set(number, new SoftReference<>(value));
    }
    return value;
  }
}

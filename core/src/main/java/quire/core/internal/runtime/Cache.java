package quire.core.internal.runtime;

import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Values that are costly to make again, each made by one thread only. All caches together keep the
 * newest values that fit in what {@link Memory} has left. Values go with their cache, if that goes
 * first.
 */
public final class Cache<V> {
  private static final int ENTRY_BYTES = 200;
  // The bytes of each value, the oldest first.
  private static final Map<Entry, Long> AGES = new LinkedHashMap<>();
  private static long totalBytes;

  private final Map<Long, Once<V>> values = new ConcurrentHashMap<>();

  private final Reference<Map<Long, ?>> owner = new WeakReference<>(values);

  private record Entry(Reference<Map<Long, ?>> owner, long key) {}

  /** Returns a value if it is here. */
  public @Nullable V find(long key) {
    Once<V> value = values.get(key);
    return value != null && value.isDone() ? value.get() : null;
  }

  /** Returns whether some thread is making a value now. */
  public boolean isPending(long key) {
    Once<V> value = values.get(key);
    return value != null && !value.isDone();
  }

  /** Returns a value, making it unless it is here. A value must not refer to a mapped file. */
  public V get(long key, Supplier<V> make, ToLongFunction<V> bytes) {
    Supplier<V> admitted =
        () -> {
          V value = make.get();
          admit(new Entry(owner, key), ENTRY_BYTES + bytes.applyAsLong(value), Memory.forCaches());
          return value;
        };
    Once<V> value = values.computeIfAbsent(key, unused -> new Once<>(admitted));
    try {
      return value.get();
    } finally {
      if (!value.isDone()) {
        values.remove(key);
      }
    }
  }

  /** Drops a value that is not likely to be needed again. */
  public void drop(long key) {
    forget(new Entry(owner, key));
    values.remove(key);
  }

  private static synchronized void admit(Entry entry, long bytes, long room) {
    forget(entry);
    trim(room - bytes);
    AGES.put(entry, bytes);
    totalBytes += bytes;
  }

  private static synchronized void forget(Entry entry) {
    totalBytes -= Objects.requireNonNullElse(AGES.remove(entry), 0L);
  }

  /** Drops the oldest values until the rest fit. */
  static synchronized void trim(long room) {
    while (totalBytes > room && !AGES.isEmpty()) {
      Entry oldest = AGES.keySet().iterator().next();
      Map<Long, ?> owner = oldest.owner.get();
      if (owner != null) {
        owner.remove(oldest.key);
      }
      forget(oldest);
    }
  }
}

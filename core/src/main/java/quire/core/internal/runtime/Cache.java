package quire.core.internal.runtime;

import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.Map;
import java.util.Queue;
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
  private static final Queue<Entry> AGES = new ArrayDeque<>();
  private static long totalBytes;

  private final Map<Long, Once<V>> values = new ConcurrentHashMap<>();

  private record Entry(Reference<Map<Long, ?>> owner, long key, long bytes) {}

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
          admit(
              new Entry(new WeakReference<>(values), key, ENTRY_BYTES + bytes.applyAsLong(value)),
              Memory.forCaches());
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

  private static synchronized void admit(Entry entry, long room) {
    trim(room - entry.bytes);
    AGES.add(entry);
    totalBytes += entry.bytes;
  }

  /** Drops the oldest values until the rest fit. */
  static synchronized void trim(long room) {
    while (totalBytes > room && !AGES.isEmpty()) {
      Entry oldest = AGES.remove();
      Map<Long, ?> owner = oldest.owner.get();
      if (owner != null) {
        owner.remove(oldest.key);
      }
      totalBytes -= oldest.bytes;
    }
  }
}

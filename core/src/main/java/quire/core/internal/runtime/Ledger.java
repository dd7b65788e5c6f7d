package quire.core.internal.runtime;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Map;

/** Counts the objects that are still reachable, and their bytes, without keeping them alive. */
public final class Ledger {
  private final ReferenceQueue<Object> cleared = new ReferenceQueue<>();
  private final Map<Reference<?>, Long> entries = new HashMap<>();
  private long bytes;

  public synchronized void add(Object object, long size) {
    entries.put(new WeakReference<>(object, cleared), size);
    bytes += size;
  }

  public synchronized int count() {
    drain();
    return entries.size();
  }

  public synchronized long bytes() {
    drain();
    return bytes;
  }

  /** Drops what a collection has just cleared, without waiting for it to be queued. */
  public synchronized void sweep() {
    entries.keySet().removeIf(reference -> reference.refersTo(null));
    bytes = entries.values().stream().mapToLong(Long::longValue).sum();
  }

  private void drain() {
    for (Reference<?> gone = cleared.poll(); gone != null; gone = cleared.poll()) {
      Long size = entries.remove(gone);
      bytes -= size == null ? 0 : size;
    }
  }
}

package quire.examples.bench;

import com.sun.management.GarbageCollectionNotificationInfo;
import com.sun.management.GcInfo;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import javax.management.Notification;
import javax.management.NotificationEmitter;
import javax.management.openmbean.CompositeData;

/** Notes the most heap in use before a collection, and the most that one leaves. */
final class HeapWatch {
  private final AtomicLong before = new AtomicLong();
  private final AtomicLong after = new AtomicLong();

  private HeapWatch() {}

  static HeapWatch start() {
    HeapWatch watch = new HeapWatch();
    for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
      ((NotificationEmitter) collector)
          .addNotificationListener((event, unused) -> watch.note(event), null, null);
    }
    return watch;
  }

  /** Prints the peaks since the last report. */
  void report(String whose) {
    System.out.printf(
        Locale.ROOT,
        "peak heap of %s: %d MB, and %d MB after a collection%n",
        whose,
        before.getAndSet(0) >> 20,
        after.getAndSet(0) >> 20);
  }

  private void note(Notification event) {
    GcInfo info =
        GarbageCollectionNotificationInfo.from((CompositeData) event.getUserData()).getGcInfo();
    before.accumulateAndGet(used(info.getMemoryUsageBeforeGc()), Math::max);
    after.accumulateAndGet(used(info.getMemoryUsageAfterGc()), Math::max);
  }

  private static long used(Map<String, MemoryUsage> pools) {
    return ManagementFactory.getMemoryPoolMXBeans().stream()
        .filter(pool -> pool.getType() == MemoryType.HEAP)
        .map(MemoryPoolMXBean::getName)
        .map(pools::get)
        .mapToLong(usage -> usage == null ? 0 : usage.getUsed())
        .sum();
  }
}

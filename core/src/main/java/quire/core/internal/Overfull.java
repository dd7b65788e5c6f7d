package quire.core.internal;

/**
 * Says that a scan would hold too much, to a reader that is ready to take fewer rows. How long
 * values are is known only once they are read, so such a reader tries, and tries again.
 */
@SuppressWarnings({"serial", "ThrowSpecificExceptions"})
final class Overfull extends Error { // Not an exception, which a kernel might report as its own.
  /** The most text in a batch of more than one value, where the reader can see to that. */
  static final int BYTES = 1 << 22;

  /** The most values in all the batches of a scan, likewise. */
  static final int VALUES = 1 << 21;

  private static final ThreadLocal<Boolean> EXPECTED = ThreadLocal.withInitial(() -> false);

  private Overfull() {
    super(null, null, false, false);
  }

  /** Says whether this thread's reader is ready for this signal, and returns whether it was. */
  static boolean expect(boolean ready) {
    boolean before = EXPECTED.get();
    EXPECTED.set(ready);
    return before;
  }

  static void signal() {
    if (EXPECTED.get()) {
      throw new Overfull();
    }
  }
}

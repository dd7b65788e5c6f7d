package quire.core.internal.data;

/**
 * Says that a scan would hold too much, to a reader that is ready to take fewer rows. How long
 * values are is known only once they are read, so such a reader tries, and tries again.
 */
@SuppressWarnings({"serial", "ThrowSpecificExceptions"})
public final class BatchTooLarge
    extends Error { // Not an exception, which a kernel might report as its own.
  /** The most text in a batch of more than one value, where the reader can see to that. */
  public static final int BYTES = 1 << 22;

  /** The most values in all the batches of a scan, likewise. */
  public static final int VALUES = 1 << 21;

  private static final ThreadLocal<Boolean> EXPECTED = ThreadLocal.withInitial(() -> false);

  private BatchTooLarge() {
    super(null, null, false, false);
  }

  /** Says whether this thread's reader is ready for this signal, and returns whether it was. */
  public static boolean expect(boolean ready) {
    boolean before = EXPECTED.get();
    EXPECTED.set(ready);
    return before;
  }

  public static void signal() {
    if (EXPECTED.get()) {
      throw new BatchTooLarge();
    }
  }
}

package quire.core;

/** Hears how long work is going. It is called from worker threads, and should return quickly. */
@FunctionalInterface
public interface ProgressListener {
  /**
   * Reports that {@code done} of the {@code total} parts of a task are finished. Every task that
   * reports ends with {@code done == total}, even if it fails.
   */
  void update(String task, long done, long total);
}

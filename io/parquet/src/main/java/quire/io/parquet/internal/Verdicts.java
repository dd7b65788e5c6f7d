package quire.io.parquet.internal;

import org.jspecify.annotations.Nullable;
import quire.core.internal.data.Batch;

/** Which entries of a dictionary lie in a range, as one thread has last worked out. */
final class Verdicts {
  private @Nullable Batch entries;
  private long least;
  private long most;
  private byte[] verdicts = new byte[0];
  private int asked;

  /**
   * Returns 1 or 0 for each entry, or null until enough rows have asked the same to pay for that.
   */
  byte @Nullable [] of(Batch dictionary, long low, long high, int rows) {
    if (dictionary != entries || low != least || high != most) {
      entries = dictionary;
      least = low;
      most = high;
      verdicts = new byte[0];
      asked = 0;
    }
    if (verdicts.length == 0) {
      asked += rows;
      if (asked < dictionary.size / 2) {
        return null;
      }
      verdicts = new byte[dictionary.size];
      for (int i = 0; i < verdicts.length; i++) {
        long value = dictionary.values[i];
        verdicts[i] = (byte) (value >= low && value <= high ? 1 : 0);
      }
    }
    return verdicts;
  }
}

package quire.core.internal.data;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/** One thread's answers for the entries of a shared dictionary, so that each is worked out once. */
public final class EntryCache {
  private static final int UNKNOWN = Integer.MIN_VALUE;
  private Dictionary dictionary = Dictionary.NONE;
  private int[] answers = new int[0];
  private long seen;

  /**
   * Sets {@code out[i]} for each value of a batch, in order.
   *
   * @param answer works out the answer for a slot of the batch, which may be null
   */
  public void map(Batch text, long[] out, IntUnaryOperator answer) {
    if (text.dictionary != dictionary) {
      dictionary = text.dictionary;
      answers = new int[0];
      seen = 0;
    }
    seen += text.size;
    // Reading a few rows must not cost the size of a large dictionary.
    if (answers.length == 0 && dictionary.isShared() && seen >= dictionary.size() / 16) {
      answers = new int[dictionary.size()];
      Arrays.fill(answers, UNKNOWN);
    }
    int[] known = answers;
    if (known.length > 0 && !text.hasNulls && recall(known, text.values, out, text.size)) {
      return;
    }
    for (int i = 0; i < text.size; i++) {
      if (known.length == 0 || text.isNull(i)) {
        out[i] = answer.applyAsInt(i);
      } else {
        int code = text.code(i);
        if (known[code] == UNKNOWN) {
          known[code] = answer.applyAsInt(i);
        }
        out[i] = known[code];
      }
    }
  }

  /** Looks up every code, and returns whether all have their answers. */
  private static boolean recall(int[] known, long[] codes, long[] out, int count) {
    int least = 0;
    for (int i = 0; i < count; i++) {
      int answer = known[(int) codes[i]];
      out[i] = answer;
      least = Math.min(least, answer);
    }
    return least != UNKNOWN;
  }
}

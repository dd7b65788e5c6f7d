package quire.core.internal.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Tuning;
import quire.core.internal.runtime.Parallel;

/** The values of one batch as a column, so that any kernel can be applied to a list's elements. */
public final class BatchVector extends Vector {
  private final Batch values;

  /** Creates a vector that may be read for as long as the batch does not change. */
  public BatchVector(DataType type, Batch values) {
    super(type);
    this.values = values;
  }

  @Override
  protected Batch fill(Scan scan, Batch out) {
    if (!scan.isRun()) {
      return out.pick(values, scan.rows(), out.size);
    }
    if (out.size == values.size) {
      return values;
    }
    out.dictionary = values.dictionary;
    out.copy(0, values, scan.from(), out.size);
    return out;
  }

  /**
   * Reads any number of rows of a vector, a batch at a time.
   *
   * @param rows the rows, or null for those from {@code first} on
   * @return {@code out}, or a batch of the scan
   */
  public static Batch readAll(
      Vector vector, int @Nullable [] rows, int first, int count, Scan scan, Batch out) {
    if (count <= Tuning.batch()) {
      return (rows == null ? scan.seek(first, count) : scan.seek(rows, count)).read(vector);
    }
    out.reset(count);
    for (int done = 0; done < count; done += Tuning.batch()) {
      Parallel.checkInterrupt();
      int step = Math.min(Tuning.batch(), count - done);
      if (rows == null) {
        scan.seek(first + done, step);
      } else {
        scan.seek(Arrays.copyOfRange(rows, done, done + step), step);
      }
      append(scan.read(vector), done, out);
    }
    return out;
  }

  /**
   * Keeps codes for as long as all pieces share a dictionary, and from then on copies their text.
   */
  private static void append(Batch piece, int at, Batch out) {
    Dictionary before = out.dictionary;
    if (before == Dictionary.NONE && piece.dictionary.isShared()) {
      out.dictionary = piece.dictionary;
    } else if (before != Dictionary.NONE
        && before.isShared()
        && piece.dictionary != before
        && piece.dictionary != Dictionary.NONE) {
      for (int i = 0; i < at; i++) {
        out.values[i] = out.isNull(i) ? 0 : out.ownDictionary().add(before, out.code(i));
      }
      out.ownDictionary();
    }
    out.copy(at, piece, 0, piece.size);
  }

  /** Returns the first {@code count} values of a vector as one batch. */
  public static Batch readAll(Vector vector, int count) {
    return readAll(vector, null, 0, count, new Scan(), new Batch());
  }
}

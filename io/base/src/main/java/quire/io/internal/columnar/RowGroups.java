package quire.io.internal.columnar;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import quire.core.QuireException;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Slots;
import quire.core.internal.runtime.Caller;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;

/** Cuts a table into the groups of rows that a file stores together. */
public final class RowGroups {
  private static final long USUAL_BYTES = 32 << 20;
  private static final long USUAL_BYTES_PER_COLUMN = 8 << 10;
  private static final long MOST_BYTES = 1 << 30;
  private static final int STEP = 1024;
  private static final int STEPS_PER_TASK = 64;

  private RowGroups() {}

  /** Returns a size that a user has asked for, or refuses it. */
  public static long checkSize(String what, long bytes) {
    if (bytes < 1 || bytes > Integer.MAX_VALUE) {
      throw new QuireException(
          "The " + what + " is 1 to " + Integer.MAX_VALUE + " bytes, not " + bytes);
    }
    return bytes;
  }

  /** Returns the bytes of a group: those asked for, or if that is 0, what suits table and heap. */
  public static long bytes(Table table, long wanted) {
    long usual = Math.max(USUAL_BYTES, USUAL_BYTES_PER_COLUMN * table.schema().size());
    long affordable = Math.max(Caller.budget() / 4, 1 << 20);
    return Math.min(MOST_BYTES, wanted > 0 ? wanted : Math.min(usual, affordable));
  }

  /** Returns how many pieces of this size may be in the heap at once. */
  public static int window(long bytes) {
    return (int) Math.max(1, Math.min(2L * Caller.threads(), Caller.budget() / bytes));
  }

  /** The rows of a piece of a table from one to another. */
  public record Group(Table piece, int from, int to) {
    public int size() {
      return to - from;
    }
  }

  /**
   * Returns groups of at most about {@code bytes} before encoding, counting 8 for each value and
   * the length of all text. The text is measured, since a sample would miss a stretch of long
   * values.
   *
   * @param pieces the {@linkplain quire.core.internal.vector.Pieces pieces} of the table
   */
  public static List<Group> of(List<Table> pieces, long bytes) {
    List<Group> groups = new ArrayList<>();
    for (Table piece : pieces) {
      Layout cuts = cut(piece, bytes);
      for (int i = 0; i < cuts.parts(); i++) {
        groups.add(new Group(piece, cuts.start(i), cuts.end(i)));
      }
    }
    return groups;
  }

  private static Layout cut(Table table, long bytes) {
    Layout steps = Layout.uniform(table.size(), STEP);
    long[] sizes = measure(table, steps);
    IntArrayList groups = new IntArrayList();
    long filled = 0;
    int rows = 0;
    for (int step = 0; step < steps.parts(); step++) {
      long rowBytes = Math.max(1, sizes[step] / steps.size(step));
      for (int left = steps.size(step); left > 0; ) {
        int taken = (int) Math.min(left, Math.max(1, (bytes - filled) / rowBytes));
        left -= taken;
        rows += taken;
        filled += taken * rowBytes;
        if (filled + rowBytes > bytes) {
          groups.add(rows);
          rows = 0;
          filled = 0;
        }
      }
    }
    if (rows > 0) {
      groups.add(rows);
    }
    return Layout.of(groups.size(), groups::getInt);
  }

  private static long[] measure(Table table, Layout steps) {
    long[] sizes = new long[steps.parts()];
    Arrays.setAll(sizes, step -> 8L * table.schema().size() * steps.size(step));
    List<Vector> texts = table.vectors().stream().filter(one -> Slots.isText(one.type())).toList();
    Layout tasks = Layout.uniform(steps.parts(), STEPS_PER_TASK);
    Parallel.forEach(
        "measuring",
        tasks.parts(),
        task -> {
          for (Vector text : texts) {
            Scan scan = new Scan();
            for (int step = tasks.start(task); step < tasks.end(task); step++) {
              sizes[step] += textBytes(scan.seek(steps.start(step), steps.size(step)).read(text));
            }
          }
        });
    return sizes;
  }

  private static long textBytes(Batch batch) {
    long total = 0;
    for (int i = 0; i < batch.size; i++) {
      total += batch.isNull(i) ? 0 : batch.dictionary.length(batch.code(i));
    }
    return total;
  }
}

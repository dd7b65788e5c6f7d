package quire.core.internal.vector;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Zone;
import quire.core.internal.runtime.Parallel;

/**
 * The values of a column as a function from rows to batches. A vector is immutable and has no size
 * of its own: its {@link Table} knows that. It is read through a {@link Scan}.
 */
public abstract class Vector {
  /** The most steps that may lie between a column and its source; each takes some of the stack. */
  public static final int MAX_DEPTH = 1000;

  private final DataType type;
  private final int depth;
  private final boolean inputMayFail;
  private final Object routeKey = new Object();

  /** Creates a vector that is computed from {@code inputs}. */
  protected Vector(DataType type, Vector... inputs) {
    int deepest = 0;
    boolean risky = false;
    for (Vector input : inputs) {
      deepest = Math.max(deepest, input.depth());
      risky |= input.mayFail();
    }
    // A verb that was accepted may need more steps of its own when it is computed.
    if (deepest >= MAX_DEPTH && !Parallel.isNested()) {
      checkDepth(deepest + 1);
    }
    this.type = type;
    this.depth = deepest + 1;
    inputMayFail = risky;
  }

  /** Returns a number of steps from a source, or refuses it. */
  public static int checkDepth(int steps) {
    if (steps > MAX_DEPTH) {
      throw new QuireException(
          "A column may be at most "
              + MAX_DEPTH
              + " lazy steps from its source; call materialize() along the way");
    }
    return steps;
  }

  /** Returns the most steps that lie between this and a source, itself included. */
  public int depth() {
    return depth;
  }

  /**
   * Returns whether some value may be an error, or calls a user's code. The optimiser shows such a
   * vector no row that the verbs as written would not. Damage to a file does not count.
   */
  public boolean mayFail() {
    return inputMayFail;
  }

  public final DataType type() {
    return type;
  }

  /** Returns whether each value is known to be above the one before it, and none to be null. */
  public boolean ascends() {
    return false;
  }

  /** Returns the key under which views through this index share their state in a scan. */
  public final Object routeKey() {
    return routeKey;
  }

  /**
   * Produces the values of the rows that the scan is on. Only {@link Scan#read} calls this.
   *
   * @param out this vector's batch in this scan, {@linkplain Batch#reset reset} to the right size
   * @return {@code out}, or a batch of another vector, unchanged
   */
  protected abstract Batch fill(Scan scan, Batch out);

  /** Lists the slots of a scan at which this BOOL is true, and returns how many they are. */
  public int select(Scan scan, int[] slots) {
    return scan.read(this).select(slots);
  }

  /** As {@link #select}, for the values whose slots lie from one to another, both included. */
  public int selectBetween(Scan scan, long least, long most, int[] slots) {
    return scan.read(this).selectBetween(least, most, slots);
  }

  /**
   * Returns what is known about the rows from {@code row} to the zone's end.
   *
   * @param open whether files may be opened to find out
   */
  public Zone zone(int row, boolean open) {
    return Zone.UNKNOWN;
  }

  /** Returns what is known about all rows, without a pass over them. It may build a lazy result. */
  public Zone summary() {
    return Zone.UNKNOWN;
  }

  /** Returns the shared dictionary, of distinct entries, that every batch uses, if there is one. */
  public @Nullable Dictionary dictionary() {
    return null;
  }

  /** Returns the text that the values were read from, if it was kept, or else their plain text. */
  public Vector written() {
    return Written.plain(this);
  }

  /**
   * Applies a function of single values, which gives null for null, beneath whatever only moves
   * rows. There it may find a {@link ListVector} or a {@link StructVector}, and read just a part.
   */
  public Vector push(UnaryOperator<Vector> function) {
    return function.apply(this);
  }

  /**
   * Returns the values in some consecutive parts of a {@link Parted} table, or null if they cannot
   * be had apart.
   *
   * @param first the first of those parts among {@code all}
   */
  public @Nullable Vector ofParts(Layout all, int first, Layout some) {
    return null;
  }

  /**
   * Returns the rows of the file's column that the values are picked from, if reading one means
   * decoding a page, and otherwise 0. It may build what any read would build.
   */
  public long pagedRows() {
    return 0;
  }

  /** Returns whether the values can be read with nothing left to compute. */
  public boolean isAtHand() {
    return false;
  }
}

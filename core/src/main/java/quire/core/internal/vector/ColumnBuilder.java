package quire.core.internal.vector;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.Field;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Tuning;
import quire.core.internal.data.Values;
import quire.core.internal.runtime.Apart;
import quire.core.internal.store.Run;
import quire.core.internal.store.RunEncoder;
import quire.core.internal.store.Store;

/**
 * Appends values to runs in a {@link Store}, holding at most one block of them. One thread uses one
 * builder; parallel tasks each {@link #finish} their runs, which {@link Stored#of} joins.
 */
public final class ColumnBuilder {
  private static final int MOST_TEXT = 1 << 22;

  private final DataType type;
  private final Store store;
  private final boolean text;
  private final @Nullable Dictionary known;
  private final int blockRows;
  private final RunEncoder encoder = new RunEncoder();
  private final Batch pending = new Batch();
  private List<Run> runs = new ArrayList<>();

  public ColumnBuilder(DataType type, Store store) {
    this(type, store, null, Tuning.block());
  }

  /**
   * Creates a builder.
   *
   * @param known a dictionary of distinct entries that all text will have codes into, if there is
   *     one
   * @param blockRows the most values in a run; give fewer when building very many columns at once
   */
  public ColumnBuilder(DataType type, Store store, @Nullable Dictionary known, int blockRows) {
    this.type = type;
    this.store = store;
    this.known = known;
    this.blockRows = blockRows;
    text = Slots.isText(type);
  }

  /** Appends a slot that is not text. */
  public void add(long slot) {
    int at = grow(1);
    pending.values[at] = slot;
  }

  /** Appends an object, or throws naming the field if its type cannot hold that. */
  public void add(Field field, @Nullable Object value) {
    switchTo(Dictionary.NONE);
    Values.set(field, pending, grow(1), value);
  }

  public void addNull() {
    pending.setNull(grow(1));
  }

  public void addText(byte[] source, int from, int length) {
    switchTo(Dictionary.NONE);
    pending.setText(grow(1), source, from, length);
  }

  /** Appends a whole batch. */
  public void add(Batch batch) {
    add(batch, 0, batch.size);
  }

  /**
   * Appends values {@code from} to {@code to} (exclusive) of a batch. Codes are kept if the heap
   * allows.
   */
  public void add(Batch batch, int from, int to) {
    Dictionary source = batch.dictionary;
    boolean coded =
        source != Dictionary.NONE
            && (source == known || (source.isShared() && store.keeps(source)));
    if (source != Dictionary.NONE) {
      switchTo(coded ? source : Dictionary.NONE);
    }
    // Plain text is copied a few values at a time, so that a run can end when it is long enough.
    int few = source.byteCount() / Math.max(1, source.size()) > MOST_TEXT / 64 ? 1 : 16;
    for (int next = from; next < to; ) {
      int room = pending.size < blockRows ? blockRows - pending.size : blockRows;
      int count = Math.min(to - next, text && !coded ? Math.min(room, few) : room);
      int at = grow(count);
      if (coded) {
        pending.dictionary = source;
      }
      pending.copy(at, batch, next, count);
      next += count;
    }
  }

  /** Returns the runs of what was appended since the last call. */
  public List<Run> finish() {
    flush();
    List<Run> finished = runs;
    runs = new ArrayList<>();
    return finished;
  }

  /** Returns the column of what was appended. */
  public Stored build() {
    return new Stored(type, finish(), known);
  }

  private int grow(int count) {
    if (pending.size + count > blockRows
        || (!pending.dictionary.isShared() && pending.dictionary.byteCount() > MOST_TEXT)) {
      flush();
    }
    pending.resize(pending.size + count);
    return pending.size - count;
  }

  /**
   * Ends the run unless it can go on with codes into {@code next}, or with plain text if that is
   * none.
   */
  private void switchTo(Dictionary next) {
    Dictionary current = pending.dictionary;
    if (current != Dictionary.NONE
        && (current.isShared() ? current != next : next != Dictionary.NONE)) {
      flush();
    }
  }

  private void flush() {
    if (pending.size > 0) {
      Dictionary codes =
          pending.dictionary.isShared() && pending.dictionary != Dictionary.NONE
              ? pending.dictionary
              : known;
      Apart.run(() -> runs.add(encoder.store(type, pending, codes, store)));
      pending.reset(0);
    }
  }
}

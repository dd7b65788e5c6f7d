package quire.core.internal.operator.window;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Tuning;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.store.Run;
import quire.core.internal.store.Store;
import quire.core.internal.vector.ColumnBuilder;

/** One thread's results, a value for each position in turn. */
final class WindowOutput {
  private static final int MOST_TEXT = 1 << 22;

  final Batch batch = new Batch();

  private final ColumnBuilder builder;
  private final Dictionary dictionary;
  private int used;

  WindowOutput(DataType type, Store store, @Nullable Dictionary known) {
    builder = new ColumnBuilder(type, store, known, Tuning.block());
    dictionary = Objects.requireNonNullElse(known, Dictionary.NONE);
    batch.reset(Tuning.batch()).dictionary = dictionary;
  }

  /** Returns the slot of {@link #batch} for the next value. */
  int next() {
    if (used == batch.size
        || (batch.dictionary != dictionary && batch.dictionary.byteCount() > MOST_TEXT)) {
      flush();
    }
    return used++;
  }

  void add(long slot) {
    int i = next();
    batch.values[i] = slot;
  }

  /** Adds {@code count} numbers, each a step above the one before. */
  void addSeries(long first, int step, long count) {
    for (int i = 0, all = (int) count; i < all; i++) {
      add(first + (long) step * i);
    }
  }

  /** Adds the values of a column from one position up to another. */
  void copy(ColumnReader source, long from, long to) {
    for (long position = from; position < to; ) {
      int i = source.seek(position);
      int at = next();
      // Text is copied a value at a time, so that a batch of it can end when it is long enough.
      int count =
          source.batch.dictionary == batch.dictionary
              ? (int) Math.min(to - position, Math.min(source.batch.size - i, batch.size - at))
              : 1;
      batch.copy(at, source.batch, i, count);
      used += count - 1;
      position += count;
    }
  }

  void addReal(double value) {
    add(Slots.bits(value));
  }

  void addNulls(long count) {
    for (int i = (int) count; i > 0; i--) {
      batch.setNull(next());
    }
  }

  void copy(ColumnReader source, long position) {
    int i = source.seek(position);
    batch.copy(next(), source.batch, i);
  }

  List<Run> finish() {
    flush();
    return builder.finish();
  }

  private void flush() {
    Parallel.checkInterrupt();
    builder.add(batch, 0, used);
    batch.reset(batch.size).dictionary = dictionary;
    used = 0;
  }
}

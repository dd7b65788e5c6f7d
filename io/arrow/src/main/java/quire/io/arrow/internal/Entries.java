package quire.io.arrow.internal;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import quire.core.internal.data.Batch;
import quire.core.internal.runtime.Caller;
import quire.core.internal.runtime.Once;
import quire.core.internal.store.Store;

/** The entries of a dictionary: those of one batch, after those that it adds to. */
final class Entries {
  private static final int MOST_SHARED = 1 << 22;

  private final @Nullable Entries earlier;
  private final long first;
  private final Supplier<Array> added;
  private final long size;
  private final Once<Optional<Batch>> shared;

  Entries(@Nullable Entries earlier, long count, Supplier<Array> added, Store store) {
    this.earlier = earlier;
    this.added = added;
    first = earlier == null ? 0 : earlier.size;
    size = first + count;
    shared = new Once<>(() -> load(store));
  }

  /** Returns all entries as a batch whose text is shared, unless the heap has no room for them. */
  @Nullable Batch shared() {
    return shared.get().orElse(null);
  }

  void set(long code, Batch out, int i) {
    Entries part = holding(code);
    part.added.get().set(code - part.first, out, i);
  }

  long size() {
    return size;
  }

  /** Returns the array of each batch, the first first. */
  List<Array> arrays() {
    Deque<Array> all = new ArrayDeque<>();
    for (Entries part = this; part != null; part = part.earlier) {
      all.addFirst(part.added.get());
    }
    return List.copyOf(all);
  }

  private Entries holding(long code) {
    Entries part = this;
    while (code < part.first && part.earlier != null) {
      part = part.earlier;
    }
    return part;
  }

  private Optional<Batch> load(Store store) {
    // A stream may add to a dictionary with every batch, and each copy would hold all before it.
    if (earlier != null || size > MOST_SHARED) {
      return Optional.empty();
    }
    Batch all = new Batch().reset((int) size);
    for (int code = 0; code < size; code++) {
      set(code, all, code);
      if (all.dictionary.footprint() > Caller.budget() / 4) {
        return Optional.empty();
      }
    }
    return store.keeps(all.dictionary.share()) ? Optional.of(all) : Optional.empty();
  }
}

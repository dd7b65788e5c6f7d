package quire.io.internal.columnar;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Supplier;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Tuning;
import quire.core.internal.data.Zone;
import quire.core.internal.runtime.Cache;
import quire.core.internal.runtime.Caller;
import quire.core.internal.store.Region;
import quire.core.internal.store.Store;
import quire.core.internal.vector.ColumnBuilder;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Vector;

/**
 * Columns that can only be decoded together, a whole part at a time. A decoded part stays in the
 * cache while there is room. One that is needed again after that, as in a gather from a large file,
 * is kept for good, so no order of reads decodes a part more than twice.
 */
public final class DecodedParts {
  private static final int MOST_LOADS = 2;

  /** Appends the values that the columns have in one part, to a builder each. */
  @FunctionalInterface
  public interface Decoder {
    void decode(int part, List<ColumnBuilder> into) throws IOException;
  }

  private record Decoded(List<Stored> columns, long bytes) {}

  private final Region file;
  private final String what;
  private final Layout layout;
  private final List<DataType> types;
  private final Decoder decoder;
  private final Cache<Decoded> cache = new Cache<>();
  private final AtomicIntegerArray loads;
  private final AtomicReferenceArray<Decoded> kept;

  DecodedParts(Region file, String what, Layout layout, List<DataType> types, Decoder decoder) {
    this.file = file;
    this.what = what;
    this.layout = layout;
    this.types = List.copyOf(types);
    this.decoder = decoder;
    loads = new AtomicIntegerArray(layout.parts());
    kept = new AtomicReferenceArray<>(layout.parts());
  }

  /** Returns one column of one part, and decodes nothing yet. */
  public Vector column(int part, int position) {
    return column(part, position, () -> Zone.UNKNOWN);
  }

  /** As {@link #column(int, int)}, with what the file's statistics say of all its values. */
  public Vector column(int part, int position, Supplier<Zone> statistics) {
    return new Vector(types.get(position)) {
      @Override
      public Zone summary() {
        return PartedTable.sensible(statistics).withNulls(true);
      }

      @Override
      protected Batch fill(Scan scan, Batch out) {
        Stored values = stored(part, position);
        if (scan.greatest() >= values.size()) {
          throw Damage.explain(what, new IOException("it has too few values"));
        }
        return scan.read(values);
      }
    };
  }

  /** Returns one column of one part, decoded. */
  public Stored stored(int part, int position) {
    Decoded found = kept.get(part);
    found = found != null ? found : cache.find(part);
    if (found == null) {
      decodeAhead(part);
      found = cached(part);
    }
    return found.columns.get(position);
  }

  private Decoded cached(int part) {
    return cache.get(part, () -> load(part), Decoded::bytes);
  }

  /** Decodes the parts after one that another thread is busy with, and does not wait idly. */
  @SuppressWarnings("EmptyCatch")
  private void decodeAhead(int part) {
    int last = Math.min(layout.parts(), part + Caller.threads());
    try {
      for (int ahead = part + 1; ahead < last && cache.isPending(part); ahead++) {
        if (loads.get(ahead) == 0) {
          cached(ahead);
        }
      }
    } catch (QuireException e) {
      // Nobody has asked for that part yet. Whoever does will get the error.
    }
  }

  private Decoded load(int part) {
    boolean last = loads.incrementAndGet(part) >= MOST_LOADS;
    try (Store store = new Store()) {
      Decoded decoded = Damage.guard(file, what, () -> decode(part, store));
      if (last) {
        kept.set(part, decoded);
      }
      return decoded;
    }
  }

  private Decoded decode(int part, Store store) throws IOException {
    int blockRows = Math.max(1, Tuning.block() / types.size());
    List<ColumnBuilder> builders =
        types.stream().map(type -> new ColumnBuilder(type, store, null, blockRows)).toList();
    if (layout.size(part) > 0) {
      decoder.decode(part, builders);
    }
    return new Decoded(builders.stream().map(ColumnBuilder::build).toList(), store.weight());
  }
}

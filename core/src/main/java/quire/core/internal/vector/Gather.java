package quire.core.internal.vector;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Zone;

/**
 * The values of a source at the rows that an index names, and null where the index is null. Every
 * slice, filter, sort and join is this view. Columns behind one index share one scan of their
 * source.
 */
public final class Gather extends Vector {
  private static final int MOST_INDEXES = 8;

  private final Vector source;
  private final Vector index;

  private Gather(Vector source, Vector index) {
    super(source.type(), source, index);
    this.source = source;
    this.index = index;
  }

  public static Vector of(Vector source, Vector index) {
    return index == Sequence.ROWS ? source : new Gather(source, index);
  }

  /** Returns the indexes that a vector is read through, the outermost first, or the first few. */
  public static List<Vector> indexesOf(Vector vector) {
    List<Vector> indexes = new ArrayList<>();
    for (Vector next = vector;
        indexes.size() < MOST_INDEXES && Deferred.behind(next) instanceof Gather gather;
        next = gather.source) {
      indexes.add(gather.index);
    }
    return indexes;
  }

  /** Returns a vector with the same nulls, which may be far cheaper to read. */
  public static Vector nullsOf(Vector vector) {
    Vector nulls = vector.type().isNested() ? Nesting.presence(vector) : vector;
    while (Deferred.behind(nulls) instanceof Gather gather && !gather.source.summary().nulls()) {
      nulls = gather.index;
    }
    return nulls;
  }

  @Override
  public Vector written() {
    return of(source.written(), index);
  }

  @Override
  public Vector push(UnaryOperator<Vector> function) {
    return of(source.push(function), index);
  }

  /** Reads lists from the source, unless the index has a null. */
  @Nullable ListBatch lists(Scan scan) {
    Route route = scan.state(index.routeKey(), Route.class, Route::new);
    route.follow(scan, index);
    return route.inner.count() == scan.count() ? ListBatch.read(route.inner, source) : null;
  }

  Vector source() {
    return source;
  }

  Vector index() {
    return index;
  }

  @Override
  protected Batch fill(Scan scan, Batch out) {
    Route route = scan.state(index.routeKey(), Route.class, Route::new);
    route.follow(scan, index);
    Batch found = route.inner.read(source);
    if (found.size == out.size) {
      return found;
    }
    boolean[] missing = scan.read(index).nulls;
    out.dictionary =
        found.size == 0
            ? Objects.requireNonNullElse(dictionary(), Dictionary.NONE)
            : found.dictionary;
    boolean[] nulls = out.mask();
    int next = 0;
    for (int i = 0; i < out.size; i++) {
      if (missing[i]) {
        nulls[i] = true;
      } else {
        nulls[i] = found.isNull(next);
        out.values[i] = found.values[next++];
      }
    }
    return out;
  }

  @Override
  public Zone zone(int row, boolean open) {
    if (index instanceof Sequence slice) {
      Zone zone = source.zone(row + slice.offset(), open);
      return zone.endingAt(zone.end() - slice.offset());
    }
    return index instanceof Where kept ? kept.zoneOf(source, row, open) : Zone.UNKNOWN;
  }

  @Override
  public Zone summary() {
    Zone all = source.summary();
    return all.withNulls(all.nulls() || index.summary().nulls());
  }

  @Override
  public @Nullable Dictionary dictionary() {
    return source.dictionary();
  }

  @Override
  public long pagedRows() {
    return index.summary().nulls() ? 0 : source.pagedRows();
  }

  @Override
  public boolean isAtHand() {
    return index.isAtHand() && source.isAtHand();
  }

  /** A scan of the source that follows an outer scan through the index. */
  private static final class Route {
    final Scan inner = new Scan();
    private int[] rows = new int[0];
    private long stamp = -1;

    void follow(Scan outer, Vector index) {
      if (stamp == outer.stamp()) {
        return;
      }
      if (index instanceof Sequence slice) {
        inner.follow(outer, slice.offset());
      } else {
        seek(outer.read(index));
        if (outer.isRun() && index.ascends()) {
          inner.within(inner.row(0), inner.row(inner.count() - 1));
        }
      }
      stamp = outer.stamp();
    }

    private void seek(Batch positions) {
      if (rows.length < positions.size) {
        rows = new int[Math.max(positions.size, 2 * rows.length)];
      }
      long[] values = positions.values;
      int count = 0;
      if (positions.hasNulls) {
        for (int i = 0; i < positions.size; i++) {
          rows[count] = (int) values[i];
          count += positions.nulls[i] ? 0 : 1;
        }
      } else {
        count = positions.size;
        for (int i = 0; i < count; i++) {
          rows[i] = (int) values[i];
        }
      }
      int consecutive = 1;
      while (consecutive < count && rows[consecutive] == rows[0] + consecutive) {
        consecutive++;
      }
      if (consecutive == count) {
        inner.seek(rows[0], count);
      } else {
        inner.seek(rows, count);
      }
    }
  }
}

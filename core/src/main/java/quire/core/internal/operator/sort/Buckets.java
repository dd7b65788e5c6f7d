package quire.core.internal.operator.sort;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Layout;
import quire.core.internal.runtime.Apart;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.store.Run;
import quire.core.internal.store.RunEncoder;
import quire.core.internal.store.Store;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Vector;

/**
 * Columns whose rows have been dealt into buckets by the first of them. Each block of rows is
 * stored as a piece in bucket order, so a bucket is a stretch of every piece, in the order of rows.
 */
final class Buckets {
  private static final int MOST_TEXT = 1 << 22;

  private record Piece(Run starts, List<Run> columns) {}

  private final List<Vector> columns;
  private final Splitters splitters;
  private final List<Piece> pieces = new ArrayList<>();

  Buckets(List<Vector> columns, int rows, Splitters splitters) {
    this.columns = columns;
    this.splitters = splitters;
    Layout blocks = Layout.blocks(rows);
    try (Store store = new Store()) {
      Parallel.<List<Piece>>collect(
              "sorting",
              blocks.parts(),
              () -> {
                Dealer dealer = new Dealer(store, blocks.size(0));
                return block -> dealer.deal(blocks.start(block), blocks.end(block));
              })
          .forEach(pieces::addAll);
    }
  }

  /** Returns where a bucket starts and ends in each piece. */
  int[] locate(int bucket) {
    int[] bounds = new int[2 * pieces.size()];
    for (int piece = 0; piece < pieces.size(); piece++) {
      bounds[2 * piece] = (int) pieces.get(piece).starts.slot(bucket);
      bounds[2 * piece + 1] = (int) pieces.get(piece).starts.slot(bucket + 1);
    }
    return bounds;
  }

  int pieces() {
    return pieces.size();
  }

  /** Returns how many rows of a located bucket lie in pieces {@code from} to {@code to}. */
  static int size(int[] bounds, int from, int to) {
    int size = 0;
    for (int piece = from; piece < to; piece++) {
      size += bounds[2 * piece + 1] - bounds[2 * piece];
    }
    return size;
  }

  /** Reads what pieces {@code from} to {@code to} hold of one column of a located bucket. */
  Batch read(int[] bounds, int column, int from, int to, Batch out) {
    out.reset(size(bounds, from, to)).dictionary = shared(column);
    for (int piece = from, at = 0; piece < to; piece++) {
      int count = bounds[2 * piece + 1] - bounds[2 * piece];
      if (count > 0) {
        pieces.get(piece).columns.get(column).read(bounds[2 * piece], count, out, at);
        at += count;
      }
    }
    return out;
  }

  private Dictionary shared(int column) {
    return Objects.requireNonNullElse(columns.get(column).dictionary(), Dictionary.NONE);
  }

  /** One thread's buffers. */
  private final class Dealer {
    private final Store store;
    private final Scan scan = new Scan();
    private final RunEncoder encoder = new RunEncoder();
    private final List<Batch> pending = columns.stream().map(column -> new Batch()).toList();
    private final Batch dealt = new Batch();
    private final int[] buckets;
    private final int[] order;

    Dealer(Store store, int rows) {
      this.store = store;
      buckets = new int[rows];
      order = new int[rows];
    }

    List<Piece> deal(int from, int to) {
      List<Piece> result = new ArrayList<>();
      Batch keys = pending.get(0);
      for (scan.over(from, to); scan.next(columns); ) {
        int at = keys.size;
        Apart.run(() -> splitters.assign(scan.read(columns.get(0)), buckets, at));
        Apart.run(() -> append(at));
        if (scan.from() + scan.count() == to
            || (!keys.dictionary.isShared() && keys.dictionary.byteCount() > MOST_TEXT)) {
          result.add(flush(keys.size));
          keys.reset(0);
        }
      }
      return result;
    }

    private void append(int at) {
      for (int column = 0; column < columns.size(); column++) {
        Batch batch = pending.get(column);
        if (at == 0) {
          batch.reset(0).dictionary = shared(column);
        }
        batch.resize(at + scan.count());
        batch.copy(at, scan.read(columns.get(column)), 0, scan.count());
      }
    }

    /** Finds the order of some rows, and leaves where each bucket starts in {@link #dealt}. */
    private void arrange(int size) {
      int[] next = new int[splitters.buckets() + 1];
      for (int i = 0; i < size; i++) {
        next[buckets[i] + 1]++;
      }
      dealt.reset(next.length).values[0] = 0;
      for (int bucket = 1; bucket < next.length; bucket++) {
        next[bucket] += next[bucket - 1];
        dealt.values[bucket] = next[bucket];
      }
      for (int i = 0; i < size; i++) {
        order[next[buckets[i]]++] = i;
      }
    }

    private Piece flush(int size) {
      arrange(size);
      Run starts = encoder.store(DataType.LONG, dealt, null, store);
      List<Run> runs = new ArrayList<>();
      for (int column = 0; column < columns.size(); column++) {
        Vector vector = columns.get(column);
        dealt.pick(pending.get(column), order, size);
        runs.add(encoder.store(vector.type(), dealt, vector.dictionary(), store));
      }
      return new Piece(starts, runs);
    }
  }
}

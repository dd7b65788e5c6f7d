package quire.io.db.internal;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.data.Tuning;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.store.Store;
import quire.core.internal.vector.ColumnBuilder;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Pieces;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;

/**
 * The pieces of one partition while they are changed. New rows are a piece like any other, and get
 * a file only at the end, together with the rows of the partition's small volumes.
 */
final class Splice {
  /** Past this many pieces a partition is written anew, even if compaction is off. */
  static final int MOST_PIECES = 10_000;

  // A piece slows a scan about as much as some thousand rows do.
  private static final int FREE_PIECES = 32;
  private static final int BATCHES_A_PIECE = 16;
  private static final int QUIET_BLOCKS = 4;
  private static final int SHORT_PIECE = 256;

  private final Committer committer;
  private final TableDef table;
  private final Key key;
  private final Map<VolumeFile, Table> unwritten = new HashMap<>();
  private List<VolumePiece> pieces;

  Splice(Committer committer, TableDef table, Key key, List<Part> live) {
    this.committer = committer;
    this.table = table;
    this.key = key;
    pieces = live.stream().flatMap(part -> part.pieces().stream()).toList();
  }

  /**
   * Leaves out the rows at some ascending positions, or puts these rows in their places.
   *
   * @param first the row that the positions count from
   */
  void replace(long first, Vector positions, int count, @Nullable Table rows) {
    if (count > 0) {
      splice(first, positions, count, rows == null ? List.of() : add(rows), 1);
    }
  }

  /** Adds sorted rows, each after all that do not sort after it. */
  void insert(Table rows) {
    if (table.sort().isEmpty() || pieces.isEmpty()) {
      pieces = Stream.concat(pieces.stream(), add(rows).stream()).toList();
      return;
    }
    List<Table> old = Pieces.of(read(pieces));
    long count = rows.extent().rowCount();
    if (count > Math.max(FREE_PIECES, Pieces.rows(old) / 64) || Tuning.isLarge(count)) {
      // So many are quicker to sort in than to search for.
      List<Table> all = Stream.concat(old.stream(), Pieces.of(rows).stream()).toList();
      pieces = add(Splitter.sorted(table, Pieces.join(all)));
    } else {
      splice(0, places(old, rows), rows.size(), add(rows), 0);
    }
  }

  /** Returns for each of some sorted rows the number of old ones that do not sort after it. */
  private Stored places(List<Table> old, Table rows) {
    RowKeys given = new RowKeys(rows.vectors(table.sort()));
    try (Store store = new Store()) {
      ColumnBuilder places = new ColumnBuilder(DataType.LONG, store);
      long first = 0;
      int next = 0;
      for (Table piece : old) {
        RowKeys there = new RowKeys(piece.vectors(table.sort()));
        for (int low = 0; next < rows.size(); next++) {
          low = there.firstAbove(given.at(next), low, piece.size());
          if (low == piece.size()) {
            break;
          }
          places.add(first + low);
        }
        first += piece.size();
      }
      for (; next < rows.size(); next++) {
        places.add(first);
      }
      return places.build();
    }
  }

  /** At each position, puts the next new row if there are any, and skips so many old rows. */
  private void splice(
      long first, Vector positions, int count, List<VolumePiece> added, int skipped) {
    List<VolumePiece> done = new ArrayList<>();
    List<VolumePiece> next = new ArrayList<>();
    Reel old = new Reel(pieces);
    Reel fresh = new Reel(added);
    long row = 0;
    for (Scan scan = new Scan().over(0, count); scan.next(); ) {
      Parallel.checkInterrupt();
      long[] at = scan.read(positions).values;
      for (int from = 0, to = 1; from < scan.count(); from = to++) {
        while (to < scan.count() && at[to] == at[to - 1] + skipped) {
          to++;
        }
        old.pass(first + at[from] - row, next);
        fresh.pass(to - from, next);
        old.pass((long) (to - from) * skipped, null);
        row = first + at[to - 1] + skipped;
      }
      // So many would be compacted in the end, and more might not fit the heap.
      if (next.size() > Math.max(MOST_PIECES, Tuning.block())) {
        done.addAll(compact(next));
        next.clear();
      }
    }
    old.pass(Long.MAX_VALUE, next);
    done.addAll(next);
    pieces = done;
  }

  /** Writes what is new, and returns the pieces, compacted if that is allowed and due. */
  List<VolumePiece> finish(boolean mayCompact) {
    long rows = VolumePiece.rows(pieces);
    List<VolumeFile> volumes = pieces.stream().map(VolumePiece::volume).distinct().toList();
    long stored = volumes.stream().mapToLong(VolumeFile::rows).sum();
    long cuts = pieces.size() - volumes.stream().filter(volume -> volume.rows() >= quiet()).count();
    boolean slow =
        cuts > FREE_PIECES + rows / ((long) BATCHES_A_PIECE * Tuning.batch())
            || stored - rows > Math.max(rows, Tuning.block());
    if (pieces.size() > MOST_PIECES || (mayCompact && slow)) {
      return compact();
    }
    Predicate<VolumePiece> loose =
        piece -> unwritten.containsKey(piece.volume()) || piece.volume().rows() <= Tuning.batch();
    if (pieces.stream().noneMatch(piece -> unwritten.containsKey(piece.volume()))) {
      return List.copyOf(pieces);
    }
    Reel written = new Reel(write(pieces.stream().filter(loose).toList()));
    List<VolumePiece> next = new ArrayList<>();
    for (VolumePiece piece : pieces) {
      if (loose.test(piece)) {
        written.pass(piece.rows(), next);
      } else {
        next.add(piece);
      }
    }
    return List.copyOf(next);
  }

  /**
   * Returns the same rows as whole volumes that hold nothing else. A long stretch with no edit gets
   * a volume of its own, or keeps the one it has, so that later edits beside it leave it alone. The
   * short pieces between two such are joined.
   */
  List<VolumePiece> compact() {
    return compact(pieces);
  }

  private List<VolumePiece> compact(List<VolumePiece> some) {
    List<VolumePiece> next = new ArrayList<>();
    int start = 0;
    for (int i = 0; i <= some.size(); i++) {
      if (i == some.size() || some.get(i).rows() >= quiet()) {
        if (start < i) {
          next.addAll(keepOrWrite(some.subList(start, i)));
        }
        if (i < some.size()) {
          next.addAll(keepOrWrite(some.subList(i, i + 1)));
        }
        start = i + 1;
      }
    }
    return List.copyOf(next);
  }

  private static long quiet() {
    return (long) QUIET_BLOCKS * Tuning.block();
  }

  private List<VolumePiece> keepOrWrite(List<VolumePiece> some) {
    VolumePiece first = some.get(0);
    boolean clean =
        some.size() == 1
            && first.isWhole()
            && !unwritten.containsKey(first.volume())
            && first.volume().dropped().equals(table.dropped());
    return clean ? some : write(some);
  }

  private List<VolumePiece> write(List<VolumePiece> some) {
    boolean scattered =
        some.size() > FREE_PIECES && VolumePiece.rows(some) < (long) SHORT_PIECE * some.size();
    return committer.write(table, key, scattered ? gather(some) : read(some));
  }

  /**
   * Reads many short pieces by the numbers of their rows, which is quicker than a slice for each.
   */
  private Table gather(List<VolumePiece> some) {
    Map<VolumeFile, Long> starts = new LinkedHashMap<>();
    long stored = 0;
    for (VolumePiece piece : some) {
      stored += starts.putIfAbsent(piece.volume(), stored) == null ? piece.volume().rows() : 0;
    }
    if (Tuning.isLarge(stored)) {
      return read(some);
    }
    try (Store store = new Store()) {
      ColumnBuilder numbers = new ColumnBuilder(DataType.LONG, store);
      for (VolumePiece piece : some) {
        long start = requireNonNull(starts.get(piece.volume()));
        for (int row = piece.from(); row < piece.to(); row++) {
          numbers.add(start + row);
        }
      }
      Stored index = numbers.build();
      return read(starts.keySet().stream().map(VolumeFile::whole).toList())
          .take(index, Extent.of(index.size()));
    }
  }

  private List<VolumePiece> add(Table rows) {
    List<VolumePiece> added = new ArrayList<>();
    for (Table piece : Pieces.of(rows)) {
      VolumeFile volume =
          new VolumeFile("", "new " + unwritten.size(), piece.size(), table.dropped());
      unwritten.put(volume, piece);
      added.add(volume.whole());
    }
    return added;
  }

  private Table read(List<VolumePiece> some) {
    Part part = new Part(table.id(), key, Part.State.PUBLISHED, 0, 0, some, List.of());
    return new PieceTable(
            table,
            List.of(part),
            (any, volume) -> {
              Table rows = unwritten.get(volume);
              return rows == null ? committer.home().open(table, key, volume) : rows;
            })
        .table();
  }
}

package quire.io.db.internal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Tuning;
import quire.core.internal.operator.combine.Combine;
import quire.core.internal.vector.Table;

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

  /** Leaves out the rows at some ascending positions, or puts these rows in their places. */
  void replace(int[] positions, @Nullable Table rows) {
    if (positions.length > 0) {
      splice(positions, rows == null ? null : add(rows), 1);
    }
  }

  /** Adds sorted rows, each after all that do not sort after it. */
  void insert(Table rows) {
    Table old = read(pieces);
    if (table.sort().isEmpty() || pieces.isEmpty()) {
      pieces = Stream.concat(pieces.stream(), Stream.of(add(rows).whole())).toList();
    } else if (rows.size() > Math.max(FREE_PIECES, old.size() / 64)) {
      // So many are quicker to sort in than to search for.
      pieces = List.of(add(Splitter.sorted(table, Combine.of(List.of(old, rows), false))).whole());
    } else {
      RowKeys there = new RowKeys(old.vectors(table.sort()));
      RowKeys given = new RowKeys(rows.vectors(table.sort()));
      int[] positions = new int[rows.size()];
      for (int i = 0, low = 0; i < positions.length; i++) {
        low = there.firstAbove(given.at(i), low, old.size());
        positions[i] = low;
      }
      splice(positions, add(rows), 0);
    }
  }

  /**
   * At each position, puts the next row of a volume if there is one, and skips so many old rows.
   */
  private void splice(int[] positions, @Nullable VolumeFile added, int skipped) {
    List<VolumePiece> next = new ArrayList<>();
    Layout old = Layout.of(pieces.size(), i -> pieces.get(i).rows());
    int row = 0;
    for (int i = 0; i <= positions.length; i++) {
      int end = i < positions.length ? positions[i] : old.rows();
      while (row < end) {
        int at = old.partOf(row);
        int offset = pieces.get(at).from() - old.start(at);
        int stop = Math.min(end, old.end(at));
        VolumePiece.append(
            next, new VolumePiece(pieces.get(at).volume(), row + offset, stop + offset));
        row = stop;
      }
      if (added != null && i < positions.length) {
        VolumePiece.append(next, new VolumePiece(added, i, i + 1));
      }
      row += skipped;
    }
    pieces = next;
  }

  /** Writes what is new, and returns the pieces, compacted if that is allowed and due. */
  List<VolumePiece> finish(boolean mayCompact) {
    int rows = VolumePiece.rows(pieces);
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
    VolumeFile written = write(pieces.stream().filter(loose).toList()).volume();
    List<VolumePiece> next = new ArrayList<>();
    int row = 0;
    for (VolumePiece piece : pieces) {
      if (loose.test(piece)) {
        VolumePiece.append(next, new VolumePiece(written, row, row + piece.rows()));
        row += piece.rows();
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
    List<VolumePiece> next = new ArrayList<>();
    int start = 0;
    for (int i = 0; i <= pieces.size(); i++) {
      if (i == pieces.size() || pieces.get(i).rows() >= quiet()) {
        if (start < i) {
          next.add(keepOrWrite(pieces.subList(start, i)));
        }
        if (i < pieces.size()) {
          next.add(keepOrWrite(pieces.subList(i, i + 1)));
        }
        start = i + 1;
      }
    }
    return List.copyOf(next);
  }

  private static long quiet() {
    return (long) QUIET_BLOCKS * Tuning.block();
  }

  private VolumePiece keepOrWrite(List<VolumePiece> some) {
    VolumePiece first = some.get(0);
    boolean clean =
        some.size() == 1
            && first.isWhole()
            && !unwritten.containsKey(first.volume())
            && first.volume().dropped().equals(table.dropped());
    return clean ? first : write(some);
  }

  private VolumePiece write(List<VolumePiece> some) {
    return committer.write(table, key, read(some)).whole();
  }

  private VolumeFile add(Table rows) {
    VolumeFile volume = new VolumeFile("", "new " + unwritten.size(), rows.size(), table.dropped());
    unwritten.put(volume, rows);
    return volume;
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

package quire.io.db.internal;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Goes through the rows of some pieces of volumes, from the first to the last. */
final class Reel {
  private final List<VolumePiece> pieces;
  private int at;
  private int used;

  Reel(List<VolumePiece> pieces) {
    this.pieces = pieces;
  }

  /** Passes so many rows, or all that are left, and adds them to a list if there is one. */
  void pass(long rows, @Nullable List<VolumePiece> out) {
    for (long left = rows; left > 0 && at < pieces.size(); ) {
      VolumePiece piece = pieces.get(at);
      int from = piece.from() + used;
      int count = (int) Math.min(left, piece.to() - from);
      if (out != null) {
        VolumePiece.append(out, new VolumePiece(piece.volume(), from, from + count));
      }
      left -= count;
      used += count;
      if (used == piece.rows()) {
        at++;
        used = 0;
      }
    }
  }
}

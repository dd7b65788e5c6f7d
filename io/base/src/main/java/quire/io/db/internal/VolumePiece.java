package quire.io.db.internal;

import java.util.List;

/** The rows of a volume from {@code from}, inclusive, to {@code to}, exclusive. Never empty. */
public record VolumePiece(VolumeFile volume, int from, int to) {
  public VolumePiece {
    if (from < 0 || from >= to || to > volume.rows()) {
      throw new IllegalArgumentException(volume.path() + " has no rows " + from + " to " + to);
    }
  }

  public int rows() {
    return to - from;
  }

  public boolean isWhole() {
    return rows() == volume.rows();
  }

  static long rows(List<VolumePiece> pieces) {
    long rows = 0;
    for (VolumePiece piece : pieces) {
      rows += piece.rows();
    }
    return rows;
  }

  /** Adds a piece to a list, as part of the last one if it continues that. */
  static void append(List<VolumePiece> pieces, VolumePiece next) {
    VolumePiece last = pieces.isEmpty() ? null : pieces.get(pieces.size() - 1);
    if (last != null && last.to == next.from && last.volume.equals(next.volume)) {
      pieces.set(pieces.size() - 1, new VolumePiece(last.volume, last.from, next.to));
    } else {
      pieces.add(next);
    }
  }
}

package quire.io.db.internal;

import java.util.Collection;
import java.util.List;

/**
 * Rows of one partition, in order: runs of rows in volumes. Until it is edited it is one whole
 * volume, or several if it is large.
 *
 * @param table the id of its table
 * @param since the first version that it is part of; 0 until it is published
 * @param until the first version that it is no longer part of; 0 until there is one
 * @param chunks the chunks that its rows were staged in
 */
public record Part(
    String table,
    Key key,
    State state,
    long since,
    long until,
    List<VolumePiece> pieces,
    List<Chunk> chunks) {
  /** How far a part has come. The catalog stores these names. */
  public enum State {
    /** The rows that one insert has for the partition. */
    STAGED,
    /** The live and staged rows together, as they were when it was made. */
    ORGANIZED,
    PUBLISHED
  }

  /** The start of an inserted chunk's digest, and how many of its rows a part was given. */
  public record Chunk(String digest, long rows) {}

  /** The place of all current parts of one partition that are in one state. */
  public record Role(String table, Key key, State state) {}

  public Role role() {
    return new Role(table, key, state);
  }

  public boolean isIn(long version) {
    return state == State.PUBLISHED && since <= version && (until == 0 || version < until);
  }

  /** Returns the same rows in another role. */
  public Part as(State next, long from, long to) {
    return new Part(table, key, next, from, to, pieces, chunks);
  }

  public List<VolumeFile> volumes() {
    return pieces.stream().map(VolumePiece::volume).distinct().toList();
  }

  /** Returns whether this is all rows of one volume. */
  public boolean isWhole() {
    return pieces.size() == 1 && pieces.get(0).isWhole();
  }

  public long rows() {
    return VolumePiece.rows(pieces);
  }

  public static long rows(Collection<Part> parts) {
    return parts.stream().mapToLong(Part::rows).sum();
  }
}

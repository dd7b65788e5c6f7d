package quire.io.db.internal;

import java.util.Collection;
import java.util.List;

/**
 * One volume of one partition.
 *
 * @param file its name in the table's folder
 * @param since the first version that it is part of; 0 until it is published
 * @param until the first version that it is no longer part of; 0 until there is one
 * @param chunks the chunks that its rows came in
 */
public record Part(
    String table,
    Key key,
    State state,
    long since,
    long until,
    int rows,
    String file,
    List<Chunk> chunks) {
  /** How far a volume has come. The catalog stores these names. */
  public enum State {
    /** The rows that one insert has for the partition. */
    STAGED,
    /** The live and staged rows together, as they were when it was made. */
    ORGANIZED,
    PUBLISHED
  }

  /** The start of an inserted chunk's digest, and how many of its rows a volume holds. */
  public record Chunk(String digest, long rows) {}

  public boolean isIn(long version) {
    return state == State.PUBLISHED && since <= version && (until == 0 || version < until);
  }

  /** Returns the same volume in another role. */
  public Part as(State next, long from, long to) {
    return new Part(table, key, next, from, to, rows, file, chunks);
  }

  public static long rows(Collection<Part> parts) {
    return parts.stream().mapToLong(Part::rows).sum();
  }
}

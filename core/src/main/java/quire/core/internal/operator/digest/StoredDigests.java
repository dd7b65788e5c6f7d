package quire.core.internal.operator.digest;

import java.security.MessageDigest;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import quire.core.internal.data.Layout;
import quire.core.internal.runtime.Caller;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Concat;
import quire.core.internal.vector.Vector;
import quire.core.internal.vector.View;

/**
 * Takes a column's digest from what its volumes have stored. It is the digest of the one volume
 * that holds all its rows, or is made of the leaves of several that each start where a leaf does.
 */
final class StoredDigests {
  private StoredDigests() {}

  /**
   * Returns the digest of the first {@code rows} values, unless it is as quick to read them all.
   */
  static Optional<byte[]> of(Vector vector, int rows) {
    Digests.Known known = View.find(vector, Digests.Known.class).orElse(null);
    if (known != null) {
      return known.digest(rows);
    }
    if (!(View.behind(vector) instanceof Concat parts) || rows == 0) {
      return Optional.empty();
    }
    Layout layout = parts.partRows();
    int first = layout.partOf(0);
    if (rows <= layout.end(first)) {
      return of(parts.part(first), rows);
    }
    MessageDigest digest = Digests.sha256();
    return feed(parts, rows, digest) ? Optional.of(digest.digest()) : Optional.empty();
  }

  /** Gives a digest the leaves of the first rows, or none and returns false if few are stored. */
  static boolean feed(Vector vector, int rows, MessageDigest digest) {
    if (!(View.behind(vector) instanceof Concat parts) || rows == 0) {
      return false;
    }
    Layout layout = parts.partRows();
    int first = layout.partOf(0);
    int last = layout.partOf(rows - 1);
    boolean aligned =
        IntStream.rangeClosed(first, last).allMatch(part -> layout.start(part) % Leaves.ROWS == 0);
    if (!aligned || stored(parts.part(first)).length == 0) {
      return false;
    }
    Parallel.<byte[]>ordered(
        "hashing",
        last - first + 1,
        4 * Caller.threads(),
        () ->
            task -> {
              int part = first + task;
              int size = Math.min(rows, layout.end(part)) - layout.start(part);
              return size == 0 ? new byte[0] : leaves(parts.part(part), size);
            },
        digest::update);
    return true;
  }

  private static byte[] stored(Vector vector) {
    return View.behind(vector) instanceof Digests.Known known ? known.leaves() : new byte[0];
  }

  /** Returns the leaves of the first rows, and reads the values of those that are not stored. */
  private static byte[] leaves(Vector vector, int rows) {
    byte[] stored = stored(vector);
    int known = Math.min(stored.length / Digests.BYTES, rows / Leaves.ROWS);
    byte[] rest = Digests.leaves(List.of(vector), known * Leaves.ROWS, rows).get(0);
    byte[] all = Arrays.copyOf(stored, known * Digests.BYTES + rest.length);
    System.arraycopy(rest, 0, all, known * Digests.BYTES, rest.length);
    return all;
  }
}

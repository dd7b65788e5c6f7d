package quire.core.internal.operator.digest;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import quire.core.Schema;
import quire.core.internal.data.Layout;
import quire.core.internal.operator.combine.Combine;
import quire.core.internal.runtime.Caller;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Pieces;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;

/**
 * A SHA-256 tree over the names, types and values of a table. It does not depend on how the table
 * is stored, nor on the metadata of its fields. All NaNs are one value, and the two zeros are two.
 */
public final class Digests {
  /** The version of the tree, which volumes store beside their digests. */
  public static final int VERSION = 1;

  /** The length of each hash in the tree. */
  public static final int BYTES = 32;

  private static final int TASK_ROWS = 32 * Leaves.ROWS;
  private static final int MOST_TOGETHER = 8;

  /** A vector whose source has stored the digest of its values. */
  public interface Known {
    /** Returns the digest of the first {@code rows} values, if that is what was stored. */
    Optional<byte[]> digest(int rows);

    /** Returns the hashes of the first whole leaves, as far as they were stored. */
    byte[] leaves();
  }

  private Digests() {}

  /** Returns a table's digest as 64 hexadecimal digits. Reads only columns with none stored. */
  public static String of(Table table) {
    return table.storedDigest().orElseGet(() -> hex(root(table, columns(table))));
  }

  /**
   * Returns the digest of each column of a large table, from stored leaves only if {@code
   * trusting}.
   */
  private static List<byte[]> columns(List<Table> pieces, boolean trusting) {
    List<MessageDigest> columns = pieces.get(0).vectors().stream().map(vector -> sha256()).toList();
    // The rows past the last whole leaf of a piece begin the first leaf of the next.
    Table rest = pieces.get(0).head(0);
    for (Table piece : pieces) {
      Table rows = rest.isEmpty() ? piece : Combine.of(List.of(rest, piece), false);
      int whole = rows.size() - rows.size() % Leaves.ROWS;
      List<Integer> unknown = new ArrayList<>();
      for (int i = 0; i < columns.size(); i++) {
        if (!trusting || !StoredDigests.feed(rows.vector(i), whole, columns.get(i))) {
          unknown.add(i);
        }
      }
      feed(
          unknown.stream().map(rows::vector).toList(),
          whole,
          unknown.stream().map(columns::get).toList());
      rest = Materializer.table(rows.slice(whole, rows.size()));
    }
    feed(rest.vectors(), rest.size(), columns);
    return columns.stream().map(MessageDigest::digest).toList();
  }

  /** Returns the digest of each column. Reads only those with none stored. */
  public static List<byte[]> columns(Table table) {
    List<Table> pieces = Pieces.of(table);
    if (pieces.size() > 1) {
      return columns(pieces, true);
    }
    int rows = table.size();
    List<Optional<byte[]>> stored =
        table.vectors().stream().map(vector -> StoredDigests.of(vector, rows)).toList();
    List<Vector> unknown =
        IntStream.range(0, stored.size())
            .filter(i -> stored.get(i).isEmpty())
            .mapToObj(table::vector)
            .toList();
    Iterator<byte[]> computed = compute(unknown, rows).iterator();
    return stored.stream().map(digest -> digest.orElseGet(computed::next)).toList();
  }

  /** Returns the digest of each column, by reading all its values. */
  public static List<byte[]> compute(Table table) {
    List<Table> pieces = Pieces.of(table);
    return pieces.size() > 1 ? columns(pieces, false) : compute(table.vectors(), table.size());
  }

  /** Returns the digest of the first {@code rows} values of each vector, by reading them. */
  public static List<byte[]> compute(List<Vector> vectors, int rows) {
    List<MessageDigest> columns = vectors.stream().map(vector -> sha256()).toList();
    feed(vectors, rows, columns);
    return columns.stream().map(MessageDigest::digest).toList();
  }

  /** Reads the first rows of each vector, and gives their leaves to its digest. */
  private static void feed(List<Vector> vectors, int rows, List<MessageDigest> columns) {
    Layout parts = Layout.uniform(rows, TASK_ROWS);
    Layout groups = Layout.uniform(vectors.size(), MOST_TOGETHER);
    int[] next = {0};
    Parallel.<List<byte[]>>ordered(
        "hashing",
        Math.multiplyExact(parts.parts(), groups.parts()),
        4 * Caller.threads(),
        () ->
            task -> {
              int part = task / groups.parts();
              int group = task % groups.parts();
              return leaves(
                  vectors.subList(groups.start(group), groups.end(group)),
                  parts.start(part),
                  parts.end(part));
            },
        results -> {
          for (byte[] hashes : results) {
            columns.get(next[0]).update(hashes);
            next[0] = (next[0] + 1) % columns.size();
          }
        });
  }

  /** Returns the digest of a table whose columns have these digests. */
  public static byte[] root(Table table, List<byte[]> columns) {
    Schema schema = table.schema();
    MessageDigest root = sha256();
    update(root, VERSION, table.extent().rowCount(), columns.size());
    for (int i = 0; i < columns.size(); i++) {
      update(root, schema.get(i).name());
      update(root, schema.get(i).type().toString());
      root.update(columns.get(i));
    }
    return root.digest();
  }

  public static String hex(byte[] digest) {
    return HexFormat.of().formatHex(digest);
  }

  public static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JDK has SHA-256", e);
    }
  }

  /** Hashes the length of some text, and then its UTF-8. */
  public static void update(MessageDigest digest, String text) {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    update(digest, bytes.length);
    digest.update(bytes);
  }

  /** Hashes numbers as eight little-endian bytes each. */
  public static void update(MessageDigest digest, long... numbers) {
    ByteBuffer bytes = ByteBuffer.allocate(8 * numbers.length).order(ByteOrder.LITTLE_ENDIAN);
    bytes.asLongBuffer().put(numbers);
    digest.update(bytes.array());
  }

  static List<byte[]> leaves(List<Vector> vectors, int from, int to) {
    List<Leaves> leaves = vectors.stream().map(vector -> new Leaves(vector.type())).toList();
    for (Scan scan = new Scan().over(from, to); scan.next(vectors); ) {
      for (int i = 0; i < vectors.size(); i++) {
        leaves.get(i).add(scan.read(vectors.get(i)));
      }
    }
    return leaves.stream().map(Leaves::finish).toList();
  }
}

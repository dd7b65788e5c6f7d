package quire.io.hdf5.internal.save;

import io.jhdf.BufferBuilder;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import quire.io.hdf5.internal.file.Bytes;
import quire.io.hdf5.internal.file.Hdf5File;

/**
 * The version 1 B-tree of a dataset of one dimension, which grows at its right edge. The nodes of
 * that edge are written anew, so the old tree stays whole until the header names the new one.
 */
final class ChunkTree {
  private static final int WIDTH = 64;
  private static final int HEAD = 24;
  private static final int KEY = 24;
  private static final int NODE = HEAD + WIDTH * (KEY + Long.BYTES) + KEY;
  private static final int RIGHT_SIBLING = 16;
  private static final byte[] SIGNATURE = "TREE\1".getBytes(StandardCharsets.US_ASCII);

  private record Entry(long row, long child) {}

  private record Page(long left, List<Entry> entries) {}

  private final int chunkRows;
  private final int chunkBytes;
  // The last node of each level, from the leaves up.
  private final List<Page> edge = new ArrayList<>();

  /** Reads the right edge of a tree, whose root is undefined if it has no chunks. */
  ChunkTree(Hdf5File file, long root, int chunkRows, int chunkBytes) {
    this.chunkRows = chunkRows;
    this.chunkBytes = chunkBytes;
    int above = Integer.MAX_VALUE;
    for (long address = root; address != Bytes.UNDEFINED && above > 0; ) {
      Bytes node = file.at(address, NODE);
      boolean signed = Arrays.equals(node.copy(SIGNATURE.length), SIGNATURE);
      int level = node.u8();
      if (!signed || level >= above) {
        throw new IllegalArgumentException("its chunk index is not a tree");
      }
      int count = node.u16();
      Page page = new Page(node.address(), new ArrayList<>());
      node.skip(Long.BYTES);
      for (int i = 0; i < count; i++) {
        page.entries.add(new Entry(node.skip(8).number(8), node.skip(8).address()));
      }
      edge.add(0, page);
      above = level;
      address = level == 0 ? Bytes.UNDEFINED : page.entries.remove(count - 1).child;
    }
  }

  /** Returns the address of the last chunk, if it starts at this row. */
  OptionalLong lastChunk(long row) {
    List<Entry> leaf = edge.isEmpty() ? List.of() : edge.get(0).entries;
    return leaf.isEmpty() || leaf.get(leaf.size() - 1).row != row
        ? OptionalLong.empty()
        : OptionalLong.of(leaf.get(leaf.size() - 1).child);
  }

  /**
   * Adds one or more chunks that lie one after another, and returns the address of the new root.
   */
  long add(Edit edit, long firstRow, long address, long chunks) {
    List<Entry> carried =
        LongStream.range(0, chunks)
            .mapToObj(i -> new Entry(firstRow + i * chunkRows, address + i * chunkBytes))
            .toList();
    for (int level = 0; level == 0 || level < edge.size() || carried.size() > 1; level++) {
      Page old = level < edge.size() ? edge.get(level) : new Page(Bytes.UNDEFINED, List.of());
      List<Entry> entries = Stream.concat(old.entries.stream(), carried.stream()).toList();
      if (old.left != Bytes.UNDEFINED) {
        edit.patch(
            old.left + RIGHT_SIBLING, new BufferBuilder().writeLong(edit.end()).build().array());
      }
      carried = write(edit, level, old.left, entries, firstRow + chunks * chunkRows);
    }
    return carried.get(0).child;
  }

  /** Writes the nodes for some entries of a level, and returns the entries of the level above. */
  private List<Entry> write(Edit edit, int level, long left, List<Entry> entries, long endRow) {
    List<Entry> parents = new ArrayList<>();
    for (int from = 0; from < entries.size(); from += WIDTH) {
      int to = Math.min(from + WIDTH, entries.size());
      boolean last = to == entries.size();
      ByteBuffer node = ByteBuffer.allocate(NODE).order(ByteOrder.LITTLE_ENDIAN);
      node.put(SIGNATURE).put((byte) level).putShort((short) (to - from));
      node.putLong(from == 0 ? left : edit.end() - NODE)
          .putLong(last ? Bytes.UNDEFINED : edit.end() + NODE);
      entries.subList(from, to).forEach(entry -> key(node, entry.row).putLong(entry.child));
      key(node, last ? endRow : entries.get(to).row);
      parents.add(new Entry(entries.get(from).row, edit.put(node.array())));
    }
    return parents;
  }

  private ByteBuffer key(ByteBuffer node, long row) {
    return node.putInt(chunkBytes).putInt(0).putLong(row).putLong(0);
  }
}

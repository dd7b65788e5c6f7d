package quire.io.hdf5.internal.save;

import io.jhdf.Superblock;
import io.jhdf.checksum.ChecksumUtils;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import quire.core.QuireException;
import quire.core.internal.runtime.Parallel;
import quire.io.hdf5.internal.file.Bytes;
import quire.io.hdf5.internal.file.Hdf5File;
import quire.io.hdf5.internal.file.Header;
import quire.io.hdf5.internal.file.HeaderMessage;

/**
 * One change to a file. What is new goes after the end, where no reader looks. A commit then moves
 * the end, and applies the patches, of which only the last changes what a reader sees. Closing
 * without a commit puts every byte back.
 */
final class Edit implements AutoCloseable {
  private static final int CHUNK_TREE_HALF_WIDTH = 32;

  private record Patch(long address, byte[] bytes) {}

  private final Hdf5File file;
  // Not a channel, which an interrupt would close before the change could be undone.
  private final RandomAccessFile out;
  private final long oldSize;
  private final List<Patch> patches = new ArrayList<>();
  private final Deque<Patch> undo = new ArrayDeque<>();
  private long end;
  private boolean committed;

  /** Starts a change to a file that the caller has locked, or refuses one that it could harm. */
  Edit(Hdf5File file, RandomAccessFile out) {
    this.file = file;
    this.out = out;
    oldSize = file.region().size();
    end = oldSize - file.base();
    String obstacle = file.parse("The superblock", this::obstacle);
    if (!obstacle.isEmpty()) {
      throw new QuireException("Cannot add to " + file.path() + ": it " + obstacle);
    }
  }

  private String obstacle() {
    if (file.addressSize() != Long.BYTES || file.lengthSize() != Long.BYTES) {
      return "has addresses or lengths of other than 8 bytes";
    }
    if (file.superblock() instanceof Superblock.SuperblockV0V1 old) {
      if (old.getDriverInformationBlockAddress() != Bytes.UNDEFINED) {
        return "is one part of a set of files";
      }
      return old.getVersionOfSuperblock() == 1 && file.at(24, 2).u16() != CHUNK_TREE_HALF_WIDTH
          ? "has B-trees of a custom size"
          : "";
    }
    if (file.superblock().getVersionOfSuperblock() > 2 && file.at(11, 1).u8() != 0) {
      return "is marked as open for writing by another program";
    }
    long extension = file.at(20, 8).address();
    if (extension == Bytes.UNDEFINED) {
      return "";
    }
    Header header = Header.read(file, extension);
    return header.has(HeaderMessage.BTREE_SIZES)
        ? "has B-trees of a custom size"
        : header.has(HeaderMessage.FILE_SPACE) ? "has a custom file space strategy" : "";
  }

  /** Returns the address that the next bytes will have. */
  long end() {
    return end;
  }

  /** Writes bytes after the end, and returns their address. */
  long put(byte[] bytes) {
    try {
      write(new Patch(end, bytes));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    end += bytes.length;
    return end - bytes.length;
  }

  /** Notes bytes to overwrite at the commit. */
  void patch(long address, byte[] bytes) {
    patches.add(new Patch(address, bytes));
  }

  void commit() throws IOException {
    Parallel.checkInterrupt();
    out.getFD().sync();
    apply(superblock());
    out.getFD().sync();
    if (patches.size() > 1) {
      for (Patch patch : patches.subList(0, patches.size() - 1)) {
        apply(patch);
      }
      out.getFD().sync();
    }
    apply(patches.get(patches.size() - 1));
    out.getFD().sync();
    committed = true;
  }

  /** Returns the start of the superblock, with the new end of the file. */
  private Patch superblock() {
    int version = file.superblock().getVersionOfSuperblock();
    int size = version == 1 ? 52 : 48;
    ByteBuffer bytes = ByteBuffer.wrap(file.at(0, size).copy(size)).order(ByteOrder.LITTLE_ENDIAN);
    bytes.putLong(version < 2 ? size - 8 : 28, file.superblock().getBaseAddressByte() + end);
    if (version >= 2) {
      bytes.putInt(44, ChecksumUtils.checksum(Arrays.copyOf(bytes.array(), 44)));
    }
    return new Patch(0, bytes.array());
  }

  private void apply(Patch patch) throws IOException {
    undo.push(
        new Patch(
            patch.address, file.at(patch.address, patch.bytes.length).copy(patch.bytes.length)));
    write(patch);
  }

  private void write(Patch patch) throws IOException {
    out.seek(file.base() + patch.address);
    out.write(patch.bytes);
  }

  @Override
  public void close() throws IOException {
    if (!committed) {
      for (Patch patch : undo) {
        write(patch);
      }
      if (out.length() != oldSize) {
        out.setLength(oldSize);
      }
    }
  }
}

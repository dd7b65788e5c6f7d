package quire.io.hdf5.internal.file;

import io.jhdf.Superblock;
import io.jhdf.storage.HdfBackingStorage;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** Shows jHDF the mapped file, so that it needs no open channel and makes no mappings itself. */
record JhdfStorage(Hdf5File file) implements HdfBackingStorage {
  @Override
  public ByteBuffer readBufferFromAddress(long address, int length) {
    // It asks for more than a structure has at times, which may reach past the end of the file.
    return map(address, Math.min(length, size() - file.base() - address));
  }

  @Override
  public ByteBuffer map(long address, long length) {
    return file.at(address, length).rest();
  }

  @Override
  public ByteBuffer mapNoOffset(long address, long length) {
    return map(address - file.base(), length);
  }

  @Override
  public long getUserBlockSize() {
    return file.base();
  }

  @Override
  public Superblock getSuperblock() {
    return file.superblock();
  }

  @Override
  public FileChannel getFileChannel() {
    throw new UnsupportedOperationException("The file is mapped, and has no channel");
  }

  @Override
  public int getSizeOfOffsets() {
    return file.addressSize();
  }

  @Override
  public int getSizeOfLengths() {
    return file.lengthSize();
  }

  @Override
  public void close() {}

  @Override
  public long size() {
    return file.region().size();
  }

  @Override
  public boolean inMemory() {
    return true;
  }
}

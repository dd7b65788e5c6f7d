package quire.io.hdf5.internal.file;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.runtime.Cache;
import quire.core.internal.store.Region;

/**
 * Where a file keeps its variable-length values, in collections of numbered objects. jHDF's reader
 * makes several heap objects for each value.
 */
public final class GlobalHeap {
  private final Hdf5File file;
  // By a collection's address, each object's offset in the high half and its size in the low half.
  private final Cache<long[]> collections = new Cache<>();

  GlobalHeap(Hdf5File file) {
    this.file = file;
  }

  /** Returns the bytes that the element at a position refers to. */
  public Bytes get(ByteBuffer elements, int at) {
    long length = Integer.toUnsignedLong(elements.getInt(at));
    if (length > Integer.MAX_VALUE - 16) {
      throw Unsupported.feature("a variable-length value of more than 2 GB");
    }
    return file.at(
        length == 0 ? 0 : locate(elements, at, objects(collection(elements, at))), length);
  }

  /** Copies the values that some cells refer to into a batch. */
  public void copy(CellRange cells, Batch out) {
    ByteBuffer elements = cells.buffer();
    Dictionary texts = out.ownDictionary();
    Region region = file.region();
    long current = Bytes.UNDEFINED;
    long[] objects = {};
    for (int i = cells.from(); i < cells.to(); i++) {
      int at = cells.at(i);
      int length = elements.getInt(at);
      long address = 0;
      if (length != 0) {
        if (collection(elements, at) != current) {
          current = collection(elements, at);
          objects = objects(current);
        }
        address = locate(elements, at, objects);
      }
      int code = texts.allocate(length);
      region.get(file.base() + address, texts.bytes(), texts.start(code), length);
      out.values[i] = code;
    }
  }

  private long collection(ByteBuffer elements, int at) {
    return file.addressSize() == Long.BYTES
        ? elements.getLong(at + 4)
        : file.wrap(elements.slice(at + 4, file.addressSize())).address();
  }

  private long locate(ByteBuffer elements, int at, long[] objects) {
    int length = elements.getInt(at);
    int index = elements.getInt(at + 4 + file.addressSize());
    if (index <= 0 || index >= objects.length || length < 0 || length > (int) objects[index]) {
      throw new IllegalArgumentException("a variable-length value is missing from the heap");
    }
    return collection(elements, at) + (objects[index] >>> 32);
  }

  private long[] objects(long address) {
    long[] known = collections.find(address);
    return known != null
        ? known
        : collections.get(address, () -> scan(address), all -> 8L * all.length);
  }

  private long[] scan(long address) {
    ByteBuffer heap = file.at(address, file.from(address).expect("GCOL").skip(4).length()).rest();
    int headSize = (8 + file.lengthSize() + 7) & -8;
    long[] objects = new long[16];
    int count = 0;
    for (int at = headSize; at <= heap.limit() - headSize && heap.getShort(at) != 0; ) {
      int index = heap.getChar(at);
      int size = file.lengthSize() == 2 ? heap.getChar(at + 8) : heap.getInt(at + 8);
      at += headSize;
      Objects.checkFromIndexSize(at, size, heap.limit());
      if (index >= objects.length) {
        objects = Arrays.copyOf(objects, 2 * index);
      }
      objects[index] = (long) at << 32 | size;
      count = Math.max(count, index + 1);
      at += (size + 7) & -8;
    }
    return Arrays.copyOf(objects, count);
  }
}

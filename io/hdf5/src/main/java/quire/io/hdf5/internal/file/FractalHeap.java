package quire.io.hdf5.internal.file;

import java.util.function.Consumer;

/**
 * The heap in which an object with many links or attributes keeps them. jHDF's cannot read one that
 * has large blocks, holes, or more than one huge object.
 */
final class FractalHeap {
  private final Hdf5File file;
  private final int idSize;
  private final long hugeTree;
  private final int width;
  private final long firstBlock;
  private final long largestBlock;
  private final int offsetSize;
  private final int lengthSize;
  private final long root;
  private final boolean rootIsDirect;

  private FractalHeap(Hdf5File file, long address) {
    this.file = file;
    idSize = file.from(address).expect("FRHP").skip(1).u16();
    if (file.from(address).at(7).u16() != 0) {
      throw Unsupported.feature("a compressed heap");
    }
    Bytes head = file.checked(address, 22 + 12L * file.lengthSize() + 3L * file.addressSize());
    int largestObject = head.at(10).count();
    hugeTree = head.skip(file.lengthSize()).address();
    width = head.skip(9 * file.lengthSize() + file.addressSize()).u16();
    firstBlock = head.length();
    largestBlock = head.length();
    offsetSize = (head.u16() + 7) / 8;
    lengthSize = Math.min((Bytes.log2(largestBlock) + 7) / 8, Bytes.sizeOf(largestObject));
    root = head.skip(2).address();
    rootIsDirect = head.u16() == 0;
  }

  /**
   * Visits the objects of a heap, if there is one.
   *
   * @param index the address of the tree that lists them
   * @param idOffset where a record of the index names its object
   */
  static void forEach(
      Hdf5File file, long address, long index, int idOffset, Consumer<Bytes> visitor) {
    if (address != Bytes.UNDEFINED) {
      FractalHeap heap = new FractalHeap(file, address);
      new BTree2(file, index)
          .forEach(record -> visitor.accept(heap.get(record.skip(idOffset).take(heap.idSize))));
    }
  }

  private Bytes get(Bytes id) {
    int first = id.u8();
    return switch (first >> 4) {
      case 0 -> file.at(locate(id.number(offsetSize)), id.number(lengthSize));
      case 1 -> huge(id);
      case 2 -> id.take((first & 15) + 1);
      default -> throw new IllegalArgumentException("a heap object is of an unknown kind");
    };
  }

  /** Walks the doubling table: two rows of the smallest blocks, then each row twice the last. */
  private long locate(long heapOffset) {
    long block = root;
    long offset = heapOffset;
    for (boolean direct = rootIsDirect; !direct; ) {
      int row = Bytes.log2(offset / firstBlock / width) + 1;
      long size = firstBlock << Math.max(0, row - 1);
      long column = offset / size % width;
      long entry = 5 + offsetSize + (1 + (long) row * width + column) * file.addressSize();
      file.at(block, 4).expect("FHIB");
      block = file.at(block + entry, file.addressSize()).address();
      offset %= size;
      direct = size <= Math.max(firstBlock, largestBlock);
    }
    file.at(block, 4).expect("FHDB");
    return block + offset;
  }

  private Bytes huge(Bytes id) {
    int pointerSize = file.addressSize() + file.lengthSize();
    Bytes pointer = id;
    if (id.remaining() < pointerSize) {
      long key = id.number(Math.min(Long.BYTES, id.remaining()));
      pointer =
          new BTree2(file, hugeTree)
              .find(record -> Long.compare(record.skip(pointerSize).length(), key))
              .orElseThrow(() -> new IllegalArgumentException("a heap object is missing"));
    }
    return file.at(pointer.address(), pointer.length());
  }
}

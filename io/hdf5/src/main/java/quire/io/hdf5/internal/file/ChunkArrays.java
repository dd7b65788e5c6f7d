package quire.io.hdf5.internal.file;

import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Looks up an entry of a fixed or an extensible array. One that was never written is null. */
final class ChunkArrays {
  private static final int CHECKSUM = 4;

  private ChunkArrays() {}

  static @Nullable Bytes fixed(Hdf5File file, long address, long index) {
    Bytes head = file.checked(address, 8L + file.lengthSize() + file.addressSize()).expect("FAHD");
    int size = head.skip(2).u8();
    long perPage = 1L << head.u8();
    long count = head.length();
    long block = head.address();
    if (block == Bytes.UNDEFINED) {
      return null;
    }
    int prefix = 6 + file.addressSize();
    if (count <= perPage) {
      return entry(file.checked(block, prefix + count * size).skip(prefix), index, size);
    }
    long page = index / perPage;
    long headSize = prefix + ((count - 1) / perPage + 8) / 8;
    if (!isSet(file.checked(block, headSize).skip(prefix), page)) {
      return null;
    }
    long start = block + headSize + CHECKSUM + page * (perPage * size + CHECKSUM);
    return entry(
        file.checked(start, Math.min(perPage, count - page * perPage) * size),
        index % perPage,
        size);
  }

  /**
   * The first entries are in the index block. The rest are in groups of data blocks, each group
   * twice as large as the last. The index block points to the blocks of the first groups, and to a
   * secondary block for each later group.
   */
  static @Nullable Bytes extensible(Hdf5File file, long address, long index) {
    int pointer = file.addressSize();
    Bytes head = file.checked(address, 12 + 6L * file.lengthSize() + pointer).expect("EAHD");
    int size = head.skip(2).u8();
    int indexBits = head.u8();
    int inline = head.u8();
    int smallestBlock = head.u8();
    int fewestPointers = head.u8();
    long perPage = 1L << head.u8();
    long indexAddress = head.skip(6 * file.lengthSize()).address();
    if (indexAddress == Bytes.UNDEFINED) {
      return null;
    }
    int directGroups = 2 * Bytes.log2(fewestPointers);
    int directBlocks = 2 * (fewestPointers - 1);
    int pointers = directBlocks + 1 + indexBits - Bytes.log2(smallestBlock) - directGroups;
    Bytes indexBlock =
        file.checked(indexAddress, 6L + pointer + (long) inline * size + (long) pointers * pointer)
            .skip(6 + pointer);
    if (index < inline) {
      return entry(indexBlock, index, size);
    }
    indexBlock.skip(inline * size);

    int group = Bytes.log2((index - inline) / smallestBlock + 1);
    long inGroup = index - inline - ((1L << group) - 1) * smallestBlock;
    long perBlock = (long) smallestBlock << ((group + 1) / 2);
    long block = inGroup / perBlock;
    long inBlock = inGroup % perBlock;
    long pages = perBlock > perPage ? perBlock / perPage : 0;
    int prefix = 6 + pointer + (indexBits + 7) / 8;
    long blockAddress;
    if (group < directGroups) {
      long before = IntStream.range(0, group).mapToLong(earlier -> 1L << (earlier / 2)).sum();
      blockAddress = entry(indexBlock, before + block, pointer).address();
    } else {
      long secondary =
          entry(indexBlock, (long) directBlocks + group - directGroups, pointer).address();
      if (secondary == Bytes.UNDEFINED) {
        return null;
      }
      long blocks = 1L << (group / 2);
      int bitmapSize = Math.toIntExact(blocks * ((pages + 7) / 8));
      Bytes table = file.checked(secondary, prefix + bitmapSize + blocks * pointer).skip(prefix);
      Bytes bitmap = table.take(bitmapSize);
      if (pages > 0 && !isSet(bitmap, block * pages + inBlock / perPage)) {
        return null;
      }
      blockAddress = entry(table, block, pointer).address();
    }
    if (blockAddress == Bytes.UNDEFINED) {
      return null;
    }
    if (pages == 0) {
      return entry(
          file.checked(blockAddress, prefix + perBlock * size).skip(prefix), inBlock, size);
    }
    long start = blockAddress + prefix + CHECKSUM + inBlock / perPage * (perPage * size + CHECKSUM);
    return entry(file.checked(start, perPage * size), inBlock % perPage, size);
  }

  private static Bytes entry(Bytes entries, long index, int size) {
    return entries.skip(Math.toIntExact(index * size)).take(size);
  }

  private static boolean isSet(Bytes bitmap, long bit) {
    return (entry(bitmap, bit / 8, 1).u8() & 0x80 >> bit % 8) != 0;
  }
}

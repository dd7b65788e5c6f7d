package quire.io.hdf5.internal.file;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;

/**
 * A version 2 B-tree of records of one size, searched in place. jHDF's miscounts the bytes of a
 * pointer in the tree of a very large group.
 */
final class BTree2 {
  private static final int OVERHEAD = 10;

  private final Hdf5File file;
  private final int recordSize;
  private final int countSize;
  // By depth, the size of a node's pointers to its children.
  private final int[] pointerSizes;
  private final Page root;

  private record Page(long address, int depth, int records) {}

  BTree2(Hdf5File file, long address) {
    this.file = file;
    Bytes head = file.checked(address, 18L + file.addressSize() + file.lengthSize()).expect("BTHD");
    int room = head.skip(2).count() - OVERHEAD;
    recordSize = head.u16();
    int depth = head.u16();
    root = new Page(head.skip(2).address(), depth, head.u16());
    long most = room / recordSize;
    countSize = Bytes.sizeOf(most);
    pointerSizes = new int[depth + 1];
    for (int level = 1; level <= depth; level++) {
      int pointer = file.addressSize() + countSize + (level > 1 ? Bytes.sizeOf(most) : 0);
      long records = ((long) room - pointer) / (recordSize + pointer);
      most = (records + 1) * most + records;
      pointerSizes[level] = pointer;
    }
  }

  /** Visits every record. */
  void forEach(Consumer<Bytes> visitor) {
    Deque<Page> pending = new ArrayDeque<>(root.records == 0 ? List.of() : List.of(root));
    Set<Long> seen = new HashSet<>();
    for (Page page = pending.poll(); page != null; page = pending.poll()) {
      if (!seen.add(page.address)) {
        throw new IllegalArgumentException("a B-tree holds one node twice");
      }
      Bytes node = read(page);
      for (int i = 0; i < page.records; i++) {
        visitor.accept(record(node, i));
      }
      for (int i = 0; page.depth > 0 && i <= page.records; i++) {
        pending.add(child(page, node, i));
      }
    }
  }

  /** Finds the record for which {@code order} gives 0. It is negative for those before that one. */
  Optional<Bytes> find(ToIntFunction<Bytes> order) {
    for (Page page = root; page.records > 0; ) {
      Bytes node = read(page);
      int low = 0;
      for (int high = page.records; low < high; ) {
        int middle = (low + high) >>> 1;
        int sign = order.applyAsInt(record(node, middle));
        if (sign == 0) {
          return Optional.of(record(node, middle));
        } else if (sign < 0) {
          low = middle + 1;
        } else {
          high = middle;
        }
      }
      if (page.depth == 0) {
        break;
      }
      page = child(page, node, low);
    }
    return Optional.empty();
  }

  private Bytes read(Page page) {
    long size =
        6 + (long) page.records * recordSize + (page.records + 1L) * pointerSizes[page.depth];
    return file.checked(page.address, size).expect(page.depth == 0 ? "BTLF" : "BTIN");
  }

  private Bytes record(Bytes node, int index) {
    return node.at(6 + index * recordSize).take(recordSize);
  }

  private Page child(Page page, Bytes node, int index) {
    node.at(6 + page.records * recordSize + index * pointerSizes[page.depth]);
    return new Page(node.address(), page.depth - 1, (int) node.number(countSize));
  }
}

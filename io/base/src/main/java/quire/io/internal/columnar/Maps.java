package quire.io.internal.columnar;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Interner;
import quire.core.internal.data.Layout;
import quire.core.internal.data.NestedBatches;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Types;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;

/** Tells the lists of keys and values that other programs would take as maps. */
public final class Maps {
  private Maps() {}

  /**
   * Returns whether a column has such lists, and none of them has a null entry, a null key or a key
   * twice. Otherwise they are written as the lists that they are.
   */
  public static boolean areProper(List<Table> pieces, String column) {
    return pieces.stream().allMatch(piece -> areProper(piece.vector(column), piece.size()));
  }

  private static boolean areProper(Vector column, int rows) {
    if (!Types.contains(column.type(), Types::isMap)) {
      return false;
    }
    Layout blocks = Layout.blocks(rows);
    return !Parallel.map(
            "measuring",
            blocks.parts(),
            block -> {
              Scan scan = new Scan().over(blocks.start(block), blocks.end(block));
              boolean proper = true;
              while (proper && scan.next(List.of(column))) {
                proper = areProper(column.type(), scan.read(column));
              }
              return proper;
            })
        .contains(false);
  }

  private static boolean areProper(DataType type, Batch values) {
    if (!Types.contains(type, Types::isMap)) {
      return true;
    }
    if (type.isStruct()) {
      Batch[] fields = NestedBatches.fields(type, values);
      return IntStream.range(0, fields.length)
          .allMatch(i -> areProper(type.fields().get(i).type(), fields[i]));
    }
    Batch elements = new Batch();
    int[] offsets = NestedBatches.elements(type, values, elements);
    return (!Types.isMap(type) || haveKeys(type.element(), elements, offsets))
        && areProper(type.element(), elements);
  }

  private static boolean haveKeys(DataType entry, Batch entries, int[] offsets) {
    DataType type = entry.fields().get(0).type();
    Batch keys =
        NestedBatches.field(
            type, entries, NestedBatches.starts(entries), new Batch().reset(entries.size));
    if (keys.anyNull()) {
      return false;
    }
    // Two keys with one hash only make a map a list.
    long[] hashes = new long[keys.size];
    Arrays.setAll(
        hashes,
        i ->
            type.isFloating()
                ? Slots.orderKey(keys.values[i])
                : Interner.hash(keys, i, Slots.isText(type)));
    for (int list = 1; list < offsets.length; list++) {
      Arrays.sort(hashes, offsets[list - 1], offsets[list]);
      for (int i = offsets[list - 1] + 1; i < offsets[list]; i++) {
        if (hashes[i] == hashes[i - 1]) {
          return false;
        }
      }
    }
    return true;
  }
}

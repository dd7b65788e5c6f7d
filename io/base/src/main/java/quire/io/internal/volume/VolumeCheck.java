package quire.io.internal.volume;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import quire.core.DataType;
import quire.core.Field;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Interner;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Zone;
import quire.core.internal.operator.digest.Digests;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Table;

/** Checks every byte of a volume, and that its statistics and digests are true of its values. */
public final class VolumeCheck {
  private VolumeCheck() {}

  /** Throws, naming the first fault, unless the volume is sound. */
  public static void verify(VolumeReader volume) {
    Table table = volume.flat();
    VolumeBytes source = volume.source;
    volume.pieces().forEach(piece -> checkPiece(source, piece));
    LeafHashes.verify(volume);
    volume.tree().ifPresent(tree -> tree.verify(table));
    List<byte[]> stored = volume.root.digests();
    if (!stored.isEmpty()) {
      List<byte[]> actual = new ArrayList<>(Digests.compute(table));
      actual.add(0, Digests.root(table, actual));
      source.require(
          Arrays.deepEquals(actual.toArray(), stored.toArray()),
          () -> "its digest is not that of its content");
    }
    NestedColumns.read(volume).ifPresent(NestedColumns::verify);
  }

  private static void checkPiece(VolumeBytes source, Table piece) {
    List<VolumeColumn> columns = piece.vectors().stream().map(VolumeColumn.class::cast).toList();
    for (int i = 0; i < columns.size(); i++) {
      checkDictionary(source, piece.schema().get(i), columns.get(i).blocks().storedDictionary());
    }
    int blocks = columns.isEmpty() ? 0 : columns.get(0).blocks().layout().parts();
    Parallel.forEach(
        "verifying",
        Math.multiplyExact(columns.size(), blocks),
        task -> checkBlock(source, columns.get(task / blocks).blocks(), task % blocks));
  }

  private static void checkDictionary(VolumeBytes source, Field field, Dictionary dictionary) {
    Interner distinct = new Interner();
    for (int code = 0; code < dictionary.size(); code++) {
      source.require(
          distinct.intern(dictionary, code) == code,
          () -> "the dictionary of column '" + field.name() + "' repeats an entry");
    }
  }

  private static void checkBlock(VolumeBytes source, ColumnBlocks column, int block) {
    Entry entry = column.entry(block);
    for (int bucket = 0; bucket < entry.buckets(); bucket++) {
      Bloom.load(source, entry, bucket);
    }
    Layout layout = column.layout();
    DataType type = column.type();
    Zone actual = Zone.EMPTY;
    int nulls = 0;
    boolean filtered = true;
    for (Scan scan = new Scan().over(layout.start(block), layout.end(block));
        scan.next(List.of(column)); ) {
      Batch batch = scan.read(column);
      actual = actual.union(Zone.of(type, batch));
      for (int i = 0; i < batch.size; i++) {
        if (batch.isNull(i)) {
          nulls++;
        } else if (entry.buckets() > 0) {
          filtered &= Bloom.mayContain(source, entry, Bloom.hash(type, batch, i));
        }
      }
    }
    Zone claimed = entry.zone();
    Zone both = claimed.union(actual);
    source.require(
        filtered
            && nulls == entry.shape().nulls()
            && both.min() == claimed.min()
            && both.max() == claimed.max()
            && Arrays.equals(both.lower(), claimed.lower())
            && Arrays.equals(both.upper(), claimed.upper()),
        () -> column.describe(block) + " does not match its statistics");
  }
}

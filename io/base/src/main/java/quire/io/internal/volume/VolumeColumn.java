package quire.io.internal.volume;

import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Zone;
import quire.core.internal.operator.digest.Digests;
import quire.core.internal.operator.space.RTree;
import quire.core.internal.runtime.Reopened;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Vector;

/**
 * A column of a volume, or of one piece of a large one. Its index, runs and dictionary are loaded
 * on first use, and given up when the heap runs short, so that any number of columns and volumes
 * can be open at once.
 */
@SuppressWarnings("ByteBufferBackingArray") // Every buffer is from Sink.buffer.
final class VolumeColumn extends Vector implements Digests.Known, RTree.Source {
  private final VolumeReader volume;
  private final int rows;
  private final int position;
  private final Reopened<ColumnBlocks> blocks;
  // Dictionaries compare by identity, so one that is still in use must not be loaded again.
  private @Nullable Reference<Dictionary> dictionary;

  VolumeColumn(VolumeReader volume, VolumeReader.Stretch stretch, int position) {
    super(volume.root.schema().get(position).type());
    this.volume = volume;
    this.position = position;
    rows = stretch.rows();
    blocks =
        new Reopened<>(
            1, only -> new ColumnBlocks(volume, stretch, position, this::loadDictionary));
  }

  ColumnBlocks blocks() {
    return blocks.apply(0);
  }

  @Override
  protected Batch fill(Scan scan, Batch out) {
    return blocks().fill(scan, out);
  }

  @Override
  public int selectBetween(Scan scan, long least, long most, int[] slots) {
    return blocks().selectBetween(scan, least, most, slots);
  }

  @Override
  public Zone zone(int row, boolean open) {
    return row < rows ? blocks().zone(row, open) : Zone.EMPTY;
  }

  @Override
  public Zone summary() {
    return blocks().summary();
  }

  @Override
  public @Nullable Dictionary dictionary() {
    return Slots.isText(type()) ? blocks().dictionary() : null;
  }

  @Override
  public boolean isAtHand() {
    return true;
  }

  @Override
  public Optional<byte[]> digest(int wanted) {
    Root root = volume.root;
    return wanted == root.rows() && !root.digests().isEmpty()
        ? Optional.of(root.digests().get(1 + position))
        : Optional.empty();
  }

  @Override
  public byte[] leaves() {
    return rows == volume.root.rows() ? LeafHashes.read(volume, position) : new byte[0];
  }

  @Override
  public Optional<RTree.Axis> axis() {
    return volume.tree().flatMap(tree -> tree.axis(position));
  }

  private synchronized Dictionary loadDictionary() {
    Dictionary loaded = dictionary == null ? null : dictionary.get();
    if (loaded == null) {
      loaded = volume.source.guard(this::readDictionary);
      dictionary = new WeakReference<>(loaded);
    }
    return loaded;
  }

  private Dictionary readDictionary() {
    VolumeBytes source = volume.source;
    Root.Place place = volume.root.places().get(position);
    Span span = place.dictionary();
    String what = "the dictionary of column '" + volume.root.schema().get(position).name() + "'";
    source.check(span, () -> what);
    int count = place.entries();
    source.require(
        count >= 0 && 4L * count <= span.length() && span.length() <= 1 << 30,
        () -> what + " has the wrong size");
    int[] offsets = new int[count + 1];
    source.region().view(span.offset(), 4 * count).asIntBuffer().get(offsets, 1, count);
    boolean sound = offsets[count] <= span.length() - 4L * count;
    for (int i = 0; i < count; i++) {
      sound &= offsets[i + 1] >= offsets[i] && RunCheck.fits(type(), offsets[i + 1] - offsets[i]);
    }
    source.require(sound, () -> what + " is malformed");
    return Dictionary.wrap(
        source.copy(span.offset() + 4L * count, offsets[count]).array(), offsets);
  }
}

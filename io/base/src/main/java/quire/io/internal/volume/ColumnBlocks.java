package quire.io.internal.volume;

import java.nio.ByteBuffer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Zone;
import quire.core.internal.runtime.Once;
import quire.core.internal.store.Run;
import quire.core.internal.vector.Blocks;
import quire.core.internal.vector.Scan;

/** The index of one column of a volume, and the runs of it that have been checked. */
final class ColumnBlocks extends Blocks {
  private final VolumeReader volume;
  private final VolumeBytes source;
  private final String name;
  private final int firstBlock;
  private final Entry[] entries;
  private final boolean coded;
  private final Once<Dictionary> dictionary;
  // A run has only final fields, so threads may race to fill this.
  private final @Nullable Run[] runs;

  ColumnBlocks(
      VolumeReader volume,
      VolumeReader.Stretch stretch,
      int position,
      Supplier<Dictionary> dictionary) {
    super(volume.root.schema().get(position).type(), stretch.blocks().get());
    firstBlock = stretch.firstBlock();
    this.volume = volume;
    this.dictionary = new Once<>(dictionary);
    source = volume.source;
    name = volume.root.schema().get(position).name();
    Root.Place place = volume.root.places().get(position);
    ByteBuffer index = source.load(place.index(), () -> "the index of column '" + name + "'");
    entries = new Entry[layout().parts()];
    for (int i = 0; i < entries.length; i++) {
      int block = i;
      index.position((firstBlock + block) * Entry.bytes(place.boundBytes()));
      entries[block] =
          Entry.read(index, type(), place.boundBytes(), layout().size(block))
              .orElseThrow(() -> source.damaged(describe(block) + " has a malformed index entry"));
    }
    coded = Slots.isText(type()) && Stream.of(entries).noneMatch(Entry::plain);
    runs = new Run[entries.length];
  }

  Entry entry(int block) {
    return entries[block];
  }

  Stream<Entry> entries() {
    return Stream.of(entries);
  }

  /** Returns the stored dictionary, whether or not every block uses it. */
  Dictionary storedDictionary() {
    return dictionary.get();
  }

  String describe(int block) {
    return "block " + (firstBlock + block) + " of column '" + name + "'";
  }

  @Override
  protected Batch fill(Scan scan, Batch out) {
    return source.guard(() -> super.fill(scan, out));
  }

  @Override
  public int selectBetween(Scan scan, long least, long most, int[] slots) {
    return source.guard(() -> super.selectBetween(scan, least, most, slots));
  }

  @Override
  protected Run run(int block) {
    Run run = runs[block];
    return run != null ? run : load(block);
  }

  @Override
  protected Zone blockZone(int block) {
    Entry entry = entries[block];
    return entry.buckets() == 0
        ? entry.zone()
        : entry
            .zone()
            .withMembers(
                (batch, i) -> Bloom.mayContain(source, entry, Bloom.hash(type(), batch, i)));
  }

  @Override
  public @Nullable Dictionary dictionary() {
    return coded ? dictionary.get() : null;
  }

  private Run load(int block) {
    Entry entry = entries[block];
    Dictionary codes =
        !Slots.isText(type()) ? Dictionary.NONE : entry.plain() ? null : dictionary.get();
    source.check(entry.run(), () -> describe(block));
    source.require(
        RunCheck.isSound(type(), entry, source.region(), codes),
        () -> describe(block) + " holds something that is no " + type());
    Run run = new Run(entry.shape(), source.region(), entry.run().offset(), codes, entry.zone());
    runs[block] = run;
    volume.countRun();
    return run;
  }
}

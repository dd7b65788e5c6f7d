package quire.core.internal.store;

import java.util.Objects;
import java.util.stream.IntStream;
import quire.core.DataType;
import quire.core.internal.Batch;
import quire.core.internal.Dictionary;
import quire.core.internal.Layout;
import quire.core.internal.Once;
import quire.core.internal.Scan;
import quire.core.internal.Slots;
import quire.core.internal.Vector;
import quire.core.internal.Zone;

/** A column that is stored as one {@link Run} per block, in a volume or in scratch. */
public abstract class Blocks extends Vector {
  private final Layout layout;
  private final Once<Zone> summary;

  protected Blocks(DataType type, Layout layout) {
    super(type);
    this.layout = layout;
    summary =
        new Once<>(
            () ->
                IntStream.range(0, layout.parts())
                    .mapToObj(this::blockZone)
                    .reduce(Zone.EMPTY, Zone::union));
  }

  /** Returns the run of a block. A gather may call this once per row, so it must be quick. */
  protected abstract Run run(int block);

  /** Returns what is known about a block without reading its run. */
  protected abstract Zone blockZone(int block);

  public final Layout layout() {
    return layout;
  }

  @Override
  protected Batch fill(Scan scan, Batch out) {
    int count = out.size;
    out.dictionary = dictionaryFor(scan);
    if (scan.isRun()) {
      for (int done = 0; done < count; ) {
        int row = scan.from() + done;
        int block = layout.partOf(row);
        int step = Math.min(count - done, layout.end(block) - row);
        run(block).read(row - layout.start(block), step, out, done);
        done += step;
      }
      return out;
    }
    int[] rows = scan.rows();
    for (int from = 0, to = 0; from < count; from = to) {
      int block = layout.partOf(rows[from]);
      int start = layout.start(block);
      int size = layout.size(block);
      do {
        to++;
      } while (to < count && Integer.compareUnsigned(rows[to] - start, size) < 0);
      run(block).gather(rows, from, to, start, out);
    }
    return out;
  }

  /**
   * Returns the dictionary that all these rows have codes into, or none if their text must be
   * copied.
   */
  private Dictionary dictionaryFor(Scan scan) {
    Dictionary common = Slots.isText(type()) ? dictionary() : Dictionary.NONE;
    if (common != null) {
      return common;
    }
    int block = layout.partOf(scan.row(0));
    for (int i = scan.isRun() ? scan.count() - 1 : 0; i < scan.count(); i++) {
      if (scan.row(i) < layout.start(block) || scan.row(i) >= layout.end(block)) {
        return Dictionary.NONE;
      }
    }
    return Objects.requireNonNullElse(run(block).dictionary(), Dictionary.NONE);
  }

  @Override
  public Zone zone(int row, boolean open) {
    int block = layout.partOf(row);
    return blockZone(block).endingAt(layout.end(block));
  }

  @Override
  public final Zone summary() {
    return summary.get();
  }

  @Override
  public final boolean isAtHand() {
    return true;
  }
}

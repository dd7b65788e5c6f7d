package quire.core.internal.vector;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Tuning;
import quire.core.internal.data.Zone;
import quire.core.internal.runtime.Apart;
import quire.core.internal.runtime.Once;
import quire.core.internal.runtime.Reopened;
import quire.core.internal.store.Run;

/** A column that is stored as one {@link Run} per block, in a volume or in scratch. */
public abstract class Blocks extends Vector {
  private final Layout layout;
  private final Once<Zone> summary;
  // A run has only final fields, so threads may race to fill this.
  private volatile Run[] opened = new Run[0];
  private final Reopened<Batch> decoded = new Reopened<>(1, only -> decode());

  private final AtomicLong scattered = new AtomicLong();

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
    out.dictionary = dictionaryFor(scan);
    if (scan.isRun()) {
      Apart.run(() -> consecutive(scan.from(), out));
      return out;
    }
    int first = layout.partOf(scan.least());
    if (scan.greatest() < layout.end(first)) {
      Run run = run(first);
      Apart.run(
          () ->
              run.gatherWithin(
                  scan.rows(), scan.least(), scan.greatest(), layout.start(first), out));
    } else if (!isScattered(scan.rows(), out.size)) {
      Apart.run(() -> byBlock(scan.rows(), out));
    } else if (isSmall()
        && (out.size >= Tuning.batch() / 2 || scattered.addAndGet(out.size) > layout.rows() / 4)) {
      Apart.run(() -> out.pick(decoded.apply(0), scan.rows(), scan.count()));
    } else {
      Apart.run(() -> scatter(scan, out));
    }
    return out;
  }

  private void consecutive(int from, Batch out) {
    for (int done = 0; done < out.size; ) {
      int row = from + done;
      int block = layout.partOf(row);
      int step = Math.min(out.size - done, layout.end(block) - row);
      run(block).read(row - layout.start(block), step, out, done);
      done += step;
    }
  }

  private void byBlock(int[] rows, Batch out) {
    for (int from = 0, to = 0; from < out.size; from = to) {
      int block = layout.partOf(rows[from]);
      to = endOfBlock(rows, from, out.size, block);
      run(block).gather(rows, from, to, layout.start(block), out);
    }
  }

  private int endOfBlock(int[] rows, int from, int count, int block) {
    int start = layout.start(block);
    int end = layout.end(block);
    int to = from + 1;
    while (to < count && rows[to] >= start && rows[to] < end) {
      to++;
    }
    return to;
  }

  @Override
  public int selectBetween(Scan scan, long least, long most, int[] slots) {
    int block = scan.isRun() && scan.count() > 0 ? layout.partOf(scan.from()) : -1;
    int found =
        block >= 0
                && scan.greatest() < layout.end(block)
                && run(block).dictionary() == dictionaryFor(scan)
            ? run(block)
                .selectBetween(scan.from() - layout.start(block), scan.count(), least, most, slots)
            : -1;
    return found >= 0 ? found : super.selectBetween(scan, least, most, slots);
  }

  /** Returns whether neighbouring rows, in a few places of a list, lie in different blocks. */
  private boolean isScattered(int[] rows, int count) {
    int jumps = 0;
    for (int i = 1; i < count; i += 1 + count / 16) {
      jumps += layout.partOf(rows[i]) == layout.partOf(rows[i - 1]) ? 0 : 1;
    }
    return jumps > 1;
  }

  private boolean isSmall() {
    return layout.rows() <= 4L * Tuning.block() && (!Slots.isText(type()) || dictionary() != null);
  }

  /** Returns all values of a small column, such as the right side of a join, as one batch. */
  private Batch decode() {
    return fill(new Scan().seek(0, layout.rows()), new Batch().reset(layout.rows()));
  }

  /**
   * Reads rows from all over the column. Nearly every one misses the cache, so they are found
   * first, and then loaded in a loop short enough for the processor to wait for many at once.
   */
  private void scatter(Scan scan, Batch out) {
    int count = out.size;
    int[] rows = scan.rows();
    long[] values = out.values;
    int[] blocks = new int[count];
    Run[] runs = opened();
    boolean finished = true;
    for (int i = 0; i < count; i++) {
      int block = layout.partOf(rows[i]);
      if (runs[block] == null) {
        runs[block] = run(block);
      }
      blocks[i] = block;
      values[i] = runs[block].offset(rows[i] - layout.start(block));
      finished &= runs[block].isPlain(out);
    }
    for (int i = 0; i < count; i++) {
      values[i] = runs[blocks[i]].load((int) values[i]);
    }
    for (int i = 0; i < count; i++) {
      values[i] = runs[blocks[i]].decode(values[i]);
    }
    for (int i = 0; i < count && !finished; i++) {
      runs[blocks[i]].complete(rows, i, i + 1, layout.start(blocks[i]), out);
    }
  }

  private Run[] opened() {
    Run[] runs = opened;
    if (runs.length == 0) {
      runs = new Run[layout.parts()];
      opened = runs;
    }
    return runs;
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
    int block = layout.partOf(scan.least());
    if (scan.greatest() >= layout.end(block)) {
      return Dictionary.NONE;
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

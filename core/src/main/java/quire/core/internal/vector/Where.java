package quire.core.internal.vector;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Tuning;
import quire.core.internal.data.Zone;
import quire.core.internal.runtime.Gate;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.store.Run;
import quire.core.internal.store.RunEncoder;
import quire.core.internal.store.Store;

/**
 * The numbers of the rows that pass the stages of a pipeline. It grows on demand, doubling the rows
 * it has looked at, and does not read a zone that settles a condition.
 */
public final class Where extends Vector implements Extent {
  /**
   * What has been found in the first rows.
   *
   * @param blocks for each block with a row that passes, a run of each column
   * @param columns the numbers of the rows, and then the values of each kept vector
   * @param stages what is left to run, or null at the end, which lets go of a join's tables
   */
  private record Progress(
      List<List<Run>> blocks, List<Stored> columns, int scanned, @Nullable Stages stages) {
    static Progress of(List<List<Run>> blocks, int width, int scanned, @Nullable Stages stages) {
      List<Stored> columns =
          IntStream.range(0, width)
              .mapToObj(
                  k -> new Stored(DataType.LONG, blocks.stream().map(runs -> runs.get(k)).toList()))
              .toList();
      return new Progress(blocks, columns, scanned, stages);
    }

    Stored found() {
      return columns.get(0);
    }
  }

  private final Extent source;
  private final boolean patient;
  private final Gate gate = new Gate();
  private final LongAdder skipped = new LongAdder();
  private volatile Progress progress;

  public Where(Vector condition, Extent source) {
    this(Stages.of(condition), source, false);
  }

  /**
   * Creates the index of a pipeline.
   *
   * @param patient whether an error in a row past those that are asked for waits until it is asked
   *     for. How far a pipeline looks ahead depends on its plan, which must not add errors.
   */
  public Where(Stages stages, Extent source, boolean patient) {
    super(DataType.LONG, stages.conditions().toArray(Vector[]::new));
    this.source = source;
    this.patient = patient;
    progress = Progress.of(List.of(), 1 + stages.kept().size(), 0, stages);
  }

  /** Returns all the rows, of the first {@code rows}, where a condition is true. */
  public static Stored all(Vector condition, int rows) {
    return new Where(condition, Extent.of(rows)).reach(Integer.MAX_VALUE).found();
  }

  /** Returns the values of a kept vector in the rows that pass. */
  public Vector kept(int position) {
    return new Vector(DataType.LONG, this) {
      @Override
      protected Batch fill(Scan scan, Batch out) {
        return scan.read(reach(scan).columns.get(1 + position));
      }

      @Override
      public Zone summary() {
        return isKnown() ? progress.columns.get(1 + position).summary() : Zone.UNKNOWN;
      }

      @Override
      public boolean isAtHand() {
        return isKnown();
      }
    };
  }

  /** Returns how many rows zones have ruled out so far. */
  public long skippedRows() {
    return skipped.sum();
  }

  @Override
  public int atMost(int limit) {
    return Math.min(limit, reach(limit).found().size());
  }

  @Override
  public boolean isKnown() {
    return progress.stages == null;
  }

  @Override
  public boolean isAtHand() {
    return isKnown();
  }

  @Override
  public boolean ascends() {
    return true;
  }

  /** A condition fails when the size is asked for, and never in a row that is known to be there. */
  @Override
  public boolean mayFail() {
    return false;
  }

  @Override
  public Zone summary() {
    return Zone.UNKNOWN.withNulls(false);
  }

  @Override
  protected Batch fill(Scan scan, Batch out) {
    return scan.read(reach(scan).found());
  }

  /** Returns a source's zone as it lies among the kept rows, as far as those have been found. */
  Zone zoneOf(Vector values, int row, boolean open) {
    Stored found = progress.found();
    if (row >= found.size()) {
      return Zone.UNKNOWN;
    }
    Zone zone = values.zone((int) found.slot(row), open);
    return zone.endingAt(Search.firstAbove(found, zone.end() - 1L, row + 1, found.size(), row + 1));
  }

  private Progress reach(Scan scan) {
    return reach(isKnown() ? 0 : scan.greatest() + 1);
  }

  private Progress reach(int size) {
    Progress now = progress;
    while (now.stages != null && now.found().size() < size) {
      Progress known = now;
      now = gate.pass(() -> grow(known, size));
    }
    return now;
  }

  private Progress grow(Progress known, int size) {
    Stages stages = progress.stages;
    if (stages != null && progress.scanned == known.scanned) {
      int from = known.scanned;
      // Each of the rows that are missing takes at least one row of the source.
      long needed = (long) from + size - known.found().size();
      int wanted =
          (int) Math.min(Integer.MAX_VALUE, Math.max(Math.max(needed, Tuning.batch()), 2L * from));
      while (progress.scanned == from && !isKnown()) {
        try {
          progress = advance(known, stages, wanted);
        } catch (RuntimeException e) {
          Parallel.checkInterrupt();
          if (!patient || wanted <= needed) {
            throw e;
          }
          wanted = (int) ((needed + wanted) / 2);
        }
      }
    }
    return progress;
  }

  private Progress advance(Progress known, Stages stages, int wanted) {
    int from = known.scanned;
    int to = source.atMost(wanted);
    Layout parts = Layout.blocks(to - from);
    List<List<Run>> blocks = new ArrayList<>(known.blocks);
    try (Store store = new Store()) {
      blocks.addAll(
          Parallel.<List<Run>>collect(
              "filtering",
              parts.parts(),
              () -> {
                Finder finder = new Finder(stages, store);
                return part -> finder.find(from + parts.start(part), from + parts.end(part));
              }));
    }
    blocks.removeIf(List::isEmpty);
    boolean complete =
        to < wanted || to == Integer.MAX_VALUE || (source.isKnown() && to == source.size());
    return Progress.of(blocks, known.columns.size(), to, complete ? null : stages);
  }

  /** One thread's buffers. */
  private final class Finder {
    private final List<Vector> kept;
    private final Store store;
    private final Sieve sieve;
    private final RunEncoder encoder = new RunEncoder();
    // The numbers of the rows found, and then each kept vector's values.
    private final Batch[] found;

    Finder(Stages stages, Store store) {
      kept = stages.kept();
      this.store = store;
      sieve = new Sieve(stages, skipped);
      found = new Batch[1 + kept.size()];
      Arrays.setAll(found, i -> new Batch());
    }

    /** Returns a run of the rows that pass and one of each kept vector, or none if no row does. */
    List<Run> find(int from, int to) {
      for (Batch column : found) {
        column.reset(0);
      }
      sieve.forEach(from, to, kept, this::collect);
      return found[0].size == 0
          ? List.of()
          : Stream.of(found)
              .map(column -> encoder.store(DataType.LONG, column, null, store))
              .toList();
    }

    private void collect(Scan scan) {
      int at = found[0].size;
      int count = scan.count();
      for (Batch column : found) {
        column.resize(at + count);
      }
      scan.list(found[0].values, at);
      for (int k = 1; k < found.length; k++) {
        found[k].copy(at, scan.read(kept.get(k - 1)), 0, count);
      }
    }
  }
}

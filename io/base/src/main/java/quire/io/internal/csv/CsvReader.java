package quire.io.internal.csv;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import quire.core.Join;
import quire.core.QuireException;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Tuning;
import quire.core.internal.function.text.Inference;
import quire.core.internal.runtime.Caller;
import quire.core.internal.runtime.Memory;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.store.Store;
import quire.core.internal.vector.Pieces;
import quire.core.internal.vector.Table;
import quire.io.internal.TextSource;

/**
 * Reads sources into one table, in chunks, on all cores.
 *
 * <p>A chunk is split into cells on the guess that its first line starts a record. Before its cells
 * become values, it learns from the chunk before it whether that was so, and is split again if not.
 * Values are read as the type that their column seems to have; only the parts for which that proves
 * wrong are read a second time.
 */
public final class CsvReader {
  private static final int MOST_CHUNK = 8 << 20;

  /** The records that start in a stretch of an input. The next starts at {@code end}, once set. */
  private record Chunk(int input, long from, long to, AtomicLong end) {
    boolean hasEnded() {
      return end.get() >= 0;
    }

    void endAt(long offset) {
      if (end.compareAndSet(-1, offset)) {
        Parallel.wake();
      }
    }
  }

  private record Piece(
      int input, Optional<Slab> slab, List<Block.Problem> problems, long extra, boolean open) {}

  private final CsvOptions options;
  private final List<Input> inputs;
  private final boolean allowExtra;
  private final Store store;
  private final Targets targets;
  private final BadLines badLines;
  private final int chunkBytes;
  private final List<Chunk> chunks = new ArrayList<>();
  private final List<Slab> slabs = new ArrayList<>();
  private final long[] firstExtra;
  private final boolean[] unterminated;
  private final AtomicLong rows = new AtomicLong();

  private CsvReader(
      List<Input> inputs, CsvOptions options, boolean allowExtra, Store store, Memory.Lease room) {
    this.inputs = inputs;
    this.options = options;
    this.allowExtra = allowExtra;
    this.store = store;
    targets = new Targets(inputs, options, room);
    badLines = new BadLines(store);
    firstExtra = new long[inputs.size()];
    unterminated = new boolean[inputs.size()];
    Arrays.fill(firstExtra, -1);
    long wide = (long) inputs.get(0).names().size() * Tuning.block() / 256;
    chunkBytes = (int) Math.min(MOST_CHUNK, Math.max(16L * Tuning.block(), wide));
    for (int i = 0; i < inputs.size(); i++) {
      long size = inputs.get(i).source().size;
      for (long from = inputs.get(i).start(); from < size; from += chunkBytes) {
        chunks.add(new Chunk(i, from, Math.min(size, from + chunkBytes), new AtomicLong(-1)));
      }
    }
  }

  /** Reads the rows of all sources. Every row of every source counts towards a column's type. */
  public static Table read(List<TextSource> sources, CsvOptions options) throws IOException {
    return read(sources, options, new long[sources.size()]);
  }

  /** As {@link #read(List, CsvOptions)}, with the rows of each source as a table of their own. */
  public static List<Table> readEach(List<TextSource> sources, CsvOptions options)
      throws IOException {
    long[] sizes = new long[sources.size()];
    List<Table> all = Pieces.of(read(sources, options, sizes));
    List<Table> each = new ArrayList<>();
    long from = 0;
    for (long rows : sizes) {
      each.add(Pieces.join(Pieces.recut(all, from, rows, 1)));
      from += rows;
    }
    return each;
  }

  private static Table read(List<TextSource> sources, CsvOptions options, long[] sizes)
      throws IOException {
    List<Input> inputs = new ArrayList<>();
    for (TextSource source : sources) {
      inputs.add(Input.of(source, options));
    }
    try (Store store = new Store();
        Memory.Lease room = new Memory.Lease(Caller.budget())) {
      CsvReader reader = new CsvReader(inputs, options, true, store, room);
      if (!reader.readAll()) {
        room.release();
        reader = new CsvReader(inputs, options, false, store, room);
        reader.readAll();
      }
      reader.targets.columns.forEach(Inference::endFirstPass);
      reader.readStale();
      reader.targets.shareMarks();
      reader.readStale();
      Table table = reader.targets.table(List.copyOf(reader.slabs), reader.new Worker()::offset);
      reader.slabs.forEach(slab -> sizes[slab.input()] += slab.rows());
      for (TextSource source : sources) {
        source.checkUnchanged();
      }
      if (options.badLines != null) {
        options.badLines.accept(reader.badLines.table());
      }
      return table;
    }
  }

  /** Makes the first pass. Returns false if what seemed trailing delimiters are extra fields. */
  private boolean readAll() {
    Parallel.<List<Piece>>ordered(
        "reading",
        chunks.size(),
        isLimited() ? 1 : window(),
        () -> new Worker()::read,
        pieces -> pieces.forEach(this::merge));
    return IntStream.range(0, inputs.size()).noneMatch(i -> firstExtra[i] >= 0 && unterminated[i]);
  }

  private boolean isLimited() {
    return options.limit != Long.MAX_VALUE;
  }

  private int window() {
    return (int) Math.max(2, Math.min(1 << 10, Caller.budget() / (8L * chunkBytes)));
  }

  private void merge(Piece piece) {
    Input input = inputs.get(piece.input);
    firstExtra[piece.input] = firstExtra[piece.input] < 0 ? piece.extra : firstExtra[piece.input];
    unterminated[piece.input] |= piece.open;
    for (Block.Problem problem : piece.problems) {
      badLines.add(input, problem);
    }
    if (options.badLines == null && firstExtra[piece.input] >= 0 && unterminated[piece.input]) {
      int width = input.names().size();
      throw refusal(
          input, firstExtra[piece.input], Block.tooMany(width + 1, width), Block.TOO_MANY_ADVICE);
    }
    piece.slab.ifPresent(slabs::add);
  }

  private static QuireException refusal(Input input, long offset, String reason, String advice) {
    return new QuireException("Cannot read " + input.where(offset) + ": " + reason + ". " + advice);
  }

  private void readStale() {
    for (int[] stale = stale(); stale.length > 0; stale = stale()) {
      int[] due = stale;
      Parallel.<Join<Integer, Slab>>ordered(
          "reading again",
          due.length,
          window(),
          () -> {
            Worker worker = new Worker();
            return task -> Join.of(due[task], worker.readAgain(slabs.get(due[task])));
          },
          fresh -> slabs.set(fresh.a(), fresh.b()));
    }
  }

  private int[] stale() {
    return IntStream.range(0, slabs.size()).filter(i -> targets.isStale(slabs.get(i))).toArray();
  }

  /** One thread's buffers. */
  private final class Worker {
    private final Block block = new Block(options, chunkBytes, allowExtra);
    private final Batch batch = new Batch();
    private final Slab.Builder builder = new Slab.Builder();

    List<Piece> read(int task) {
      Chunk chunk = chunks.get(task);
      Input input = inputs.get(chunk.input);
      boolean guessed = false;
      long offset = chunk.from;
      if (task > 0 && chunks.get(task - 1).input == chunk.input) {
        Chunk before = chunks.get(task - 1);
        guessed = !before.hasEnded() && block.guess(input, chunk.from, chunk.to);
        Parallel.awaitEarlier(task, before::hasEnded);
        offset = before.end.get();
      }
      List<Piece> pieces = new ArrayList<>();
      for (; offset < chunk.to && rows.get() < options.limit; offset = block.to) {
        if (!guessed || block.from != offset) {
          block.read(input, offset, chunk.to, options.limit - rows.get());
        }
        guessed = false;
        if (block.to >= chunk.to) {
          chunk.endAt(block.to);
        }
        block.checkText(input);
        if (options.badLines == null && !block.problems.isEmpty()) {
          Block.Problem first = block.problems.get(0);
          throw refusal(input, first.place(), first.reason(), first.advice());
        }
        Optional<Slab> slab = convert(chunk.input);
        if (task == 0
            && slab.isPresent()
            && !isLimited()
            && block.to - block.from > chunkBytes / 2) {
          long all = inputs.stream().mapToLong(each -> each.source().size).sum();
          store.expect(all / (block.to - block.from) * slab.get().region().size());
        }
        rows.addAndGet(block.rows);
        pieces.add(
            new Piece(
                chunk.input,
                slab,
                List.copyOf(block.problems),
                block.firstExtra,
                block.unterminated));
      }
      chunk.endAt(offset);
      return pieces;
    }

    Slab readAgain(Slab old) {
      Input input = inputs.get(old.input());
      block.reread(input, old.from(), old.to(), old.rows());
      return convert(old.input())
          .filter(slab -> slab.rows() == old.rows() && slab.to() == old.to())
          .orElseThrow(input.source()::changed);
    }

    long offset(Slab slab, int row) {
      block.reread(inputs.get(slab.input()), slab.from(), slab.to(), slab.rows());
      if (options.badLines != null) {
        targets.rejectMisfits(slab.input(), block, batch);
      }
      return block.offset(row);
    }

    private Optional<Slab> convert(int input) {
      if (options.badLines != null) {
        targets.rejectMisfits(input, block, batch);
      }
      if (block.rows == 0) {
        return Optional.empty();
      }
      targets.convert(input, block, batch, builder);
      return Optional.of(new Slab(input, block.from, block.to, block.rows, builder.finish(store)));
    }
  }
}

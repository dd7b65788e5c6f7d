package quire.io.internal.volume;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Tuning;
import quire.core.internal.operator.digest.Digests;
import quire.core.internal.operator.digest.Leaves;
import quire.core.internal.runtime.Caller;
import quire.core.internal.runtime.Memory;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.store.Region;
import quire.core.internal.store.RunEncoder;
import quire.core.internal.store.Store;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Pieces;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;

/**
 * Writes a volume in one pass. Each task encodes one block of a few columns; their runs are written
 * in order, so the bytes do not depend on the number of threads.
 */
@SuppressWarnings("ByteBufferBackingArray") // Every buffer is from Sink.buffer.
public final class VolumeWriter {
  /** The most rows that a block may have. */
  public static final int MOST_BLOCK_ROWS = Root.MOST_BLOCK_ROWS;

  // The columns of a task share a scan. Text needs more heap than numbers do.
  private static final int TASK_WEIGHT = 8;
  private static final int TEXT_WEIGHT = 4;
  private static final int MOST_IN_ONE_SCAN = 64;

  private record Target(
      DataType type,
      boolean bloom,
      @Nullable Lexicon lexicon,
      MessageDigest digest,
      int position,
      int entryOffset) {}

  private final Table table;
  private final int blockRows;
  private final long rows;
  private final Sink sink;
  private final Store store;
  private final List<Target> targets = new ArrayList<>();
  private final List<List<Target>> groups = new ArrayList<>();
  private final RunEncoder encoder = new RunEncoder();
  // The entries of the block being written, and of each block before it.
  private final ByteBuffer entries;
  private final List<Region> index = new ArrayList<>();
  private final LeafHashes leaves;

  private VolumeWriter(
      Table table, int blockRows, Set<String> blooms, Sink sink, Store store, Memory.Lease lease) {
    this.table = table;
    this.blockRows = blockRows;
    this.sink = sink;
    this.store = store;
    rows = table.extent().rowCount();
    Lexicon.Allowance allowance =
        new Lexicon.Allowance(table.schema().types().stream().filter(Slots::isText).count(), lease);
    int entryBytes = 0;
    int weight = TASK_WEIGHT;
    for (int i = 0; i < table.schema().size(); i++) {
      Vector vector = table.vector(i);
      Lexicon lexicon = Slots.isText(vector.type()) ? new Lexicon(vector, allowance) : null;
      boolean bloom = blooms.contains(table.schema().get(i).name());
      targets.add(new Target(vector.type(), bloom, lexicon, Digests.sha256(), i, entryBytes));
      entryBytes += Entry.bytes(Entry.boundBytes(vector.type()));
      if (weight >= TASK_WEIGHT) {
        groups.add(new ArrayList<>());
        weight = 0;
      }
      groups.get(groups.size() - 1).add(targets.get(i));
      weight += lexicon != null || bloom ? TEXT_WEIGHT : 1;
    }
    entries = Sink.buffer(entryBytes);
    leaves = new LeafHashes(rows, targets.size(), blockRows % Leaves.ROWS == 0);
  }

  /** Returns the usual rows in a block, doubled until a volume can hold the table. */
  public static int usualBlockRows(Table table) {
    long rows = table.extent().mayBeLarge() ? table.extent().rowCount() : 0;
    int blockRows = Tuning.block();
    while (rows > (long) Root.MOST_BLOCKS * blockRows && blockRows < MOST_BLOCK_ROWS) {
      blockRows *= 2;
    }
    return blockRows;
  }

  /** Writes a volume with the usual blocks and no bloom filters. The stream is left open. */
  public static String write(Table table, OutputStream out) throws IOException {
    return write(table, out, Tuning.block(), Set.of());
  }

  /**
   * Writes a volume and returns its digest. The stream is flushed and left open; for a channel, use
   * {@link Channels#newOutputStream}.
   *
   * @param blooms the columns that get bloom filters
   */
  public static String write(Table table, OutputStream out, int blockRows, Set<String> blooms)
      throws IOException {
    return write(table, out, blockRows, blooms, List.of());
  }

  /** Writes a volume with an R-tree over some columns, unless none is named. */
  public static String write(
      Table given, OutputStream out, int blockRows, Set<String> blooms, List<String> tree)
      throws IOException {
    // Names that cannot be stored are refused before any work is done.
    Root.fields(given.schema());
    if ((Shredder.isNeeded(given) || !tree.isEmpty())
        && given.extent().rowCount() > Tuning.most()) {
      throw new QuireException(
          "One volume with %s holds at most %d rows, and there are %d. Write a folder of them, with Shards.format() or --shard-rows"
              .formatted(
                  tree.isEmpty() ? "lists or structs" : "an R-tree",
                  Tuning.most(),
                  given.extent().rowCount()));
    }
    Table table = VolumeTree.settle(given, tree);
    for (String name : blooms) {
      if (table.schema().contains(name) && table.schema().field(name).type().isNested()) {
        throw new QuireException(
            "Column '" + name + "' holds lists or structs, so it can have no bloom filter");
      }
    }
    Sink sink = new Sink(out);
    try {
      sink.put(Root.header(Shredder.isNeeded(table))).end();
      Root root =
          Shredder.write(
              table,
              sink,
              flat -> columns(flat, sink, blockRows, blooms, tree),
              elements ->
                  columns(
                      elements, sink, Math.max(blockRows, Tuning.block()), Set.of(), List.of()));
      root.write(sink);
      sink.flush();
      return Digests.hex(Shredder.digest(root, table.schema().size()));
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    }
  }

  /** Writes all of a flat table but its root. */
  private static Root columns(
      Table table, Sink sink, int blockRows, Set<String> blooms, List<String> tree) {
    long rows = table.extent().rowCount();
    if (rows > (long) Root.MOST_BLOCKS * blockRows) {
      throw new QuireException(
          "A volume has at most %d blocks, so %d rows need blocks of more than %d, or a folder of Shards"
              .formatted(Root.MOST_BLOCKS, rows, blockRows));
    }
    // Blocks that cut through the digest's leaves need a second pass, over the very same values.
    boolean onePass = blockRows % Leaves.ROWS == 0 || rows <= blockRows;
    try (Store store = new Store();
        Memory.Lease lease = new Memory.Lease(Caller.budget())) {
      Table content = onePass ? table : Materializer.table(table);
      return new VolumeWriter(content, blockRows, blooms, sink, store, lease).run(onePass, tree);
    }
  }

  private Root run(boolean onePass, List<String> tree) {
    List<Table> pieces = Pieces.of(table);
    (pieces.size() == 1 ? pieces : Pieces.recut(pieces, 0, rows, blockRows))
        .forEach(this::writeBlocks);
    List<Root.Place> places = targets.stream().map(this::finish).toList();
    List<byte[]> digests =
        new ArrayList<>(
            onePass
                ? targets.stream().map(target -> target.digest.digest()).toList()
                : Digests.compute(table));
    digests.add(0, Digests.root(table, digests));
    Map<Integer, ByteBuffer> extras = new HashMap<>();
    leaves.write(sink).ifPresent(section -> extras.put(LeafHashes.TAG, section));
    if (!tree.isEmpty()) {
      extras.put(VolumeTree.TAG, VolumeTree.write(table, tree, sink));
    }
    return new Root(rows, blockRows, table.schema(), places, digests, extras);
  }

  private void writeBlocks(Table some) {
    Layout blocks = Layout.uniform(some.size(), blockRows);
    long taskBytes = 16L * TASK_WEIGHT * blockRows;
    int[] written = {0};
    Parallel.ordered(
        "writing",
        Math.multiplyExact(blocks.parts(), groups.size()),
        (int) Math.min(2L * Caller.threads(), Math.max(2, Caller.budget() / taskBytes)),
        () -> new Worker(some, blocks),
        pieces -> merge(groups.get(written[0]++ % groups.size()), pieces));
  }

  private void merge(List<Target> group, List<Piece> pieces) {
    for (int i = 0; i < group.size(); i++) {
      Piece piece = pieces.get(i);
      Entry entry = piece.write(sink, encoder);
      entry.write(entries, piece.type);
      byte[] hashes = piece.leaves();
      group.get(i).digest.update(hashes);
      leaves.add(group.get(i).position, hashes, entry.run().length());
    }
    if (!entries.hasRemaining()) {
      index.add(store.put(entries.array(), entries.capacity()));
      entries.clear();
    }
  }

  /** Writes a column's dictionary and index. */
  private Root.Place finish(Target target) {
    Lexicon lexicon = target.lexicon;
    Span dictionary = lexicon == null ? sink.end() : lexicon.write(sink);
    int boundBytes = Entry.boundBytes(target.type);
    index.forEach(block -> sink.put(block, target.entryOffset, Entry.bytes(boundBytes)));
    return new Root.Place(sink.end(), boundBytes, dictionary, lexicon == null ? 0 : lexicon.size());
  }

  /** One thread's buffers. */
  private final class Worker implements IntFunction<List<Piece>> {
    private final RunEncoder own = new RunEncoder();
    private final List<Batch> buffers = Stream.generate(Batch::new).limit(TASK_WEIGHT).toList();
    private final Table some;
    private final Layout blocks;
    private Scan scan = new Scan();

    Worker(Table some, Layout blocks) {
      this.some = some;
      this.blocks = blocks;
    }

    @Override
    public List<Piece> apply(int task) {
      int block = task / groups.size();
      List<Target> group = groups.get(task % groups.size());
      List<Piece> pieces = new ArrayList<>();
      for (Target target : group) {
        DataType type = target.type;
        pieces.add(
            target.lexicon == null
                ? new Piece.Numbers(type, target.bloom, buffers.get(pieces.size()))
                : new TextPiece(type, target.bloom, blocks.size(block), target.lexicon, store));
      }
      if (targets.size() > MOST_IN_ONE_SCAN) {
        scan = new Scan();
      }
      List<Vector> wanted = group.stream().map(target -> some.vector(target.position)).toList();
      for (scan.over(blocks.start(block), blocks.end(block)); scan.next(wanted); ) {
        for (int i = 0; i < group.size(); i++) {
          pieces.get(i).add(scan.read(wanted.get(i)));
        }
      }
      pieces.forEach(piece -> piece.seal(own));
      return pieces;
    }
  }
}

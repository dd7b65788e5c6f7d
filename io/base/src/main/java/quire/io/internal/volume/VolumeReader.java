package quire.io.internal.volume;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import quire.core.internal.data.Layout;
import quire.core.internal.operator.digest.Digests;
import quire.core.internal.runtime.Once;
import quire.core.internal.store.Region;
import quire.core.internal.vector.Table;

/** An open volume. Opening reads its header and root, and nothing else. */
public final class VolumeReader {
  final VolumeBytes source;
  final Root root;
  private final Once<Layout> layout;
  private final Once<Optional<VolumeTree>> tree;
  private final AtomicLong runsRead;

  private VolumeReader(VolumeBytes source, Root root, AtomicLong runsRead) {
    this.source = source;
    this.root = root;
    this.runsRead = runsRead;
    layout = new Once<>(() -> Layout.uniform(root.rows(), root.blockRows()));
    tree = new Once<>(() -> VolumeTree.read(source, root));
  }

  /** Opens the volume that fills a region. */
  public static VolumeReader open(Region region) {
    VolumeBytes source = new VolumeBytes(region);
    return new VolumeReader(source, Root.read(source), new AtomicLong());
  }

  /** Opens the table of a list's elements. */
  VolumeReader child(Span sections) {
    return new VolumeReader(source, Root.read(source, sections), runsRead);
  }

  /** Opens a file. */
  public static VolumeReader open(Path file) throws IOException {
    return open(Region.map(file));
  }

  /** Returns the content. Keep the table: it remembers what it has checked. */
  public Table table() {
    return NestedColumns.read(this).map(NestedColumns::table).orElseGet(this::flat);
  }

  /** Returns the columns as they are stored, with lists and structs in their parts. */
  Table flat() {
    List<VolumeColumn> columns =
        IntStream.range(0, root.schema().size()).mapToObj(i -> new VolumeColumn(this, i)).toList();
    Table table = new Table(root.schema(), columns, root.rows());
    return root.digests().isEmpty()
        ? table
        : table.withDigest(() -> Digests.hex(root.digests().get(0)));
  }

  public int blockRows() {
    return root.blockRows();
  }

  /** Returns how many runs, each one block of one column, have been read and checked so far. */
  public long runsRead() {
    return runsRead.get();
  }

  void countRun() {
    runsRead.incrementAndGet();
  }

  Layout layout() {
    return layout.get();
  }

  Optional<VolumeTree> tree() {
    return tree.get();
  }
}

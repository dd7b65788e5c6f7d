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
import quire.core.internal.vector.Pieces;
import quire.core.internal.vector.Table;

/** An open volume. Opening reads its header and root, and nothing else. */
public final class VolumeReader {
  final VolumeBytes source;
  final Root root;

  private final Once<Optional<VolumeTree>> tree;
  private final AtomicLong runsRead;

  /** The blocks of one piece, which are all unless the volume is large. */
  record Stretch(int firstBlock, int rows, Once<Layout> blocks) {}

  private VolumeReader(VolumeBytes source, Root root, AtomicLong runsRead) {
    this.source = source;
    this.root = root;
    this.runsRead = runsRead;

    tree = new Once<>(() -> VolumeTree.read(source, root));
  }

  /** Opens the volume that fills a region. */
  public static VolumeReader open(Region region) {
    VolumeBytes source = new VolumeBytes(region);
    return new VolumeReader(source, Root.read(source), new AtomicLong());
  }

  /** Opens the table of a list's elements. */
  VolumeReader child(Span sections) {
    Root elements = Root.read(source, sections);
    source.require(elements.rows() <= Integer.MAX_VALUE, () -> "a list claims too many elements");
    return new VolumeReader(source, elements, runsRead);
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
    Table table = Pieces.join(pieces());
    return root.digests().isEmpty()
        ? table
        : table.withDigest(() -> Digests.hex(root.digests().get(0)));
  }

  /** Returns the pieces of {@link #flat}, whose vectors are each a {@link VolumeColumn}. */
  List<Table> pieces() {
    if (!root.isDivisible()) {
      return List.of(piece(0, (int) root.rows()));
    }
    Layout pieces = Layout.pieces(root.rows(), root.blockRows());
    return IntStream.range(0, pieces.parts())
        .mapToObj(i -> piece((int) (pieces.firstOfPiece(i) / root.blockRows()), pieces.size(i)))
        .toList();
  }

  private Table piece(int firstBlock, int rows) {
    Stretch stretch =
        new Stretch(firstBlock, rows, new Once<>(() -> Layout.uniform(rows, root.blockRows())));
    return new Table(
        root.schema(),
        IntStream.range(0, root.schema().size())
            .mapToObj(i -> new VolumeColumn(this, stretch, i))
            .toList(),
        rows);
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

  Optional<VolumeTree> tree() {
    return tree.get();
  }
}

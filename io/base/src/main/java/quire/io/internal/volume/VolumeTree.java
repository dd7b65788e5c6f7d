package quire.io.internal.volume;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import quire.core.Schema;
import quire.core.internal.operator.space.Coordinates;
import quire.core.internal.operator.space.RTree;
import quire.core.internal.operator.space.TreeBuilder;
import quire.core.internal.operator.space.TreeCheck;
import quire.core.internal.operator.space.TreeShape;
import quire.core.internal.runtime.Once;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;

/** The optional section with an R-tree. Each page is checked when a search first comes to it. */
@SuppressWarnings("ByteBufferBackingArray") // Every buffer is from Sink.buffer.
final class VolumeTree implements RTree.Pages {
  static final int TAG = 17;
  private static final int VERSION = 1;
  private static final int FIXED_BYTES = 3 * Integer.BYTES + Span.BYTES;

  private final VolumeBytes source;
  private final List<Integer> columns;
  private final Once<ByteBuffer> spans;
  private final RTree tree;

  private VolumeTree(VolumeBytes source, TreeShape shape, List<Integer> columns, Span directory) {
    this.source = source;
    this.columns = columns;
    spans = new Once<>(() -> source.load(directory, () -> "the directory of its R-tree"));
    tree = new RTree(shape, this);
  }

  /** Builds and writes the tree over some columns, and returns its section. */
  static ByteBuffer write(Table table, List<String> names, Sink sink) {
    Map<Integer, Span> pages = new TreeMap<>();
    TreeShape shape =
        TreeBuilder.build(
            Coordinates.of(table, names),
            table.size(),
            (page, bytes) -> pages.put(page, sink.put(bytes).end()));
    ByteBuffer spans = Sink.buffer(Span.BYTES * pages.size());
    pages.values().forEach(span -> span.write(spans));
    ByteBuffer section = Sink.buffer(FIXED_BYTES + Integer.BYTES * names.size());
    section.putInt(VERSION).putInt(shape.pageEntries()).putInt(names.size());
    sink.put(spans.array()).end().write(section);
    names.forEach(name -> section.putInt(table.schema().indexOf(name)));
    return section;
  }

  /** Returns a table whose columns for a tree are computed, so that it is of the values stored. */
  static Table settle(Table table, List<String> names) {
    if (names.isEmpty() || table.select(names).isAtHand()) {
      return table;
    }
    List<Vector> vectors = new ArrayList<>(table.vectors());
    List<Stored> stored = Materializer.vectors(table.vectors(names), table.size());
    for (int i = 0; i < names.size(); i++) {
      vectors.set(table.schema().indexOf(names.get(i)), stored.get(i));
    }
    return new Table(table.schema(), vectors, table.size());
  }

  /** Returns a volume's tree, if it has one of a version that is known. Reads nothing. */
  static Optional<VolumeTree> read(VolumeBytes source, Root root) {
    ByteBuffer in = root.extra(TAG).orElse(Sink.buffer(0));
    if (in.remaining() < FIXED_BYTES || in.getInt() != VERSION) {
      return Optional.empty();
    }
    int pageEntries = in.getInt();
    TreeShape shape = new TreeShape(Math.toIntExact(root.rows()), in.getInt(), pageEntries);
    Span directory = Span.read(in);
    Supplier<String> malformed = () -> "the section of its R-tree is malformed";
    source.require(
        shape.isSound()
            && in.remaining() >= Integer.BYTES * shape.dimensions()
            && source.holds(directory.offset(), directory.length())
            && directory.length() >= (long) Span.BYTES * shape.pagesBelow(shape.levels()),
        malformed);
    List<Integer> columns = Stream.generate(in::getInt).limit(shape.dimensions()).toList();
    Schema schema = root.schema();
    source.require(
        columns.stream()
                .distinct()
                .filter(
                    at -> at >= 0 && at < schema.size() && Coordinates.suits(schema.get(at).type()))
                .count()
            == columns.size(),
        malformed);
    return Optional.of(new VolumeTree(source, shape, columns, directory));
  }

  /** Returns the axis that a column of the volume is, if it is one. */
  Optional<RTree.Axis> axis(int column) {
    return Optional.of(columns.indexOf(column))
        .filter(number -> number >= 0)
        .map(number -> new RTree.Axis(tree, number));
  }

  /** Returns the names of the tree's columns. */
  List<String> names(Schema schema) {
    return columns.stream().map(at -> schema.get(at).name()).toList();
  }

  /** Throws unless every page is sound, and the tree is true of the volume's content. */
  void verify(Table content) {
    source.guard(spans);
    source.require(
        TreeCheck.holds(tree, Coordinates.of(content, names(content.schema()))),
        () -> "its R-tree is not that of its content");
  }

  @Override
  public ByteBuffer open(int level, int page) {
    TreeShape shape = tree.shape();
    int number = tree.firstPage(level) + page;
    Span span =
        Span.read(
            spans.get().slice(number * Span.BYTES, Span.BYTES).order(ByteOrder.LITTLE_ENDIAN));
    Supplier<String> what = () -> "page " + number + " of its R-tree";
    int length = shape.entries(level, page) * shape.entryBytes(level);
    source.check(span, what);
    source.require(span.length() >= length, () -> what.get() + " is too short");
    return source.region().view(span.offset(), length);
  }

  @Override
  public RuntimeException damaged(String problem) {
    return source.damaged(problem);
  }

  @Override
  public <T> T guard(Supplier<T> reads) {
    return source.guard(reads);
  }
}

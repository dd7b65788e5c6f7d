package quire.io.internal.volume;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import quire.core.DataType;
import quire.core.Field;
import quire.core.Schema;
import quire.core.internal.data.Batch;
import quire.core.internal.function.scalar.Comparison;
import quire.core.internal.operator.digest.Digests;
import quire.core.internal.runtime.Once;
import quire.core.internal.vector.Deferred;
import quire.core.internal.vector.ListVector;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Nesting;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Stretches;
import quire.core.internal.vector.StructVector;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;
import quire.core.internal.vector.View;
import quire.core.internal.vector.Where;

/**
 * How a volume holds lists and structs: as flat columns, and a section that puts them together. A
 * struct is whether it is present, and then its fields. A list is its starts and its lengths, and
 * its elements are a table of their own, with a root of its own in the same file.
 */
final class NestedColumns {
  static final int TAG = 5;

  /** A list of a volume, and the table that holds its elements. */
  record Child(String name, Vector starts, Vector lengths, Once<VolumeReader> elements) {}

  private final VolumeReader volume;
  private final int rows;
  private final Schema schema;
  private final List<Vector> vectors = new ArrayList<>();
  private final List<Child> children = new ArrayList<>();
  private final List<byte[]> digests = new ArrayList<>();
  private final Iterator<Named> stored;

  private NestedColumns(VolumeReader volume, ByteBuffer section) {
    this.volume = volume;
    rows = Math.toIntExact(volume.root.rows());
    stored = Named.all(volume.flat()).iterator();
    schema = Root.schema(volume.source, section, section.getInt());
    for (Field field : schema) {
      vectors.add(assemble(field.name(), field.type(), section));
    }
    volume.source.require(!stored.hasNext(), () -> "it has a column that belongs to no field");
    for (boolean known = section.hasRemaining() && section.getLong() == Digests.VERSION;
        known && digests.size() <= schema.size(); ) {
      digests.add(new byte[Digests.BYTES]);
      section.get(digests.get(digests.size() - 1));
    }
  }

  /** Returns the lists and structs of a volume, if it has any. */
  static Optional<NestedColumns> read(VolumeReader volume) {
    try {
      return volume.root.extra(TAG).map(section -> new NestedColumns(volume, section));
    } catch (BufferUnderflowException | IndexOutOfBoundsException | IllegalArgumentException e) {
      throw volume.source.damaged("the section of its lists and structs is malformed");
    }
  }

  private Vector assemble(String name, DataType type, ByteBuffer section) {
    if (type.isStruct()) {
      Vector presence = next(DataType.BOOL);
      List<Vector> fields = new ArrayList<>();
      type.fields()
          .forEach(field -> fields.add(assemble(name + "." + field.name(), field.type(), section)));
      return StructVector.of(type, presence, fields);
    }
    if (!type.isList()) {
      return next(type);
    }
    Span root = Span.read(section);
    Child child =
        new Child(
            name, next(DataType.LONG), next(DataType.LONG), new Once<>(() -> volume.child(root)));
    children.add(child);
    Vector elements =
        new Deferred(
            type.element(),
            () -> {
              Table table = child.elements.get().table();
              volume.source.require(
                  table.schema().types().equals(List.of(type.element())),
                  () -> "the elements of '" + name + "' have another type");
              return table.vector(0);
            });
    return ListVector.dense(checked(child, child.starts), checked(child, child.lengths), elements);
  }

  private Vector next(DataType type) {
    Vector column = stored.hasNext() ? stored.next().vector() : null;
    if (column == null || !column.type().equals(type)) {
      throw volume.source.damaged("its columns do not match its lists and structs");
    }
    return column;
  }

  /**
   * Returns the starts or the lengths of a list, and refuses those that lie outside its elements.
   */
  private Vector checked(Child list, Vector numbers) {
    return new View(numbers) {
      @Override
      protected Batch fill(Scan scan, Batch out) {
        Batch in = scan.read(numbers);
        Batch lengths = scan.read(list.lengths);
        long elements = list.elements.get().root.rows();
        long stray = 0;
        for (int i = 0; i < in.size; i++) {
          long room = elements - (in == lengths ? 0 : lengths.values[i]);
          stray |= lengths.isNull(i) ? 0 : in.values[i] | lengths.values[i] | (room - in.values[i]);
        }
        volume.source.require(
            stray >= 0, () -> "a list of '" + list.name + "' lies outside its elements");
        return in;
      }
    };
  }

  Table table() {
    if (digests.isEmpty()) {
      return new Table(schema, vectors, rows);
    }
    List<Vector> known =
        IntStream.range(0, vectors.size())
            .mapToObj(
                i ->
                    vectors.get(i).type().isNested()
                        ? new Digested(vectors.get(i), rows, digests.get(i + 1))
                        : vectors.get(i))
            .toList();
    return new Table(schema, known, rows).withDigest(() -> Digests.hex(digests.get(0)));
  }

  List<Child> children() {
    return children;
  }

  /** Throws unless the lists follow one another, and the digests are those of the values. */
  void verify() {

    for (Child child : children) {
      VolumeCheck.verify(child.elements.get());
      Stretches laid = Nesting.stretches(checked(child, child.lengths), rows);
      volume.source.require(
          laid.total() == child.elements.get().root.rows()
              && Where.all(Comparison.EQ.of(child.starts, laid.starts()), rows).size() == rows,
          () -> "the lists of '" + child.name + "' do not follow one another");
    }
    if (!digests.isEmpty()) {
      List<byte[]> actual = new ArrayList<>(Digests.compute(vectors, rows));
      actual.add(0, Digests.root(table(), actual));
      volume.source.require(
          Arrays.deepEquals(actual.toArray(), digests.toArray()),
          () -> "its digest is not that of its content");
    }
  }

  /** A nested column with its stored digest. */
  private static final class Digested extends View implements Digests.Known {
    private final int rows;
    private final byte[] digest;

    Digested(Vector values, int rows, byte[] digest) {
      super(values);
      this.rows = rows;
      this.digest = digest;
    }

    @Override
    public Optional<byte[]> digest(int wanted) {
      return Optional.of(digest).filter(any -> wanted == rows);
    }

    @Override
    public byte[] leaves() {
      return new byte[0];
    }

    @Override
    public boolean isAtHand() {
      return true;
    }
  }
}

package quire.io.internal.volume;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.operator.digest.Digests;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Nesting;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;
import quire.io.internal.columnar.UniqueNames;

/** Writes lists and structs as the flat columns that {@link NestedColumns} puts together again. */
@SuppressWarnings("ByteBufferBackingArray") // Every buffer is from Sink.buffer.
final class Shredder {
  private Shredder() {}

  static boolean isNeeded(Table table) {
    return table.schema().types().stream().anyMatch(DataType::isNested);
  }

  /**
   * Writes the elements of a table's lists and then its flat columns, and returns its root.
   *
   * @param own writes the table's own flat columns
   * @param others writes those of a table of elements
   */
  static Root write(
      Table given, Sink sink, Function<Table, Root> own, Function<Table, Root> others) {
    if (!isNeeded(given)) {
      return own.apply(given);
    }
    // The parts are read one after another, so what is computed must be the same each time.
    int rows = given.size();
    Table table =
        given.mapVectors(
            vector ->
                !vector.type().isNested() || (Nesting.isColumnar(vector) && !vector.mayFail())
                    ? vector
                    : Nesting.stored(vector, rows),
            given.extent());
    return write(table, sink, own, others, true);
  }

  private static Root write(
      Table table,
      Sink sink,
      Function<Table, Root> own,
      Function<Table, Root> others,
      boolean digested) {
    if (!isNeeded(table)) {
      return own.apply(table);
    }
    ByteArrayOutputStream section = new ByteArrayOutputStream();
    section.writeBytes(Sink.buffer(Integer.BYTES).putInt(table.schema().size()).array());
    section.writeBytes(Root.fields(table.schema()));
    UniqueNames names = new UniqueNames();
    table.schema().names().forEach(names::claim);
    List<Named> flat = new ArrayList<>();
    List<Integer> places = new ArrayList<>();
    Consumer<Table> child =
        elements -> {
          ByteBuffer span = Sink.buffer(Span.BYTES);
          write(elements, sink, others, others, false).writeSections(sink).write(span);
          section.writeBytes(span.array());
        };
    for (Named column : Named.all(table)) {
      places.add(flat.size());
      shred(column, table.extent(), names, flat, child);
    }
    Root root = own.apply(Named.table(flat, table.extent()));
    if (digested) {
      List<byte[]> columns = new ArrayList<>();
      for (int i = 0; i < places.size(); i++) {
        columns.add(
            table.vector(i).type().isNested()
                ? Digests.columns(table.selectAt(i)).get(0)
                : root.digests().get(1 + places.get(i)));
      }
      section.writeBytes(Sink.buffer(Long.BYTES).putLong(Digests.VERSION).array());
      section.writeBytes(Digests.root(table, columns));
      columns.forEach(section::writeBytes);
    }
    return root.with(NestedColumns.TAG, ByteBuffer.wrap(section.toByteArray()));
  }

  /** Returns the digest of the table that a root was just written for. */
  static byte[] digest(Root root, int columns) {
    return root.extra(NestedColumns.TAG)
        .map(
            section -> {
              int from = section.limit() - Digests.BYTES * (columns + 1);
              return Arrays.copyOfRange(section.array(), from, from + Digests.BYTES);
            })
        .orElse(root.digests().get(0));
  }

  private static void shred(
      Named column, Extent rows, UniqueNames names, List<Named> flat, Consumer<Table> child) {
    Vector vector = column.vector();
    if (column.type().isStruct()) {
      flat.add(Named.of(names.claim(column.name() + " (present)"), Nesting.presence(vector)));
      Iterator<Vector> fields = Nesting.fields(vector).iterator();
      for (String name : column.type().fields().names()) {
        shred(
            Named.of(names.claim(column.name() + "." + name), fields.next()),
            rows,
            names,
            flat,
            child);
      }
    } else if (column.type().isList()) {
      Vector lengths = Materializer.vector(Nesting.lengths(vector), rows.size());
      long total = Nesting.total(lengths, rows.size());
      if (total > Integer.MAX_VALUE) {
        throw new QuireException(
            "The lists of '%s' have %s elements, and one volume holds at most %s in a column; write several"
                .formatted(column.name(), total, Integer.MAX_VALUE));
      }
      flat.add(
          Named.of(
              names.claim(column.name() + " (start)"),
              Nesting.stretches(lengths, rows.size()).starts()));
      flat.add(Named.of(names.claim(column.name() + " (length)"), lengths));
      child.accept(
          Named.table(
              List.of(Named.of(column.name() + "[]", Nesting.flatten(vector, rows))),
              Extent.of((int) total)));
    } else {
      flat.add(column);
    }
  }
}

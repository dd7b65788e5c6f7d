package quire.io;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import quire.core.Cursor;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Tuning;
import quire.core.internal.data.TypeKind;
import quire.core.internal.runtime.Once;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.store.Run;
import quire.core.internal.store.Store;
import quire.core.internal.vector.ColumnBuilder;
import quire.core.internal.vector.Deferred;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Table;

/** Decodes files of records into columns: once, on first use, with a file to a thread. */
final class BinaryRecords {
  private static final int BUFFERED_VALUES = 1 << 19;

  private BinaryRecords() {}

  static Cursor decode(BinaryFiles files, Schema schema) {
    List<BiConsumer<BinStream, ColumnBuilder>> readers =
        schema.fields().stream().map(BinaryRecords::reader).toList();
    return table(
        files,
        schema,
        (in, columns) -> {
          for (int i = 0; i < columns.length; i++) {
            readers.get(i).accept(in, columns[i]);
          }
        });
  }

  static Cursor decode(
      BinaryFiles files, Schema schema, Function<BinStream, ? extends List<?>> decoder) {
    return table(
        files,
        schema,
        (in, columns) -> {
          long start = in.position();
          List<?> values = decoder.apply(in);
          if (in.position() == start) {
            throw in.error(start, "the decoder read no bytes");
          }
          if (values == null || values.size() != columns.length) {
            throw in.error(
                start,
                "the decoder gave %s values for %d columns"
                    .formatted(values == null ? "no" : values.size(), columns.length));
          }
          try {
            for (int i = 0; i < columns.length; i++) {
              columns[i].add(schema.get(i), values.get(i));
            }
          } catch (QuireException e) {
            throw new QuireException(in.name() + ", offset " + start + ": " + e.getMessage(), e);
          }
        });
  }

  private static BiConsumer<BinStream, ColumnBuilder> reader(Field field) {
    return switch (TypeKind.of(field.type())) {
      case BOOL -> (in, out) -> out.add(in.readBoolean() ? 1 : 0);
      case BYTE -> (in, out) -> out.add(in.readByte());
      case SHORT -> (in, out) -> out.add(in.readShort());
      case INT -> (in, out) -> out.add(in.readInt());
      case LONG -> (in, out) -> out.add(in.readLong());
      case FLOAT -> (in, out) -> out.add(Slots.bits(in.readFloat()));
      case DOUBLE -> (in, out) -> out.add(Slots.bits(in.readDouble()));
      case STRING -> (in, out) -> addText(out, in.readUtf8());
      case BINARY -> (in, out) -> addText(out, in.readBytes());
      default ->
          throw new QuireException(
              "Column '%s' is %s, which has no binary encoding; give a decoder as well"
                  .formatted(field.name(), field.type()));
    };
  }

  private static void addText(ColumnBuilder out, byte[] bytes) {
    out.addText(bytes, 0, bytes.length);
  }

  private static Table table(
      BinaryFiles files, Schema schema, BiConsumer<BinStream, ColumnBuilder[]> record) {
    if (schema.isEmpty()) {
      throw new QuireException("A record needs at least one column");
    }
    Once<List<Stored>> columns = new Once<>(() -> columns(files, schema, record));
    return new Table(
        schema,
        IntStream.range(0, schema.size())
            .mapToObj(i -> new Deferred(schema.get(i).type(), () -> columns.get().get(i)))
            .toList(),
        Extent.lazy(() -> columns.get().get(0).size()));
  }

  private static List<Stored> columns(
      BinaryFiles files, Schema schema, BiConsumer<BinStream, ColumnBuilder[]> record) {
    int blockRows = Math.min(Tuning.block(), Math.max(64, BUFFERED_VALUES / schema.size()));
    List<List<List<Run>>> decoded;
    try (Store store = new Store()) {
      decoded =
          Parallel.map(
              "decoding",
              files.size(),
              file -> {
                ColumnBuilder[] columns =
                    schema.stream()
                        .map(field -> new ColumnBuilder(field.type(), store, null, blockRows))
                        .toArray(ColumnBuilder[]::new);
                for (BinStream in = files.get(file); in.remaining() > 0; ) {
                  record.accept(in, columns);
                }
                return Stream.of(columns).map(ColumnBuilder::finish).toList();
              });
    }
    return IntStream.range(0, schema.size())
        .mapToObj(
            i ->
                Stored.of(schema.get(i).type(), decoded.stream().map(runs -> runs.get(i)).toList()))
        .toList();
  }
}

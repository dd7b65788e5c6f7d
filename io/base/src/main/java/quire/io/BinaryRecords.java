package quire.io;

import java.util.ArrayList;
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
import quire.core.internal.runtime.Parallel;
import quire.core.internal.store.Run;
import quire.core.internal.store.Store;
import quire.core.internal.vector.ColumnBuilder;
import quire.core.internal.vector.Deferred;
import quire.core.internal.vector.Pieces;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Table;

/** Decodes files of records into columns: once, on first use, with a file to a thread. */
final class BinaryRecords {
  private static final int BUFFERED_VALUES = 1 << 19;

  /** Some records of one file: the runs of each column. */
  private record Decoded(int rows, List<List<Run>> columns) {}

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
    return Deferred.table(schema, () -> decodeAll(files, schema, record), true);
  }

  private static Table decodeAll(
      BinaryFiles files, Schema schema, BiConsumer<BinStream, ColumnBuilder[]> record) {
    int blockRows = Math.min(Tuning.block(), Math.max(64, BUFFERED_VALUES / schema.size()));
    List<List<Decoded>> decoded;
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
                List<Decoded> stretches = new ArrayList<>();
                int most = Tuning.piece();
                for (BinStream in = files.get(file); in.remaining() > 0; ) {
                  int rows = 0;
                  for (; rows < most && in.remaining() > 0; rows++) {
                    record.accept(in, columns);
                  }
                  stretches.add(
                      new Decoded(rows, Stream.of(columns).map(ColumnBuilder::finish).toList()));
                }
                return stretches;
              });
    }
    return Pieces.join(
        Pieces.divide(decoded.stream().flatMap(List::stream).toList(), Decoded::rows).stream()
            .map(some -> piece(schema, some))
            .toList());
  }

  private static Table piece(Schema schema, List<Decoded> some) {
    List<Stored> columns =
        IntStream.range(0, schema.size())
            .mapToObj(
                i ->
                    Stored.of(
                        schema.get(i).type(),
                        some.stream().map(each -> each.columns.get(i)).toList()))
            .toList();
    return new Table(schema, columns, columns.get(0).size());
  }
}

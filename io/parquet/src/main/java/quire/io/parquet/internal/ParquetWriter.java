package quire.io.parquet.internal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Types;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Nesting;
import quire.core.internal.vector.Pieces;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;
import quire.io.Compression;
import quire.io.internal.columnar.Declared;
import quire.io.internal.columnar.Nester;
import quire.io.internal.columnar.RowGroups;

/**
 * Writes a table with its column chunks encoded on all cores and appended in order.
 *
 * @param groupBytes the size of a row group, or 0 for the usual one
 * @param schema the {@code message} to write, or null to follow the table's types
 * @param notation whether text such as {@code 0x7FFFx0} stands for bytes
 */
public record ParquetWriter(
    Compression compression,
    long groupBytes,
    int pageBytes,
    boolean dictionary,
    @Nullable String schema,
    boolean notation) {
  private static final int STATISTICS_BYTES = 256;

  public void write(Table source, Path file) throws IOException {
    List<Table> pieces =
        Pieces.of(source).stream()
            .map(
                piece ->
                    schema == null
                        ? withoutEmptyStructs(piece)
                        : Declared.match(piece, Message.names(schema)))
            .toList();
    MessageType message =
        Message.ordered(schema == null ? Message.of(pieces) : Message.parse(schema));
    int width = message.getFieldCount();
    if (width == 0) {
      throw new QuireException("A Parquet file needs at least one column");
    }
    long bytes = RowGroups.bytes(pieces.get(0), groupBytes);
    List<RowGroups.Group> groups = RowGroups.of(pieces, bytes);
    ParquetProperties properties =
        ParquetProperties.builder().withStatisticsTruncateLength(STATISTICS_BYTES).build();
    try (ParquetFileWriter out =
        new ParquetFileWriter(
            new LocalOutputFile(file),
            message,
            ParquetFileWriter.Mode.OVERWRITE,
            bytes,
            0,
            null,
            properties)) {
      out.start();
      int[] appended = {0};
      Parallel.<ColumnChunkPageWriteStore>ordered(
          "writing",
          Math.multiplyExact(groups.size(), width),
          width * RowGroups.window(3 * bytes),
          () -> {
            PageCodec codec = new PageCodec(compression);
            return task -> {
              RowGroups.Group group = groups.get(task / width);
              return encode(
                  group.piece().vector(task % width),
                  group.from(),
                  group.to(),
                  message.getType(task % width),
                  codec);
            };
          },
          pages -> {
            int task = appended[0]++;
            append(pages, out, task % width, width, groups.get(task / width).size());
          });
      out.end(Map.of());
    }
  }

  /** Parquet has no group without fields, so such a struct is written as the text {@code {}}. */
  private static Table withoutEmptyStructs(Table table) {
    return Named.table(
        Named.all(table).stream()
            .map(column -> column.with(withoutEmptyStructs(column.vector())))
            .toList(),
        table.extent());
  }

  private static Vector withoutEmptyStructs(Vector values) {
    DataType type = values.type();
    if (!Types.contains(type, part -> part.isStruct() && part.fields().isEmpty())) {
      return values;
    }
    if (type.isList()) {
      return Nesting.mapElements(values, ParquetWriter::withoutEmptyStructs);
    }
    List<Vector> fields =
        Nesting.fields(values).stream().map(ParquetWriter::withoutEmptyStructs).toList();
    return Nester.of(!fields.isEmpty())
        .struct(Nesting.presence(values), type.fields().names(), fields);
  }

  private ColumnChunkPageWriteStore encode(
      Vector vector, int from, int to, Type type, PageCodec codec) {
    MessageType alone = new MessageType("part", type);
    List<ColumnDescriptor> columns = alone.getColumns();
    ColumnChunkPageWriteStore store = ChunkEncoder.store(alone, codec);
    try {
      if (type.isPrimitive()) {
        new ChunkEncoder(
                type.asPrimitiveType(), chunk(vector, from, to, type.asPrimitiveType()), pageBytes)
            .encode(columns.get(0), store.getPageWriter(columns.get(0)));
        return store;
      }
      LevelWriter shredder = new LevelWriter(alone, to - from, dictionary);
      for (Scan scan = new Scan().over(from, to); scan.next(List.of(vector)); ) {
        shredder.add(vector.type(), scan.read(vector));
      }
      for (int i = 0; i < columns.size(); i++) {
        ColumnDescriptor column = columns.get(i);
        LevelWriter.Shreds shreds = shredder.scalars.get(i);
        new ChunkEncoder(column.getPrimitiveType(), shreds.chunk(), pageBytes)
            .encode(column, shreds, store.getPageWriter(column));
      }
      return store;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Chunk chunk(Vector vector, int from, int to, PrimitiveType type) {
    Chunk chunk = new Chunk(type.getPrimitiveTypeName(), to - from, dictionary);
    DeclaredChunk target = new DeclaredChunk(type, chunk);
    Declared declared = target.declared(notation);
    boolean converted = schema != null || (notation && vector.type().equals(DataType.STRING));
    for (Scan scan = new Scan().over(from, to); scan.next(); ) {
      if (converted) {
        declared.convert(scan, vector, target);
      } else {
        chunk.add(scan.read(vector));
      }
    }
    return chunk;
  }

  private static void append(
      ColumnChunkPageWriteStore pages, ParquetFileWriter out, int column, int width, int rows) {
    try (pages) {
      if (column == 0) {
        out.startBlock(rows);
      }
      pages.flushToFileWriter(out);
      if (column == width - 1) {
        out.endBlock();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

package quire.io.parquet.internal;

import java.io.IOException;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import quire.core.internal.Batch;
import quire.core.internal.Dictionary;
import quire.core.internal.Slots;

/** One column of one row group, encoded in memory so that many can be at once. */
final class Chunk {
  private final PrimitiveTypeName physical;
  private final int present;
  private final ColumnChunkPageWriteStore pages;
  private final ColumnWriteStore store;
  private final ColumnWriter writer;

  Chunk(PrimitiveType type, ParquetProperties properties, Codecs codec) {
    MessageType alone = new MessageType("part", type);
    ColumnDescriptor column = alone.getColumns().get(0);
    physical = type.getPrimitiveTypeName();
    present = column.getMaxDefinitionLevel();
    pages =
        ColumnChunkPageWriteStore.builder()
            .withCompressorProvider(any -> codec)
            .withSchema(alone)
            .withAllocator(properties.getAllocator())
            .withColumnIndexTruncateLength(properties.getColumnIndexTruncateLength())
            .withPageWriteChecksumEnabled(true)
            .build();
    store = properties.newColumnWriteStore(alone, pages);
    writer = store.getColumnWriter(column);
  }

  /** Appends values of the type that {@link Message#of} chose this column's for. */
  void add(Batch batch) {
    Dictionary text = batch.dictionary;
    for (int i = 0; i < batch.size; i++) {
      long slot = batch.values[i];
      if (batch.isNull(i)) {
        addNull();
      } else if (physical == PrimitiveTypeName.BINARY) {
        int start = text.start((int) slot);
        int length = text.length((int) slot);
        add(
            text.isShared()
                ? Binary.fromConstantByteArray(text.bytes(), start, length)
                : Binary.fromReusedByteArray(text.bytes(), start, length));
      } else if (physical == PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY) {
        byte[] decimal = text.copy((int) slot);
        decimal[0] ^= Byte.MIN_VALUE;
        add(Binary.fromConstantByteArray(decimal));
      } else {
        addBits(
            physical == PrimitiveTypeName.FLOAT
                ? Float.floatToRawIntBits((float) Slots.real(slot))
                : slot);
      }
    }
  }

  void addNull() {
    writer.writeNull(0, 0);
    store.endRecord();
  }

  /** Appends the number that has these bits, or as many of the lowest as it takes. */
  void addBits(long bits) {
    switch (physical) {
      case BOOLEAN -> writer.write(bits != 0, 0, present);
      case INT32 -> writer.write((int) bits, 0, present);
      case FLOAT -> writer.write(Float.intBitsToFloat((int) bits), 0, present);
      case DOUBLE -> writer.write(Slots.real(bits), 0, present);
      default -> writer.write(bits, 0, present);
    }
    store.endRecord();
  }

  void add(Binary bytes) {
    writer.write(bytes, 0, present);
    store.endRecord();
  }

  /** Compresses the last page. */
  Chunk finish() {
    store.close();
    return this;
  }

  void appendTo(ParquetFileWriter file) throws IOException {
    pages.flushToFileWriter(file);
    pages.close();
  }
}

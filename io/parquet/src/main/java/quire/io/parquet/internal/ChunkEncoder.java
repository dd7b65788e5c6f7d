package quire.io.parquet.internal;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.BitSet;
import java.util.stream.LongStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageWriter;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridEncoder;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Slots;

/** Turns a chunk into compressed pages in memory, so that many can be encoded at once. */
final class ChunkEncoder {
  private static final int MOST_PAGE_ROWS = 1 << 16;
  private static final int PAGE_BOUND_BYTES = 64;

  private final PrimitiveType type;
  private final Chunk chunk;
  private final int pageBytes;
  private final boolean coded;
  private final int codeBits;

  ChunkEncoder(PrimitiveType type, Chunk chunk, int pageBytes) {
    this.type = type;
    this.chunk = chunk;
    this.pageBytes = pageBytes;
    coded = chunk.coded && chunk.size > 0;
    codeBits = Math.max(1, BytesUtils.getWidthFromMaxInt(chunk.entries() - 1));
  }

  /** Returns a store for the pages of the columns of a schema. */
  static ColumnChunkPageWriteStore store(MessageType schema, PageCodec codec) {
    return new ColumnChunkPageWriteStore(
        codec, schema, HeapByteBufferAllocator.getInstance(), PAGE_BOUND_BYTES, true);
  }

  private void addDictionary(PageWriter pages) throws IOException {
    if (coded) {
      int distinct = chunk.entries();
      long[] stored =
          chunk.isText() ? LongStream.range(0, distinct).toArray() : chunk.numbers.elements();
      pages.writeDictionaryPage(
          new DictionaryPage(plain(stored, 0, distinct), distinct, Encoding.PLAIN));
    }
  }

  /** Writes a column with one value in each row. */
  void encode(ColumnDescriptor column, PageWriter pages) throws IOException {
    addDictionary(pages);
    for (int row = 0, value = 0; row < chunk.rows; ) {
      int rows = pageRows(chunk.rows - row, value);
      BitSet nulls = chunk.nulls.get(row, row + rows);
      int end = value + rows - nulls.cardinality();
      BytesInput levels =
          column.getMaxDefinitionLevel() == 0 ? BytesInput.empty() : levels(nulls, rows);
      // The overload without a row count shares one index among all threads, and never frees it.
      pages.writePage(
          BytesInput.concat(levels, coded ? codes(value, end) : plain(chunk.values, value, end)),
          rows,
          rows,
          statistics(value, end, nulls.cardinality()),
          Encoding.RLE,
          Encoding.RLE,
          coded ? Encoding.RLE_DICTIONARY : Encoding.PLAIN);
      row += rows;
      value = end;
    }
  }

  /** Writes a column that lies in lists or structs. Each page starts a row. */
  void encode(ColumnDescriptor column, LevelWriter.Shreds shreds, PageWriter pages)
      throws IOException {
    addDictionary(pages);
    byte[] repetitions = shreds.repetitions().toByteArray();
    byte[] definitions = shreds.definitions().toByteArray();
    int size = shreds.definitions().size();
    byte highest = (byte) column.getMaxDefinitionLevel();
    for (int from = 0, value = 0; from < size; ) {
      int to = from + pageRows(size - from, value);
      while (to < size && repetitions[to] != 0) {
        to++;
      }
      int rows = 0;
      int end = value;
      for (int i = from; i < to; i++) {
        rows += repetitions[i] == 0 ? 1 : 0;
        end += definitions[i] == highest ? 1 : 0;
      }
      pages.writePage(
          BytesInput.concat(
              levels(repetitions, from, to, column.getMaxRepetitionLevel()),
              levels(definitions, from, to, column.getMaxDefinitionLevel()),
              coded ? codes(value, end) : plain(chunk.values, value, end)),
          to - from,
          rows,
          statistics(value, end, to - from - (end - value)),
          Encoding.RLE,
          Encoding.RLE,
          coded ? Encoding.RLE_DICTIONARY : Encoding.PLAIN);
      from = to;
      value = end;
    }
  }

  /**
   * Returns the rows of the page that starts at a value with so many rows left, were none of them
   * null.
   */
  private int pageRows(int left, int value) {
    int most = Math.min(MOST_PAGE_ROWS, left);
    if (coded || !chunk.isText()) {
      return (int) Math.max(1, Math.min(most, 8L * pageBytes / (coded ? codeBits : numberBits())));
    }
    int rows = 0;
    for (long bytes = 0; rows < most && bytes < pageBytes; rows++) {
      bytes +=
          Integer.BYTES
              + (value + rows < chunk.size
                  ? chunk.text.length((int) chunk.values[value + rows])
                  : 0);
    }
    return rows;
  }

  private int numberBits() {
    return switch (chunk.physical) {
      case BOOLEAN -> 1;
      case INT32, FLOAT -> Integer.SIZE;
      default -> Long.SIZE;
    };
  }

  private static BytesInput levels(BitSet nulls, int rows) throws IOException {
    BytesInput runs =
        BytesInput.concat(
            BytesInput.fromUnsignedVarInt(rows << 1), BytesInput.from(new byte[] {1}));
    if (!nulls.isEmpty()) {
      RunLengthBitPackingHybridEncoder encoder = hybrid(1, rows);
      for (int i = 0; i < rows; i++) {
        encoder.writeInt(nulls.get(i) ? 0 : 1);
      }
      runs = encoder.toBytes();
    }
    return BytesInput.concat(BytesInput.fromInt((int) runs.size()), runs);
  }

  private static BytesInput levels(byte[] levels, int from, int to, int highest)
      throws IOException {
    if (highest == 0) {
      return BytesInput.empty();
    }
    RunLengthBitPackingHybridEncoder encoder =
        hybrid(BytesUtils.getWidthFromMaxInt(highest), to - from);
    for (int i = from; i < to; i++) {
      encoder.writeInt(levels[i] & 0xFF);
    }
    BytesInput runs = encoder.toBytes();
    return BytesInput.concat(BytesInput.fromInt((int) runs.size()), runs);
  }

  private BytesInput codes(int from, int to) throws IOException {
    BytesInput width = BytesInput.from(new byte[] {(byte) codeBits});
    if (hasFewRuns(chunk.values, from, to)) {
      return BytesInput.concat(width, Bits.packed(chunk.values, from, to, codeBits));
    }
    RunLengthBitPackingHybridEncoder encoder = hybrid(codeBits, to - from);
    for (int i = from; i < to; i++) {
      encoder.writeInt((int) chunk.values[i]);
    }
    return BytesInput.concat(width, encoder.toBytes());
  }

  /** Returns whether so few groups of eight codes are all the same that runs would save little. */
  private static boolean hasFewRuns(long[] codes, int from, int to) {
    int runs = 0;
    for (int i = from; i <= to - 8; i += 8) {
      long differing = 0;
      for (int k = 1; k < 8; k++) {
        differing |= codes[i + k] ^ codes[i];
      }
      runs += differing == 0 ? 1 : 0;
    }
    return runs < (to - from) / 8 / 32;
  }

  private static RunLengthBitPackingHybridEncoder hybrid(int bits, int count) {
    int bytes = 64 + (int) ((long) count * (bits + 1) / 8);
    return new RunLengthBitPackingHybridEncoder(
        bits, bytes, bytes, HeapByteBufferAllocator.getInstance());
  }

  private BytesInput plain(long[] values, int from, int to) {
    if (chunk.isText()) {
      return plainText(values, from, to);
    }
    int bits = numberBits();
    byte[] bytes = new byte[(int) (((long) (to - from) * bits + 7) / 8)];
    ByteBuffer out = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    if (bits == Long.SIZE) {
      out.asLongBuffer().put(values, from, to - from);
    }
    for (int i = 0; bits < Long.SIZE && i < to - from; i++) {
      if (bits == 1) {
        bytes[i >> 3] |= (byte) (values[from + i] << (i & 7));
      } else {
        out.putInt((int) values[from + i]);
      }
    }
    return BytesInput.from(bytes);
  }

  private BytesInput plainText(long[] codes, int from, int to) {
    Dictionary text = chunk.text;
    boolean counted = chunk.physical == PrimitiveTypeName.BINARY;
    long size = counted ? (long) Integer.BYTES * (to - from) : 0;
    for (int i = from; i < to; i++) {
      size += text.length((int) codes[i]);
    }
    ByteBuffer out = ByteBuffer.allocate(Math.toIntExact(size)).order(ByteOrder.LITTLE_ENDIAN);
    for (int i = from; i < to; i++) {
      int length = text.length((int) codes[i]);
      if (counted) {
        out.putInt(length);
      }
      out.put(text.bytes(), text.start((int) codes[i]), length);
    }
    return BytesInput.from(out.array());
  }

  private Statistics<?> statistics(int from, int to, int nulls) {
    Statistics<?> known = Statistics.createStats(type);
    known.incrementNumNulls(nulls);
    PrimitiveTypeName physical = chunk.physical;
    if (from == to) {
      return known;
    }
    if (physical == PrimitiveTypeName.INT32 || physical == PrimitiveTypeName.INT64) {
      addIntegers(known, from, to);
    } else if (physical == PrimitiveTypeName.BINARY
        && !(type.getLogicalTypeAnnotation() instanceof DecimalLogicalTypeAnnotation)) {
      addBytes(known, from, to);
    } else {
      for (int i = from; i < to; i++) {
        update(known, stored(i));
      }
    }
    return known;
  }

  /** Returns the bits of a number, or the code of text. */
  private long stored(int i) {
    return coded && !chunk.isText()
        ? chunk.numbers.getLong((int) chunk.values[i])
        : chunk.values[i];
  }

  /** Gives the library only the extremes, which it takes far longer to find. */
  private void addIntegers(Statistics<?> known, int from, int to) {
    int spare = Long.SIZE - numberBits();
    long flip =
        type.getLogicalTypeAnnotation() instanceof IntLogicalTypeAnnotation integer
                && !integer.isSigned()
            ? Long.MIN_VALUE
            : 0;
    long least = Long.MAX_VALUE;
    long most = Long.MIN_VALUE;
    for (int i = from; i < to; i++) {
      long key = (stored(i) << spare) ^ flip;
      least = Math.min(least, key);
      most = Math.max(most, key);
    }
    update(known, (least ^ flip) >> spare);
    update(known, (most ^ flip) >> spare);
  }

  private void addBytes(Statistics<?> known, int from, int to) {
    Dictionary text = chunk.text;
    BitSet seen = new BitSet();
    int least = (int) chunk.values[from];
    int most = least;
    for (int i = from; i < to; i++) {
      int code = (int) chunk.values[i];
      if (!coded || !seen.get(code)) {
        least = text.compare(code, text, least) < 0 ? code : least;
        most = text.compare(code, text, most) > 0 ? code : most;
        if (coded) {
          seen.set(code);
        }
      }
    }
    update(known, least);
    update(known, most);
  }

  private void update(Statistics<?> known, long value) {
    switch (chunk.physical) {
      case BOOLEAN -> known.updateStats(value != 0);
      case INT32 -> known.updateStats((int) value);
      case INT64 -> known.updateStats(value);
      case FLOAT -> known.updateStats(Float.intBitsToFloat((int) value));
      case DOUBLE -> known.updateStats(Slots.real(value));
      default ->
          known.updateStats(
              Binary.fromReusedByteArray(
                  chunk.text.bytes(),
                  chunk.text.start((int) value),
                  chunk.text.length((int) value)));
    }
  }
}

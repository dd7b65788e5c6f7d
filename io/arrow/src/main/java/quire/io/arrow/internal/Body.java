package quire.io.arrow.internal;

import com.google.flatbuffers.FlatBufferBuilder;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.arrow.flatbuf.BodyCompression;
import org.apache.arrow.flatbuf.BodyCompressionMethod;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.CompressionType;
import org.apache.arrow.flatbuf.DictionaryBatch;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.RecordBatch;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Values;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Vector;
import quire.io.Compression;

/** The buffers of one record batch, encoded a column at a time. */
final class Body {
  private final Compression codec;
  private final int from;
  private final int rows;
  private final List<byte[]> buffers = new ArrayList<>();
  private final IntArrayList nullCounts = new IntArrayList();

  Body(Compression codec, int from, int rows) {
    this.codec = codec;
    this.from = from;
    this.rows = rows;
  }

  void add(Vector vector) {
    DataType type = vector.type();
    boolean text = type.equals(DataType.STRING) || type.equals(DataType.BINARY);
    int width = text ? Integer.BYTES : Metadata.width(type);
    int size =
        type.equals(DataType.BOOL)
            ? (rows + 7) / 8
            : Math.multiplyExact(text ? rows + 1 : rows, width);
    ByteBuffer values = ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
    Dictionary bytes = new Dictionary();
    byte[] valid = new byte[(rows + 7) / 8];
    int nulls = 0;
    for (Scan scan = new Scan().over(from, from + rows); scan.next(); ) {
      Batch batch = scan.read(vector);
      for (int i = 0, row = scan.from() - from; i < batch.size; i++, row++) {
        if (batch.isNull(i)) {
          nulls++;
        } else {
          valid[row >> 3] |= (byte) (1 << (row & 7));
          if (text) {
            bytes.add(batch.dictionary, batch.code(i));
          } else {
            put(type, batch, i, values, row);
          }
        }
        if (text) {
          values.putInt(Integer.BYTES * (row + 1), bytes.byteCount());
        }
      }
    }
    nullCounts.add(nulls);
    addBuffer(nulls == 0 ? new byte[0] : valid);
    addBuffer(values.array());
    if (text) {
      addBuffer(Arrays.copyOf(bytes.bytes(), bytes.byteCount()));
    }
  }

  /** Returns the message that describes this body: of a dictionary, or of rows if the id is -1. */
  byte[] header(long dictionaryId) {
    FlatBufferBuilder out = new FlatBufferBuilder();
    RecordBatch.startNodesVector(out, nullCounts.size());
    for (int i = nullCounts.size() - 1; i >= 0; i--) {
      FieldNode.createFieldNode(out, rows, nullCounts.getInt(i));
    }
    int nodes = out.endVector();
    RecordBatch.startBuffersVector(out, buffers.size());
    long offset = length();
    for (int i = buffers.size() - 1; i >= 0; i--) {
      offset -= padded(buffers.get(i));
      Buffer.createBuffer(out, offset, buffers.get(i).length);
    }
    int places = out.endVector();
    int compression =
        codec == Compression.NONE
            ? 0
            : BodyCompression.createBodyCompression(
                out,
                codec == Compression.ZSTD ? CompressionType.ZSTD : CompressionType.LZ4_FRAME,
                BodyCompressionMethod.BUFFER);
    int batch = RecordBatch.createRecordBatch(out, rows, nodes, places, compression, 0);
    return dictionaryId < 0
        ? Metadata.message(out, MessageHeader.RecordBatch, batch, length())
        : Metadata.message(
            out,
            MessageHeader.DictionaryBatch,
            DictionaryBatch.createDictionaryBatch(out, dictionaryId, batch, false),
            length());
  }

  long length() {
    return buffers.stream().mapToLong(Body::padded).sum();
  }

  void writeTo(OutputStream out) throws IOException {
    for (byte[] buffer : buffers) {
      out.write(buffer);
      out.write(new byte[padded(buffer) - buffer.length]);
    }
  }

  private static void put(DataType type, Batch batch, int i, ByteBuffer out, int row) {
    long slot = batch.values[i];
    switch (type.kind()) {
      case BOOL -> out.put(row >> 3, (byte) (out.get(row >> 3) | (slot << (row & 7))));
      case BYTE -> out.put(row, (byte) slot);
      case SHORT -> out.putShort(2 * row, (short) slot);
      case INT, DATE -> out.putInt(4 * row, (int) slot);
      case FLOAT -> out.putFloat(4 * row, (float) Slots.real(slot));
      case DECIMAL -> {
        BigInteger unscaled = Values.decimal(type, batch, i).unscaledValue();
        out.putLong(16 * row, unscaled.longValue());
        out.putLong(16 * row + 8, unscaled.shiftRight(Long.SIZE).longValue());
      }
      default -> out.putLong(8 * row, slot);
    }
  }

  private void addBuffer(byte[] plain) {
    try {
      buffers.add(
          codec == Compression.NONE || plain.length == 0
              ? plain
              : BufferCodec.compress(codec, plain));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static int padded(byte[] buffer) {
    return (buffer.length + 7) & -8;
  }
}

package quire.io.arrow.internal;

import com.google.flatbuffers.FlatBufferBuilder;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.flatbuf.BodyCompression;
import org.apache.arrow.flatbuf.BodyCompressionMethod;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.CompressionType;
import org.apache.arrow.flatbuf.DictionaryBatch;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.RecordBatch;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Vector;
import quire.io.Compression;

/** The buffers of one record batch, encoded a column at a time. */
final class Body {
  private final Compression codec;
  private final int from;
  private final int rows;
  private final List<byte[]> buffers = new ArrayList<>();
  private final IntArrayList lengths = new IntArrayList();
  private final IntArrayList nullCounts = new IntArrayList();

  Body(Compression codec, int from, int rows) {
    this.codec = codec;
    this.from = from;
    this.rows = rows;
  }

  void add(Vector vector) {
    ArrayBuilder array = new ArrayBuilder(vector.type(), rows);
    for (Scan scan = new Scan().over(from, from + rows); scan.next(); ) {
      array.add(scan.read(vector));
    }
    add(array);
  }

  private void add(ArrayBuilder array) {
    lengths.add(array.rows);
    nullCounts.add(array.nulls);
    array.buffers().forEach(this::addBuffer);
    array.children.forEach(this::add);
  }

  /** Returns the message that describes this body: of a dictionary, or of rows if the id is -1. */
  byte[] header(long dictionaryId) {
    FlatBufferBuilder out = new FlatBufferBuilder();
    RecordBatch.startNodesVector(out, nullCounts.size());
    for (int i = nullCounts.size() - 1; i >= 0; i--) {
      FieldNode.createFieldNode(out, lengths.getInt(i), nullCounts.getInt(i));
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

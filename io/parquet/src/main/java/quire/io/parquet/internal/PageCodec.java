package quire.io.parquet.internal;

import io.airlift.compress.lz4.Lz4HadoopStreams;
import io.airlift.compress.lzo.LzoHadoopStreams;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputCompressor;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.brotli.dec.BrotliInputStream;
import org.jspecify.annotations.Nullable;
import quire.io.Compression;
import quire.io.internal.Codec;
import quire.io.internal.columnar.Damage;

/** Compresses and expands pages. The codecs of parquet-java itself would need Hadoop. */
final class PageCodec implements BytesInputCompressor {
  private final CompressionCodecName name;
  private final @Nullable Codec codec;

  PageCodec(Compression compression) {
    name =
        switch (compression) {
          case NONE -> CompressionCodecName.UNCOMPRESSED;
          case LZ4 -> CompressionCodecName.LZ4_RAW;
          default -> CompressionCodecName.valueOf(compression.name());
        };
    codec = compression == Compression.NONE ? null : Codec.valueOf(compression.name());
  }

  @Override
  public BytesInput compress(BytesInput page) throws IOException {
    if (codec == null) {
      return page;
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(Math.toIntExact(page.size()));
    page.writeAllTo(bytes);
    return BytesInput.from(codec.compress(bytes.toByteArray()));
  }

  @Override
  public CompressionCodecName getCodecName() {
    return name;
  }

  @Override
  public void release() {}

  /** Returns the {@code size} bytes that a page holds from {@code from} on. */
  static BytesInput decompress(CompressionCodecName codec, byte[] page, int from, int size)
      throws IOException {
    InputStream in = new ByteArrayInputStream(page, from, page.length - from);
    if (size == 0) {
      return BytesInput.empty();
    }
    return switch (codec) {
      case UNCOMPRESSED -> BytesInput.from(page, from, page.length - from);
      case SNAPPY -> block(Codec.SNAPPY, page, from, size);
      case ZSTD -> block(Codec.ZSTD, page, from, size);
      case LZ4_RAW -> block(Codec.LZ4, page, from, size);
      case GZIP -> block(Codec.GZIP, page, from, size);
      case BROTLI -> drain(new BrotliInputStream(in), size);
      case LZO -> drain(new LzoHadoopStreams().createInputStream(in), size);
      // The format's old name covers two layouts. Hadoop's starts with a big-endian size; a bare
      // block starts with a count of literals, which reads as 256 MB or more.
      case LZ4 ->
          (page[from] & 0xF0) == 0
              ? drain(new Lz4HadoopStreams().createInputStream(in), size)
              : block(Codec.LZ4, page, from, size);
    };
  }

  private static BytesInput block(Codec codec, byte[] page, int from, int size) {
    byte[] out = new byte[size];
    int length = codec.expand(page, from, page.length - from, out, 0, size);
    Damage.check(length == size, "a page has the wrong length");
    return BytesInput.from(out);
  }

  private static BytesInput drain(InputStream in, int size) throws IOException {
    try (in) {
      byte[] out = in.readNBytes(size);
      Damage.check(out.length == size && in.read() < 0, "a page has the wrong length");
      return BytesInput.from(out);
    }
  }
}

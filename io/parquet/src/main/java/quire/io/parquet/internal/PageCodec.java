package quire.io.parquet.internal;

import io.airlift.compress.lz4.Lz4HadoopStreams;
import io.airlift.compress.lzo.LzoHadoopStreams;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputCompressor;
import org.apache.parquet.format.CompressionCodec;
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

  /** Expands {@code length} bytes at {@code at} into the first {@code size} of their array. */
  static void decompress(CompressionCodec codec, byte[] page, int size, int at, int length)
      throws IOException {
    if (size == 0) {
      return;
    }
    InputStream in = new ByteArrayInputStream(page, at, length);
    // The name LZ4 covers two layouts. Hadoop's starts with a big-endian size; a bare block starts
    // with a count of literals, which reads as 256 MB or more.
    boolean framed = codec == CompressionCodec.LZ4 && (page[at] & 0xF0) == 0;
    int found =
        switch (codec) {
          case SNAPPY -> {
            Snappy.decompress(page, size, at, at + length);
            yield size;
          }
          case ZSTD -> Codec.ZSTD.expand(page, at, length, page, 0, size);
          case GZIP -> Codec.GZIP.expand(page, at, length, page, 0, size);
          case LZ4, LZ4_RAW ->
              framed
                  ? drain(new Lz4HadoopStreams().createInputStream(in), page, size)
                  : Codec.LZ4.expand(page, at, length, page, 0, size);
          case BROTLI -> drain(new BrotliInputStream(in), page, size);
          case LZO -> drain(new LzoHadoopStreams().createInputStream(in), page, size);
          case UNCOMPRESSED -> drain(in, page, size);
        };
    Damage.check(found == size, "a page has the wrong length");
  }

  private static int drain(InputStream in, byte[] out, int size) throws IOException {
    try (in) {
      return in.readNBytes(out, 0, size) + (in.read() < 0 ? 0 : 1);
    }
  }
}

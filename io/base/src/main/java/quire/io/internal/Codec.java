package quire.io.internal;

import io.airlift.compress.Compressor;
import io.airlift.compress.lz4.Lz4Compressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.snappy.SnappyCompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.zstd.ZstdCompressor;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.zip.DataFormatException;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.Inflater;

/**
 * The block compressors that formats share. A format maps its own names or numbers to these, and
 * adds its framing. Any thread may use them, and damaged bytes give an unchecked exception.
 */
public enum Codec {
  SNAPPY,
  /** A bare block, with no frame. */
  LZ4,
  ZSTD,
  ZLIB,
  GZIP;

  private static final int BUFFER = 1 << 13;

  public byte[] compress(byte[] plain) throws IOException {
    return switch (this) {
      case SNAPPY -> compress(new SnappyCompressor(), plain);
      case LZ4 -> compress(new Lz4Compressor(), plain);
      case ZSTD -> compress(new ZstdCompressor(), plain);
      case ZLIB, GZIP -> {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out =
            this == GZIP
                ? new GZIPOutputStream(packed, BUFFER)
                : new DeflaterOutputStream(packed)) {
          out.write(plain);
        }
        yield packed.toByteArray();
      }
    };
  }

  /** Expands all of {@code packed} to at most {@code size} bytes. */
  public byte[] expand(byte[] packed, int size) {
    byte[] out = new byte[size];
    int length = expand(packed, 0, packed.length, out, 0, size);
    return length == size ? out : Arrays.copyOf(out, length);
  }

  /** Expands a block into at most {@code size} bytes of an array, and returns how many it took. */
  public int expand(byte[] in, int from, int length, byte[] out, int at, int size) {
    return switch (this) {
      case SNAPPY -> new SnappyDecompressor().decompress(in, from, length, out, at, size);
      case LZ4 -> new Lz4Decompressor().decompress(in, from, length, out, at, size);
      case ZSTD -> Zstd.decompress(in, from, length, out, at, size);
      case ZLIB -> inflate(in, from, length, out, at, size);
      case GZIP -> gunzip(new ByteArrayInputStream(in, from, length), out, at, size);
    };
  }

  private static byte[] compress(Compressor compressor, byte[] plain) {
    byte[] out = new byte[compressor.maxCompressedLength(plain.length)];
    return Arrays.copyOf(out, compressor.compress(plain, 0, plain.length, out, 0, out.length));
  }

  private static int inflate(byte[] in, int from, int length, byte[] out, int at, int size) {
    Inflater inflater = new Inflater();
    try {
      inflater.setInput(in, from, length);
      int done = inflater.inflate(out, at, size);
      if (!inflater.finished()) {
        throw new DataFormatException("it does not end where it should");
      }
      return done;
    } catch (DataFormatException e) {
      throw new IllegalArgumentException("a chunk is not valid gzip: " + e.getMessage(), e);
    } finally {
      inflater.end();
    }
  }

  private static int gunzip(InputStream packed, byte[] out, int at, int size) {
    try (InputStream in = new GZIPInputStream(packed, BUFFER)) {
      int done = in.readNBytes(out, at, size);
      if (in.read() >= 0) {
        throw new IOException("a compressed block is too long");
      }
      return done;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

package quire.io.arrow.internal;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.lz4.LZ4FrameOutputStream;
import net.jpountz.xxhash.XXHashFactory;
import org.apache.arrow.flatbuf.CompressionType;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorInputStream;
import quire.core.internal.store.Store;
import quire.io.Compression;
import quire.io.internal.Codec;
import quire.io.internal.columnar.Damage;

/** Compresses buffers. Each is stored as its plain length, or -1 if it is plain, and its bytes. */
final class BufferCodec {
  private BufferCodec() {}

  static byte[] compress(Compression codec, byte[] plain) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(
        ByteBuffer.allocate(Long.BYTES)
            .order(ByteOrder.LITTLE_ENDIAN)
            .putLong(plain.length)
            .array());
    if (codec == Compression.ZSTD) {
      out.write(Codec.ZSTD.compress(plain));
    } else {
      try (OutputStream frame =
          new LZ4FrameOutputStream(
              out,
              LZ4FrameOutputStream.BLOCKSIZE.SIZE_64KB,
              -1,
              LZ4Factory.safeInstance().fastCompressor(),
              XXHashFactory.safeInstance().hash32(),
              LZ4FrameOutputStream.FLG.Bits.BLOCK_INDEPENDENCE)) {
        frame.write(plain);
      }
    }
    return out.toByteArray();
  }

  static Slice decompress(byte codec, Slice stored, Store store) {
    long size = stored.length() == 0 ? 0 : stored.number(0, Long.BYTES, true);
    if (size <= 0) {
      return new Slice(
          stored.region(),
          stored.offset() + Long.BYTES,
          size < 0 ? stored.length() - Long.BYTES : 0);
    }
    if (size > Integer.MAX_VALUE - 64) {
      throw new Damage("a compressed buffer of more than 2 GB is not supported");
    }
    byte[] packed = stored.bytes(Long.BYTES, stored.length() - Long.BYTES);
    byte[] plain = new byte[(int) size];
    int length =
        switch (codec) {
          case CompressionType.ZSTD ->
              Codec.ZSTD.expand(packed, 0, packed.length, plain, 0, plain.length);
          case CompressionType.LZ4_FRAME -> unframe(packed, plain);
          default -> throw new Damage("the codec number " + codec + " is not supported");
        };
    Damage.check(length == size, "a buffer has the wrong length");
    return new Slice(store.put(plain, length), 0, length);
  }

  private static int unframe(byte[] packed, byte[] plain) {
    try (InputStream in =
        new FramedLZ4CompressorInputStream(new ByteArrayInputStream(packed), true)) {
      return in.readNBytes(plain, 0, plain.length);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

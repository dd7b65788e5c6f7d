package quire.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import quire.io.internal.Streams;
import quire.io.internal.Zstd;

/** Reads what zstd's own library, which ORC brings, writes with a long window. */
class LongWindowTest {
  @TempDir Path folder;

  /** Returns bytes whose end repeats their start from further back than 8 MB. */
  private static byte[] plain() {
    byte[] plain = new byte[10 << 20];
    byte[] noise = new byte[1 << 16];
    new Random(1).nextBytes(noise);
    System.arraycopy(noise, 0, plain, 0, noise.length);
    System.arraycopy(noise, 0, plain, plain.length - noise.length, noise.length);
    return plain;
  }

  private static byte[] streamed(byte[] plain) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (ZstdOutputStream out = new ZstdOutputStream(packed, 1).setLong(24).setChecksum(true)) {
      out.write(plain);
    }
    assertThat(packed.size()).isLessThan(100_000);
    return packed.toByteArray();
  }

  private byte[] read(byte[]... frames) throws IOException {
    Path file = folder.resolve("a.zst");
    try (OutputStream out = Files.newOutputStream(file)) {
      for (byte[] frame : frames) {
        out.write(frame);
      }
    }
    try (InputStream in = Streams.open(file)) {
      return in.readAllBytes();
    }
  }

  @Test
  void readsFramesOfKnownAndUnknownSize() throws IOException {
    byte[] plain = plain();
    try (ZstdCompressCtx codec = new ZstdCompressCtx().setLong(24)) {
      assertThat(Arrays.mismatch(read(codec.compress(plain)), plain)).isEqualTo(-1);
      byte[] skipped = {0x50, 0x2A, 0x4D, 0x18, 1, 0, 0, 0, 9};
      byte[] longer = Arrays.copyOf(plain, plain.length + 1);
      longer[plain.length] = 7;
      assertThat(
              Arrays.mismatch(
                  read(streamed(plain), skipped, codec.compress(new byte[] {7})), longer))
          .isEqualTo(-1);
    }
  }

  @Test
  void readsABlockOfAnotherFormat() throws IOException {
    byte[] plain = plain();
    byte[] packed = streamed(plain);
    byte[] out = new byte[plain.length];
    Zstd.decompress(packed, 0, packed.length, out, 0, out.length);
    assertThat(Arrays.mismatch(out, plain)).isEqualTo(-1);
  }

  @Test
  void refusesAFrameThatIsCutShort() throws IOException {
    byte[] packed = streamed(plain());
    for (int length : new int[] {7, packed.length / 2, packed.length - 1}) {
      assertThatThrownBy(() -> read(Arrays.copyOf(packed, length))).hasMessageContaining("damaged");
    }
  }
}

package quire.io.internal.volume;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.operator.digest.Digests;
import quire.core.internal.vector.Table;
import quire.io.Formats;
import quire.io.Shards;
import quire.io.Volume;

class RawVolumeTest {
  private static final int OFFSET = 1003;
  private static final Volume AT = Volume.format().at(OFFSET);

  @TempDir Path folder;

  private static Table numbers(int rows, long step) {
    return Samples.of("n", DataType.LONG, rows, i -> i * step * 0x1234567890L);
  }

  /** Returns a file of noise, with some zeros from the offset on. */
  private Path image(int zeros) throws IOException {
    byte[] bytes = new byte[OFFSET + zeros + 5000];
    new Random(1).nextBytes(bytes);
    Arrays.fill(bytes, OFFSET, OFFSET + zeros, (byte) 0);
    return Files.write(folder.resolve("disk.img"), bytes);
  }

  private static void assertHolds(Path image, Volume format, Table table) {
    assertThat(Samples.cells(Formats.read(image, format))).isEqualTo(Samples.cells(table));
  }

  @Test
  void aVolumeFindsItsLengthAndLeavesTheOtherBytesAlone() throws IOException {
    Table table = Samples.table(new Random(2), 300);
    int length = RawLabel.BYTES + Samples.bytes(table, 65_536).length;
    Path image = image(length);
    byte[] before = Files.readAllBytes(image);
    Formats.write(table, image, AT);
    assertHolds(image, AT, table);
    byte[] after = Files.readAllBytes(image);
    Arrays.fill(after, OFFSET, OFFSET + length, (byte) 0);
    assertThat(after).isEqualTo(before);
  }

  @Test
  void onlyZerosAndItsOwnVolumeAreReplacedWithoutLeave() throws IOException {
    Path image = image(9000);
    for (int rows : new int[] {1000, 10, 0, 1050}) {
      Formats.write(numbers(rows, 1), image, AT);
      assertHolds(image, AT, numbers(rows, 1));
    }
    byte[] before = Files.readAllBytes(image);
    assertThatThrownBy(() -> Formats.write(numbers(1200, 1), image, AT))
        .hasMessageContainingAll("byte " + (OFFSET + 9000), "overwrite()");
    assertThatThrownBy(() -> Formats.write(numbers(5, 1), image, Volume.format().at(OFFSET + 512)))
        .hasMessageContaining("overwrite()");
    assertThatThrownBy(() -> Formats.write(numbers(2000, 1), image, AT.overwrite()))
        .hasMessageContaining("14000 are left");
    Table failing = Samples.of("n", DataType.INT, 9, i -> i < 8 ? i : "no number");
    assertThatThrownBy(() -> Formats.write(failing, image, AT)).isInstanceOf(QuireException.class);
    assertThat(image).hasBinaryContent(before);
    Formats.write(numbers(1200, 1), image, AT.overwrite());
    assertHolds(image, AT, numbers(1200, 1));
  }

  @Test
  void aTornWriteIsNeverReadAsRows() throws IOException {
    Path image = image(2000);
    Formats.write(numbers(60, 1), image, AT);
    byte[] old = Files.readAllBytes(image);
    Formats.write(numbers(60, 3), image, AT);
    byte[] fresh = Files.readAllBytes(image);
    int refused = 0;
    for (int cut = OFFSET; cut < OFFSET + 1000; cut += 7) {
      for (byte[][] halves : List.of(new byte[][] {fresh, old}, new byte[][] {old, fresh})) {
        byte[] torn = halves[1].clone();
        System.arraycopy(halves[0], 0, torn, 0, cut);
        if (!Arrays.equals(torn, old) && !Arrays.equals(torn, fresh)) {
          Files.write(image, torn);
          assertThatThrownBy(() -> Samples.cells(Formats.read(image, AT)))
              .hasMessageContaining("disk.img at offset 1003 is damaged");
          refused++;
        }
      }
    }
    assertThat(refused).isGreaterThan(200);
  }

  @Test
  void anUnfinishedWriteSaysSoAndCanBeMadeAgain() throws IOException {
    Path image = image(2000);
    Formats.write(numbers(200, 1), image, AT);
    try (FileChannel channel = FileChannel.open(image, StandardOpenOption.WRITE)) {
      channel.write(new RawLabel(false, 2000 - RawLabel.BYTES, 0).bytes(), OFFSET);
    }
    assertThatThrownBy(() -> Formats.read(image, AT)).hasMessageContaining("has not finished");
    Formats.write(numbers(190, 3), image, AT);
    assertHolds(image, AT, numbers(190, 3));
  }

  @Test
  void aReaderNoticesItsOwnVolumeBeingReplacedAndNoOther() throws IOException {
    Path image = image(20_000);
    Formats.write(numbers(500, 1), image, AT);
    Cursor open = Formats.read(image, AT);
    Formats.write(numbers(500, 2), image, Volume.format().at(10_000));
    assertThat(Samples.cells(open)).isEqualTo(Samples.cells(numbers(500, 1)));
    Formats.write(open.reverse(), image, AT);
    assertHolds(image, AT, numbers(500, 1).reverse());
    assertHolds(image, Volume.format().at(10_000), numbers(500, 2));
    assertThatThrownBy(() -> Samples.cells(open)).hasMessageContaining("was overwritten");
  }

  @Test
  void theCopyOfAVolumesFileIsReadAndReplacedToo() throws IOException {
    Table table = numbers(70_000, 1);
    byte[] plain = Samples.bytes(table, 65_536);
    Path image = image(plain.length);
    try (RandomAccessFile file = new RandomAccessFile(image.toFile(), "rw")) {
      file.seek(OFFSET);
      file.write(plain);
    }
    assertThat(Digests.of(Table.of(Formats.read(image, AT)))).isEqualTo(Digests.of(table));
    Formats.write(numbers(3, 1), image, AT);
    assertHolds(image, AT, numbers(3, 1));
  }

  @Test
  void anOffsetMayLiePastFourGigabytes() throws IOException {
    Path image = folder.resolve("sparse.img");
    try (RandomAccessFile file = new RandomAccessFile(image.toFile(), "rw")) {
      file.setLength(6L << 30);
    }
    Formats.write(numbers(100, 1), image, Volume.format().at(5L << 30));
    assertHolds(image, Volume.format().at(5L << 30), numbers(100, 1));
  }

  @Test
  void mistakesAreNamed() throws IOException {
    Path image = image(2000);
    Table table = numbers(3, 1);
    for (long offset : new long[] {0, OFFSET, 1 << 20, Long.MAX_VALUE}) {
      assertThatThrownBy(() -> Formats.read(image, Volume.format().at(offset)))
          .hasMessageContaining("is not a Quire volume");
    }
    assertThatThrownBy(() -> Formats.write(table, folder.resolve("none.img"), AT))
        .hasMessageContaining("that exists");
    assertThatThrownBy(() -> Volume.format().at(-1)).hasMessageContaining("negative");
    assertThatThrownBy(() -> Shards.format().volumes(AT)).hasMessageContaining("offset");
    try (FileChannel channel = FileChannel.open(image, StandardOpenOption.WRITE);
        FileLock lock = channel.lock(OFFSET, 1, false)) {
      assertThat(lock.isValid()).isTrue();
      assertThatThrownBy(() -> Formats.write(table, image, AT)).hasMessageContaining("under way");
    }
    Formats.write(table, image, AT);
    Files.write(image, Arrays.copyOf(Files.readAllBytes(image), OFFSET + 100));
    assertThatThrownBy(() -> Formats.read(image, AT)).hasMessageContaining("ends before");
  }
}

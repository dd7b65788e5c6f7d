package quire.io.internal.volume;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.operator.digest.Digests;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Table;
import quire.io.Formats;

class DamageTest {
  private static final Table SMALL = Fixture.table().select("LONG", "STRING", "BINARY").head(40);
  private static final byte[] SMALL_BYTES = Samples.bytes(SMALL, 16, "LONG");
  private static final byte[] FULL = Fixture.stored();
  private static final List<List<String>> FULL_CELLS = Samples.cells(Fixture.table());

  @TempDir Path folder;

  private static byte[] flip(byte[] bytes, int bit) {
    byte[] copy = bytes.clone();
    copy[bit / 8] ^= (byte) (1 << bit % 8);
    return copy;
  }

  private static void assertRefused(Runnable use, String... words) {
    assertThatThrownBy(use::run).isInstanceOf(QuireException.class).hasMessageContainingAll(words);
  }

  private static void assertRightOrRefused(byte[] bytes, List<List<String>> expected) {
    try {
      assertThat(Samples.cells(Samples.open(bytes).table())).isEqualTo(expected);
    } catch (QuireException e) {
      assertThat(e).hasMessageContaining("sample.isam");
    }
    assertRefused(() -> VolumeCheck.verify(Samples.open(bytes)), "sample.isam");
  }

  @Test
  void aFlipInEachByteGivesRightValuesOrAnErrorAndNeverPassesVerify() {
    List<List<String>> expected = Samples.cells(SMALL);
    Random random = new Random(3);
    for (int i = 0; i < SMALL_BYTES.length; i++) {
      assertRightOrRefused(flip(SMALL_BYTES, 8 * i + random.nextInt(8)), expected);
    }
  }

  @Property(seed = "4", tries = 200)
  void soDoesAFlipAmongAllTypesAndEncodings(@ForAll @IntRange(max = 1 << 30) int seed) {
    assertRightOrRefused(flip(FULL, new Random(seed).nextInt(8 * FULL.length)), FULL_CELLS);
  }

  @Test
  void aVolumeCutAtAnyLengthIsRefusedWhenOpened() {
    for (int length = 0; length < SMALL_BYTES.length; length++) {
      byte[] cut = Arrays.copyOf(SMALL_BYTES, length);
      assertRefused(() -> Samples.open(cut), "sample.isam", "cut short");
    }
  }

  @Test
  void wrongBytesUnderValidChecksumsRaiseNothingButAnErrorThatNamesTheFile() {
    assertThat(Forgery.reseal(FULL)).isEqualTo(FULL);
    Random random = new Random(5);
    for (int trial = 0; trial < 300; trial++) {
      Forgery.exercise(Forgery.reseal(flip(FULL, random.nextInt(8 * FULL.length))));
    }
  }

  @Test
  void verifyFindsAChangedValueUnderValidChecksums() {
    byte[] bytes = Samples.bytes(Samples.of("n", DataType.INT, 8, i -> i), 8);
    byte[] inside = Forgery.reseal(flip(bytes, 8 * 17 + 1));
    assertThat(Samples.open(inside).table().column(0).get(1)).isEqualTo(3);
    assertRefused(() -> VolumeCheck.verify(Samples.open(inside)), "digest");
    byte[] outside = Forgery.reseal(flip(bytes, 8 * 17 + 6));
    assertRefused(() -> VolumeCheck.verify(Samples.open(outside)), "statistics");
  }

  @Test
  void foreignAndNewerFilesSaySo() throws IOException {
    Path file = Files.writeString(folder.resolve("a.isam"), "date,qty\n");
    assertRefused(() -> Formats.read(file), file + " is not a Quire volume");
    assertRefused(() -> Samples.open(flip(FULL, 8 * 8 + 1)), "needs a newer Quire", "version 3");
    assertRefused(
        () -> Samples.open(flip(FULL, 8 * 12 + 1)), "needs a newer Quire", "features 0x2");
    assertRefused(() -> Samples.open(flip(FULL, 8 * 12)), "damaged", "features");
  }

  @Test
  void anUnknownSectionIsSkipped() {
    int end = FULL.length - 16;
    ByteBuffer longer = Sink.buffer(FULL.length + 16).put(FULL, 0, end);
    longer.putInt(99).putInt(3).putLong(0x010203).put(FULL, end, 16);
    assertThat(Samples.cells(Samples.open(Forgery.reseal(longer.array())).table()))
        .isEqualTo(FULL_CELLS);
  }

  @Test
  void aFileCutOrOverwrittenUnderAReaderGivesAnError() throws IOException {
    Path file = folder.resolve("a.isam");
    Table numbers = Samples.of("n", DataType.LONG, 200_000, i -> i * 0x1234567890L);
    byte[] bytes = Samples.bytes(numbers, 65_536);
    for (int length : new int[] {0, 5000, bytes.length / 2, bytes.length - 900, bytes.length - 1}) {
      for (boolean readBefore : new boolean[] {false, true}) {
        Files.deleteIfExists(file);
        Table open = Table.of(Formats.read(Files.write(file, bytes)));
        if (readBefore) {
          assertThat(Digests.compute(open.vectors(), open.size())).hasSize(1);
        }
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
          channel.truncate(length);
        }
        assertRefused(() -> open.column(0).get(199_999), file + " was cut short");
        assertRefused(() -> Materializer.table(open.reverse()), file + " was cut short");
      }
    }
    Cursor open = Formats.read(Files.write(file, bytes));
    assertThat(open.column(0).get(1)).isEqualTo(0x1234567890L);
    Files.write(file, Samples.bytes(numbers.reverse(), 65_536));
    assertRefused(() -> open.column(0).get(1), file.toString(), "overwritten in place");
  }
}

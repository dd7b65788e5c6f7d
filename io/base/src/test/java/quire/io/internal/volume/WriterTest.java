package quire.io.internal.volume;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.Settings;
import quire.core.internal.data.Zone;
import quire.core.internal.operator.digest.Digests;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Table;
import quire.io.Formats;
import quire.io.Volume;
import quire.io.internal.AtomicFile;

class WriterTest {
  private final long budget = Settings.memoryBudget();
  private final int threads = Settings.threads();
  @TempDir Path folder;

  @AfterEach
  void restore() {
    Settings.memoryBudget(budget);
    Settings.threads(threads);
  }

  private static Table roundTrip(Table table) {
    return Samples.open(Samples.bytes(table, 65_536)).table();
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.toList();
    }
  }

  @Test
  void theBytesDoNotDependOnTheThreads() {
    Table table = Materializer.table(Samples.table(new Random(7), 3000));
    Settings.memoryBudget(1 << 17);
    Settings.threads(1);
    byte[] alone = Samples.bytes(table, 100, "c9");
    Settings.threads(5);
    assertThat(Samples.bytes(table, 100, "c9")).isEqualTo(alone);
  }

  @Test
  void repeatingTextHasOneDictionaryOfJustTheValuesInUse() {
    Table read = roundTrip(Samples.of("s", DataType.STRING, 200_000, i -> "k" + i % 70_000));
    assertThat(read.vector(0).dictionary().size()).isEqualTo(70_000);
    assertThat(new Scan().seek(new int[] {5, 150_000}, 2).read(read.vector(0)).dictionary)
        .isSameAs(read.vector(0).dictionary());
    Table few = roundTrip(read.gather(70_001, 3, 1));
    assertThat(few.vector(0).dictionary().size()).isEqualTo(2);
    assertThat(few.column(0).toList()).isEqualTo(List.of("k1", "k3", "k1"));
  }

  @Test
  void textThatNeverRepeatsOrIsLongLeavesTheDictionary() {
    Table unique = Samples.of("s", DataType.STRING, 400_000, i -> "k" + i);
    Table large = Samples.of("s", DataType.STRING, 5000, i -> "x".repeat(i) + i);
    for (Table table : List.of(unique, large)) {
      Table read = roundTrip(table);
      assertThat(read.vector(0).dictionary()).isNull();
      assertThat(Digests.of(read.reverse())).isEqualTo(Digests.of(table.reverse()));
    }
  }

  @Test
  void theSummaryIsExact() {
    Zone all = roundTrip(Samples.of("n", DataType.INT, 70_000, i -> i - 5)).vector(0).summary();
    assertThat(List.of(all.min(), all.max(), all.nulls())).isEqualTo(List.of(-5L, 69_994L, false));
  }

  @Test
  void aVolumeCanBeReplacedFromItselfWhileItIsRead() throws IOException {
    Path file = folder.resolve("a.isam");
    Table numbers = Samples.of("n", DataType.INT, 100_000, i -> i);
    Formats.write(numbers, file);
    Table old = Table.of(Formats.read(file));
    Formats.write(old.reverse(), file);
    assertThat(Digests.of(old.reverse())).isEqualTo(Digests.of(numbers.reverse()));
    assertThat(Formats.read(file).column(0).get(0)).isEqualTo(99_999);
    assertThat(files()).containsExactly(file);
  }

  @Test
  void anExceptionLeavesTheOldFileAndNothingElse() throws IOException {
    Path file = Files.write(folder.resolve("a.isam"), Fixture.stored());
    Table failing = Samples.of("n", DataType.INT, 200_000, i -> i / (i - 199_000));
    for (Path target : List.of(file, folder.resolve("new.isam"))) {
      assertThatThrownBy(() -> Formats.write(failing, target))
          .isInstanceOf(ArithmeticException.class);
    }
    assertThat(files()).containsExactly(file);
    assertThat(file).hasBinaryContent(Fixture.stored());
  }

  @Test
  void aDiskThatFillsAtAnyPointLeavesTheOldFileAndNothingElse() throws IOException {
    Path file = Files.write(folder.resolve("a.isam"), Fixture.stored());
    Table numbers = Materializer.table(Samples.of("n", DataType.INT, 200_000, i -> i * 977));
    int length = Samples.bytes(numbers, 65_536).length;
    for (int room : new int[] {0, length / 2, length - 1}) {
      AtomicFile.Content content =
          temporary -> {
            try (OutputStream out = new SmallDisk(Files.newOutputStream(temporary), room)) {
              VolumeWriter.write(numbers, out);
            }
          };
      assertThatThrownBy(() -> AtomicFile.write(file, content))
          .isInstanceOf(QuireException.class)
          .hasMessage("Cannot write " + file + ": No space left on device");
      assertThat(files()).containsExactly(file);
      assertThat(file).hasBinaryContent(Fixture.stored());
    }
  }

  @Test
  void badOptionsAndNamesAreRefused() {
    Path file = folder.resolve("a.isam");
    Table table = Samples.of("qty", DataType.INT, 1, i -> i);
    assertThatThrownBy(() -> Formats.write(table, file, Volume.format().bloomFilters("qyt")))
        .hasMessageContainingAll("'qyt'", "qty");
    Table tall = Samples.of("qty", DataType.INT, 200_000, i -> i);
    assertThatThrownBy(() -> Formats.write(tall, file, Volume.format().blockRows(1)))
        .hasMessageContaining("at most 131072 blocks");
    assertThatThrownBy(() -> Volume.format().blockRows(0)).isInstanceOf(QuireException.class);
    assertThatThrownBy(() -> Formats.write(Samples.of("\ud800", DataType.INT, 1, i -> i), file))
        .hasMessageContaining("surrogate");
  }

  private static final class SmallDisk extends FilterOutputStream {
    private int room;

    SmallDisk(OutputStream out, int room) {
      super(out);
      this.room = room;
    }

    @Override
    public void write(byte[] bytes, int from, int length) throws IOException {
      out.write(bytes, from, Math.min(length, room));
      if (length > room) {
        throw new IOException("No space left on device");
      }
      room -= length;
    }
  }
}

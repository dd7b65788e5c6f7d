package quire.io.internal.volume;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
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

class ShardsTest {
  private final Table table = Samples.table(new Random(2), 100);
  @TempDir Path folder;

  private List<String> names(Path path) throws IOException {
    try (Stream<Path> files = Files.list(path)) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }

  @Test
  void anySplitReadsBackAsOneTableWithTheSameDigest() throws IOException {
    Path target = folder.resolve("t.isam");
    Map<Shards, Integer> counts =
        Map.of(
            Shards.format(), 1,
            Shards.format().rows(30), 4,
            Shards.format().columns(5), 4,
            Shards.format().rows(50).columns(9).volumes(Volume.format().bloomFilters("c4")), 4,
            Shards.format().rows(99).columns(16), 4);
    for (Shards format : counts.keySet()) {
      Formats.write(table, target, format);
      Table read = Table.of(Formats.read(target));
      assertThat(names(target)).hasSize(1 + counts.get(format));
      assertThat(read.schema()).isEqualTo((Object) table.schema());
      assertThat(Samples.cells(read)).isEqualTo(Samples.cells(table));
      assertThat(Digests.of(read)).isEqualTo(Digests.of(table));
      new VolumeProvider().verify(target);
    }
    assertThat(names(folder)).containsExactly("t.isam");
  }

  @Test
  void aTableWithoutRowsOrColumnsKeepsTheOther() {
    Path target = folder.resolve("empty");
    Formats.write(table.head(0), target, Shards.format().rows(3).columns(3));
    assertThat(Formats.read(target).schema()).isEqualTo((Object) table.schema());
    Formats.write(table.selectAt(), target, Shards.format().rows(30).columns(3));
    assertThat(Formats.read(target).size()).isEqualTo(100);
  }

  @Test
  void aFolderCanBeReplacedFromItselfAndAFailureLeavesItWhole() throws IOException {
    Path target = folder.resolve("t");
    Formats.write(table, target, Shards.format().rows(30));
    Cursor old = Formats.read(target);
    Formats.write(old.reverse(), target, Shards.format().rows(60));
    assertThat(Samples.cells(old)).isEqualTo(Samples.cells(table));
    List<String> before = names(target);
    Table failing = Samples.of("n", DataType.INT, 100, i -> 1 / (i - 90));
    for (Path path : List.of(target, folder.resolve("new"))) {
      assertThatThrownBy(() -> Formats.write(failing, path, Shards.format().rows(30)))
          .isInstanceOf(ArithmeticException.class);
    }
    assertThat(names(folder)).containsExactly("t");
    assertThat(names(target)).isEqualTo(before);
    assertThat(Samples.cells(Formats.read(target))).isEqualTo(Samples.cells(table.reverse()));
  }

  @Test
  void aMissingOrSwappedShardIsNamed() throws IOException {
    Path target = folder.resolve("t");
    Formats.write(table, target, Shards.format().rows(50));
    List<Path> files = ShardFolder.files(target);
    Files.copy(files.get(0), files.get(1), StandardCopyOption.REPLACE_EXISTING);
    assertThatThrownBy(() -> Formats.read(target))
        .hasMessageContaining(files.get(1) + " is not the shard");
    Files.delete(files.get(1));
    assertThatThrownBy(() -> Formats.read(target))
        .hasMessageContaining(files.get(1) + " is missing");
  }

  @Test
  void otherFilesAreNeverReplacedAndBadOptionsAreRefused() throws IOException {
    Files.writeString(folder.resolve("notes.txt"), "mine");
    assertThatThrownBy(() -> Formats.write(table, folder, Shards.format()))
        .hasMessageContaining("not a folder of shards");
    Path target = folder.resolve("t");
    Table tall = Samples.of("n", DataType.INT, 30_000, i -> i);
    assertThatThrownBy(() -> Formats.write(tall, target, Shards.format().rows(1)))
        .hasMessageContaining("at most 20000");
    Shards unknown = Shards.format().volumes(Volume.format().bloomFilters("nn"));
    assertThatThrownBy(() -> Formats.write(tall, target, unknown)).hasMessageContaining("'nn'");
    assertThatThrownBy(() -> new VolumeProvider().format(Map.of("shard-rows", "many")))
        .hasMessageContaining("--shard-rows must be a whole number");
    assertThatThrownBy(() -> Shards.format().rows(0)).isInstanceOf(QuireException.class);
    assertThat(names(folder)).containsExactly("notes.txt");
  }
}

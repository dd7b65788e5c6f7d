package quire.io.internal.volume;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.Field;
import quire.core.Schema;
import quire.core.Settings;
import quire.core.internal.data.Tuning;
import quire.core.internal.operator.digest.Digests;
import quire.core.internal.store.Region;
import quire.core.internal.vector.Columns;
import quire.core.internal.vector.Table;
import quire.io.Formats;

class VolumeTest {
  private final long budget = Settings.memoryBudget();
  @TempDir Path folder;

  @AfterEach
  void restore() {
    Tuning.DEFAULT.install();
    Settings.memoryBudget(budget);
  }

  @Test
  void everyTypeReadsBackAcrossBatchesBlocksAndWindows() throws IOException {
    Random random = new Random(1);
    Path file = folder.resolve("v.isam");
    for (int trial = 0; trial < 60; trial++) {
      new Tuning(1 + random.nextInt(40), 1 + random.nextInt(80)).install();
      Settings.memoryBudget(trial % 3 == 0 ? 1024 << random.nextInt(4) : budget);
      int rows = trial < 2 ? trial : random.nextInt(200);
      Table table = Samples.table(random, rows);
      if (trial % 2 == 0) {
        table = Samples.open(Samples.bytes(table, 64)).table();
      }
      Files.deleteIfExists(file);
      Files.write(file, Samples.bytes(table, 1 + random.nextInt(90), "c4", "c6", "c9"));
      VolumeReader volume = VolumeReader.open(Region.map(file, 8 + random.nextInt(8)));
      Table read = volume.table();
      assertThat(read.schema()).isEqualTo((Object) table.schema());
      assertThat(Samples.cells(read)).isEqualTo(Samples.cells(table));
      int[] some = rows == 0 ? new int[0] : random.ints(50, 0, rows).toArray();
      assertThat(Samples.cells(read.gather(some))).isEqualTo(Samples.cells(table.gather(some)));
      assertThat(read.storedDigest()).contains(Digests.of(table));
      VolumeCheck.verify(volume);
    }
  }

  @Test
  void theExtensionFindsTheFormatAndMetadataIsKept() {
    Field field = Field.of("größe", DataType.INT).withMetadata("unit", "µm").withMetadata("", "");
    Table table = Columns.copyOfRows(Schema.of(field), List.of(List.of(1), List.of(2)));
    Formats.write(table, folder.resolve("a.isam"));
    Cursor read = Formats.read(folder.resolve("a.isam"));
    assertThat(read.schema().fields()).containsExactly(field);
    assertThat(read.column(0).toList()).isEqualTo(List.of(1, 2));
  }
}

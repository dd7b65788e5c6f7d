package quire.io.internal.volume;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.internal.store.Mappings;
import quire.io.Formats;

class OpeningTest {
  @TempDir Path folder;

  private Path write(int rows) {
    Path file = folder.resolve(rows + ".isam");
    Formats.write(Samples.of("n", DataType.LONG, rows, i -> i * 0x1234567890L), file);
    return file;
  }

  @Test
  void oneCellNeedsOneRun() throws IOException {
    VolumeReader volume = VolumeReader.open(write(300_000));
    assertThat(volume.table().vector(0).summary().max()).isEqualTo(299_999 * 0x1234567890L);
    assertThat(volume.runsRead()).isZero();
    assertThat(volume.table().column(0).get(200_000)).isEqualTo(200_000 * 0x1234567890L);
    assertThat(volume.runsRead()).isOne();
  }

  @Test
  @Tag("slow")
  void twoHundredThousandTinyVolumesCanBeOpenAtOnce() {
    Path file = write(10);
    List<Cursor> open = Stream.generate(() -> Formats.read(file)).limit(200_000).toList();
    assertThat(open).allMatch(cursor -> cursor.column(0).get(1).equals(0x1234567890L));
  }

  @Test
  @Tag("slow")
  void twoHundredThousandMappedVolumesCanBeOpenedInTurn() {
    Path file = write(10_000);
    for (int i = 0; i < 200_000; i++) {
      assertThat(Formats.read(file).column(0).get(1)).isEqualTo(0x1234567890L);
      assertThat(Mappings.count()).isBetween(1, 20_000);
    }
  }
}

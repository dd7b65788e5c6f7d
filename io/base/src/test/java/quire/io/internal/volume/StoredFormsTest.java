package quire.io.internal.volume;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import quire.core.Cursor;
import quire.core.Row;
import quire.core.internal.vector.Pieces;
import quire.core.internal.vector.Table;
import quire.io.Formats;
import quire.io.Volume;

/** Volumes that do not fill one ordinary file. Every release must read these fixtures. */
class StoredFormsTest {
  private static final List<String> ROWS = List.of("{n=1, s=a}", "{n=2, s=null}", "{n=3, s=é}");

  private static Path fixture(String name) throws URISyntaxException {
    return Path.of(StoredFormsTest.class.getResource(name).toURI());
  }

  @Test
  void aFolderOfShards() throws URISyntaxException, IOException {
    Path folder = fixture("version-1-shards");
    assertThat(Formats.read(folder).map(Row::toString).toList()).isEqualTo(ROWS);
    new VolumeProvider().verify(folder);
  }

  @Test
  void aVolumeAtAnOffset() throws URISyntaxException {
    Cursor rows = Formats.read(fixture("version-1-at-40.img"), Volume.format().at(40));
    assertThat(rows.map(Row::toString).toList()).isEqualTo(ROWS);
  }

  /** It has the day 1 and the day 2 in 2^30 rows each, and then the day 3 in five. */
  @Test
  void aVolumeOfMoreRowsThanAnIntCanNumber() throws IOException {
    try (InputStream in =
        new GZIPInputStream(getClass().getResourceAsStream("version-1-large.isam.gz"))) {
      Table table = Samples.open(in.readAllBytes()).table();
      assertThat(table.extent().rowCount()).isEqualTo((1L << 31) + 5);
      assertThat(table.storedDigest())
          .contains("7f4a07e6a98a5cabca4327ad6fc1262b904817c2e317932cbfb10baa66786a0a");
      List<Table> pieces = Pieces.of(table);
      assertThat(Pieces.slice(pieces, (1 << 30) - 1, (1 << 30) + 1).column(0).toList())
          .containsExactly(1, 2);
      assertThat(Pieces.slice(pieces, Integer.MAX_VALUE, Long.MAX_VALUE).column(0).toList())
          .containsExactly(2, 3, 3, 3, 3, 3);
    }
  }
}

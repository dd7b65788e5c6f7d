package quire.io.arrow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import quire.core.Cursor;
import quire.core.Row;
import quire.core.internal.data.Texts;
import quire.io.Compression;
import quire.io.Formats;

/** Reads files that pyarrow wrote; make.py beside them says how. */
class ArrowTest {
  private static final String EXPECTED =
      """
      null:STRING null
      bool:BOOL true
      uint8:SHORT 255
      uint32:LONG 4294967295
      uint64:DECIMAL(20,0) 18446744073709551615
      decimal32:DECIMAL(4,2) -1.50
      decimal256:DECIMAL(30,1) -1.5
      date64:DATE 1969-12-31
      time32:TIME 23:59:59
      seconds:DATETIME 1969-12-31T23:59:59
      zoned:INSTANT 1969-12-31T23:59:59.999Z
      duration:DECIMAL(19,3) 1.500
      large:STRING é
      short_view:STRING é
      long_view:STRING a text of more than twelve bytes
      fixed:BINARY 0x00FFx0
      list:STRING [1,null]
      list_view:STRING ["x"]
      fixed_list:STRING [0.5,2.0]
      map:STRING {"1":{"k":"v"}}
      struct.a.b:INT 7
      coded:STRING red
      half:FLOAT 1.5
      runs:STRING r
      union:STRING 4
      """;

  private static Cursor read(String name) throws URISyntaxException {
    return Formats.read(Path.of(ArrowTest.class.getResource(name).toURI()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"plain.arrow", "lz4.feather", "zstd-stream.arrow"})
  void readsEveryLayout(String name) throws URISyntaxException {
    List<Row> rows = read(name).toList();
    assertThat(rows).hasSize(6);
    assertThat(rows.get(5).map(cell -> cell.b() + " " + Texts.of(cell.a())))
        .containsExactlyElementsOf(EXPECTED.lines().toList());
    assertThat(rows.get(4).values()).containsOnlyNulls();
    assertThat(read(name).gather(2, 0, 4).toList())
        .containsExactly(rows.get(5), rows.get(5), rows.get(1));
  }

  @Test
  void readsLinkedLz4Blocks() throws URISyntaxException {
    assertThat(read("linked.feather").column(0).toLongArray())
        .isEqualTo(LongStream.range(0, 30_000).map(i -> i % 100).toArray());
  }

  @Test
  void dictionariesMayGrowAndBeReplaced() throws URISyntaxException {
    assertThat(read("deltas.arrow").column(0).toList()).containsExactly("a", "b", "c");
  }

  @Test
  void whatIsNotSupportedIsRefusedByName() throws URISyntaxException {
    Cursor table = read("interval.arrow");
    assertThat(table.column("n").get(0)).isEqualTo(5L);
    assertThatThrownBy(() -> table.column("i").get(0))
        .hasMessageContainingAll("column 'i'", "Interval");
    assertThatThrownBy(() -> Arrow.format().compression(Compression.SNAPPY))
        .hasMessageContaining("SNAPPY");
  }
}

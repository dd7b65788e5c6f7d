package quire.io.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import quire.core.Column;
import quire.core.Cursor;
import quire.io.Formats;

/** Other readers skip pages by the index, so it has to be true of each page. */
class PageIndexTest {
  private static final int ROWS = 5000;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"int64,true", "int64,false", "binary,true", "binary,false"})
  void eachPageHasItsOwnBoundsAndNullCount(String type, boolean dictionary) throws IOException {
    Random random = new Random(1);
    String[] cells =
        IntStream.range(0, ROWS)
            .mapToObj(i -> i % 7 == 3 ? null : "" + (1000 + i / 20 + random.nextInt(30)))
            .toArray(String[]::new);
    Path file = folder.resolve("pages.parquet");
    Formats.write(
        Cursor.of(Column.ofStrings("cell", cells)),
        file,
        Parquet.format()
            .schema("message m { optional " + type + " cell; }")
            .pageBytes(256)
            .dictionary(dictionary));

    byte[] bytes = Files.readAllBytes(file);
    int tail = bytes.length - 8;
    int footer = tail - ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(tail);
    ColumnChunk chunk =
        Util.readFileMetaData(from(bytes, footer)).getRow_groups().get(0).getColumns().get(0);
    ColumnIndex index = Util.readColumnIndex(from(bytes, chunk.getColumn_index_offset()));
    List<PageLocation> pages =
        Util.readOffsetIndex(from(bytes, chunk.getOffset_index_offset())).getPage_locations();
    Function<ByteBuffer, String> text =
        bound ->
            type.equals("int64")
                ? "" + bound.order(ByteOrder.LITTLE_ENDIAN).getLong()
                : UTF_8.decode(bound).toString();
    assertThat(pages).hasSizeGreaterThan(10);
    for (int page = pages.size() - 1, end = ROWS; page >= 0; page--) {
      int start = (int) pages.get(page).getFirst_row_index();
      assertThat(
              Util.readPageHeader(from(bytes, pages.get(page).getOffset())).getData_page_header())
          .hasFieldOrPropertyWithValue("num_values", end - start);
      List<String> values =
          IntStream.range(start, end).mapToObj(i -> cells[i]).filter(Objects::nonNull).toList();
      assertThat(index.getNull_counts().get(page)).isEqualTo(end - start - values.size());
      assertThat(text.apply(index.getMin_values().get(page))).isEqualTo(Collections.min(values));
      assertThat(text.apply(index.getMax_values().get(page))).isEqualTo(Collections.max(values));
      end = start;
    }
  }

  private static InputStream from(byte[] bytes, long offset) {
    return new ByteArrayInputStream(bytes, (int) offset, bytes.length);
  }
}

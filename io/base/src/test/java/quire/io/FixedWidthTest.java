package quire.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static quire.io.TextFiles.csv;
import static quire.io.TextFiles.read;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import quire.core.Column;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.Series;
import quire.core.internal.data.Tuning;

class FixedWidthTest {
  private static final FixedWidth SITES =
      FixedWidth.format().next("id", 4).next("site", 6).next("temp", 6).next("n", 3);
  private static final FixedWidth PAIR = FixedWidth.format().next("s", 4).next("n", 2);
  @TempDir Path folder;

  @AfterEach
  void restore() {
    Tuning.DEFAULT.install();
  }

  @Test
  void touchingFieldsInCharacters() {
    String lines = "0042Bern    1.25  7\n0107Zürich-12.50120\n1300              3";
    for (String text :
        List.of(
            lines,
            lines + "\n",
            "\uFEFF" + lines.replace("\n", "\r\n") + "\r\n\r\n \n",
            lines.replace('\n', '\r'))) {
      for (Tuning tuning : List.of(Tuning.DEFAULT, new Tuning(2, 1))) {
        tuning.install();
        Cursor table = read(text, SITES);
        assertThat(TextFiles.types(table)).isEqualTo("STRING,STRING,DOUBLE,LONG");
        assertThat(csv(table))
            .isEqualTo("id,site,temp,n\n0042,Bern,1.25,7\n0107,Zürich,-12.5,120\n1300,,,3\n");
      }
    }
  }

  @Test
  void evenAndUnevenLinesGiveTheRowsThatWereWritten() {
    Random random = new Random(4);
    for (int round = 0; round < 300; round++) {
      new Tuning(1 + random.nextInt(4), 1 + random.nextInt(5)).install();
      List<String> words =
          round % 2 == 0 ? List.of("a", "b c", "wxyz") : List.of("a", "é旧", "\uD83D\uDE00xyz");
      int size = 1 + random.nextInt(30);
      Cursor table =
          Cursor.of(
              Column.of(
                  "s",
                  DataType.STRING,
                  Stream.generate(() -> words.get(random.nextInt(3))).limit(size).toList()),
              Column.of(
                  "n",
                  DataType.INT,
                  Stream.generate(() -> random.nextInt(9) == 0 ? null : random.nextInt(99))
                      .limit(size)
                      .toList()));
      FixedWidth format = PAIR.inBytes(false).header(round % 5 == 0);
      String text = TextFiles.write(table, format);
      text = round % 3 == 0 ? text.replaceAll(" +\n", "\n\n") : text;
      assertThat(csv(read(text, format).reverse())).isEqualTo(csv(table.reverse()));
    }
  }

  @Test
  void linesPaddedByBytesAreToldFromThosePaddedByCharacters() {
    assertThat(csv(read("ab  12\né  34\n", PAIR))).isEqualTo("s,n\nab,12\né,34\n");
    assertThat(csv(read("é   12\nü   34\n", PAIR))).isEqualTo("s,n\né,12\nü,34\n");
    assertThatThrownBy(() -> read("é  12\nü  34\n", PAIR)).hasMessageContaining("inBytes");
    assertThat(csv(read("é  12\nü  34\n", PAIR.inBytes(true)))).isEqualTo("s,n\né,12\nü,34\n");
    assertThatThrownBy(() -> read("abcé1\n", PAIR.inBytes(true)))
        .hasMessageContainingAll("line 1", "inside a character");
    Charset western = Charset.forName("windows-1252");
    byte[] bytes = "é   12\n".getBytes(western);
    assertThat(csv(Formats.read(new ByteArrayInputStream(bytes), PAIR.charset(western))))
        .isEqualTo("s,n\né,12\n");
    assertThatThrownBy(() -> Formats.read(new ByteArrayInputStream(bytes), PAIR))
        .hasMessageContainingAll("line 1", "charset");
  }

  @Test
  void aBadValueNamesItsLineAndColumn() {
    Cursor table =
        read(
            "title\n\n12\n1x\n",
            FixedWidth.format().field("qty", 0, 2, DataType.LONG).skipLines(1));
    assertThat(table.get(0).getLong("qty")).isEqualTo(12);
    assertThatThrownBy(() -> table.get(1).get("qty"))
        .isInstanceOf(QuireException.class)
        .hasMessageContainingAll("line 4", "'1x'", "'qty'");
    FixedWidth dates = FixedWidth.format().next("day", 10);
    assertThatThrownBy(() -> read("01/02/2024\n", dates))
        .hasMessageContainingAll("line 1", "dateFormat");
    assertThat(csv(read("01/02/2024\n", dates.dateFormat("dd/MM/yyyy"))))
        .isEqualTo("day\n2024-02-01\n");
    assertThatThrownBy(() -> read("12\n", FixedWidth.format())).hasMessageContaining("field(");
    assertThatThrownBy(() -> read("ab  12cd  34", PAIR)).hasMessageContaining("no line ends");
  }

  @Test
  void whatDoesNotFitIsNotWritten() throws IOException {
    Path file = folder.resolve("t.fwf");
    Formats.write(read("s,n\nab,1\n"), file, PAIR);
    assertThatThrownBy(() -> Formats.write(read("s,n\nab,1\nab,123\n"), file, PAIR))
        .hasMessageContainingAll("'123'", "row 1", "'n'", "width of 2");
    assertThatThrownBy(() -> Formats.write(read("s,n\n\"a\nb\",1\n"), file, PAIR))
        .hasMessageContaining("line break");
    assertThatThrownBy(() -> Formats.write(read("s,n,m\na,1,2\n"), file, PAIR))
        .hasMessageContaining("[m]");
    assertThat(Files.readString(file)).isEqualTo("ab   1\n");
  }

  @Test
  void readsColumnarsSample() {
    FixedWidth layout =
        FixedWidth.format()
            .field("date", 0, 10)
            .field("channel", 10, 84)
            .field("deliver_qty", 84, 124)
            .field("return_qty", 124, 164);
    assertThat(csv(Formats.read(TextFiles.shared("classic/caven20.fwf"), layout)))
        .isEqualTo(
            csv(
                Formats.read(
                    TextFiles.shared("classic/caven20.csv"),
                    Csv.format()
                        .type("deliver_qty", DataType.DOUBLE)
                        .type("return_qty", DataType.DOUBLE))));
  }

  @Test
  @Tag("slow")
  void reachesAnyRowPastTwoGigabytes() {
    int rows = 23_000_000;
    Path file = folder.resolve("large.fwf");
    FixedWidth layout = FixedWidth.format().field("n", 90, 100, DataType.INT);
    Formats.write(Cursor.of(Column.of("n", DataType.INT, Series.of(rows, i -> i))), file, layout);
    assertThat(file.toFile().length()).isGreaterThan(1L << 31);
    Cursor table = Formats.read(file, layout);
    assertThat(table.size()).isEqualTo(rows);
    for (int row : new int[] {0, (1 << 30) / 101, (int) ((1L << 31) / 101), rows - 1}) {
      assertThat(table.get(row).getInt("n")).isEqualTo(row);
    }
  }
}

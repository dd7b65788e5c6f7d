package quire.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static quire.io.TextFiles.csv;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import quire.core.Column;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.Series;
import quire.io.internal.FormatProvider;
import quire.io.internal.Providers;

class FormatsTest {
  private static final String TEXT = "a,b\n1,x\n2,é\n";
  private final Cursor table = TextFiles.read(TEXT);
  @TempDir Path folder;

  private void save(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), text);
  }

  @Test
  void namesChooseTheFormatAndTheCompression() throws IOException {
    for (String name :
        List.of("t.csv", "t.TSV", "t.csv.gz", "t.tsv.zst", "t.isam.gz", "t.isam.zst")) {
      Formats.write(table, folder.resolve(name));
      assertThat(csv(Formats.read(folder.resolve(name)))).isEqualTo(TEXT);
    }
    assertThat(folder.resolve("t.TSV")).hasContent(TEXT.replace(',', '\t'));
    try (InputStream in =
        new java.util.zip.GZIPInputStream(Files.newInputStream(folder.resolve("t.csv.gz")))) {
      assertThat(in.readAllBytes()).asString(StandardCharsets.UTF_8).isEqualTo(TEXT);
    }
  }

  @Test
  void aDamagedArchiveIsRefused() throws IOException {
    Cursor large = Cursor.of(Column.of("n", DataType.INT, Series.of(100_000, i -> i)));
    for (String name : List.of("t.csv.gz", "t.csv.zst")) {
      Path file = folder.resolve(name);
      Formats.write(large, file);
      byte[] whole = Files.readAllBytes(file);
      for (byte[] bytes :
          List.of(
              Arrays.copyOf(whole, whole.length / 2),
              Arrays.copyOf(whole, whole.length - 5),
              TEXT.getBytes(StandardCharsets.UTF_8))) {
        Files.write(file, bytes);
        assertThatThrownBy(() -> Formats.read(file))
            .isInstanceOf(QuireException.class)
            .hasMessageContaining(name);
      }
    }
  }

  @Test
  void allFilesOfAGlobSettleTheTypesTogether() throws IOException {
    save("in [1]/1.csv", "day,n\n1/2/2024,1\n");
    save("in [1]/2.csv", "n;day\n2.5;25/2/2024\n");
    save("in [1]/README.md", "about");
    save("in [1]/.hidden.csv", "x\n");
    save("in [1]/deep/3.csv", "day,n\n3/2/2024,3\n");
    String two = "day,n\n2024-02-01,1.0\n2024-02-25,2.5\n";
    assertThat(csv(Formats.read(folder.resolve("in [1]")))).isEqualTo(two + "2024-02-03,3.0\n");
    assertThat(csv(Formats.read(folder + "/in [1]/*.csv"))).isEqualTo(two);
    assertThat(csv(Formats.read(folder + "/in [1]/**/*.csv"))).isEqualTo(two + "2024-02-03,3.0\n");
    assertThatThrownBy(() -> Formats.read(folder + "/*.tsv")).hasMessageContaining("none matches");
    save("in [1]/4.csv", "when,m\n");
    assertThatThrownBy(() -> Formats.read(folder.resolve("in [1]")))
        .hasMessageContainingAll("4.csv", "[when, m]");
  }

  @Test
  void aFolderOfOtherFilesIsCombined() {
    Formats.write(table.slice(0, 1), folder.resolve("a.bin"));
    Formats.write(table.slice(1, 2).select("b", "a"), folder.resolve("b.bin"));
    assertThat(csv(Formats.read(folder))).isEqualTo(TEXT);
    Formats.write(table, folder.resolve("c.csv"));
    assertThatThrownBy(() -> Formats.read(folder)).hasMessageContaining("different formats");
  }

  @Test
  void anyFormatOfOneFilePassesThroughStreams() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Formats.write(table, out, Volume.format());
    assertThat(csv(Formats.read(new ByteArrayInputStream(out.toByteArray()), Volume.format())))
        .isEqualTo(TEXT);
    assertThatThrownBy(() -> Formats.write(table, out, ClassicVolume.format()))
        .hasMessageContaining("several files");
    InputStream standard = System.in;
    try {
      System.setIn(new ByteArrayInputStream(TEXT.getBytes(StandardCharsets.UTF_8)));
      assertThat(csv(Formats.read("-"))).isEqualTo(TEXT);
    } finally {
      System.setIn(standard);
    }
  }

  @Test
  void theCommandLineSetsOptionsByName() throws IOException {
    save("odd.csv", "junk\n007|1,5|01.02.24|-\n8|2|02.02.24|x|extra\n");
    Path file = folder.resolve("odd.csv");
    Map<String, String> options =
        Map.of(
            "delimiter",
            "|",
            "skip-lines",
            "1",
            "names",
            "id, n,day,note",
            "types",
            "id:int,n:DECIMAL(4,2)",
            "decimal-mark",
            ",",
            "date-format",
            "day=dd.MM.yy",
            "null-words",
            "-",
            "lenient",
            folder + "/bad.csv");
    FormatProvider provider = Providers.forPath(file);
    assertThat(provider.options()).containsKeys(options.keySet().toArray(String[]::new));
    assertThat(csv(Formats.read(file, provider.format(options))))
        .isEqualTo("id,n,day,note\n7,1.50,2024-02-01,\n");
    assertThat(Formats.read(folder + "/bad.csv").get(0).getLong("line")).isEqualTo(3);
    assertThatThrownBy(() -> provider.format(Map.of("charset", "klingon")))
        .isInstanceOf(QuireException.class)
        .hasMessageContaining("charset");

    save("t.fwf", "12ab3\n");
    Format fixed =
        Providers.forPath(folder.resolve("t.fwf"))
            .format(Map.of("fields", "n:2:DOUBLE,s:2,last:4-5"));
    assertThat(csv(Formats.read(folder.resolve("t.fwf"), fixed)))
        .isEqualTo("n,s,last\n12.0,ab,3\n");
  }
}

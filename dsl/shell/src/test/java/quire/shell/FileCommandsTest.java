package quire.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static quire.shell.Call.piping;
import static quire.shell.Call.quire;

import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;
import quire.core.DataType;
import quire.core.Series;
import quire.dsl.Frame;
import quire.dsl.Quire;

class FileCommandsTest {
  private static final String SALES =
      "date,store,qty\n2024-01-01,Zürich,3\n2024-01-02,south,\n2024-01-03,south,5\n";

  @TempDir Path dir;
  private Path sales;

  @BeforeEach
  void write() throws IOException {
    sales = Files.writeString(dir.resolve("sales.csv"), SALES);
  }

  @Test
  void convertWritesPartitionsThatCatReads() {
    Path lake = dir.resolve("lake");
    assertThat(quire("convert", sales, "-o", lake, "--partition-by", "store").result()).isEmpty();
    assertThat(
            quire("cat", lake, "--file-column", "f", "--columns", "store,f", "--limit", 1).result())
        .isEqualTo("store,f\nZürich,store=Zürich/part-0.parquet\n");
  }

  @Test
  void headShowsTheFirstRowsAndTheWholeShape() {
    assertThat(quire("head", "-n", 1, sales).result())
        .isEqualTo(
            """
            date        store    qty
            DATE        STRING  LONG
            ----------  ------  ----
            2024-01-01  Zürich     3
            ...         ...      ...
            3 rows, 3 columns
            """);
  }

  @ParameterizedTest
  @ValueSource(strings = {"isam", "parquet", "h5", "xlsx", "tsv", "csv.gz", "isam.zst"})
  void aConvertedFileIsTheSameTable(String extension) {
    Path copy = dir.resolve("copy." + extension);
    assertThat(quire("convert", sales, "-o", copy).result()).isEmpty();
    assertThat(quire("cat", copy).result()).isEqualTo(SALES);
    assertThat(quire("schema", copy).result()).isEqualTo("date\tDATE\nstore\tSTRING\nqty\tLONG\n");
    assertThat(quire("cat", copy, "--columns", "qty,store", "--limit", 1).result())
        .isEqualTo("qty,store\n3,Zürich\n");
    String digest = Quire.read(sales).digest();
    assertThat(quire("verify", copy).result())
        .isEqualTo(copy + ": ok, 3 rows, 3 columns, digest " + digest + "\n");
    assertThat(quire("meta", copy, "--digest").result()).contains(digest);
  }

  @Test
  void schemaSaysWhichCellsKeepAColumnText() {
    assertThat(piping("id,kg\n1,3\n2,heavy\n3,5\n", "schema", "-"))
        .isEqualTo(
            new Call(
                0,
                "id\tLONG\nkg\tSTRING\n",
                "Column 'kg' stays text: all values are numbers except 'heavy' on line 3\n"));
    assertThat(
            piping(",a,\nk,x,y\nb,1,2\nend\n", "cat", "-", "--header-rows", 2, "--skip-footer", 1)
                .result())
        .isEqualTo("k,a_x,a_y\nb,1,2\n");
  }

  @Test
  void anExistingOutputNeedsForce() throws IOException {
    Path out = Files.writeString(dir.resolve("out.csv"), "precious");
    assertThat(quire("convert", sales, "-o", out).failure()).contains("--force");
    assertThat(out).hasContent("precious");
    quire("convert", sales, "-o", out, "--force").result();
    assertThat(Files.readString(out)).isEqualTo(SALES);
  }

  @Test
  void aFlagGoesToTheInputIfThatTakesIt() {
    assertThat(
            piping(
                    "1;2,5\n",
                    "cat",
                    "-",
                    "--delimiter",
                    ";",
                    "--names",
                    "a,b",
                    "--decimal-mark",
                    ",")
                .result())
        .isEqualTo("a,b\n1,2.5\n");
    assertThat(piping("x,1\n", "cat", "--header=false", "-").result())
        .isEqualTo("col_0,col_1\nx,1\n");
    assertThat(piping("a\n=1+1\n", "cat", "--for-spreadsheets", "-").result()).contains("'=1+1");
    assertThat(piping("a,b\n1,2\n", "convert", "-", "-o", "-", "--out", "delimiter=;").result())
        .isEqualTo("a;b\n1;2\n");
    Path volume = dir.resolve("sales.isam");
    quire("convert", sales, "-o", volume, "--block-rows", 2).result();
    assertThat(quire("cat", volume, "--delimiter", "|").result()).startsWith("date|store|qty\n");
  }

  @Test
  void aFlagThatNothingTakesIsRefused() {
    Path volume = dir.resolve("sales.isam");
    quire("convert", sales, "-o", volume).result();
    assertThat(quire("head", volume, "--delimiter", ";").failure())
        .contains("--delimiter does not apply");
    assertThat(quire("cat", volume, "--skip-lines", 1).failure()).contains("skip-lines");
    assertThat(quire("convert", sales, "-o", dir.resolve("x.csv"), "--bloom", "qty").failure())
        .contains("bloom");
  }

  @Test
  void severalTextFilesGetTheTypesThatFitAll() throws IOException {
    Path a = Files.writeString(dir.resolve("a.csv"), "zip,n\n10115,1\n");
    Path b = Files.writeString(dir.resolve("b.csv"), "zip,n\n02134,2.5\n");
    assertThat(quire("cat", a, b).result()).isEqualTo("zip,n\n10115,1.0\n02134,2.5\n");
  }

  @Test
  void aMessageNamesTheFlagThatSettlesIt() {
    String ambiguous = "day\n01/02/2024\n";
    assertThat(piping(ambiguous, "cat", "-").failure()).contains("--date-format");
    assertThat(piping(ambiguous, "cat", "-", "--date-format", "dd/MM/yyyy").result())
        .isEqualTo("day\n2024-02-01\n");
  }

  @Test
  void aFormatCanBeNamed() throws IOException {
    Path text = Files.copy(sales, dir.resolve("sales.txt"));
    assertThat(quire("cat", text).failure()).contains("--format csv");
    assertThat(quire("cat", text, "--format", "csv").result()).isEqualTo(SALES);
  }

  @Test
  void aDatasetIsListedAndChosen() {
    Path file = dir.resolve("run.h5");
    quire("convert", sales, "-o", file, "--dataset", "/site/sales").result();
    quire("convert", sales, "-o", file, "--dataset", "/other", "--force", "--limit", 1).result();
    assertThat(quire("ls", file).result()).contains("/site/sales", "/other");
    assertThat(quire("cat", file, "--dataset", "/site/sales").result()).isEqualTo(SALES);
    assertThat(quire("ls", sales).failure()).contains("HDF5");
  }

  @Test
  void describeAndPlotTakeAnyFile() {
    assertThat(quire("describe", sales).result()).containsPattern("qty +LONG +2 +1 +2 +4.0");
    Path png = dir.resolve("qty.png");
    assertThat(quire("plot", "heatmap", sales, "-x", "date", "-y", "store", "-o", png).failure())
        .contains("--value");
    quire("plot", "line", sales, "-x", "date", "-y", "qty", "--by", "store", "-o", png).result();
    assertThat(png).isNotEmptyFile();
    assertThat(quire("plot", "histogram", sales, "-x", "qty", "-o", png).failure())
        .contains("--force");
  }

  @Test
  void verifyFindsAFlippedBit() throws IOException {
    Path volume = dir.resolve("big.isam");
    Frame.ofColumn("n", DataType.LONG, Series.of(10_000, i -> (long) i * i)).write(volume);
    byte[] bytes = Files.readAllBytes(volume);
    bytes[bytes.length / 2] ^= 1;
    Path damaged = Files.write(dir.resolve("damaged.isam"), bytes);
    assertThat(quire("verify", damaged).failure()).contains("damaged.isam");
  }

  @Test
  void aFailureIsOneLineOnStandardError() {
    for (Call call :
        List.of(
            quire("head", dir.resolve("no.csv")),
            quire("haed", sales),
            quire("head"),
            quire("head", sales, "-n", -1))) {
      assertThat(call.failure()).hasLineCount(1);
      assertThat(call.out()).isEmpty();
    }
    assertThat(piping("a\u001b[2J\n1\n", "head", "-", "--columns", "b").failure())
        .doesNotContain("\u001b");
  }

  @Test
  void everyCommandHasAnExampleOfItsOwn() {
    Deque<CommandLine> commands = new ArrayDeque<>(Main.commandLine().getSubcommands().values());
    for (CommandLine command = commands.poll(); command != null; command = commands.poll()) {
      commands.addAll(command.getSubcommands().values());
      String name = command.getCommandSpec().qualifiedName();
      String help =
          quire((Object[]) (name.substring("quire ".length()) + " --help").split(" ")).result();
      assertThat(help.substring(help.indexOf("Example:"))).contains(name);
    }
    assertThat(quire("completion").result()).contains("finalize", "--delimiter");
  }

  @Test
  void catEndsQuietlyWhenItsReaderLeaves() throws Exception {
    Path volume = dir.resolve("big.isam");
    Frame.ofColumn("n", DataType.LONG, Series.of(1_000_000, i -> (long) i)).write(volume);
    Process cat =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-cp",
                quire("classpath").result().strip(),
                Main.class.getName(),
                "cat",
                volume.toString())
            .start();
    try (BufferedReader lines = cat.inputReader(UTF_8)) {
      assertThat(lines.readLine()).isEqualTo("n");
    }
    assertThat(cat.getErrorStream()).isEmpty();
    assertThat(cat.waitFor()).isZero();
  }

  @Test
  void theBarShowsOnlyLongWorkAndIsErased() {
    ByteArrayOutputStream screen = new ByteArrayOutputStream();
    for (Duration patience : List.of(Duration.ofDays(1), Duration.ZERO)) {
      assertThat(screen.size()).isZero();
      Progress progress = new Progress(new PrintStream(screen, true, UTF_8), patience);
      progress.update("sorting", 1, 2);
      progress.update("sorting", 2, 2);
    }
    assertThat(screen.toString(UTF_8)).contains("sorting", "100%").endsWith("\r\033[K");
  }
}

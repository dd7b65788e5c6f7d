package quire.shell;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static quire.dsl.Quire.col;
import static quire.dsl.Quire.read;
import static quire.dsl.Quire.readNested;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import quire.core.DataType;
import quire.dsl.Frame;
import quire.io.json.Json;
import quire.sql.Sql;

class JqTest {
  @TempDir Path folder;

  private static Path resource(String name) throws Exception {
    return Path.of(JqTest.class.getResource(name).toURI());
  }

  private Path numbered(int rows) throws IOException {
    return Files.write(
        folder.resolve("t.jsonl"),
        IntStream.rangeClosed(1, rows).mapToObj(i -> "{\"n\":" + i + "}").toList());
  }

  private static String jq(String... arguments) throws Exception {
    Process jq =
        new ProcessBuilder(Stream.concat(Stream.of("jq"), Stream.of(arguments)).toList())
            .redirectErrorStream(true)
            .start();
    return new String(jq.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
  }

  @Test
  void agreesWithJqOnEverydayFilters() throws Exception {
    try {
      jq("--version");
    } catch (IOException e) {
      Assumptions.abort("jq is not installed");
    }
    String file = resource("orders.jsonl").toString();
    SoftAssertions softly = new SoftAssertions();
    for (String filter : Files.readAllLines(resource("filters.jq"))) {
      softly
          .assertThat(Call.quire("jq", "--", filter, file))
          .as(filter)
          .isEqualTo(new Call(0, jq("-c", " " + filter, file), ""));
    }
    softly.assertAll();
  }

  /** Versions of jq differ on these, or lose digits. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
    .id, .id + 1, .id == 9007199254740992, (.id | tostring | tonumber) # 9007199254740993 9007199254740994 false 9007199254740993
    .long                                   # 0.12345678901234567890
    [1, 2, 3, 4] | .[] |= select(. > 2)     # [3,4]
    try ((try 1 catch 2) | error("x\\(.)")) catch . # "x1"
    [limit(3; 1 | repeat(. * 2))], [limit(0; 1)]   # [1,2,4] []
    if false then 1 end | .id < 0           # false
    "  a " | trim                           # "a"
    """)
  void isRightWhereJqIsNot(String filter, String outputs) {
    assertThat(
            Call.piping("{\"id\":9007199254740993,\"long\":0.12345678901234567890}", "jq", filter)
                .result()
                .lines())
        .containsExactly(outputs.split(" "));
  }

  @ParameterizedTest
  @ValueSource(strings = {"jsonl", "json", "jsonl.gz", "cbor", "csv", "parquet"})
  void filtersTheRowsOfAnyFileInOrderUntilOneFails(String extension) throws IOException {
    Path file = folder.resolve("copy." + extension);
    read(numbered(30_000)).write(file);
    Call call = Call.quire("jq", "if .n == 29000 then .n.x else .n end", file);
    assertThat(call.failure()).contains("row 29000 of " + file, "Cannot index number");
    assertThat(call.out().lines().mapToInt(Integer::parseInt).toArray())
        .isEqualTo(IntStream.range(1, 29_000).toArray());
  }

  @Test
  void takesTheUsualFlags() throws Exception {
    Path array = Files.writeString(folder.resolve("a.json"), "[{\"a\":\"x\"},{\"a\":\"y\"}]");
    assertThat(Call.quire("jq", "-c", "-r", "--arg", "v", "!", ".a + $v", array).result())
        .isEqualTo("x!\ny!\n");
    assertThat(Call.quire("jq", "--whole", "map(.a)", array).result()).isEqualTo("[\"x\",\"y\"]\n");
    Path nested = folder.resolve("n.parquet");
    Call.quire("convert", resource("orders.jsonl"), "--nested", "-o", nested).result();
    assertThat(Call.quire("jq", ".items[0].sku", nested).result())
        .isEqualTo("\"p1\"\nnull\n\"p1\"\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
    env.HOME                    # so it has no env
    $ENV.HOME                   # so it has no $ENV
    input                       # so it has no input
    import "a" as $a; $a        # so it has no import
    include "a"; .              # so it has no import
    .a | lenght                 # The nearest is length/0
    .a |                        # it ends too early
    .a ]                        # ']' is not expected at line 1, column 4
    def f: 1 + f; f             # row 1 of standard input: it recurses too deep
    "a" | test("(")             # a regular expression is malformed
    """)
  void refusesWithAReason(String filter, String reason) {
    assertThat(Call.piping("{}", "jq", filter).failure()).contains(reason);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "until(false; .)",
        "try last(range(1e18)) catch 0",
        "def f(n): n as $n | if $n < 1 then 1 else f($n - 1) + f($n - 1) end; f(90)",
        "[range(999)] as $a | reduce ($a[] | $a[] | $a[] | $a[] | $a[]) as $x (0; 0)"
      })
  void anEndlessFilterCanBeInterrupted(String filter) throws Exception {
    Path file = numbered(1);
    Json format = Json.format().jq(filter);
    CompletableFuture<Throwable> outcome = new CompletableFuture<>();
    Thread thread = new Thread(() -> outcome.complete(catchThrowable(() -> read(file, format))));
    thread.setDaemon(true);
    thread.start();
    Thread.sleep(150);
    thread.interrupt();
    assertThat(outcome.get(1, TimeUnit.MINUTES)).hasMessage("Interrupted");
  }

  @Test
  void eachOutputIsARow() throws IOException {
    Path reply =
        Files.writeString(
            folder.resolve("reply.json"),
            "{\"data\":{\"items\":[{\"qty\":2,\"p\":1.0,\"l\":[1]},{\"qty\":0}]}}");
    Json some = Json.format().jq(".data.items[] | select(.qty > 0)");
    assertThat(read(reply, some).schema()).hasToString("[qty:LONG, p:DOUBLE, l:STRING]");
    assertThat(readNested(reply, some).column("l").toList()).isEqualTo(List.of(List.of(1L)));
    assertThat(read(reply, Json.format().jq(".data.items[].qty")).column("value").toLongArray())
        .containsExactly(2, 0);
    assertThat(read(reply, Json.format().jq("empty")).size()).isZero();
  }

  @Test
  void anExpressionTakesTextOrNestedValues() throws Exception {
    Path file = resource("orders.jsonl");
    for (Frame orders : List.of(read(file), readNested(file))) {
      assertThat(orders.select(col("items").jq(".[0].sku")).column(0).toList())
          .isEqualTo(Arrays.asList("p1", null, "p1"));
      assertThat(
              orders
                  .select(col("items").jq("map(.n)").cast(DataType.list(DataType.INT)))
                  .column(0)
                  .get(0))
          .isEqualTo(List.of(2, 0));
      assertThat(
              Sql.with("t", orders)
                  .query("select jq(tags, 'length')::int from t")
                  .column(0)
                  .toList())
          .isEqualTo(List.of(3, 0, 1));
      assertThatThrownBy(() -> orders.select(col("tags").jq(".[]")).materialize())
          .hasMessageContainingAll("row 0 of column 'tags'", "several outputs");
      assertThatThrownBy(() -> orders.select(col("name").jq(".")).materialize())
          .hasMessageContaining("it is not JSON");
      assertThatThrownBy(() -> orders.select(col("id").jq(".")))
          .hasMessageContaining("JSON text, a list or a struct");
    }
  }
}

package quire.shell;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static quire.shell.Call.piping;
import static quire.shell.Call.quire;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import quire.shell.internal.Session;

class ScriptTest {
  @TempDir Path dir;

  @Test
  void aScriptGetsItsArgumentsAndMayBreakLinesAnywhere() throws IOException {
    String script =
        """
        #!/usr/bin/env quire run
        var numbers = Frame.ofColumn("n", DataType.LONG, Series.of(10, i -> (long) i))
            // only the large ones
            .filter(col("n").gt(6))

            /* and only two */ .head(2)
        var text = \"""
            a
            .b\"""
            + "!"
        if (numbers.size() > 5) { System.out.println("many"); }
        else { System.out.println(numbers.size()); }
        int twice(int n) { return once(n) * 2; } int once(int n) { return n; }
        numbers
        System.out.println(text + twice(2) + List.of(args))
        /exit 3
        System.out.println("never")
        """;
    Path file = Files.writeString(dir.resolve("s.jsh"), "\uFEFF" + script.replace("\n", "\r\n"));
    assertThat(quire("run", file, "a \"b\\", "--help", "@x"))
        .isEqualTo(new Call(3, "2\na\n.b!4[a \"b\\, --help, @x]\n", ""));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "int a = 1;~~int b =~  \"x\";|-:4: incompatible types",
        "int a = 1;~read(\"missing.csv\");|-:2: There is no file missing.csv",
        "for (int i = 0; ; i++) {~  int x = 1 / i;~}|-:2: java.lang.ArithmeticException",
        "if (true) {~|-:1: The input ends",
        "int f() { return g(); }|f uses what is not declared: method g()",
        "Unknown u = null;|class Unknown",
        "/nonsense|no command /nonsense"
      })
  void aScriptFailsWithTheLine(String script, String message) {
    assertThat(piping(script.replace('~', '\n'), "run", "-").failure()).contains(message);
  }

  @Test
  void theShellShowsExpressionsAndComputesNoDeclaration() throws IOException {
    Path sales = Files.writeString(dir.resolve("2024 sales.csv"), "store,qty\nn,3\ns,4\n");
    Call call =
        piping(
            """
            int[] reads = {0}
            var lazy = data_2024_sales.filter(row -> ++reads[0] > 0)
            lazy = lazy.sort("qty")
            reads
            lazy.select("qyt")
            lazy
              .agg(sum("qty"))
            """,
            "shell", sales);
    assertThat(call.out()).isEqualTo("[0]\nqty_sum\n   LONG\n-------\n      7\n1 row, 1 column\n");
    assertThat(call.err()).hasLineCount(2).contains("error: There is no column 'qyt'");
    assertThat(call.status()).isOne();
  }

  @Test
  void stoppingAQueryKeepsTheSession() throws Exception {
    Session session = new Session();
    CountDownLatch running = new CountDownLatch(1);
    session.bind("java.util.concurrent.CountDownLatch", "running", running);
    CompletableFuture<Void> query =
        CompletableFuture.runAsync(
            () ->
                session.eval(
                    "Frame.ofColumn(\"n\", DataType.INT, Series.of(Integer.MAX_VALUE, i -> { running.countDown(); return i; })).agg(sum(\"n\")).show()"));
    running.await();
    session.stop();
    assertThatThrownBy(query::join).hasMessageEndingWith("Interrupted");
    assertThatThrownBy(
            () -> session.eval("throw new QuireException(\"at \" + running.getCount());"))
        .hasMessage("at 0");
  }

  @Test
  void filesGetDistinctJavaNames() {
    Set<String> taken = new HashSet<>();
    assertThat(
            Stream.of(
                    "a/sales.csv.gz",
                    "sales.isam",
                    "db/trade/",
                    "class.csv",
                    "logs/*.csv",
                    "my-data.v2.csv")
                .map(file -> ShellCommand.variable(file, taken)))
        .containsExactly("sales", "sales2", "trade", "data_class", "data", "my_data_v2");
  }
}

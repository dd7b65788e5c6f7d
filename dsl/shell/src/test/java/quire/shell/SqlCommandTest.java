package quire.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import quire.sql.internal.session.SqlSession;

class SqlCommandTest {
  @TempDir Path folder;
  private Path sales;

  @BeforeEach
  void writeSales() throws IOException {
    sales =
        Files.writeString(folder.resolve("sales.csv"), "store,qty\nnorth,2\nsouth,3\nnorth,4\n");
  }

  @Test
  void printsCsvInAPipe() {
    assertThat(
            Call.quire("sql", "select store, sum(qty) as qty from '" + sales + "' group by all")
                .result())
        .isEqualTo("store,qty\nnorth,6\nsouth,3\n");
    assertThat(Call.quire("sql", "--db", folder, "explain from sales where qty > 2").result())
        .contains("Filter qty > 2")
        .doesNotContain("explain_value");
  }

  @Test
  void runsAScriptUpToItsFirstFailure() {
    Call call =
        Call.piping(
            "create view big as from sales where qty > 3; -- not; this\nselect ';' as s from big;\nfrom bog;\nselect 2;",
            "sql",
            "--db",
            folder);
    assertThat(call.out()).isEqualTo("s\n\";\"\n");
    assertThat(call.failure()).contains("Did you mean 'big'?", "line 3, column 6");
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc", "arrow", "json", "jsonl", "isam", "tsv", "h5"})
  void writesAndReadsEveryFormat(String format) {
    Path out = folder.resolve("out." + format);
    Path copy = folder.resolve("copy");
    Call.quire("sql", "--db", folder, "from sales where qty > 3", "-o", out).result();
    assertThat(Call.quire("sql", "select 1", "-o", out).failure()).contains("--force");
    String script = "copy out to '%s' (format %s); from read_%2$s('%1$s')".formatted(copy, format);
    assertThat(Call.quire("sql", "--db", folder, script).result())
        .isEqualTo("store,qty\nnorth,4\n");
  }

  @Test
  void takesTheOutputFlagsOfConvert() {
    assertThat(
            Call.quire("sql", "--db", folder, "from sales limit 1", "--out", "delimiter=;")
                .result())
        .isEqualTo("store;qty\nnorth;2\n");
    Path lake = folder.resolve("lake");
    Call.quire("sql", "--db", folder, "from sales", "-o", lake, "--partition-by", "store").result();
    assertThat(Call.quire("cat", lake.resolve("store=south"), "--columns", "qty").result())
        .isEqualTo("qty\n3\n");
    assertThat(Call.quire("sql", "select 1 as a", "--partition-by", "a").failure()).contains("-o");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "select 1|true",
        "select ';|true",
        "select 1; -- done|false",
        "-- no more|false",
        "\\q|false"
      })
  void thePromptWaitsForASemicolon(String typed, boolean waits) {
    assertThat(new SqlPrompt(SqlSession.local(null)).isUnfinished(typed)).isEqualTo(waits);
  }

  @Test
  void theShellsFramesAreTables() {
    Call call =
        Call.piping(
            "var big = sales.filter(col(\"qty\").gt(3))\n/sql select \"qty\" * 111, '\\' from big\nSql.query(\"select 7 * 6\")\n",
            "shell",
            sales);
    assertThat(call.out()).contains("444", "42");
    assertThat(call.status()).isZero();
  }
}

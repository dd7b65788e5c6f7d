package quire.shell;

import static org.assertj.core.api.Assertions.assertThat;
import static quire.shell.Call.piping;
import static quire.shell.Call.quire;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import quire.core.Column;
import quire.dsl.Edits;
import quire.dsl.Frame;
import quire.dsl.Quire;
import quire.io.db.Database;

class DbCommandTest {
  private static final String HEADER = "date,sym,price\n";

  @TempDir Path dir;

  @Test
  void aTableIsLoadedRestoredAndPruned() throws IOException {
    Path db = dir.resolve("db");
    Path monday =
        Files.writeString(
            dir.resolve("monday.csv"), HEADER + "2024-01-01,B,2.5\n2024-01-01,A,1.5\n");
    quire("db", "create", db, "trade", "--like", monday, "--by-value", "date", "--sort", "sym")
        .result();
    assertThat(quire("db", "insert", db, "trade", monday).result()).contains("staged 2 rows");
    assertThat(quire("db", "insert", db, "trade", monday, "--skip-duplicates").result())
        .contains("staged 0 rows", "inserted before");
    assertThat(quire("db", "finalize", db).failure()).contains("organize");
    quire("db", "organize", db).result();
    assertThat(quire("db", "status", db).result()).contains("trade", "true");
    assertThat(quire("db", "finalize", db).result()).isEqualTo("published version 1\n");
    String first = HEADER + "2024-01-01,A,1.5\n2024-01-01,B,2.5\n";
    assertThat(quire("cat", db.resolve("trade")).result()).isEqualTo(first);

    // Alone, these rows would have a LONG sym and price.
    piping(HEADER + "2024-01-02,7,3\n2024-01-03,8,4\n", "db", "insert", db, "trade", "-").result();
    assertThat(quire("db", "discard", db, "trade", "-p", "2024-01-03").result())
        .isEqualTo("discarded 1 row\n");
    quire("db", "organize", db, "trade").result();
    quire("db", "finalize", db, "-p", "2024-01-02").result();
    assertThat(quire("cat", db.resolve("trade")).result()).isEqualTo(first + "2024-01-02,7,3.0\n");
    assertThat(quire("db", "list", db, "trade").result()).contains("2024-01-02", "2 rows");

    assertThat(quire("db", "restore", db, "--to", 1).result()).isEqualTo("restored as version 3\n");
    assertThat(quire("db", "history", db).result()).contains("restore");
    assertThat(quire("db", "prune", db, "--keep", 1).result()).startsWith("deleted");
    assertThat(quire("cat", db.resolve("trade")).result()).isEqualTo(first);
    assertThat(quire("verify", db.resolve("trade")).result()).contains("ok, 2 rows");
  }

  @Test
  void editsAreSeenListedAndCompacted() {
    quire("db", "create", dir, "t", "--schema", "n:LONG", "--by-rows", 9).result();
    Edits.on(Database.openExisting(dir))
        .insert("t", Frame.of(Column.ofLongs("n", 1, 2, 3)))
        .delete("t", Quire.col("n").eq(2))
        .commit();
    assertThat(quire("cat", dir.resolve("t")).result()).isEqualTo("n\n1\n3\n");
    assertThat(quire("verify", dir.resolve("t")).result()).contains("ok, 2 rows");
    assertThat(quire("db", "compact", dir).result()).isEqualTo("compacted as version 2\n");
    assertThat(quire("db", "journal", dir).result())
        .contains("table", "delete", "eq(2)", "compact");
    assertThat(quire("db", "journal", dir, "t").result()).contains("insert");
    assertThat(quire("db", "compact", dir, "t").result()).startsWith("nothing changed");
  }

  @ParameterizedTest
  @CsvSource({
    "--by-day,at,2",
    "--by-month,at,1",
    "--by-range,id:10,2",
    "--by-range,'id=0,5,100',2",
    "--by-rows,1,3"
  })
  void everyPartitioningHasAFlag(String flag, String value, int partitions) {
    quire("db", "create", dir, "t", "--schema", "id:INT,at:DATETIME,cost:DECIMAL(9,2)", flag, value)
        .result();
    String rows =
        "id,at,cost\n1,2024-01-01T10:00:00,1\n2,2024-01-01T11:00:00,2\n11,2024-01-02T10:00:00,3\n";
    assertThat(piping(rows, "db", "insert", dir, "t", "-").result())
        .contains("3 rows in " + partitions + " partition");
  }

  @Test
  void aMistakeChangesNothing() {
    Path db = dir.resolve("db");
    assertThat(quire("db", "status", db).failure()).contains("no database");
    assertThat(quire("db", "create", db, "t", "--schema", "n:LONG", "--by-rows", 0).failure())
        .startsWith("quire: A partition must");
    assertThat(quire("db", "create", db, "t", "--schema", "n:LONG", "--by-value", "m").failure())
        .contains("no column 'm'");
    assertThat(db).doesNotExist();
    quire("db", "create", db, "t", "--schema", "id:LONG,n:LONG", "--by-value", "id").result();
    assertThat(piping("id,m\n1,2\n", "db", "insert", db, "t", "-").failure())
        .contains("'n'", "LONG");
    assertThat(quire("db", "organize", db, "u").failure()).contains("no table 'u'");
    assertThat(quire("db", "prune", db).failure()).contains("--keep");
    assertThat(quire("db", "status", db).result()).contains("0 rows");
  }
}

package quire.io.db;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import quire.core.Cursor;
import quire.core.Row;
import quire.core.internal.vector.Table;
import quire.io.internal.ChildJvm;

class KillTest {
  private static final List<String> TABLES = List.of("trade", "quote");

  @TempDir Path folder;

  private static Cursor chunk(long version) {
    return Trades.of("1b%1$d 2a%1$d 1a%1$d %2$dc%1$d".formatted(version, 3 + version % 5));
  }

  /**
   * Adds a chunk to both tables again and again, by publishes and edits in turn, and prints each
   * version once it is told.
   */
  public static void main(String[] arguments) {
    Database db = Database.open(arguments[0]);
    try (DatabaseWriter writer = db.writer()) {
      for (long version = db.snapshot().version(); version < 10_000; ) {
        long next = version + 1;
        if (next % 2 == 0) {
          version =
              Trades.edit(
                  db,
                  editor ->
                      TABLES.forEach(
                          table -> {
                            editor.insert(table, Table.of(Trades.of("1z0")));
                            editor.insert(table, Table.of(chunk(next)));
                            editor.delete(table, Trades.row(2 * next));
                          }));
        } else {
          TABLES.forEach(table -> writer.insertIfAbsent(table, chunk(next)));
          writer.organize();
          version = writer.publish();
        }
        System.out.println(version);
      }
    }
  }

  /** Makes an edit that changes no row, and compacts, again and again. */
  static final class Compactor {
    public static void main(String[] arguments) {
      Database db = Database.open(arguments[0]);
      try (DatabaseWriter writer = db.writer()) {
        System.out.println("ready");
        for (int round = 0; round < 10_000; round++) {
          Trades.edit(
              db,
              editor -> {
                editor.insert("trade", Table.of(Trades.of("1z0")));
                editor.delete("trade", Trades.row(2));
              });
          writer.compact();
        }
      }
    }
  }

  private static void assertWhole(Snapshot snapshot) {
    List<Row> rows = new ArrayList<>();
    for (long version = 1; version <= snapshot.version(); version++) {
      chunk(version).forEach(rows::add);
    }
    rows.sort(
        Comparator.comparing((Row row) -> row.getDate("date"))
            .thenComparing(row -> row.getString("sym")));
    for (String table : TABLES) {
      assertThat(snapshot.table(table).toList()).isEqualTo(rows);
    }
  }

  @Test
  void aKilledWriterLosesNoPublishAndReleasesTheLock() throws Exception {
    Database db = Database.open(folder);
    TABLES.forEach(table -> db.createTable(table, Trades.SCHEMA, Trades.DAILY));
    Random random = new Random(2);
    for (int round = 0; round < Integer.getInteger("quire.kills", 4); round++) {
      Process child = ChildJvm.start(KillTest.class, folder);
      try (BufferedReader out = child.inputReader()) {
        long first = Long.parseLong(out.readLine());
        Trades.assertRefused(db::writer, "another writer");
        assertWhole(db.snapshot());
        assertThat(db.status().size()).isLessThanOrEqualTo(2);
        Thread.sleep(random.nextInt(60));
        // SIGKILL; unlike the method of Process, it leaves the output to be read.
        assertThat(child.toHandle().destroyForcibly()).isTrue();
        child.waitFor();
        long told = out.lines().mapToLong(Long::parseLong).max().orElse(first);
        assertThat(db.snapshot().version()).isBetween(told, told + 1);
      } finally {
        child.destroyForcibly();
      }
      assertWhole(db.snapshot());
      try (DatabaseWriter writer = db.writer()) {
        writer.prune(1);
      }
    }
  }

  @Test
  void aKillDuringTheMoveToLayoutTwoOrACompactionChangesNoRow() throws Exception {
    Random random = new Random(3);
    for (int round = 0; round < Integer.getInteger("quire.kills", 4); round++) {
      Path own = folder.resolve("db" + round);
      Database db = Database.open(own);
      db.createTable("trade", Trades.SCHEMA, Trades.DAILY);
      try (DatabaseWriter writer = db.writer()) {
        writer.insert("trade", chunk(1));
        writer.organize();
        writer.publish();
      }
      List<Row> rows = db.snapshot().table("trade").toList();
      Process child = ChildJvm.start(Compactor.class, own);
      try (BufferedReader out = child.inputReader()) {
        assertThat(out.readLine()).isEqualTo("ready");
        for (int reads = random.nextInt(100); reads > 0; reads--) {
          assertThat(db.snapshot().table("trade").toList()).isEqualTo(rows);
          Thread.sleep(4);
        }
        assertThat(child.isAlive()).isTrue();
      } finally {
        child.destroyForcibly().waitFor();
      }
      try (DatabaseWriter writer = Database.open(own).writer()) {
        for (long version = writer.compact(); version > 0; version--) {
          assertThat(db.snapshot(version).table("trade").toList()).isEqualTo(rows);
        }
      }
    }
  }

  @Test
  void aRefusedWriterInThisProcessDoesNotDropTheLock() throws Exception {
    try (DatabaseWriter writer = Database.open(folder).writer()) {
      Trades.assertRefused(() -> Database.open(folder.resolve(".")).writer(), "another writer");
      Process child = ChildJvm.start(KillTest.class, folder);
      assertThat(child.getInputStream())
          .asString(StandardCharsets.UTF_8)
          .contains("another writer");
      assertThat(child.waitFor()).isNotZero();
      assertThat(writer.publish()).isZero();
    }
  }
}

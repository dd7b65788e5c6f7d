package quire.io.db;

import static org.assertj.core.api.Assertions.assertThat;
import static quire.io.db.Trades.assertRefused;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import quire.core.Cursor;
import quire.core.internal.vector.Table;

class JournalTest {
  private static void set(Database db, int qty) {
    Trades.edit(db, editor -> editor.replace("trade", Table.of(Trades.of("1a" + qty))));
  }

  @Test
  void anOpenAndACommitTakeNoMoreFileOperationsAsVersionsPileUp() {
    MemoryDisk disk = new MemoryDisk();
    Database.open(MemoryDisk.ROOT, disk).createTable("trade", Trades.SCHEMA, Trades.DAILY);
    int[] most = new int[2];
    for (int version = 1; version <= 500; version++) {
      int before = disk.operations();
      set(Database.open(MemoryDisk.ROOT, disk), version);
      int stage = version <= 30 ? 0 : 1;
      most[stage] = Math.max(most[stage], disk.operations() - before);
    }
    assertThat(most[1]).isLessThanOrEqualTo(most[0]);
    assertThat(Trades.text(Database.open(MemoryDisk.ROOT, disk).snapshot(77).table("trade")))
        .isEqualTo("1a77");
  }

  @Test
  void aLostEntryIsDamageAndNotAnOlderState(@TempDir Path folder) throws IOException {
    Database db = Database.open(folder);
    db.createTable("trade", Trades.SCHEMA, Trades.DAILY);
    set(db, 1);
    set(db, 2);
    Files.delete(folder.resolve("quire.journal/2"));
    assertRefused(db::snapshot, "quire.journal/2 is missing");
    assertRefused(db::writer, "quire.journal/2 is missing");
  }

  @Test
  void aReaderNeverGoesBackWhileTheJournalIsCheckpointedAndPruned(@TempDir Path folder) {
    Database db = Database.open(folder);
    db.createTable("trade", Trades.SCHEMA, Trades.DAILY);
    CompletableFuture<Void> writing =
        CompletableFuture.runAsync(
            () -> {
              try (DatabaseWriter writer = db.writer()) {
                for (int version = 1; version <= 60; version++) {
                  set(db, version);
                  if (version % 13 == 0 || version > 45) {
                    writer.prune(2);
                  }
                }
              }
            });
    long seen = 0;
    while (!writing.isDone()) {
      Cursor history = db.history();
      long version = history.isEmpty() ? 0 : history.get(history.size() - 1).getLong("version");
      assertThat(version).isGreaterThanOrEqualTo(seen);
      seen = db.snapshot().version();
      assertThat(seen).isGreaterThanOrEqualTo(version);
    }
    writing.join();
    assertThat(Trades.text(db.table("trade"))).isEqualTo("1a60");
  }
}

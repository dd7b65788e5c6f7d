package quire.io.db;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import quire.core.QuireException;
import quire.core.Row;
import quire.core.Settings;

/** Fails each file operation of a database's life in turn, in each way. */
class FaultTest {
  private static final Path HOME = MemoryDisk.ROOT.resolve("data/db");
  private static final List<BiConsumer<Database, DatabaseWriter>> STEPS =
      List.of(
          (db, writer) -> db.createTable("trade", Trades.SCHEMA, Trades.DAILY),
          (db, writer) -> db.createTable("quote", Trades.SCHEMA, Partitioning.byRowCount(2)),
          (db, writer) -> writer.insert("trade", Trades.of("2b1 1c2 1a3")),
          (db, writer) -> writer.organize(),
          (db, writer) -> writer.publish(),
          (db, writer) -> writer.insert("trade", Trades.of("1b4 3a5")),
          (db, writer) -> writer.insert("quote", Trades.of("1z6 1y7 2x8")),
          (db, writer) -> writer.insert("trade", Trades.of("1a9")),
          (db, writer) -> writer.organize(),
          (db, writer) -> writer.publish(),
          (db, writer) -> writer.insert("quote", Trades.of("4w1")),
          (db, writer) -> writer.restore(1, Selection.tables("trade")),
          (db, writer) -> writer.discard(),
          (db, writer) -> writer.prune(1));

  private final int threads = Settings.threads();
  private final List<String> states = new ArrayList<>();
  private final Random random = new Random(1);
  private int operations;
  private int acknowledged;

  @BeforeEach
  void runWithoutFaults() {
    // With one thread, an operation has the same number in every run.
    Settings.threads(1);
    for (int steps = 0; steps <= STEPS.size(); steps++) {
      MemoryDisk disk = new MemoryDisk();
      run(disk, 0, steps);
      operations = disk.operations();
      states.add(describe(disk));
    }
    assertThat(states).doesNotHaveDuplicates();
    assertThat(operations).isGreaterThan(100);
  }

  @AfterEach
  void restore() {
    Settings.threads(threads);
  }

  private void run(MemoryDisk disk, int from, int to) {
    acknowledged = from;
    Database db = Database.open(HOME, disk);
    try (DatabaseWriter writer = db.writer()) {
      for (; acknowledged < to; acknowledged++) {
        STEPS.get(acknowledged).accept(db, writer);
      }
    }
  }

  /** Reads all that a database holds: live, staged, organized and archived. */
  private static String describe(MemoryDisk disk) {
    Database db = Database.open(HOME, disk);
    List<Object> all = new ArrayList<>(Trades.lines(db.status()));
    for (String table : db.tables()) {
      all.add(
          List.of(
              table,
              Trades.text(db.table(table)),
              Trades.text(db.staged(table)),
              Trades.text(db.preview(table))));
    }
    for (Row change : db.history()) {
      long version = change.getLong("version");
      all.add(version + ":" + Trades.text(db.snapshot(version).table(change.getString("table"))));
    }
    return all.toString();
  }

  private void failEachOperation(MemoryDisk.Fault fault) {
    for (int operation = 0; operation < operations; operation++) {
      MemoryDisk disk = new MemoryDisk();
      disk.fail(fault, operation);
      boolean certain = true;
      try {
        run(disk, 0, STEPS.size());
      } catch (MemoryDisk.Crash e) {
        certain = false;
      } catch (QuireException e) {
        assertThat(e).hasMessageContaining(HOME.toString());
        certain = !e.getMessage().contains("unknown") && !e.getMessage().contains("were pruned");
      }
      disk.recover();
      int done = acknowledged;
      List<String> allowed =
          states.subList(done, Math.min(states.size(), done + (certain ? 1 : 2)));
      for (MemoryDisk after :
          List.of(
              disk.afterPowerCut(() -> false),
              disk.afterPowerCut(random::nextBoolean),
              disk.afterPowerCut(random::nextBoolean),
              disk)) {
        String state = describe(after);
        assertThat(state).as("%s at operation %d", fault, operation).isIn(allowed);
        int reached = states.indexOf(state);
        // The next writer carries on, and what it is told is durable is so.
        int end = Math.min(STEPS.size(), reached + 2);
        run(after, reached, end);
        assertThat(describe(after.afterPowerCut(() -> false)))
            .as("going on after %s at operation %d", fault, operation)
            .isEqualTo(states.get(end));
      }
    }
  }

  @Test
  void anErrorLeavesTheOldOrTheNewState() {
    failEachOperation(MemoryDisk.Fault.ERROR);
  }

  @Test
  void soDoesAnErrorFromAnOperationThatTookEffect() {
    failEachOperation(MemoryDisk.Fault.LATE_ERROR);
  }

  @Test
  void soDoesAFullDisk() {
    failEachOperation(MemoryDisk.Fault.FULL);
  }

  @Test
  void soDoesACrash() {
    failEachOperation(MemoryDisk.Fault.CRASH);
  }
}

package quire.io.db;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Row;
import quire.core.Settings;
import quire.core.internal.vector.Table;

/** Fails each file operation of a database's life in turn, in each way. */
class FaultTest {
  private static final Path HOME = MemoryDisk.ROOT.resolve("data/db");
  private static final String EMPTY_LAYOUT_1 = "quire-database\t1\nsequence\t0\nend\t8fcb3124\n";
  private static final List<BiConsumer<Database, DatabaseWriter>> LOADS =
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
  private static final List<BiConsumer<Database, DatabaseWriter>> EDITS =
      List.of(
          (db, writer) -> writer.insert("trade", Trades.of("1z9")),
          (db, writer) ->
              Trades.edit(
                  db,
                  editor -> {
                    editor.delete("trade", Trades.row(0));
                    editor.update("quote", Trades.row(0, Trades.of("7q7")));
                    editor.insert("trade", Table.of(Trades.of("2a8")));
                  }),
          (db, writer) -> writer.compact(),
          (db, writer) ->
              Trades.edit(
                  db,
                  editor -> {
                    editor.rename("quote", "bid");
                    editor.insert("bid", Table.of(Trades.of("5k5")));
                    editor.alter("bid", old -> old.addColumn(Field.of("note", DataType.STRING)));
                  }),
          (db, writer) -> Trades.edit(db, editor -> editor.drop("bid")),
          (db, writer) -> writer.prune(2));
  private static final List<BiConsumer<Database, DatabaseWriter>> STEPS =
      Stream.concat(LOADS.stream(), EDITS.stream()).toList();

  private final int threads = Settings.threads();
  private final List<String> states = new ArrayList<>();
  private final Random random = new Random(1);
  private int acknowledged;

  /** Returns an empty disk, or one with an empty database of layout 1. */
  private static MemoryDisk start(int layout) {
    MemoryDisk disk = new MemoryDisk();
    if (layout == 1) {
      try {
        disk.createFolder(HOME.getParent());
        disk.createFolder(HOME);
        disk.write(
            HOME.resolve("quire.catalog"),
            out -> out.write(EMPTY_LAYOUT_1.getBytes(StandardCharsets.US_ASCII)));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return disk.afterPowerCut(() -> true);
  }

  /** Notes the state after each step, and returns the disk as it was before one of them. */
  private MemoryDisk runWithoutFaults(int layout, int before) {
    // With one thread, an operation has the same number in every run.
    Settings.threads(1);
    states.clear();
    MemoryDisk kept = start(layout);
    MemoryDisk disk = start(layout);
    states.add(describe(disk));
    for (int step = 0; step < STEPS.size(); step++) {
      run(disk, step, step + 1);
      states.add(describe(disk));
      kept = step + 1 == before ? disk.afterPowerCut(() -> true) : kept;
    }
    assertThat(states).doesNotHaveDuplicates();
    return kept;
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
      String table = change.getString("table");
      boolean dropped = table.equals("bid") && change.getLong("rows") == 0;
      all.add(version + ":" + (dropped ? table : Trades.lines(db.snapshot(version).table(table))));
    }
    return all.toString();
  }

  private void failEachOperation(MemoryDisk.Fault fault) {
    // In layout 1 the first edit is also the migration. After it, both are the same.
    failEachOperation(fault, 1, LOADS.size() - 5, LOADS.size() + 2);
    failEachOperation(fault, 2, 0, LOADS.size());
    failEachOperation(fault, 2, LOADS.size(), STEPS.size());
  }

  private void failEachOperation(MemoryDisk.Fault fault, int layout, int from, int to) {
    MemoryDisk start = runWithoutFaults(layout, from);
    MemoryDisk counted = start.afterPowerCut(() -> true);
    run(counted, from, to);
    int operations = counted.operations();
    assertThat(operations).isGreaterThan(50);
    Set<Object> tried = new HashSet<>();
    for (int operation = 0; operation < operations; operation++) {
      MemoryDisk disk = start.afterPowerCut(() -> true);
      disk.fail(fault, operation);
      boolean certain = true;
      try {
        run(disk, from, to);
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
        if (after != disk && !tried.add(List.of(after.content(), allowed))) {
          continue;
        }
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

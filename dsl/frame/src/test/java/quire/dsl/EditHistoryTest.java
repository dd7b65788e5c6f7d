package quire.dsl;

import static org.assertj.core.api.Assertions.assertThat;
import static quire.dsl.Quire.col;
import static quire.dsl.Quire.lit;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.Field;
import quire.core.Schema;
import quire.core.internal.data.Tuning;
import quire.io.db.Database;
import quire.io.db.DatabaseWriter;
import quire.io.db.Partitioning;

/** Holds seeded histories of edits, loads, compactions and restores to lists of rows. */
class EditHistoryTest {
  private static final Schema SCHEMA =
      Schema.of(
          Field.of("id", DataType.LONG),
          Field.of("day", DataType.LONG),
          Field.of("sym", DataType.STRING),
          Field.of("qty", DataType.LONG));
  private static final Comparator<Long> DAYS = Comparator.nullsLast(Comparator.naturalOrder());

  @TempDir Path folder;
  private final Map<Long, List<Trade>> versions = new TreeMap<>();
  private List<Trade> model = new ArrayList<>();
  private Comparator<Trade> order;
  private Random random;
  private long nextId;

  record Trade(long id, Long day, String sym, long qty) {}

  @AfterEach
  void restoreTuning() {
    Tuning.DEFAULT.install();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2})
  void everyVersionAgreesWithTheModel(int seed) {
    for (int trial = 0; trial < Integer.getInteger("quire.trials", 1); trial++) {
      history(seed + 3 * trial);
    }
  }

  private void history(int seed) {
    new Tuning(4, 8).install();
    random = new Random(seed);
    versions.clear();
    model = new ArrayList<>();
    boolean sorted = seed % 3 != 0;
    order = Comparator.comparing(Trade::day, DAYS);
    order =
        sorted
            ? order.thenComparing(Trade::sym, Comparator.nullsLast(Comparator.naturalOrder()))
            : order;
    Path home = folder.resolve("db" + seed);
    Database.open(home)
        .createTable(
            "t",
            SCHEMA,
            sorted ? Partitioning.byValue("day").sortedBy("sym") : Partitioning.byValue("day"));
    for (int step = 0; step < 30; step++) {
      Database db = Database.openExisting(home);
      long version =
          step == 0 || random.nextInt(4) == 0
              ? maintain(db, step == 0 ? 0 : random.nextInt(5))
              : edit(db, seed % 2 == 0);
      assertThat(rows(Quire.read(home.resolve("t"))))
          .as("seed %d, step %d", seed, step)
          .isEqualTo(model);
      assertThat(Frame.of(db.table("t")).filter(col("sym").eq("c")).size())
          .isEqualTo(model.stream().filter(row -> "c".equals(row.sym)).count());
      assertThat(db.rowCount("t")).isEqualTo(model.size());
      versions.put(version, List.copyOf(model));
    }
    Database db = Database.openExisting(home);
    versions.forEach(
        (version, rows) -> {
          assertThat(rows(db.snapshot(version).table("t"))).isEqualTo(rows);
          long other = anyVersion();
          Frame changes = Frame.of(db.changes("t", version, other));
          assertThat(rows(changes.filter(col("change").eq("removed"))))
              .isEqualTo(minus(rows, versions.get(other)));
          assertThat(rows(changes.filter(col("change").eq("added"))))
              .isEqualTo(minus(versions.get(other), rows));
        });
  }

  private long maintain(Database db, int kind) {
    try (DatabaseWriter writer = db.writer()) {
      switch (kind) {
        case 0 -> {
          // An edit between the organize and the publish must not be undone by it.
          List<Trade> rows = fresh(model.isEmpty() ? 300 : 20);
          writer.insert("t", frame(rows));
          writer.organize();
          long qty = random.nextInt(50);
          long edited = Edits.on(db).update("t", col("qty").eq(qty), col("qty").plus(1)).commit();
          change(row -> row.qty == qty, row -> new Trade(row.id, row.day, row.sym, qty + 1));
          versions.put(edited, List.copyOf(model));
          writer.organize();
          add(rows);
          return writer.publish();
        }
        case 1 -> {
          long version = anyVersion();
          model = new ArrayList<>(versions.get(version));
          return writer.restore(version);
        }
        case 2 -> {
          writer.prune(8);
          long newest = db.snapshot().version();
          versions.keySet().removeIf(version -> version <= newest - 8);
          return newest;
        }
        default -> {
          String digest = Frame.of(db.table("t")).digest();
          long version = writer.compact();
          assertThat(Frame.of(db.table("t")).digest()).isEqualTo(digest);
          assertThat(writer.compact()).isEqualTo(version);
          return version;
        }
      }
    }
  }

  private long edit(Database db, boolean compacting) {
    Edits edits = compacting ? Edits.on(db) : Edits.on(db).withoutCompaction();
    for (int i = random.nextInt(3); i >= 0; i--) {
      long qty = random.nextInt(50);
      Expr condition = col("qty").eq(qty);
      Predicate<Trade> test = row -> row.qty == qty;
      List<Trade> rows = fresh(random.nextInt(12) == 0 ? 150 : random.nextInt(6));
      switch (random.nextInt(11)) {
        case 0, 1 -> {
          edits = edits.insert("t", frame(rows));
          add(rows);
        }
        case 2, 3 -> {
          edits = edits.delete("t", condition);
          model.removeIf(test);
        }
        case 4, 5 -> {
          edits = edits.update("t", condition, col("id").mod(50).as("qty"));
          change(test, row -> new Trade(row.id, row.day, row.sym, row.id % 50));
        }
        case 6, 7 -> {
          edits = edits.update("t", condition, lit("c").as("sym"), col("id").mod(3).as("day"));
          change(test, row -> new Trade(row.id, row.id % 3, "c", row.qty));
        }
        case 8, 9 -> {
          Map<Long, Trade> byId = new LinkedHashMap<>();
          for (Trade row : rows) {
            long id = random.nextBoolean() ? row.id : random.nextLong(nextId);
            byId.put(id, new Trade(id, row.day, row.sym, row.qty));
          }
          edits = edits.upsert("t", frame(List.copyOf(byId.values())), "id");
          change(row -> byId.containsKey(row.id), row -> byId.remove(row.id));
          add(List.copyOf(byId.values()));
        }
        default -> {
          List<Trade> day =
              fresh(200).stream().filter(row -> Objects.equals(row.day, qty % 3)).toList();
          edits = edits.replace("t", frame(day));
          model.removeIf(row -> Objects.equals(row.day, qty % 3));
          add(day);
        }
      }
    }
    return edits.commit();
  }

  private void change(Predicate<Trade> test, UnaryOperator<Trade> change) {
    List<Trade> staying = new ArrayList<>();
    List<Trade> moving = new ArrayList<>();
    for (Trade row : model) {
      Trade next = test.test(row) ? change.apply(row) : row;
      (order.compare(row, next) == 0 ? staying : moving).add(next);
    }
    model = staying;
    add(moving);
  }

  private void add(List<Trade> rows) {
    model.addAll(rows);
    model.sort(order);
  }

  private long anyVersion() {
    return List.copyOf(versions.keySet()).get(random.nextInt(versions.size()));
  }

  private List<Trade> fresh(int count) {
    return Stream.generate(
            () ->
                new Trade(
                    nextId++,
                    random.nextInt(20) == 0 ? null : (Long) random.nextLong(3),
                    random.nextInt(20) == 0
                        ? null
                        : List.of("", "a", "c", "cc", "é").get(random.nextInt(5)),
                    random.nextInt(50)))
        .limit(count)
        .toList();
  }

  private static List<Trade> minus(List<Trade> rows, List<Trade> others) {
    Set<Trade> gone = new HashSet<>(others);
    return rows.stream().filter(row -> !gone.contains(row)).toList();
  }

  private static Frame frame(List<Trade> rows) {
    return Frame.ofRecords(Trade.class, rows);
  }

  private static List<Trade> rows(Cursor cursor) {
    return Frame.of(cursor).select(SCHEMA.names()).toRecords(Trade.class);
  }
}

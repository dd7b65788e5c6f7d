package quire.examples.bench;

import static quire.dsl.Quire.col;
import static quire.dsl.Quire.lit;
import static quire.dsl.Quire.sum;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.UnaryOperator;
import quire.core.Column;
import quire.core.DataType;
import quire.core.Series;
import quire.dsl.Edits;
import quire.dsl.Frame;
import quire.dsl.Quire;
import quire.io.db.Database;
import quire.io.db.Partitioning;

/**
 * Opens and scans a table after 1,000 small edits at random places, beside a fresh table of the
 * same rows. Arguments: a new folder, and optionally the rows and the partitions.
 */
public final class EditsBench {
  private static final int EDITS = 1000;
  private static final int ROUNDS = 40;

  private EditsBench() {}

  /** Prints the time of an edit, and the best time of each scan. */
  public static void main(String[] arguments) {
    Path folder = Path.of(arguments[0]);
    int rows = arguments.length > 1 ? Integer.parseInt(arguments[1]) : 10_000_000;
    int partitions = arguments.length > 2 ? Integer.parseInt(arguments[2]) : 10;
    int width = (rows + partitions - 1) / partitions;
    Frame trades =
        Frame.of(
                Column.of("id", DataType.LONG, Series.of(rows, i -> (long) i)),
                Column.of("sym", DataType.STRING, Series.of(rows, i -> "s" + i * 7L % 500)),
                Column.of("qty", DataType.LONG, Series.of(rows, i -> i % 997L)),
                Column.of("price", DataType.DOUBLE, Series.of(rows, i -> i % 9973 / 8.0)))
            .materialize();
    Partitioning partitioning = Partitioning.byRange("id", width).sortedBy("id");
    Database edited = load(folder.resolve("edited"), trades, partitioning);
    Random random = new Random(1);
    long start = System.nanoTime();
    for (int i = 0; i < EDITS; i++) {
      int id = random.nextInt(rows - 3);
      Edits none = Edits.on(edited);
      Edits edits =
          switch (i % 3) {
            case 0 -> none.delete("trade", col("id").between(id, id + 2));
            case 1 -> none.update("trade", col("id").between(id, id + 2), lit(i).as("qty"));
            default -> none.insert("trade", trades.slice(id, id + 3));
          };
      edits.commit();
    }
    System.out.printf("an edit took %.1f ms%n", (System.nanoTime() - start) / 1e6 / EDITS);
    load(folder.resolve("fresh"), Frame.of(edited.table("trade")), partitioning);
    compare("sum", folder, table -> table.agg(sum("qty"), sum("price")));
    compare("filter", folder, table -> table.filter(col("qty").lt(100)).agg(sum("price")));
    compare("group", folder, table -> table.groupBy("sym").agg(sum("qty")));
  }

  private static Database load(Path folder, Frame rows, Partitioning partitioning) {
    Database db = Database.open(folder);
    db.createTable("trade", rows.schema(), partitioning);
    Edits.on(db).insert("trade", rows).commit();
    return db;
  }

  private static void compare(String name, Path folder, UnaryOperator<Frame> query) {
    List<String> sides = List.of("edited", "fresh");
    double[] best = {Double.MAX_VALUE, Double.MAX_VALUE};
    Set<String> answers = new HashSet<>();
    for (int round = 0; round < 2 * ROUNDS; round++) {
      int side = round % 2;
      long start = System.nanoTime();
      answers.add(
          query.apply(Quire.read(folder.resolve(sides.get(side)).resolve("trade"))).digest());
      best[side] = Math.min(best[side], (System.nanoTime() - start) / 1e6);
    }
    if (answers.size() != 1) {
      throw new IllegalStateException("The answers of " + name + " differ");
    }
    System.out.printf(
        "%s: edited %.1f ms, fresh %.1f ms, ratio %.2f%n",
        name, best[0], best[1], best[0] / best[1]);
  }
}

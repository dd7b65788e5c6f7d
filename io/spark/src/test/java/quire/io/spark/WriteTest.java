package quire.io.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static quire.io.spark.Sessions.load;
import static quire.io.spark.Sessions.names;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.FilterFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import quire.core.Column;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.Field;
import quire.core.Series;
import quire.dsl.Frame;
import quire.dsl.Quire;
import quire.io.Shards;

class WriteTest {
  @TempDir static Path home;
  private static SparkSession spark;
  @TempDir Path folder;

  @BeforeAll
  static void start() {
    // Each task gets two attempts.
    spark = Sessions.builder("local[2,2]", home).getOrCreate();
  }

  @AfterAll
  static void stop() {
    spark.stop();
  }

  private Path out() {
    return folder.resolve("out");
  }

  private void save(Dataset<?> rows, String mode) {
    rows.write().format("quire").mode(mode).option("shardRows", 100).save(out().toString());
  }

  private long[] ids() {
    return Quire.read(out()).column("id").toLongArray();
  }

  private static long[] range(long from, long to) {
    return LongStream.range(from, to).toArray();
  }

  /** Returns 1,000 rows in two tasks, whose first attempts fail after they have written volumes. */
  private static Dataset<Long> failing(int attempts) {
    return spark
        .range(0, 1000, 1, 2)
        .filter(
            (FilterFunction<Long>)
                id -> {
                  if (id % 500 == 350 && TaskContext.get().attemptNumber() < attempts) {
                    throw new IllegalStateException("on purpose");
                  }
                  return true;
                });
  }

  @Test
  void everyTypeComesBackTheSame() {
    Frame all = EveryType.frame();
    all.write(folder.resolve("all.isam"));
    load(folder.resolve("all.isam"))
        .repartition(3)
        .sort("id")
        .write()
        .format("quire")
        .save(out().toString());
    assertThat(Quire.read(out()).schema()).isEqualTo(all.schema());
    assertThat(Quire.read(out()).digest()).isEqualTo(all.digest());
  }

  @Test
  void aRetriedTaskLeavesNoRowsTwice() throws IOException {
    save(failing(1), "error");
    assertThat(ids()).isEqualTo(range(0, 1000));
    assertThat(names(out())).hasSize(11);
    assertThat(names(folder)).containsExactly("out");
  }

  @Test
  void aFailedJobChangesNothing() {
    assertThatThrownBy(() -> save(failing(2), "error")).hasMessageContaining("on purpose");
    assertThat(out()).doesNotExist();
    save(spark.range(3), "error");
    for (String mode : List.of("append", "overwrite")) {
      assertThatThrownBy(() -> save(failing(2), mode)).hasMessageContaining("on purpose");
      assertThat(ids()).isEqualTo(range(0, 3));
    }
  }

  @Test
  void eachModeDoesWhatItSays() throws IOException {
    Files.createDirectory(out());
    save(spark.range(0), "append");
    assertThat(ids()).isEmpty();
    save(spark.range(3), "append");
    save(spark.range(3, 5), "append");
    save(spark.range(9), "ignore");
    assertThatThrownBy(() -> save(spark.range(9), "error"))
        .hasMessageContaining("overwrite or append");
    assertThat(ids()).isEqualTo(range(0, 5));
    save(load(out()).where("id > 1").coalesce(1), "overwrite");
    assertThat(ids()).isEqualTo(range(2, 5));
    assertThat(names(out())).hasSize(2);
  }

  @Test
  void anAppendMatchesColumnsByName() {
    Frame.of(
            Cursor.of(
                Column.of(
                    Field.of("id", DataType.LONG).withMetadata("unit", "m"), Series.of(1, i -> 1L)),
                Column.of("at", DataType.TIME, List.of(LocalTime.NOON))))
        .write(out(), Shards.format().columns(1));
    save(spark.sql("select 5L as at, 2L as id"), "append");
    assertThatThrownBy(() -> save(spark.sql("select -1L as at, 3L as id"), "append"))
        .hasStackTraceContaining("no day has nanosecond -1");
    assertThatThrownBy(() -> save(spark.sql("select 5L as at, 'x' as id"), "append"))
        .hasMessageContaining("Cannot append [at:LONG, id:STRING]");
    assertThat(Quire.read(out()).column("at").toList())
        .containsExactly(LocalTime.NOON, LocalTime.ofNanoOfDay(5));
    assertThat(load(out()).count()).isEqualTo(2);
  }

  @Test
  void appendsAtOnceLoseNoRows() {
    save(spark.range(0), "error");
    Stream.of(0, 10, 20, 30)
        .map(
            from ->
                CompletableFuture.runAsync(
                    () -> save(spark.range(from, from + 10), "append"),
                    job -> new Thread(job).start()))
        .toList()
        .forEach(CompletableFuture::join);
    assertThat(ids()).containsExactlyInAnyOrder(range(0, 40));
  }

  @Test
  void whatIsNotAFolderOfShardsIsLeftAlone() throws IOException {
    Files.writeString(Files.createDirectory(out()).resolve("notes.txt"), "mine");
    assertThatThrownBy(() -> save(spark.range(1), "overwrite"))
        .hasMessageContaining("not a folder of shards");
    assertThat(names(out())).containsExactly("notes.txt");
  }

  @Test
  void whatAVolumeCannotHoldIsRefused() {
    Map.of(
            "select array(interval 1 day) as a", "Column 'a' is ARRAY<INTERVAL DAY>",
            "select null as a", "Column 'a' is VOID",
            "select 1 as a, 2 as a", "Two columns would be named 'a'",
            "select cast(x'ff' as string) as a", "not UTF-8")
        .forEach(
            (query, message) ->
                assertThatThrownBy(() -> save(spark.sql(query), "error"))
                    .hasStackTraceContaining(message));
    assertThatThrownBy(
            () -> spark.range(1).write().format("quire").partitionBy("day").save("" + out()))
        .hasMessageContaining("'day'");
    assertThatThrownBy(
            () ->
                spark.range(1).write().format("quire").option("shardRows", "1e6").save("" + out()))
        .hasMessageContaining("shardRows must be a whole number");
    assertThat(out()).doesNotExist();
  }
}

package quire.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Runs the usual commands on a small table. The {@code quire} script has the JVM archive the
 * classes that this loads, so that no later start reads, parses or verifies them.
 */
final class Rehearsal {
  private static final String TABLE =
      """
      day,store,qty,price,at,open
      2024-01-01,north,1,2.50,2024-01-01T10:00:00,true
      2024-01-02,"south, east",,0.25,2024-01-02T11:30:00,false
      """;
  private static final String QUERIES =
      """
      select store, sum(qty), avg(price), count(*), min(day), count(distinct day) from 'a.csv'
        where qty > 0 and store like 'n%' group by all having count(*) > 0 order by 2 desc limit 5;
      with t as (from 'a.csv') select t.*, rank() over (partition by t.store order by t.day),
        case when u.open then round(u.price * 2, 1) end, upper(u.store), year(u.day)
        from t left join 'a.parquet' u on t.store = u.store where t.qty in (1, 2) order by t.day;
      describe 'a.csv';
      """;

  private Rehearsal() {}

  /** Works in the working folder, which is to be an empty one. */
  public static void main(String[] args) throws IOException {
    Startup.begin("sql");
    Files.writeString(Path.of("a.csv"), TABLE);
    for (String other : new String[] {"a.parquet", "a.isam", "a.jsonl"}) {
      run("convert", "a.csv", "-o", other);
      run("head", other);
    }
    run("sql", QUERIES);
    run("sql", "from 'a.csv'", "--output", "b.csv");
    run("head", "a.csv");
    run("describe", "a.csv");
    run("schema", "a.csv");
    run("cat", "a.csv");
    run("--help");
    System.setIn(
        new ByteArrayInputStream("a.groupBy(\"store\").agg(sum(\"qty\"))".getBytes(UTF_8)));
    Main.run("shell", "a.csv");
    System.exit(0);
  }

  private static void run(String... args) {
    if (Main.run(args) != 0) {
      System.exit(1);
    }
  }
}

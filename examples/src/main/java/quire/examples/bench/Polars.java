package quire.examples.bench;

import static quire.dsl.Quire.read;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;
import quire.dsl.Frame;

/** Polars as a second peer on TPC-H. It runs in a process of its own, while this one is idle. */
final class Polars {
  private Polars() {}

  /**
   * Prints Quire's times beside those of Polars, whose answers DuckDB checks too.
   *
   * @param ours what {@link Race#run} has returned for these queries
   */
  static void compare(
      String python, Path script, Path data, Duck duck, List<BenchQuery> queries, Frame ours)
      throws Exception {
    Path answers = Files.createTempDirectory("polars");
    try {
      List<String> command =
          new ArrayList<>(
              List.of(
                  python,
                  script.toString(),
                  data.toString(),
                  answers.toString(),
                  "" + Stopwatch.REPEATS));
      queries.forEach(query -> command.add(query.name()));
      List<String> lines = run(command);
      Stopwatch.heading("parquet", "Quire", "Polars");
      List<Double> ratios = new ArrayList<>();
      for (int i = 0; i < queries.size(); i++) {
        BenchQuery query = queries.get(i);
        Frame answer = read(answers.resolve(query.name() + ".parquet"));
        List<String> names = query.chain().get().schema().names();
        Map<String, String> renamed = new HashMap<>();
        for (String name : answer.schema().names()) {
          renamed.put(name, names.get(renamed.size()));
        }
        duck.answer(query);
        duck.check(query, answer.rename(renamed));
        duck.forget();
        double theirs = Double.parseDouble(lines.get(i).substring(query.name().length()));
        ratios.add(Stopwatch.report(query.name(), ours.get(i).getDouble("milliseconds"), theirs));
      }
      Race.summarise("", queries, ratios);
    } finally {
      PathUtils.deleteDirectory(answers);
    }
  }

  private static List<String> run(List<String> command) throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    List<String> lines = process.inputReader(StandardCharsets.UTF_8).lines().toList();
    if (process.waitFor() != 0) {
      throw new IOException("Polars has failed: " + command);
    }
    return lines;
  }
}

package quire.dsl.limits;

import static quire.dsl.Quire.col;
import static quire.dsl.Quire.rowNumber;
import static quire.dsl.Quire.sum;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import quire.core.DataType;
import quire.core.Series;
import quire.dsl.Frame;

/** Frames of any size that cost nothing to make. */
final class Frames {
  private Frames() {}

  /** Returns a column {@code n} of the row numbers, and a column {@code k} that scrambles them. */
  static Frame numbers(int rows) {
    return Frame.ofColumn("unused", DataType.INT, Series.of(rows, i -> i))
        .select(rowNumber().as("n"))
        .with(col("n").times(2_654_435_761L).mod(1L << 40).as("k"));
  }

  static long total(Frame frame, String column) {
    return frame.agg(sum(column).as("total")).get(0).getLong("total");
  }

  static List<String> names(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.map(file -> file.getFileName().toString()).toList();
    }
  }
}

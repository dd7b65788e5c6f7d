package quire.examples.bench;

import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** The seeded benchmark tables, in several shapes. Groups is shaped like db-benchmark's table. */
enum Shape {
  /** Keys drawn evenly, in no order. */
  PLAIN,
  /** One value in twenty is missing, keys included. */
  NULLS,
  /** Every key ascends. */
  SORTED,
  /** Half of the rows have the first sixteenth of the keys. */
  SKEWED,
  /** As PLAIN, with all text in quotes. */
  QUOTED;

  /** Writes groups.csv, lookup.csv and sales.csv, unless they are there. */
  void write(Path folder, int rows) throws IOException {
    Files.createDirectories(folder);
    int many = Math.max(1, rows / 100);
    write(
        folder.resolve("groups.csv"),
        "id1,id2,id3,id4,id5,id6,v1,v2,v3",
        rows,
        line ->
            line.label("id", 3, line.key(100, 1))
                .label("id", 3, line.key(100, 100))
                .label("id", 10, line.key(many, 1))
                .number(line.key(100, 1))
                .number(line.key(100, 100))
                .number(line.key(many, 1))
                .number(line.upTo(5))
                .number(line.upTo(15))
                .decimal(100_000_000, 6));
    // A tenth of the keys in groups have no partner here.
    write(
        folder.resolve("lookup.csv"),
        "id6,weight",
        many,
        line -> line.always(line.row + 1 + many / 10).decimal(100_000_000, 6));
    // Four years, with no sales on every seventh day.
    List<LocalDate> days =
        IntStream.range(0, 1461)
            .filter(day -> day % 7 != 4)
            .mapToObj(LocalDate.of(2020, 1, 1)::plusDays)
            .toList();
    write(
        folder.resolve("sales.csv"),
        "date,store,item,qty,amount",
        rows,
        line ->
            line.always(days.get((int) ((long) line.row * days.size() / rows)))
                .always(line.text("s", 3, line.key(100, days.size())))
                .always(line.text("item", 2, line.key(50, 100 * days.size())))
                .number(line.upTo(20))
                .decimal(100_000, 2));
  }

  private void write(Path file, String header, int rows, UnaryOperator<Line> fill)
      throws IOException {
    if (Files.exists(file)) {
      return;
    }
    Path partial = file.resolveSibling(file.getFileName() + ".part");
    try (Writer out = Files.newBufferedWriter(partial)) {
      out.write(header + "\n");
      for (Line line = new Line(rows); line.row < rows; line.row++) {
        StringBuilder text = fill.apply(line).text;
        text.setCharAt(text.length() - 1, '\n');
        out.append(text);
        text.setLength(0);
      }
    }
    Files.move(partial, file);
  }

  private final class Line {
    final SplittableRandom random;
    final StringBuilder text = new StringBuilder();
    final int rows;
    int row;

    Line(int rows) {
      this.rows = rows;
      random = new SplittableRandom(rows);
    }

    int upTo(int most) {
      return 1 + random.nextInt(most);
    }

    /** Returns a key from 1 to {@code count}. Sorted, it ascends {@code rounds} times. */
    int key(int count, int rounds) {
      return switch (Shape.this) {
        case SORTED -> 1 + (int) ((long) row * count * rounds / rows % count);
        case SKEWED -> 1 + (int) (count * Math.pow(random.nextDouble(), 4));
        default -> upTo(count);
      };
    }

    String text(String prefix, int digits, int number) {
      String plain = Integer.toString(number);
      String quote = Shape.this == QUOTED ? "\"" : "";
      return quote + prefix + "0".repeat(digits - plain.length()) + plain + quote;
    }

    Line label(String prefix, int digits, int number) {
      return maybe(text(prefix, digits, number));
    }

    Line number(int value) {
      return maybe(value);
    }

    Line decimal(int bound, int scale) {
      return maybe(BigDecimal.valueOf(random.nextInt(bound), scale).toPlainString());
    }

    Line maybe(Object value) {
      return always(Shape.this == NULLS && random.nextInt(20) == 0 ? "" : value);
    }

    Line always(Object value) {
      text.append(value).append(',');
      return this;
    }
  }
}

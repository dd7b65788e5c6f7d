package quire.dsl.internal.render;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lays out strips of escaped text side by side. */
public final class Grid {
  /** The room between two strips. */
  static final int GAP = 2;

  /** One column of a grid: its heading lines, its cells, and the side they keep to. */
  public record Strip(List<String> heading, List<String> cells, boolean right) {
    int width() {
      return Stream.concat(heading.stream(), cells.stream())
          .mapToInt(Terminal::width)
          .max()
          .orElse(0);
    }

    private List<String> lines() {
      int width = width();
      return Stream.of(heading, List.of("-".repeat(width)), cells)
          .flatMap(List::stream)
          .map(text -> Terminal.pad(text, width, right))
          .toList();
    }
  }

  private Grid() {}

  /** Returns the headings, a rule and the cells of equally long strips, without a final newline. */
  public static String of(List<Strip> strips) {
    List<List<String>> columns = strips.stream().map(Strip::lines).toList();
    return IntStream.range(0, columns.isEmpty() ? 0 : columns.get(0).size())
        .mapToObj(
            line ->
                columns.stream()
                    .map(column -> column.get(line))
                    .collect(Collectors.joining(" ".repeat(GAP)))
                    .stripTrailing())
        .collect(Collectors.joining("\n"));
  }
}

package quire.io.internal.outline;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import quire.core.internal.function.text.CellKind;

/** What the first row of a table is, judged by the rows below it. */
enum FirstRow {
  NAMES,
  DATA,
  EITHER;

  private static final Pattern KEY = Pattern.compile("(?i)(.*[ _])?(id|key|name|index|label|code)");

  static FirstRow of(Line line, DataRows body) {
    int[] values = line.columns().filter(column -> line.kind(column).isTyped()).toArray();
    if (values.length == 0 || body.labels(line).length > 0) {
      return NAMES;
    }
    boolean periods = body.isHeadedByPeriods(line) && (!body.rows.isEmpty() || values[0] > 0);
    boolean unlike =
        IntStream.of(values)
            .anyMatch(
                column ->
                    body.kind(column) != CellKind.MISSING
                        && body.kind(column) != line.kind(column));
    if (periods || unlike) {
      return NAMES;
    }
    if (IntStream.of(values).anyMatch(column -> line.kind(column) != CellKind.NUMBER)) {
      return DATA;
    }
    List<String> numbers = IntStream.of(values).mapToObj(line::cell).toList();
    // pandas numbers the columns that have no names.
    if (IntStream.range(0, values.length).allMatch(i -> numbers.get(i).equals(String.valueOf(i)))
        && values.length == line.filled) {
      return NAMES;
    }
    int[] texts = line.columns().filter(column -> line.kind(column) == CellKind.TEXT).toArray();
    if (IntStream.of(texts).anyMatch(column -> belongs(line.cell(column), body, column))
        || numbers.stream().distinct().count() < values.length) {
      return DATA;
    }
    boolean whole = numbers.stream().allMatch(number -> number.matches("\\d+"));
    boolean aboveFractions =
        whole
            && !body.rows.isEmpty()
            && IntStream.of(values)
                .allMatch(column -> body.mostly(row -> row.cell(column).matches(".*[.,].*")));
    if (values[0] == 0) {
      return aboveFractions ? EITHER : DATA;
    }
    double[] sizes = numbers.stream().mapToDouble(FirstRow::number).toArray();
    // A pivot on months or levels has 1, 2, 3 and so on for names, in any order.
    boolean counted =
        whole && sizes.length > 1 && DoubleStream.of(sizes).allMatch(size -> size <= sizes.length);
    if (aboveFractions
        || counted
        || KEY.matcher(line.cell(0)).matches()
        || texts.length == 0
        || isEvenlySpaced(sizes)
        || IntStream.of(texts).anyMatch(column -> standsOut(line.cell(column), body, column))) {
      return NAMES;
    }
    boolean rising =
        sizes.length > 1 && IntStream.range(1, sizes.length).allMatch(i -> sizes[i] > sizes[i - 1]);
    return whole || rising ? body.rows.isEmpty() ? NAMES : EITHER : DATA;
  }

  private static double number(String text) {
    double value = CellKind.number(text, true);
    return Double.isNaN(value) ? CellKind.number(text, false) : value;
  }

  private static boolean isEvenlySpaced(double[] sizes) {
    return sizes.length > 2
        && IntStream.range(2, sizes.length)
            .allMatch(i -> Math.abs((sizes[i] - sizes[i - 1]) / (sizes[1] - sizes[0]) - 1) < 1e-6);
  }

  /** Returns whether text recurs below, or is a code of the same shape as one there. */
  private static boolean belongs(String text, DataRows body, int column) {
    return body.cells(column).anyMatch(cell -> shape(cell).equals(shape(text)));
  }

  /** Returns whether text is a word above codes, or above words that all have a capital. */
  private static boolean standsOut(String text, DataRows body, int column) {
    return body.rows.size() > 1
        && body.kind(column) == CellKind.TEXT
        && ((shape(text).equals(text)
                && body.cells(column).noneMatch(cell -> shape(cell).equals(cell)))
            || (Character.isLowerCase(text.charAt(0))
                && body.cells(column).allMatch(cell -> Character.isUpperCase(cell.charAt(0)))));
  }

  private static String shape(String text) {
    return text.replaceAll("\\d+", "\0");
  }
}

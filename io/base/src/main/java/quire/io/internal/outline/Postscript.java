package quire.io.internal.outline;

import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import quire.core.internal.function.text.CellKind;

/** Finds the totals and notes under a table. */
public final class Postscript {
  private static final int MOST_LINES = 60;
  private static final int WORDS_IN_SENTENCE = 4;
  private static final Pattern TOTAL =
      Pattern.compile(
          "(?iu)(grand |overall )?(totals?|sum|summe|gesamt\\w*|insgesamt|totaal|totale|totalt|totaux|razem|итого|合計|合计|总计)( ?:| \\(.*\\))?");
  private static final Pattern SUMMARY =
      Pattern.compile(
          "(?i)all( .*)?|.*\\btotals?\\b.*|average|avg|mean|median|min(imum)?|max(imum)?|count");
  private static final Pattern NOTE =
      Pattern.compile(
          "(?is)(sources?|(foot)?notes?|quelle|hinweis|fuente)( \\d+)?\\h*(:.*)?|(©|copyright\\b|# |[*†]+ ?\\w.* |[(\\[]?\\w[)\\]] ).*|\\(?\\d+ (rows?|records?)\\b.*|[-=_]{3}[-=_ ]*|end( of .*)?|eof|\\x1A");

  /** Hands over every row of the table that starts before a line. */
  @FunctionalInterface
  public interface Rows {
    void before(Line end, Consumer<Line> visitor);
  }

  private Postscript() {}

  /**
   * Returns how many of the last lines of a table are rows of data. The others are under it.
   *
   * @param rows is used only to check a row that may hold totals
   * @throws quire.core.QuireException if a row is called a total, and may or may not be one
   */
  public static int start(List<Line> lines, Rows rows, HeaderRows.Places places) {
    int first = lines.size();
    while (first > Math.max(1, lines.size() - MOST_LINES)
        && mayBeUnder(lines.get(first - 1), lines.get(0))) {
      first--;
    }
    for (int start = first; start < lines.size(); start++) {
      DataRows body = DataRows.before(lines, start);
      Line line = lines.get(start);
      if (isRestUnder(lines, start, body)
          && (isNote(line, body, body.isApart(line)) || isTotals(line, body, rows, places))) {
        return start;
      }
    }
    return lines.size();
  }

  /** A quick test, against an earlier row, that is false for the last line of a plain table. */
  public static boolean mayBeUnder(Line line, Line sample) {
    boolean text = line.kind(0) == CellKind.TEXT;
    return line.filled == 1
        || line.kind(0) == CellKind.MISSING
        || isSummary(line)
        || NOTE.matcher(line.cell(0)).matches()
        || (text && (!line.hasValue() || sample.kind(0).isTyped()));
  }

  private static boolean isRestUnder(List<Line> lines, int start, DataRows body) {
    boolean apart =
        body.isApart(lines.get(start))
            || !isNote(lines.get(start), body, false)
            || NOTE.matcher(lines.get(start).cell(0)).matches();
    for (Line line : lines.subList(start + 1, lines.size())) {
      apart |= body.isApart(line);
      if (!isNote(line, body, apart) && !isSummary(line)) {
        return false;
      }
    }
    return true;
  }

  private static String label(Line line) {
    return line.cell(line.first());
  }

  private static boolean isSummary(Line line) {
    String label = label(line);
    return label.length() < 60
        && (TOTAL.matcher(label).matches() || SUMMARY.matcher(label).matches());
  }

  private static boolean isNote(Line line, DataRows body, boolean apart) {
    String text = line.cell(0);
    boolean keyIsTyped = body.kind(0).isTyped();
    boolean severalColumns = body.mostly(row -> row.extent > 1);
    if (line.kind(0).isTyped() || text.isEmpty() || !(severalColumns || keyIsTyped)) {
      return false;
    }
    if (NOTE.matcher(text).matches()
        && body.cells(0).noneMatch(cell -> NOTE.matcher(cell).matches())) {
      return line.filled == 1
          ? severalColumns || apart || text.contains(" ")
          : keyIsTyped || text.contains(":") || (apart && !body.fits(line));
    }
    if (body.fits(line)) {
      return apart
          && keyIsTyped
          && line.kind(0) == CellKind.TEXT
          && (text.endsWith(":") || 2 * line.filled <= body.rows.get(0).filled);
    }
    int words = words(text);
    boolean sentence =
        words >= WORDS_IN_SENTENCE && body.cells(0).allMatch(cell -> 2 * words(cell) <= words);
    if (!severalColumns) {
      return sentence && apart;
    }
    if (line.filled > 1 && body.typed().findAny().isEmpty()) {
      return false;
    }
    if (keyIsTyped) {
      return apart || words > 1;
    }
    // A long name with no values after it is a row, unless it looks like no other row.
    boolean unsplit = line.cells.size() == 1;
    return apart
        ? sentence
            || (line.filled == 1 && (words > 2 || text.contains(":") || (unsplit && words > 1)))
        : sentence && (unsplit || text.endsWith(".") || words >= 2 * WORDS_IN_SENTENCE);
  }

  private static int words(String text) {
    return 1 + (int) text.chars().filter(c -> c == ' ').count();
  }

  private static boolean isTotals(Line line, DataRows body, Rows rows, HeaderRows.Places places) {
    int[] numbers =
        line.columns()
            .filter(
                column ->
                    line.kind(column) == CellKind.NUMBER && body.kind(column) == CellKind.NUMBER)
            .toArray();
    boolean unlabelled =
        line.first() > 0
            && numbers.length == line.filled
            && body.cells(0).count() == body.rows.size();
    if (numbers.length == 0 || !(isSummary(line) || unlabelled)) {
      return false;
    }
    int column = line.first();
    boolean called = TOTAL.matcher(label(line)).matches();
    if (!unlabelled && body.cells(column).anyMatch(label(line)::equals)) {
      return false;
    }
    if (!unlabelled && (body.kind(column).isTyped() || (called && body.isApart(line)))) {
      return true;
    }
    if (IntStream.of(numbers).noneMatch(each -> isLargest(line, body, each)) && !called) {
      return false;
    }
    Sums sums = new Sums(line, numbers, unlabelled ? -1 : column);
    rows.before(line, sums::add);
    if (sums.isLabelUsed()) {
      return false;
    }
    if (called ? sums.anyAgrees() : sums.mostAgree()) {
      return true;
    }
    if (called && IntStream.of(numbers).anyMatch(each -> isLargest(line, body, each))) {
      throw places.refusal(
          line,
          "it is called '"
              + label(line)
              + "', but is not the sum of the rows above. Set skipFooter to the number of lines to leave out at the end, or to 0 to keep all");
    }
    return false;
  }

  private static boolean isLargest(Line line, DataRows body, int column) {
    return IntStream.of(0, 1)
        .anyMatch(
            mark -> {
              double own = CellKind.number(line.cell(column), mark == 0);
              return body.cells(column).allMatch(cell -> CellKind.number(cell, mark == 0) < own);
            });
  }
}

package quire.io.internal.fixed;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import quire.core.internal.function.text.Spans;
import quire.core.internal.vector.Scan;
import quire.io.internal.TextSource;
import quire.io.internal.outline.DataRows;
import quire.io.internal.outline.HeaderRows;
import quire.io.internal.outline.Line;
import quire.io.internal.outline.Postscript;

/** Finds the lines of fixed-width text that stand above and under its rows. */
final class Margins {
  private static final int SAMPLE = 120;
  private static final Pattern RULE = Pattern.compile("[-=_+| ]*[-=_]{3}[-=_+| ]*");

  /** The lines that were found not to be data. */
  final List<Line> leftOut = new ArrayList<>();

  /** The first rows of data. */
  final List<Line> sample;

  /** Where the rows of data start and end. */
  final long start;

  final long end;

  private final TextSource source;
  private final List<RecordPlaces> pieces;
  private final FixedOptions options;
  private final HeaderRows.Places places;

  /** A row of one piece. */
  private record Place(RecordPlaces records, int row) {
    long offset() {
      return records.offset(row);
    }

    long end() {
      return records.end(row);
    }
  }

  Margins(TextSource source, List<RecordPlaces> pieces, FixedOptions options) {
    this.source = source;
    this.pieces = pieces;
    this.options = options;
    places = new HeaderRows.Places(source.name, source::lineAt);
    long count = pieces.stream().mapToLong(RecordPlaces::count).sum();
    List<Line> head = lines(0, Math.min(count, SAMPLE));
    int top = Boolean.FALSE.equals(options.header) ? 0 : top(head);
    leftOut.addAll(head.subList(0, top));
    long first = Math.max(top, count - SAMPLE);
    List<Line> tail = count <= SAMPLE ? head.subList(top, head.size()) : lines(first, count);
    Postscript.Rows rows =
        (last, visitor) -> {
          for (long row = top; row < count; row += SAMPLE) {
            lines(row, Math.min(count, row + SAMPLE)).stream()
                .filter(line -> line.from < last.from)
                .forEach(visitor);
          }
        };
    int kept =
        options.skipFooter != null
            ? tail.size()
            : Postscript.start(tail.stream().map(this::unsplitIfProse).toList(), rows, places);
    leftOut.addAll(tail.subList(kept, tail.size()));
    start = top < count ? place(top).offset() : source.size;
    end = kept < tail.size() ? tail.get(kept).from : source.size;
    sample = head.subList(top, head.size()).stream().filter(line -> line.from < end).toList();
  }

  private Place place(long row) {
    long rest = row;
    int piece = 0;
    while (rest >= pieces.get(piece).count()) {
      rest -= pieces.get(piece++).count();
    }
    return new Place(pieces.get(piece), (int) rest);
  }

  private List<Line> lines(long from, long to) {
    List<Line> lines = new ArrayList<>();
    Scan scan = new Scan();
    for (long row = from; row < to; row++) {
      Place at = place(row);
      List<String> cells = new ArrayList<>();
      for (FixedOptions.Slot slot : options.fields) {
        Spans cut = RecordField.cells(at.records, scan.seek(at.row, 1), slot.from(), slot.to());
        cells.add(Spans.string(cut.data, cut.get(0)).strip());
      }
      lines.add(new Line(at.offset(), at.end(), cells, row > 0 && isBlankBefore(row)));
    }
    return lines;
  }

  private boolean isBlankBefore(long row) {
    long gap = place(row - 1).end();
    long next = place(row).offset();
    return next - gap > 2 || (next - gap == 2 && !source.text(gap, next).equals("\r\n"));
  }

  private String text(Line line) {
    return source.text(line.from, Math.min(line.to, line.from + 1000)).strip();
  }

  /**
   * Returns a line whole if it has no value and no padding, since the fields cut a note at random.
   */
  private Line unsplitIfProse(Line line) {
    return line.hasValue() || line.filled == 0 || text(line).contains("  ")
        ? line
        : new Line(line.from, line.to, List.of(text(line)), line.afterBlank);
  }

  /** Returns how many lines are comments, titles, names, rules or units. */
  private int top(List<Line> lines) {
    DataRows body = DataRows.from(lines, lines.size() - Math.min(20, (lines.size() + 1) / 2));
    if (body.typed().findAny().isEmpty()) {
      return !lines.isEmpty() && isNames(lines.get(0)) ? 1 : 0;
    }
    Line last = lines.get(lines.size() - 1);
    boolean rowsHaveHash = body.fits(last) && text(last).startsWith("#");
    int top = 0;
    int at = 0;
    for (; at < lines.size() - 1; at++) {
      Line line = lines.get(at);
      String text = text(line);
      boolean comment =
          top == at
              && !rowsHaveHash
              && (text.equals("#")
                  || text.startsWith("# ")
                  || (text.startsWith("#") && !body.fits(line) && body.labels(line).length > 0));
      boolean title =
          options.header == null
              && lines.get(at + 1).afterBlank
              && !last.afterBlank
              && !body.fits(line)
              && line.filled > 0;
      if (comment
          || title
          || isNames(line)
          || (RULE.matcher(text).matches() && line.filled > 1)
          || (top == at && at > 0 && HeaderRows.isUnits(line))) {
        top = at + 1;
      } else if (body.fits(line)) {
        break;
      }
    }
    for (Line line : lines.subList(top, at)) {
      int labels = body.labels(line).length;
      // One word above the only field of values is in doubt only right above several rows.
      boolean alone =
          at == top + 1 && body.typed().count() == 1 && lines.size() > 3 && line.filled > 1;
      if (labels > (alone ? 0 : 1)) {
        throw places.refusal(
            line,
            "it has text where the rows below have values, as a title or a header would. Set skipLines to %s to leave it out, or header to false to keep it as data"
                .formatted(
                    source.lineAt(lines.get(at).from)
                        - (Boolean.TRUE.equals(options.header) ? 2 : 1)));
      }
    }
    return top;
  }

  private boolean isNames(Line line) {
    return IntStream.range(0, options.fields.size())
        .allMatch(i -> line.cell(i).equalsIgnoreCase(options.fields.get(i).name()));
  }
}

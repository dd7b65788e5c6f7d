package quire.io.internal.csv;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import quire.core.QuireException;
import quire.io.internal.TextSource;
import quire.io.internal.outline.Line;
import quire.io.internal.outline.Preamble;

/**
 * The first lines of a source as one dialect sees them: where the table starts, and how it looks.
 */
final class Probe {
  private static final int MOST_COMMENTS = 10_000;
  private static final int MOST_LINES = 100;
  private static final int LEAST_LINES = 4;
  private static final int ENOUGH_BYTES = 1 << 16;
  private static final int SAMPLE_ROWS = 20;

  final Dialect dialect;

  /** The lines above the table. */
  final List<Line> preamble;

  /** The first lines of the table, from its header on. */
  final List<Line> table;

  /** Whether every field of the table's first line, but the first, starts with a space. */
  final boolean spaced;

  /** Why no more lines could be read, if they could not. */
  @Nullable QuireException failure;

  private final boolean loose;
  // Whether the header, or a table that stands apart below it, has several fields.
  private boolean splits;
  // Whether a blank or unsplit line follows the header, as one follows a title.
  private boolean standsApart;
  // Whether the rows below the header agree with it.
  private boolean consistent = true;

  Probe(TextSource source, long start, Dialect dialect, CsvOptions options) {
    this.dialect = dialect;
    RecordReader reader = new RecordReader(source, start, dialect, options);
    List<Line> lines = new ArrayList<>();
    BitSet spacedLines = new BitSet();
    BitSet looseLines = new BitSet();
    reader.expectComments = options.headerRows == null;
    int comments = 0;
    try {
      for (Line line = reader.next(); line != null; line = reader.next()) {
        spacedLines.set(lines.size(), reader.spaced);
        looseLines.set(lines.size(), reader.loose);
        reader.expectComments &= line.cell(0).startsWith("#") && comments < MOST_COMMENTS;
        comments += reader.expectComments && line.to - line.from < ENOUGH_BYTES ? 1 : 0;
        lines.add(line);
        int count = lines.size() - comments;
        if (count >= MOST_LINES
            || (count >= LEAST_LINES && line.to - lines.get(comments).from > ENOUGH_BYTES)) {
          break;
        }
      }
    } catch (QuireException reportedByTheReader) {
      failure = reportedByTheReader;
    }
    int top =
        options.headerRows != null
            ? 0
            : options.hasHeader()
                ? Preamble.of(lines, options.guessesRows())
                : Preamble.afterComments(lines);
    preamble = lines.subList(0, top);
    table = lines.subList(top, lines.size());
    spaced = spacedLines.get(top);
    loose = looseLines.get(top);
    if (!table.isEmpty()) {
      judge();
    }
  }

  private void judge() {
    Line header = table.get(0);
    int width = header.cells.size();
    List<Line> rows = table.subList(1, Math.min(table.size(), 1 + SAMPLE_ROWS));
    splits =
        width > 1
            || table.stream()
                .limit(SAMPLE_ROWS)
                .filter(row -> row.filled > 1)
                .findFirst()
                .filter(row -> row.afterBlank)
                .isPresent();
    standsApart = !rows.isEmpty() && (rows.get(0).afterBlank || rows.get(0).cells.size() == 1);
    consistent =
        (failure == null || rows.size() == SAMPLE_ROWS)
            && 2 * rows.stream().filter(row -> row.cells.size() == 1).count() <= rows.size()
            && rows.stream()
                .allMatch(row -> row.cells.size() <= width + (row.cell(width).isEmpty() ? 1 : 0));
  }

  /** Returns whether no other delimiter could rank above this one. */
  private boolean isBeyondDoubt(TextSource source) {
    if (!splits || !consistent || standsApart || loose || !preamble.isEmpty()) {
      return false;
    }
    String header = source.text(table.get(0).from, table.get(0).to);
    return header.indexOf(';') < 0 && header.indexOf('\t') < 0;
  }

  /** Returns the view of the delimiter that splits the header, and by default of the comma. */
  static Probe best(TextSource source, long start, CsvOptions options) {
    Probe commas = new Probe(source, start, Dialect.of(',', options), options);
    if (commas.isBeyondDoubt(source)) {
      return commas;
    }
    List<Probe> all =
        List.of(
            commas,
            new Probe(source, start, Dialect.of(';', options), options),
            new Probe(source, start, Dialect.of('\t', options), options));
    Comparator<Probe> bestFirst =
        Comparator.<Probe, Boolean>comparing(probe -> !probe.consistent)
            .thenComparing(probe -> probe.standsApart)
            .thenComparing(probe -> probe.loose)
            .thenComparing(probe -> probe.table.get(0).from)
            .thenComparing(probe -> probe.dialect.delimiter() != '\t')
            .thenComparing(probe -> -probe.table.get(0).cells.size());
    List<Probe> splitting = all.stream().filter(probe -> probe.splits).sorted(bestFirst).toList();
    if (splitting.isEmpty()) {
      Probe bars = new Probe(source, start, Dialect.of('|', options), options);
      return bars.splits && bars.consistent ? bars : commas;
    }
    if (splitting.size() > 1
        && splitting.get(0).consistent
        && bestFirst.compare(splitting.get(0), splitting.get(1)) == 0) {
      throw new QuireException(
          "Cannot read line %s of %s: commas and semicolons split it and the rows below alike. Set the delimiter"
              .formatted(source.lineAt(splitting.get(0).table.get(0).from), source.name));
    }
    return splitting.get(0);
  }
}

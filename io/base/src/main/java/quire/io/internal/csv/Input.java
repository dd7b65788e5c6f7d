package quire.io.internal.csv;

import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import quire.core.DataType;
import quire.core.QuireException;
import quire.io.internal.Headers;
import quire.io.internal.TextSource;
import quire.io.internal.outline.HeaderRows;
import quire.io.internal.outline.Line;

/**
 * A source whose opening and closing lines have been understood.
 *
 * @param source ends where the rows do
 * @param start the offset of the first row
 * @param sample the first rows
 * @param leftOut the lines under the names or under the rows that were found not to be data
 * @param commented whether lines that start with {@code #} stand above the table
 * @param transcribed whether the source is a {@link Transcript}
 */
record Input(
    TextSource source,
    Dialect dialect,
    List<String> names,
    long start,
    HeaderRows heading,
    List<Line> sample,
    List<Line> leftOut,
    boolean commented,
    boolean transcribed) {
  private static final Pattern SEP_LINE = Pattern.compile("(?i)\"?sep=([\t -~])\"?(\r\n|\r|\n)");

  /** Finds the dialect, the header and the last row of a source. */
  static Input of(TextSource original, CsvOptions options) throws IOException {
    TextSource source =
        options.skipFooter == null ? original : original.withoutLast(options.skipFooter);
    long start = source.skip(options.skipLines);
    Character delimiter = options.delimiter;
    Matcher sep = SEP_LINE.matcher(source.text(start, Math.min(source.size, start + 10)));
    if (sep.lookingAt()) {
      start += sep.end();
      delimiter = delimiter == null ? sep.group(1).charAt(0) : delimiter;
    }
    if (options.needsCommons()) {
      if (delimiter == null) {
        boolean known = options.commons != null;
        delimiter = known ? ',' : (char) Probe.best(source, start, options).dialect.delimiter();
      }
      source = Transcript.of(source, start, options.toCommons(delimiter));
      return of(source, new Probe(source, 0, Transcript.DIALECT, options), options, 0);
    }
    Probe probe =
        delimiter == null
            ? Probe.best(source, start, options)
            : new Probe(source, start, Dialect.of(delimiter, options), options);
    if (probe.spaced) {
      probe = new Probe(source, start, probe.dialect.withPadding(), options);
    }
    return of(source, probe, options, start);
  }

  private static Input of(TextSource source, Probe probe, CsvOptions options, long first) {
    check(source, probe, options);
    boolean transcribed = options.needsCommons();
    HeaderRows.Places places =
        new HeaderRows.Places(source.name, at -> line(source, transcribed, at));
    List<Line> lines = probe.table;
    HeaderRows heading = heading(lines, options, places);
    List<String> given = options.names;
    if (heading.rows() > 0 && !given.isEmpty() && given.size() != heading.names().size()) {
      throw new QuireException(
          "Cannot read %s: its header has %s fields, but %s names are given"
              .formatted(source.name, heading.names().size(), given.size()));
    }
    long start =
        heading.rows() > 0
            ? lines.get(heading.rows() - 1).to
            : probe.preamble.isEmpty() ? first : lines.get(0).from;
    List<Line> sample = lines.subList(heading.rows(), lines.size());
    boolean guess = options.skipFooter == null && !options.keepBlankRows && options.guessesRows();
    List<Line> footer =
        guess ? Tail.footer(source, start, probe.dialect, options, places) : List.of();
    long end = footer.isEmpty() ? source.size : footer.get(0).from;
    return new Input(
        source.upTo(end),
        probe.dialect,
        given.isEmpty() ? Headers.distinct(heading.names()) : given,
        start,
        heading,
        sample.stream().filter(line -> line.from < end).toList(),
        Stream.concat(heading.labels().stream(), footer.stream()).toList(),
        !probe.preamble.isEmpty() && probe.preamble.get(0).cell(0).startsWith("#"),
        transcribed);
  }

  private static void check(TextSource source, Probe probe, CsvOptions options) {
    if (probe.table.isEmpty() && probe.failure != null) {
      throw probe.failure;
    }
    if (probe.table.isEmpty() && (options.hasHeader() || options.names.isEmpty())) {
      throw new QuireException(
          "Cannot read "
              + source.name
              + ": it is empty"
              + (options.skipLines > 0 ? " after skipLines" : ""));
    }
    if (!probe.preamble.isEmpty() && probe.preamble.get(0).cell(0).startsWith("```")) {
      throw new QuireException(
          "Cannot read "
              + source.name
              + ": it is inside a Markdown code fence. Remove the lines of ```");
    }
  }

  private static HeaderRows heading(
      List<Line> lines, CsvOptions options, HeaderRows.Places places) {
    if (lines.isEmpty()) {
      return new HeaderRows(options.names, 0, List.of());
    }
    if (!options.hasHeader() || options.headerRows != null) {
      return HeaderRows.of(lines, options.headerRows == null ? 0 : options.headerRows);
    }
    List<String> first = lines.get(0).cells;
    if (!options.guessesRows()
        || first.stream().allMatch(name -> DataType.STRING.equals(options.types.get(name)))) {
      return HeaderRows.of(lines, 1);
    }
    boolean named = options.header != null || options.mentioned().anyMatch(first::contains);
    // A table that starts right after the limit is not read, so it can raise no doubt.
    int seen = (int) Math.min(lines.size(), Math.min(options.limit, lines.size()) + 1);
    boolean endsThere =
        seen < lines.size() && lines.get(seen - 1).hasValue() && !lines.get(seen).hasValue();
    return HeaderRows.find(endsThere ? lines.subList(0, seen) : lines, named, places);
  }

  /** Returns whether the header ends in a delimiter, which may be a mere trailing one. */
  boolean unnamedLast(CsvOptions options) {
    int width = heading.names().size();
    return options.names.isEmpty()
        && width > 1
        && (heading.rows() > 0 ? heading.names().get(width - 1) : sample.get(0).cell(width - 1))
            .isEmpty();
  }

  /** Returns the number of the line on which a record starts. */
  long line(long offset) {
    return line(source, transcribed, offset);
  }

  private static long line(TextSource source, boolean transcribed, long offset) {
    return transcribed ? Transcript.line(source, offset) : source.lineAt(offset);
  }

  String where(long offset) {
    return "line " + line(offset) + " of " + source.name;
  }
}

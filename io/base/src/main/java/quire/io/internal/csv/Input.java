package quire.io.internal.csv;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import quire.core.QuireException;
import quire.io.internal.Headers;
import quire.io.internal.TextSource;

/**
 * A source whose opening lines have been understood.
 *
 * @param start the offset of the first row
 * @param unnamedLast whether the header ends in a delimiter, which may be a mere trailing one
 * @param transcribed whether the source is a {@link Transcript}
 */
record Input(
    TextSource source,
    Dialect dialect,
    List<String> names,
    long start,
    boolean unnamedLast,
    boolean transcribed) {
  private static final Pattern SEP_LINE = Pattern.compile("(?i)\"?sep=([\t -~])\"?(\r\n|\r|\n)");
  private static final Comparator<Probe> BEST_FIRST =
      Comparator.<Probe, Boolean>comparing(probe -> !probe.consistent)
          .thenComparing(probe -> probe.standsApart)
          .thenComparing(probe -> requireNonNull(probe.header).loose())
          .thenComparing(probe -> requireNonNull(probe.header).from())
          .thenComparing(probe -> probe.dialect.delimiter() != '\t')
          .thenComparing(probe -> -requireNonNull(probe.header).fields().size());

  /** Finds the dialect and the header of a source. */
  static Input of(TextSource original, CsvOptions options) throws IOException {
    TextSource source = original;
    long start = source.skip(options.skipLines);
    Character delimiter = options.delimiter;
    Matcher sep = SEP_LINE.matcher(source.text(start, Math.min(source.size, start + 10)));
    if (sep.lookingAt()) {
      start += sep.end();
      delimiter = delimiter == null ? sep.group(1).charAt(0) : delimiter;
    }
    Probe probe;
    if (options.needsCommons()) {
      if (delimiter == null) {
        boolean known = options.commons != null;
        delimiter = known ? ',' : (char) detect(source, start, options).dialect.delimiter();
      }
      source = Transcript.of(source, start, options.toCommons(delimiter));
      probe = new Probe(source, 0, Transcript.DIALECT, options);
    } else {
      probe =
          delimiter == null
              ? detect(source, start, options)
              : new Probe(source, start, Dialect.of(delimiter, options), options);
      if (probe.header != null && probe.header.spaced()) {
        probe = new Probe(source, start, probe.dialect.withPadding(), options);
      }
    }
    return of(source, probe, options, source == original ? start : 0);
  }

  private static Input of(TextSource source, Probe probe, CsvOptions options, long start) {
    if (probe.failure != null) {
      throw probe.failure;
    }
    boolean transcribed = options.needsCommons();
    Probe.Line header = probe.header;
    List<String> given = options.names;
    if (!options.header && !given.isEmpty()) {
      return new Input(source, probe.dialect, given, start, false, transcribed);
    }
    if (header == null || probe.fenced) {
      throw new QuireException(
          "Cannot read "
              + source.name
              + (header != null
                  ? ": it is inside a Markdown code fence. Remove the lines of ```"
                  : ": it is empty" + (options.skipLines > 0 ? " after skipLines" : "")));
    }
    int width = header.fields().size();
    if (!given.isEmpty() && given.size() != width) {
      throw new QuireException(
          "Cannot read %s: its header has %s fields, but %s names are given"
              .formatted(source.name, width, given.size()));
    }
    List<String> names = options.header ? header.fields() : Collections.nCopies(width, "");
    return new Input(
        source,
        probe.dialect,
        given.isEmpty() ? Headers.distinct(names) : given,
        options.header ? header.to() : start,
        given.isEmpty() && width > 1 && header.fields().get(width - 1).isEmpty(),
        transcribed);
  }

  /** Returns the view of the delimiter that splits the header, and by default of the comma. */
  private static Probe detect(TextSource source, long start, CsvOptions options) {
    List<Probe> all =
        Stream.of(',', ';', '\t')
            .map(delimiter -> new Probe(source, start, Dialect.of(delimiter, options), options))
            .toList();
    List<Probe> splitting = all.stream().filter(probe -> probe.splits).sorted(BEST_FIRST).toList();
    if (splitting.isEmpty()) {
      Probe bars = new Probe(source, start, Dialect.of('|', options), options);
      return bars.splits && bars.consistent ? bars : all.get(0);
    }
    if (splitting.size() > 1
        && splitting.get(0).consistent
        && BEST_FIRST.compare(splitting.get(0), splitting.get(1)) == 0) {
      throw new QuireException(
          "Cannot read line %s of %s: commas and semicolons split it and the rows below alike. %s"
              .formatted(
                  source.lineAt(requireNonNull(splitting.get(0).header).from()),
                  source.name,
                  "Set the delimiter"));
    }
    return splitting.get(0);
  }

  /** Returns the number of the line on which a record starts. */
  long line(long offset) {
    return transcribed ? Transcript.line(source, offset) : source.lineAt(offset);
  }

  String where(long offset) {
    return "line " + line(offset) + " of " + source.name;
  }
}

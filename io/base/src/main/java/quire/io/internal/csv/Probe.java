package quire.io.internal.csv;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import quire.core.QuireException;
import quire.core.internal.function.text.Spans;
import quire.io.internal.Streams;
import quire.io.internal.TextSource;
import quire.io.internal.Utf8;

/** The first lines of a source as one dialect sees them: which is the header, and what follows. */
final class Probe {
  static final int MOST_COLUMNS = 100_000;
  private static final int MOST_TITLES = 20;
  private static final int SAMPLE_ROWS = 20;
  private static final int WINDOW = 1 << 16;
  private static final Pattern NUMBER = Pattern.compile("[-+]?[.,]?\\d[\\d.,]*([eE][-+]?\\d+)?");

  /**
   * A record.
   *
   * @param fields their text, trimmed unless quoted
   * @param spaced whether every field but the first starts with a space
   * @param loose whether a quote is in an unquoted field, as when another delimiter is the right
   *     one
   */
  record Line(long from, long to, List<String> fields, boolean spaced, boolean loose) {
    long filled() {
      return fields.stream().filter(field -> !field.isEmpty()).count();
    }

    boolean isTitle() {
      return filled() == 1 && !fields.get(0).isEmpty();
    }

    boolean isNames() {
      return filled() > 1 && fields.stream().noneMatch(field -> NUMBER.matcher(field).matches());
    }
  }

  final Dialect dialect;

  /** The header, or the first row where there is none; null if there is neither. */
  @Nullable Line header;

  /** Why there is no header, unless the source is blank. */
  @Nullable QuireException failure;

  /** Whether the header, or a table that stands apart below it, has several fields. */
  boolean splits;

  /** Whether a blank line follows the header, as one follows a title. */
  boolean standsApart;

  /** Whether the rows below the header agree with it. */
  boolean consistent = true;

  boolean fenced;

  private final TextSource source;
  private final boolean allowNul;
  private final Tokenizer tokenizer = new Tokenizer();
  private long[] cells = new long[0];
  private long offset;
  private boolean afterBlank;

  Probe(TextSource source, long start, Dialect dialect, CsvOptions options) {
    this.source = source;
    this.dialect = dialect;
    allowNul = options.charset != null;
    seek(start, WINDOW);
    try {
      header = next();
    } catch (QuireException e) {
      failure = e;
    }
    if (header != null) {
      splits = header.fields.size() > 1;
      try {
        Line found = options.header && header.isTitle() ? skipTitles(header) : header;
        header = found;
        splits |= found.fields.size() > 1;
        sample(found);
      } catch (QuireException reportedByTheReader) {
        consistent = false;
      }
    }
    tokenizer.data = new byte[0];
  }

  private Line skipTitles(Line first) {
    Line line = first;
    for (int titles = 0; line != null && line.isTitle() && titles < MOST_TITLES; titles++) {
      line = NUMBER.matcher(line.fields.get(0)).matches() && titles > 0 ? null : next();
    }
    if (line == null || line.filled() < 2) {
      return first;
    }
    boolean apart = afterBlank;
    splits |= apart;
    // In a list of one column, a line with a stray delimiter is not a header.
    Line below = apart || splits ? line : next();
    if (!line.isNames() || below == null || below.fields.size() < 2) {
      return first;
    }
    fenced = first.fields.get(0).startsWith("```");
    return line;
  }

  private void sample(Line top) {
    seek(top.to, WINDOW);
    int rows = 0;
    int unsplit = 0;
    for (; rows < SAMPLE_ROWS && offset - top.to < WINDOW; rows++) {
      Line line = next();
      if (line == null) {
        break;
      }
      standsApart |= rows == 0 && afterBlank;
      int width = line.fields.size();
      consistent &= width - (line.fields.get(width - 1).isEmpty() ? 1 : 0) <= top.fields.size();
      unsplit += width == 1 ? 1 : 0;
    }
    consistent &= 2 * unsplit <= rows;
  }

  private void seek(long to, int length) {
    offset = to;
    tokenizer.load(source, dialect, to, length);
  }

  /** Returns the next line that is not blank or a comment. */
  private @Nullable Line next() {
    afterBlank = false;
    while (offset < source.size) {
      int from = tokenizer.position;
      int width = Math.min(MOST_COLUMNS, tokenizer.limit + 1);
      cells = cells.length < width ? new long[width] : cells;
      int fields =
          tokenizer.isAtComment()
              ? tokenizer.skipLine(from) ? 0 : Tokenizer.INCOMPLETE
              : tokenizer.record(cells, 0, 1, width);
      if (fields == Tokenizer.INCOMPLETE && tokenizer.limit - from < Tokenizer.MOST_BYTES) {
        long grown = Math.max(WINDOW, 16L * (tokenizer.limit - from));
        seek(offset, (int) Math.min(Tokenizer.MOST_BYTES, grown));
        continue;
      }
      check(from, fields);
      Line line = line(fields);
      if (line.filled() > 0 || (fields > 0 && tokenizer.any < 0)) {
        return line;
      }
      afterBlank |= fields > 0;
    }
    return null;
  }

  private void check(int from, int fields) {
    int to = fields < 0 ? Math.min(tokenizer.limit, from + 4) : tokenizer.position;
    int end = Utf8.endOfText(tokenizer.data, from, to, allowNul);
    if (end < to && (fields >= 0 || tokenizer.data[end] == 0)) {
      throw Streams.notText(where(), StandardCharsets.UTF_8, null);
    }
    if (fields < 0) {
      throw new QuireException(
          "Cannot read %s: %s. Mend it, or set delimiter, quote or skipLines"
              .formatted(where(), Tokenizer.explain(fields)));
    }
    if (fields > MOST_COLUMNS) {
      throw new QuireException(
          "Cannot read %s: it has %s fields, and the limit is %s columns"
              .formatted(where(), fields, MOST_COLUMNS));
    }
  }

  private String where() {
    return "line " + source.lineAt(offset) + " of " + source.name;
  }

  private Line line(int count) {
    List<String> fields = new ArrayList<>(count);
    int spaced = 0;
    boolean loose = false;
    for (int i = 0; i < count; i++) {
      String text = Spans.string(tokenizer.data, cells[i]);
      fields.add(cells[i] < 0 ? text : text.strip());
      loose |= cells[i] > 0 && text.indexOf(dialect.quote()) >= 0;
      spaced += i > 0 && cells[i] > 0 && text.startsWith(" ") ? 1 : 0;
    }
    long from = offset;
    offset = tokenizer.origin + tokenizer.position;
    return new Line(from, offset, fields, count > 1 && spaced == count - 1, loose);
  }
}

package quire.io.internal.csv;

import java.util.ArrayList;
import java.util.List;
import quire.core.QuireException;
import quire.io.internal.TextSource;
import quire.io.internal.outline.HeaderRows;
import quire.io.internal.outline.Line;
import quire.io.internal.outline.Postscript;

/** Reads the last records of a source without reading those before them. */
final class Tail {
  private static final int BYTES = 1 << 10;
  private static final int MOST_BYTES = 1 << 19;
  private static final int ENOUGH_LINES = 40;

  private Tail() {}

  /** Returns the totals and notes under the rows that start at an offset. */
  static List<Line> footer(
      TextSource source,
      long start,
      Dialect dialect,
      CsvOptions options,
      HeaderRows.Places places) {
    List<Line> lines = new ArrayList<>();
    long from = source.size;
    try {
      for (int bytes = BYTES;
          bytes <= MOST_BYTES && from > start && lines.size() < ENOUGH_LINES;
          bytes *= 8) {
        from = source.size - start <= bytes ? start : recordStart(source, dialect, bytes);
        lines.clear();
        RecordReader reader = new RecordReader(source, from, dialect, options);
        for (Line line = reader.next(); line != null; line = reader.next()) {
          lines.add(line);
        }
        if (lines.size() > 1 && !Postscript.mayBeUnder(lines.get(lines.size() - 1), lines.get(0))) {
          return List.of();
        }
      }
    } catch (QuireException reportedByTheReader) {
      return List.of();
    }
    Postscript.Rows rows =
        (end, visitor) -> {
          RecordReader reader = new RecordReader(source, start, dialect, options);
          for (Line line = reader.next();
              line != null && line.from < end.from;
              line = reader.next()) {
            visitor.accept(line);
          }
        };
    return lines.subList(Postscript.start(lines, rows, places), lines.size());
  }

  /** Returns the first line start in the last bytes that has an even number of quotes after it. */
  private static long recordStart(TextSource source, Dialect dialect, int length) {
    byte[] bytes = new byte[length];
    source.read(source.size - length, bytes, length);
    int start = length;
    boolean quoted = false;
    for (int at = length - 1; at >= 0; at--) {
      quoted ^= bytes[at] == dialect.quote();
      start = !quoted && (bytes[at] == '\n' || bytes[at] == '\r') ? at + 1 : start;
    }
    return source.size - length + start;
  }
}

package quire.io.internal.csv;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import quire.core.QuireException;
import quire.core.internal.function.text.Spans;
import quire.io.internal.Streams;
import quire.io.internal.Utf8;

/** The rows of a stretch of an input, as cells column by column. One thread reuses one block. */
final class Block {
  /**
   * A record that is not a row.
   *
   * @param place the offset to blame
   */
  record Problem(long from, long to, long place, String reason, String advice) {}

  final List<Problem> problems = new ArrayList<>();
  long from;
  long to;
  int rows;

  /** The offset of the first row with one empty field too many, or -1. */
  long firstExtra;

  /** Whether some row does not end in an empty field. */
  boolean unterminated;

  private final CsvOptions options;
  private final int chunk;
  private final boolean allowExtra;
  private final Tokenizer tokenizer = new Tokenizer();
  private final Spans spans = new Spans();
  private long[] cells = new long[0];
  private int[] starts = new int[0];
  private int[] ends = new int[0];
  private int stride;
  private int width;
  private int overhang;
  private int leastStride = 1;

  Block(CsvOptions options, int chunk, boolean allowExtra) {
    this.options = options;
    this.chunk = chunk;
    this.allowExtra = allowExtra;
    overhang = chunk / 64 + 2;
  }

  /**
   * Reads as {@link #read} does, from the first line that starts at or after an offset. That is the
   * start of a record unless it is inside quotes. Returns false if it cannot tell.
   */
  boolean guess(Input input, long offset, long stop) {
    tokenizer.load(input.source(), input.dialect(), offset - 1, stop - offset + 1 + overhang);
    return tokenizer.skipLine(0) && split(input, stop, Long.MAX_VALUE, false);
  }

  /** Reads the records that start between two offsets, or as many of them as there is room for. */
  void read(Input input, long offset, long stop, long mostRows) {
    int extra = overhang;
    tokenizer.load(input.source(), input.dialect(), offset, stop - offset + extra);
    while (!split(input, stop, mostRows, extra > Tokenizer.MOST_BYTES)) {
      extra = (int) Math.min(Tokenizer.MOST_BYTES + 2, 8L * extra);
      overhang = Math.max(overhang, Math.min(extra, chunk / 4));
      tokenizer.load(input.source(), input.dialect(), offset, stop - offset + extra);
    }
  }

  /** Reads a stretch again, with room for the rows it had, however short they are. */
  void reread(Input input, long offset, long stop, int known) {
    // One more, to get past any blank lines after the last.
    leastStride = known + 1;
    read(input, offset, stop, Long.MAX_VALUE);
    leastStride = 1;
  }

  /** Throws unless the bytes that were read are text. */
  void checkText(Input input) {
    int end = (int) (to - tokenizer.origin);
    int bad =
        Utf8.endOfText(
            tokenizer.data, (int) (from - tokenizer.origin), end, options.charset != null);
    if (bad < end) {
      String where =
          input.transcribed() ? input.source().name : input.where(tokenizer.origin + bad);
      throw Streams.notText(where, StandardCharsets.UTF_8, null);
    }
  }

  private boolean split(Input input, long stop, long mostRows, boolean lastTry) {
    prepare(input, stop);
    Tokenizer text = tokenizer;
    int end = (int) (stop - text.origin);
    int most = (int) Math.min(stride, mostRows);
    boolean plain = !input.dialect().padded();
    while (text.position < end && rows < most) {
      int start = text.position;
      int fields =
          text.isAtComment()
              ? text.skipLine(start) ? 0 : Tokenizer.INCOMPLETE
              : plain && text.plainRecord(cells, rows, stride, width)
                  ? width
                  : text.record(cells, rows, stride, width);
      if (fields == width && text.any != 0 && text.position - start <= Tokenizer.MOST_BYTES) {
        addRow(start);
      } else if (fields == Tokenizer.INCOMPLETE && !lastTry) {
        return false;
      } else if (fields != 0 && !addOther(input, start, fields, lastTry)) {
        return false;
      } else if (!problems.isEmpty() && options.badLines == null) {
        break;
      }
    }
    to = text.origin + text.position;
    return true;
  }

  private void prepare(Input input, long stop) {
    from = tokenizer.origin + tokenizer.position;
    width = input.names().size();
    stride = (int) Math.max(leastStride, Math.min(chunk / 2, stop - from + 16L * width) / width);
    if (cells.length < stride * width) {
      cells = new long[stride * width];
    }
    if (starts.length < stride) {
      starts = new int[stride];
      ends = new int[stride];
    }
    rows = 0;
    firstExtra = -1;
    unterminated = false;
    problems.clear();
  }

  private void addRow(int start) {
    starts[rows] = start;
    ends[rows++] = tokenizer.position;
    unterminated |= Spans.from(tokenizer.last) != Spans.to(tokenizer.last);
  }

  /** Deals with a record that is broken, blank, short or long. Returns false if it needs more. */
  private boolean addOther(Input input, int start, int fields, boolean lastTry) {
    Tokenizer text = tokenizer;
    if (fields < 0 || text.position - start > Tokenizer.MOST_BYTES) {
      boolean quote = fields == Tokenizer.UNCLOSED || fields == Tokenizer.STRAY;
      int blamed = quote ? text.opening : start;
      if (fields < 0 && !text.skipLine(blamed)) {
        if (!lastTry) {
          return false;
        }
        throw new QuireException(
            "Cannot read " + input.where(text.origin + start) + ": " + Tokenizer.explain(fields));
      }
      addProblem(start, blamed, Tokenizer.explain(fields), "Mend it, or set quote or escape");
      return true;
    }
    boolean blank =
        text.any == 0 || (fields == 1 && width > 1 && Spans.trim(text.data, text.last) == 0);
    boolean comment = input.commented() && fields != width && text.data[start] == '#';
    if (comment || (blank && width > 1 && !options.keepBlankRows)) {
      return true;
    }
    if (fields > width && !blank) {
      if (!allowExtra || fields > width + 1 || Spans.from(text.last) != Spans.to(text.last)) {
        addProblem(start, start, tooMany(fields, width), TOO_MANY_ADVICE);
        return true;
      }
      firstExtra = firstExtra < 0 ? text.origin + start : firstExtra;
    }
    for (int column = blank ? 0 : fields; column < width; column++) {
      cells[rows + column * stride] = Spans.NULL;
    }
    addRow(start);
    return true;
  }

  static final String TOO_MANY_ADVICE =
      "Put a value that holds the delimiter in quotes, or set delimiter, skipLines, skipFooter or lenient";

  static String tooMany(int fields, int width) {
    return "it has " + fields + " fields, but the header has " + width;
  }

  private void addProblem(int start, int blamed, String reason, String advice) {
    long origin = tokenizer.origin;
    problems.add(
        new Problem(origin + start, origin + tokenizer.position, origin + blamed, reason, advice));
  }

  /** Returns the cells of a column. They are valid until the next call. */
  Spans column(int position) {
    spans.data = tokenizer.data;
    // A column that this input lacks has only null cells.
    spans.cells = position < 0 ? new long[rows] : cells;
    spans.first = Math.max(0, position) * stride;
    spans.count = rows;
    return spans;
  }

  /** Returns the offset of a row in the source. */
  long offset(int row) {
    return tokenizer.origin + starts[row];
  }

  /** Turns the rows that a function has a reason against into problems. */
  void reject(IntFunction<@Nullable String> reasons) {
    int kept = 0;
    for (int row = 0; row < rows; row++) {
      String reason = reasons.apply(row);
      if (reason != null) {
        problems.add(
            new Problem(offset(row), tokenizer.origin + ends[row], offset(row), reason, ""));
        continue;
      }
      for (int column = 0; kept < row && column < width; column++) {
        cells[kept + column * stride] = cells[row + column * stride];
      }
      starts[kept] = starts[row];
      ends[kept++] = ends[row];
    }
    rows = kept;
    problems.sort(Comparator.comparingLong(Problem::from));
  }
}

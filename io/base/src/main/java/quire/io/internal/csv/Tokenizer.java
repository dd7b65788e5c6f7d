package quire.io.internal.csv;

import java.util.Arrays;
import quire.core.internal.function.text.Spans;
import quire.io.internal.Streams;
import quire.io.internal.TextSource;

/**
 * Splits a window of a source into records of cells. All that may end a field is marked first,
 * eight bytes at a time, so that finding the end of one field does not wait for that of the one
 * before.
 */
final class Tokenizer {
  /** The most bytes in a record, and so in a field. */
  static final int MOST_BYTES = Streams.LONGEST;

  /** The record goes on past the window. */
  static final int INCOMPLETE = -1;

  /** The quote at {@link #opening} never closes. */
  static final int UNCLOSED = -2;

  /** The quote at {@link #opening} closes in the middle of a field. */
  static final int STRAY = -3;

  private static final long LOW = Spans.spread(0x7F);
  private static final long PAST_CONTROLS = Spans.spread(0x7F - '\r');
  // A product with this brings the top bit of each byte to the top of the word.
  private static final long GATHER = 0x0002040810204081L;
  private static final int MARK_STEP = 1 << 9;

  byte[] data = new byte[0];

  /** The offset in the source of the start of {@link #data}. */
  long origin;

  int limit;
  int position;

  /** The last quote that gave trouble. */
  int opening;

  /** The last cell of the last record, and all its cells or-ed together. */
  long last;

  long any;

  // A bit for each byte that is the delimiter or a low control character.
  private byte[] marks = new byte[0];
  private boolean atEnd;
  private int delimiter;
  private int quote;
  private int comment;
  private boolean padded;

  /** Moves to a window of at most {@code length} bytes. */
  void load(TextSource source, Dialect dialect, long offset, long length) {
    limit = (int) Math.min(length, source.size - offset);
    if (data.length < limit + Spans.SLACK) {
      data = new byte[0];
      data = new byte[limit + Spans.SLACK];
      marks = new byte[data.length / Byte.SIZE + Long.BYTES];
    }
    source.read(offset, data, limit);
    origin = offset;
    position = 0;
    atEnd = offset + limit == source.size;
    delimiter = dialect.delimiter();
    quote = dialect.quote();
    comment = dialect.comment();
    padded = dialect.padded();
    // These two end every search, so that none needs to watch the limit.
    data[limit] = '\n';
    data[limit + 1] = (byte) quote;
    markAll();
  }

  /** Marks in short steps, since a method that is called often is compiled sooner. */
  private void markAll() {
    for (int word = 0, words = limit / Byte.SIZE + 1; word < words; word += MARK_STEP) {
      mark(data, marks, word, Math.min(words, word + MARK_STEP), Spans.spread(delimiter));
    }
  }

  private static void mark(byte[] bytes, byte[] marks, int from, int to, long delimiters) {
    for (int i = from; i < to; i++) {
      long word = Spans.word(bytes, i * Long.BYTES);
      long low = word & LOW;
      long plain = (((low ^ delimiters) + LOW) & (low + PAST_CONTROLS)) | word | LOW;
      marks[i] = (byte) ((~plain * GATHER) >>> 56);
    }
  }

  /** Returns the marks of at least 57 bytes from an offset on, the first of them lowest. */
  private static long marksAt(byte[] marks, int offset) {
    return Spans.word(marks, offset >>> 3) >>> (offset & 7);
  }

  boolean isAtComment() {
    return data[position] == comment;
  }

  /** Moves past the first line end from an offset on. Returns false if it is past the window. */
  boolean skipLine(int from) {
    return endLine(lineEnd(from));
  }

  /** Returns the offset of the first line end from an offset on, or else the window's end. */
  int lineEnd(int from) {
    int at = from;
    while (data[at] != '\n' && data[at] != '\r') {
      at++;
    }
    return at;
  }

  private boolean endLine(int at) {
    if (at >= limit - 1 && !atEnd) {
      return false;
    }
    position = Math.min(limit, at + (data[at] == '\r' && data[at + 1] == '\n' ? 2 : 1));
    return true;
  }

  /**
   * Reads the record at the position, and moves past it. Its first {@code width} cells go to {@code
   * cells[at]}, {@code cells[at + stride]} and so on. Doubled quotes are made single in place.
   *
   * @return the number of fields, or one of the negative constants, and then the position stays
   */
  int record(long[] cells, int at, int stride, int width) {
    byte[] bytes = data;
    int next = position;
    int fields = 0;
    long all = 0;
    long cell;
    do {
      while (padded && bytes[next] == ' ') {
        next++;
      }
      int start = next;
      if (bytes[start] == quote) {
        next = findQuote(start + 1) + 1;
        cell = Spans.quoted(start + 1, next - 1);
        if (next > limit || !endsField(bytes[next])) {
          next = readQuoted(start);
          cell = last;
          if (next < 0) {
            return next;
          }
        }
      } else {
        next = nextMark(next);
        while (!endsField(bytes[next])) {
          next = nextMark(next + 1);
        }
        cell = Spans.cell(start, next);
      }
      if (fields < width) {
        cells[at + fields * stride] = cell;
      }
      fields++;
      all |= cell;
    } while (bytes[next++] == delimiter);
    last = cell;
    any = all;
    return endLine(next - 1) ? fields : INCOMPLETE;
  }

  /**
   * Does what {@link #record} does, for a record of the commonest kind: it has {@code width} fields
   * and no padding, and each of its quotes stands at one end of a field. Returns false, and stays
   * where it is, for any other.
   */
  boolean plainRecord(long[] cells, int at, int stride, int width) {
    byte[] bytes = data;
    int base = position;
    long ends = marksAt(marks, base);
    int start = base;
    long all = 0;
    for (int left = width, slot = at; ; slot += stride) {
      if (ends == 0) {
        base = nextMark(start);
        ends = marksAt(marks, base);
      }
      int end = base + Long.numberOfTrailingZeros(ends);
      ends &= ends - 1;
      long cell = Spans.cell(start, end);
      if (bytes[start] == quote) {
        int close = findQuote(start + 1);
        if (close + 1 != end) {
          if (close >= limit) {
            return false;
          }
          end = close + 1;
          ends = 0;
        }
        cell = Spans.quoted(start + 1, close);
      }
      cells[slot] = cell;
      all |= cell;
      byte after = bytes[end];
      if (--left == 0) {
        last = cell;
        any = all;
        return (after == '\n' || after == '\r') && endLine(end);
      }
      if (after != delimiter) {
        return false;
      }
      start = end + 1;
    }
  }

  private boolean endsField(byte b) {
    return b == delimiter || b == '\n' || b == '\r';
  }

  /** Returns the offset of the next delimiter or low control character. */
  private int nextMark(int from) {
    int at = from;
    long found = marksAt(marks, at);
    while (found == 0) {
      at += 56;
      found = marksAt(marks, at);
    }
    return at + Long.numberOfTrailingZeros(found);
  }

  private int findQuote(int from) {
    long quotes = Spans.spread(quote);
    int at = from;
    long found = Spans.zeros(Spans.word(data, at) ^ quotes);
    while (found == 0) {
      at += 8;
      found = Spans.zeros(Spans.word(data, at) ^ quotes);
    }
    return at + (Long.numberOfTrailingZeros(found) >>> 3);
  }

  /** Reads any quoted field into {@link #last}, and returns the offset of what ends it. */
  private int readQuoted(int open) {
    opening = open;
    int first = findQuote(open + 1);
    int close = first;
    while (close < limit && data[close + 1] == quote) {
      close = findQuote(close + 2);
    }
    if (close >= limit) {
      return atEnd ? UNCLOSED : INCOMPLETE;
    }
    int end = close + 1;
    while ((data[end] == ' ' || data[end] == '\t') && data[end] != delimiter) {
      end++;
    }
    if (!endsField(data[end])) {
      return STRAY;
    }
    int to = first;
    for (int from = first; from < close; from += data[to - 1] == quote ? 2 : 1) {
      data[to++] = data[from];
    }
    // What is left over must not look like a broken character.
    Arrays.fill(data, to, close, (byte) ' ');
    // A line that proves broken is skipped from its start, and reading may go on in these bytes.
    mark(data, marks, first / Byte.SIZE, close / Byte.SIZE + 1, Spans.spread(delimiter));
    last = Spans.quoted(open + 1, to);
    return end;
  }

  /** Says what is wrong with a record that gave one of the negative constants. */
  static String explain(int trouble) {
    return switch (trouble) {
      case UNCLOSED -> "a quote opens there and never closes";
      case STRAY -> "a quote opens there, and the next one is in the middle of a field";
      default ->
          "the row is longer than the limit of "
              + (MOST_BYTES >> 20)
              + " MB (an eighth of the heap, up to 512 MB); a quote may open there and never close";
    };
  }
}

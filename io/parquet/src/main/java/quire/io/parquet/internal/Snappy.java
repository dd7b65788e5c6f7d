package quire.io.parquet.internal;

import static quire.io.parquet.internal.PageBytes.putWord;
import static quire.io.parquet.internal.PageBytes.word;

import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import quire.io.internal.columnar.Damage;

/**
 * Decompresses Snappy, the usual codec of Parquet. Numbers and short text compress to literals and
 * copies of a few bytes each, and each tag tells where the next one is, so the time goes to waiting
 * for tags. The loops here take two elements from one load. There is one for each kind of data,
 * since the compiler runs out of registers in a loop that does it all, and a look at some tags
 * chooses among them. Each leaves what it cannot do to {@link #element}.
 *
 * <p>Input and output share one array, which saves registers too. The loops write past what they
 * produce, and damaged input may have them write past the output, which the last check notices.
 */
final class Snappy {
  /** The bytes that must lie between output and input, and after the input. */
  static final int GAP = 96;

  /** The input that one choice of loop holds for. */
  private static final int STRETCH = 1 << 15;

  private static final int SAMPLE = 48;

  /** More input than one turn of any loop takes. */
  private static final int TURN = 16;

  /** The tag of the longest literal that shares a word with the copy after it. */
  private static final int FOUR_BYTES = 3 << 2;

  /** The tag of the longest literal that shares a word with its tag. */
  private static final int SEVEN_BYTES = 6 << 2;

  private static final int MOST_COPY = 64;
  private static final int UNFIT = 1 << 30;

  // What each tag says. A load from a table of its own costs less than unpacking a field.
  private static final int[] OFFSET_TOP = table(tag -> (tag & 3) == 1 ? tag >> 5 << 8 : 0);
  private static final int[] OFFSET_MASK = table(tag -> (1 << (8 * (tag & 3))) - 1);

  /** The length of a copy whose offset has one or two bytes. */
  private static final int[] LENGTH =
      table(
          tag ->
              switch (tag & 3) {
                case 1 -> 4 + ((tag >> 2) & 7);
                case 2 -> (tag >> 2) + 1;
                default -> UNFIT;
              });

  /** The least offset at which a copy is a move of two words. */
  private static final int[] LEAST_OFFSET =
      table(tag -> LENGTH[tag] > 2 * Long.BYTES ? UNFIT : Math.min(LENGTH[tag], Long.BYTES));

  private enum Kind {
    WORDS,
    RUNS,
    TEXT
  }

  private final byte[] data;
  private final int size;
  private final int end;
  private int in;
  private int out;

  private Snappy(byte[] data, int size, int from, int to) {
    this.data = data;
    this.size = size;
    in = from;
    end = to;
  }

  /**
   * Expands the bytes from {@code from} to {@code to} into the first {@code size} of their array.
   */
  static void decompress(byte[] data, int size, int from, int to) {
    PageBytes header = new PageBytes(data, from, to);
    Damage.check(header.varint() == size, "a page has the wrong length");
    Snappy state = new Snappy(data, size, header.take(0), to);
    while (state.in < to - TURN) {
      state.stretch(state.in + Math.min(STRETCH, to - TURN - state.in));
    }
    while (state.in < to) {
      state.element();
    }
    Damage.check(state.in == to && state.out == size, "a page has the wrong length");
  }

  private static int[] table(IntUnaryOperator ofTag) {
    return IntStream.range(0, 256).map(ofTag).toArray();
  }

  private static int offset(int copy) {
    return ((copy >>> 8) & OFFSET_MASK[copy & 0xFF]) | OFFSET_TOP[copy & 0xFF];
  }

  private void stretch(int last) {
    Kind kind = kind(last);
    while (in < last) {
      switch (kind) {
        case WORDS -> words(last);
        case RUNS -> runs(last);
        case TEXT -> text(last);
      }
      if (in < last) {
        element();
      }
    }
  }

  /** Tells from the next elements which loop suits them. Any of the loops is right for any. */
  private Kind kind(int last) {
    int unfitForWords = 0;
    int unfitForRuns = 0;
    for (int seen = 0, at = in, literal = 0; seen < SAMPLE && at < last; seen++) {
      int element = PageBytes.half(data, at);
      int tag = element & 0xFF;
      if ((tag & 3) == 0) {
        literal = (tag >> 2) + 1;
        at += 1 + literal;
      } else {
        boolean longLiteral = literal > Integer.BYTES;
        boolean word =
            !longLiteral && literal + LENGTH[tag] <= Math.min(Long.BYTES, offset(element));
        unfitForWords += !word ? 4 : literal == 0 ? 1 : 0;
        unfitForRuns += longLiteral || offset(element) % Long.BYTES != 0 ? 1 : 0;
        literal = 0;
        at += 1 + (tag & 3);
      }
    }
    return unfitForWords <= SAMPLE / 4
        ? Kind.WORDS
        : unfitForRuns <= SAMPLE / 6 ? Kind.RUNS : Kind.TEXT;
  }

  /**
   * Takes numbers of up to eight bytes, of which some are a literal and the rest a copy. They are
   * stored as one word, since a load that spans two recent stores must wait for both to end.
   */
  private void words(int last) {
    byte[] bytes = data;
    int from = in;
    int to = out;
    while (from < last) {
      long pair = word(bytes, from);
      int first = (int) pair & 0xFF;
      int copy = (int) pair;
      int length = 0;
      int next = from + 1;
      long copied = -1;
      if ((first & 3) == 0) {
        if (first > FOUR_BYTES) {
          break;
        }
        length = (first >> 2) + 1;
        copied = -256L << (2 * first);
        copy = (int) (pair >>> 16 >>> (2 * first));
        next = from + length + 2;
      }
      int offset = offset(copy);
      length += LENGTH[copy & 0xFF];
      if (offset < length || length > Long.BYTES || offset > to) {
        break;
      }
      long literal = pair >>> 8;
      putWord(bytes, to, ((word(bytes, to - offset) ^ literal) & copied) ^ literal);
      to += length;
      from = next + (copy & 3);
    }
    in = from;
    out = to;
  }

  /** As {@link #words}, where numbers repeat, so that copies may be long. */
  private void runs(int last) {
    byte[] bytes = data;
    int from = in;
    int to = out;
    while (from < last) {
      long pair = word(bytes, from);
      int first = (int) pair & 0xFF;
      int copy = (int) pair;
      int length = 0;
      int next = from + 1;
      long copied = -1;
      if ((first & 3) == 0) {
        if (first > FOUR_BYTES) {
          break;
        }
        length = (first >> 2) + 1;
        copied = -256L << (2 * first);
        copy = (int) (pair >>> 16 >>> (2 * first));
        next = from + length + 2;
      }
      int offset = offset(copy);
      length += LENGTH[copy & 0xFF];
      if (offset < Long.BYTES || length > MOST_COPY + Integer.BYTES || offset > to) {
        break;
      }
      long literal = pair >>> 8;
      long value = ((word(bytes, to - offset) ^ literal) & copied) ^ literal;
      putWord(bytes, to, value);
      if (offset == Long.BYTES) {
        // Writing the most that it may be costs less than a wrong guess at how long it is.
        for (int i = Long.BYTES; i <= MOST_COPY; i += Long.BYTES) {
          putWord(bytes, to + i, value);
        }
      } else {
        for (int i = Long.BYTES; i < length; i += Long.BYTES) {
          putWord(bytes, to + i, word(bytes, to + i - offset));
        }
      }
      to += length;
      from = next + (copy & 3);
    }
    in = from;
    out = to;
  }

  /** Takes short elements in any order, most of them copies. */
  private void text(int last) {
    byte[] bytes = data;
    int from = in;
    int to = out;
    while (from < last) {
      long pair = word(bytes, from);
      if ((pair & 3) == 0) {
        int tag = (int) pair & 0xFF;
        if (tag > SEVEN_BYTES) {
          break;
        }
        putWord(bytes, to, pair >>> 8);
        to += (tag >> 2) + 1;
        from += (tag >> 2) + 2;
        pair = word(bytes, from);
      }
      int copy = (int) pair;
      if (!move(bytes, to, copy)) {
        break;
      }
      to += LENGTH[copy & 0xFF];
      from += 1 + (copy & 3);
      copy = (int) (pair >>> 8 >>> ((copy & 3) << 3));
      if ((copy & 3) != 0) {
        if (!move(bytes, to, copy)) {
          break;
        }
        to += LENGTH[copy & 0xFF];
        from += 1 + (copy & 3);
      }
    }
    in = from;
    out = to;
  }

  /** Does a copy if it is a move of two words. */
  private static boolean move(byte[] bytes, int to, int copy) {
    int offset = offset(copy);
    if (offset < LEAST_OFFSET[copy & 0xFF]) {
      return false;
    }
    putWord(bytes, to, word(bytes, to - offset));
    putWord(bytes, to + Long.BYTES, word(bytes, to - offset + Long.BYTES));
    return true;
  }

  /** Takes any one element. */
  private void element() {
    long word = word(data, in);
    int kind = (int) word & 3;
    int high = ((int) word & 0xFF) >> 2;
    if (kind == 0) {
      int extra = Math.max(0, high - 59);
      long length = 1 + (extra == 0 ? high : (word >>> 8) & ((1L << (8 * extra)) - 1));
      in += 1 + extra;
      Damage.check(length <= Math.min(end - in, size - out), "a page has the wrong length");
      System.arraycopy(data, in, data, out, (int) length);
      in += (int) length;
      out += (int) length;
      return;
    }
    int extra = 1 << (kind - 1);
    long offset = ((word >>> 8) & ((1L << (8 * extra)) - 1)) | (kind == 1 ? high >> 3 << 8 : 0);
    int length = kind == 1 ? 4 + (high & 7) : high + 1;
    Damage.check(offset > 0 && offset <= out && length <= size - out, "a page cannot be expanded");
    in += 1 + extra;
    copy(out - (int) offset, out + length);
  }

  /** Repeats earlier output. A pattern shorter than a word is doubled until it fills one. */
  private void copy(int source, int stop) {
    int from = source;
    int to = out;
    while (to - from < Long.BYTES && to < stop) {
      putWord(data, to, word(data, from));
      to += to - from;
    }
    for (; to < stop; from += Long.BYTES, to += Long.BYTES) {
      putWord(data, to, word(data, from));
    }
    out = stop;
  }
}

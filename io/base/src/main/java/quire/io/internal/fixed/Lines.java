package quire.io.internal.fixed;

import static java.util.Objects.requireNonNull;

import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Tuning;
import quire.core.internal.function.text.Spans;
import quire.core.internal.function.text.TextBuffer;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.store.Region;
import quire.core.internal.store.Run;
import quire.core.internal.store.Store;
import quire.core.internal.vector.ColumnBuilder;
import quire.core.internal.vector.Pieces;
import quire.core.internal.vector.Stored;
import quire.io.internal.Streams;
import quire.io.internal.TextSource;
import quire.io.internal.Utf8;

/** Finds the lines of a text, in one parallel pass. Only uneven lines need a second, to index. */
final class Lines {
  private static final long CONTROLS = Spans.spread('\r' + 1);
  private static final long HIGH = Spans.spread(0x80);

  private final TextSource source;
  private final Region region;
  private final long start;
  private final FixedOptions options;
  private final int width;
  private final int chunk = 16 * Tuning.block();

  private Lines(TextSource source, long start, Region region, FixedOptions options) {
    this.source = source;
    this.start = start;
    this.region = region;
    this.options = options;
    width = options.check();
  }

  /**
   * Returns the pieces of the lines, from an offset on, that are not blank. A line of spaces as
   * wide as the fields is a row.
   */
  static List<RecordPlaces> of(TextSource source, long start, Region region, FixedOptions options) {
    return new Lines(source, start, region, options).records();
  }

  private List<RecordPlaces> records() {
    Survey all = new Survey();
    Parallel.<Survey>ordered(
        "finding lines",
        chunks(),
        Integer.MAX_VALUE,
        () -> {
          TextBuffer buffer = new TextBuffer();
          return task -> survey(task, buffer, null);
        },
        all::add);
    if (all.count == 1
        && all.first + all.length == source.size
        && all.length >= 2L * width
        && all.length % width == 0) {
      throw new QuireException("Cannot read " + source.name + ": its records have no line ends");
    }
    boolean characters = !all.ascii && inCharacters(all);
    if (all.evenLengths && all.evenStrides) {
      return RecordPlaces.even(region, all.count, all.first, all.stride, all.length, characters);
    }
    return Pieces.divide(index(), Run::size).stream()
        .map(runs -> new Stored(DataType.LONG, runs))
        .map(index -> new RecordPlaces(region, index.size(), 0, 0, 0, index, characters))
        .toList();
  }

  private List<Run> index() {
    try (Store store = new Store()) {
      return Parallel.map(
              "indexing lines",
              chunks(),
              task -> {
                ColumnBuilder entries = new ColumnBuilder(DataType.LONG, store);
                survey(task, new TextBuffer(), entries);
                return entries.finish();
              })
          .stream()
          .flatMap(List::stream)
          .toList();
    }
  }

  /** Lines that are equal in bytes, though some characters take several, were padded by bytes. */
  private boolean inCharacters(Survey all) {
    if (options.isTranscoded() || options.inBytes != null) {
      return options.isTranscoded() || !requireNonNull(options.inBytes);
    }
    if (!all.evenLengths || all.length < width || (all.evenPoints && all.points >= width)) {
      return true;
    }
    if (all.length == width && !all.evenPoints) {
      return false;
    }
    throw new QuireException(
        "Cannot read %s: its lines are not ASCII, and their fields may count bytes or characters. %s"
            .formatted(source.name, "Set inBytes to true or false"));
  }

  private int chunks() {
    return (int) ((source.size - start + chunk - 1) / chunk);
  }

  /** Returns the first offset, from one on, that follows a line end. */
  private long boundary(long near) {
    long at = Math.min(near, source.size);
    while (at > start && at < source.size && !isLineEnd(region.get(at - 1))) {
      if (at++ - near > RecordPlaces.MOST_BYTES) {
        throw tooLong(near);
      }
    }
    return at;
  }

  private static boolean isLineEnd(byte b) {
    return b == '\n' || b == '\r';
  }

  private Survey survey(int task, TextBuffer buffer, @Nullable ColumnBuilder entries) {
    long near = start + (long) task * chunk;
    long origin = region.guard(() -> boundary(near));
    int size = (int) (region.guard(() -> boundary(near + chunk)) - origin);
    buffer.reserve(size + Spans.SLACK);
    byte[] data = buffer.bytes;
    source.read(origin, data, size);
    data[size] = '\n';
    Survey survey = new Survey();
    int ascii = Utf8.endOfAscii(data, 0, size);
    int bad = Utf8.endOfText(data, ascii, size, options.charset != null);
    if (bad < size) {
      throw Streams.notText(where(origin + bad), StandardCharsets.UTF_8, null);
    }
    survey.ascii = ascii == size;
    for (int from = 0, to; from < size; from = to + 1) {
      to = lineEnd(data, from);
      if (to - from > RecordPlaces.MOST_BYTES) {
        throw tooLong(origin + from);
      }
      if (to - from >= width || !isBlank(data, from, to)) {
        int points = to <= ascii ? to - from : Utf8.codePoints(data, from, to);
        survey.add(origin + from, to - from, points);
        if (entries != null) {
          entries.add(RecordPlaces.entry(origin + from, to - from));
        }
      }
    }
    return survey;
  }

  private static int lineEnd(byte[] data, int from) {
    for (int at = from; ; ) {
      long word = Spans.word(data, at);
      long found = (word - CONTROLS) & ~word & HIGH;
      at += Long.numberOfTrailingZeros(found) >>> 3;
      if (found != 0 && isLineEnd(data[at++])) {
        return at - 1;
      }
    }
  }

  private static boolean isBlank(byte[] data, int from, int to) {
    int at = from;
    while (at < to && (data[at] & 0xFF) <= ' ') {
      at++;
    }
    return at == to;
  }

  private QuireException tooLong(long offset) {
    return new QuireException(
        "Cannot read " + where(offset) + ": it is longer than the limit of 16 MB");
  }

  private String where(long offset) {
    return "line " + source.lineAt(offset) + " of " + source.name;
  }

  /** What some consecutive lines have in common. */
  private static final class Survey {
    long count;
    long first;
    long last;
    long stride;
    int length;
    int points;
    boolean ascii = true;
    boolean evenLengths = true;
    boolean evenStrides = true;
    boolean evenPoints = true;

    void add(long offset, int bytes, int codePoints) {
      if (count == 0) {
        first = offset;
        length = bytes;
        points = codePoints;
      } else if (count == 1) {
        stride = offset - first;
      }
      evenStrides &= count == 0 || offset - last == stride;
      evenLengths &= bytes == length;
      evenPoints &= codePoints == points;
      last = offset;
      count++;
    }

    void add(Survey next) {
      if (next.count > 0) {
        add(next.first, next.length, next.points);
        stride = count == 1 ? next.stride : stride;
        evenStrides &= next.evenStrides && (next.count == 1 || next.stride == stride);
        evenLengths &= next.evenLengths;
        evenPoints &= next.evenPoints;
        ascii &= next.ascii;
        last = next.last;
        count += next.count - 1;
      }
    }
  }
}

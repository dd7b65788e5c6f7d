package quire.io.json.internal;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import quire.core.QuireException;
import quire.core.internal.data.Tuning;
import quire.core.internal.store.Region;
import quire.io.internal.Streams;
import quire.io.internal.columnar.RegionStream;

/** The bytes of a file of JSON or CBOR, and the places where it can be cut between two rows. */
public record Document(Region bytes, Syntax syntax) {
  private static final int BYTES_PER_BLOCK_ROW = 16;
  private static final int USUAL_SPANS = 256;
  private static final int MOST_SPAN = 1 << 28;
  private static final int MOST_SOUGHT = 1 << 16;
  private static final int BUFFER = 1 << 16;

  /** Some whole values, from one offset to another. */
  record Span(long from, long to) {}

  /** Work with a parser. */
  @FunctionalInterface
  interface Pass<T> {
    T over(JsonParser in) throws IOException;
  }

  public static Document open(Path file, Syntax syntax) throws IOException {
    if (!Streams.isCompressed(file)) {
      return new Document(Region.map(file), syntax);
    }
    try (InputStream in = Streams.open(file)) {
      return new Document(Region.copyOf(file.toString(), in), syntax);
    }
  }

  Span whole() {
    return new Span(0, bytes.size());
  }

  /**
   * Returns spans that are long enough to give a column few runs, and many enough for all cores.
   */
  List<Span> spans() {
    long least = (long) BYTES_PER_BLOCK_ROW * Tuning.block();
    return spans(Math.max(least, Math.min(MOST_SPAN, bytes.size() / USUAL_SPANS)));
  }

  /**
   * Cuts where a line break lies between a closing and an opening brace. A string holds no line
   * break, and within an array or object a comma would have to be there too.
   */
  List<Span> spans(long usual) {
    List<Span> spans = new ArrayList<>();
    long from = 0;
    long size = bytes.size();
    for (long at = usual; at < size && bytes.guard(this::isUtf8); at += usual) {
      long start = at;
      long cut =
          bytes.guard(() -> cut(start, Math.min(size, start + Math.min(usual, MOST_SOUGHT))));
      if (cut > 0) {
        spans.add(new Span(from, cut));
        from = cut;
      }
    }
    spans.add(new Span(from, size));
    return spans;
  }

  /** JSON starts in ASCII, which the wider encodings pad with zeros, after their mark. */
  private boolean isUtf8() {
    return syntax != Syntax.CBOR
        && bytes.size() >= 4
        && bytes.get(0) != 0
        && bytes.get(1) != 0
        && bytes.get(2) != 0
        && bytes.get(3) != 0;
  }

  private long cut(long from, long to) {
    boolean closed = false;
    boolean broken = false;
    for (long at = from; at < to; at++) {
      byte next = bytes.get(at);
      if (next == '{' && closed && broken) {
        return at;
      }
      boolean space = next == ' ' || next == '\t' || next == '\r' || next == '\n';
      closed = space ? closed : next == '}';
      broken = space && (broken || next == '\n');
    }
    return -1;
  }

  /** Parses a span, and names the line of whatever stops that. */
  <T> T pass(Span span, Pass<T> pass) {
    return bytes.guard(
        () -> {
          try (JsonParser in = syntax.factory().createParser(stream(span))) {
            try {
              return pass.over(in);
            } catch (JsonProcessingException e) {
              throw failure(span, e, in);
            }
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  private InputStream stream(Span span) {
    return new RegionStream(bytes, span.from) {
      @Override
      public int read() {
        return getPos() < span.to ? super.read() : -1;
      }

      @Override
      public int read(byte[] target, int at, int length) {
        long left = span.to - getPos();
        return left == 0 ? -1 : super.read(target, at, (int) Math.min(length, left));
      }
    };
  }

  /** Returns the error for a fault in a span. */
  QuireException failure(Span span, JsonProcessingException e, JsonParser in) {
    boolean unclosed = e instanceof JsonEOFException && span.to < bytes.size();
    return failure(bytes.name(), linesBefore(span.from), unclosed, e, in);
  }

  /** Returns the error for a fault in a stream. */
  static QuireException failure(String name, JsonProcessingException e, JsonParser in) {
    return failure(name, 0, false, e, in);
  }

  private static QuireException failure(
      String name, long linesBefore, boolean unclosed, JsonProcessingException e, JsonParser in) {
    JsonLocation at = Objects.requireNonNullElse(e.getLocation(), in.currentLocation());
    String place =
        Syntax.isBinary(in)
            ? "byte " + at.getByteOffset()
            : "line " + (linesBefore + at.getLineNr());
    String reason =
        unclosed
            ? "the value before it is not closed"
            : e instanceof JsonEOFException ? "it is truncated" : e.getOriginalMessage();
    return new QuireException("Cannot read " + name + " at " + place + ": " + reason, e);
  }

  private long linesBefore(long offset) {
    long lines = 0;
    byte[] buffer = new byte[BUFFER];
    for (long at = 0; at < offset; at += BUFFER) {
      int count = (int) Math.min(BUFFER, offset - at);
      bytes.get(at, buffer, 0, count);
      for (int i = 0; i < count; i++) {
        lines += buffer[i] == '\n' ? 1 : 0;
      }
    }
    return lines;
  }
}

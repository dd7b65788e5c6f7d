package quire.io.internal.csv;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.csv.QuoteMode;
import quire.core.QuireException;
import quire.core.internal.function.text.TextBuffer;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.store.Region;
import quire.io.internal.FileErrors;
import quire.io.internal.Streams;
import quire.io.internal.TextSource;

/**
 * Lets commons-csv read a dialect that the scanner cannot, and gives its records as plain CSV. A
 * comment before each holds the line that it came from.
 */
final class Transcript extends InputStream {
  static final Dialect DIALECT = new Dialect(',', '"', '#', false);
  private static final int NUMBER = 13;
  private static final Pattern SPECIAL = Pattern.compile("[,\"\r\n#]|^\\s|\\s$|^$");

  private final TextSource source;
  private final long skipped;
  private final CSVParser parser;
  private final Iterator<CSVRecord> records;
  private final TextBuffer pending = new TextBuffer();
  private int taken;
  private long offset;
  private long recordOffset;
  private long lines;

  private Transcript(TextSource source, long start, CSVFormat format) throws IOException {
    this.source = source;
    skipped = source.lineAt(start) - 1;
    offset = start;
    recordOffset = start;
    // Only in this mode does the parser tell an empty field from a quoted empty one.
    parser =
        CSVParser.parse(
            new InputStreamReader(new Original(), StandardCharsets.UTF_8.newDecoder()),
            format.builder().setQuoteMode(QuoteMode.ALL_NON_NULL).get());
    records = parser.iterator();
  }

  static TextSource of(TextSource source, long start, CSVFormat format) throws IOException {
    try {
      TextSource copy =
          new TextSource(Region.copyOf(source.name, new Transcript(source, start, format)), 0);
      source.checkUnchanged();
      return copy;
    } catch (UncheckedIOException e) {
      throw e.getCause() instanceof CharacterCodingException
          ? Streams.notText(source.name, StandardCharsets.UTF_8, e)
          : FileErrors.of("read", source.name, e);
    }
  }

  /** Returns the original line of the record at an offset of a transcript. */
  static long line(TextSource transcript, long offset) {
    return Long.parseLong(transcript.text(offset - 1 - NUMBER, offset - 1));
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] target, int at, int length) {
    if (taken == pending.size) {
      Parallel.checkInterrupt();
      taken = 0;
      pending.size = 0;
      while (pending.size < length && records.hasNext()) {
        add(records.next());
      }
    }
    int count = Math.min(length, pending.size - taken);
    System.arraycopy(pending.bytes, taken, target, at, count);
    taken += count;
    return count == 0 && length > 0 ? -1 : count;
  }

  private void add(CSVRecord record) {
    List<String> fields = new ArrayList<>();
    long first = parser.getCurrentLineNumber();
    for (String value : record.values()) {
      if (value != null && SPECIAL.matcher(value).find()) {
        first -= (value + " ").lines().count() - 1;
        fields.add('"' + value.replace("\"", "\"\"") + '"');
      } else {
        fields.add(Objects.requireNonNullElse(value, ""));
      }
    }
    String number = Long.toString(skipped + Math.max(lines + 1, first));
    pending.add("#" + "0".repeat(NUMBER - number.length()) + number + "\n");
    pending.add(String.join(",", fields) + "\n");
    lines = parser.getCurrentLineNumber();
    recordOffset = offset;
  }

  /** The bytes of the source, which stop before the parser can fill the heap with one record. */
  private final class Original extends InputStream {
    @Override
    public int read() {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] target, int at, int length) {
      if (offset - recordOffset > Tokenizer.MOST_BYTES) {
        throw new QuireException(
            "Cannot read line %s of %s: %s"
                .formatted(
                    skipped + lines + 1, source.name, Tokenizer.explain(Tokenizer.INCOMPLETE)));
      }
      byte[] bytes = new byte[(int) Math.min(length, source.size - offset)];
      source.read(offset, bytes, bytes.length);
      System.arraycopy(bytes, 0, target, at, bytes.length);
      offset += bytes.length;
      return bytes.length == 0 && length > 0 ? -1 : bytes.length;
    }
  }
}

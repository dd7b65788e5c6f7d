package quire.io.internal.fixed;

import static java.util.Objects.requireNonNull;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.internal.function.text.Spelling;

/** What a {@code FixedWidth} was told. An instance is changed only while a new one is made. */
public final class FixedOptions {
  /** A field of each line. Its type is inferred if it is null. */
  public record Slot(String name, int from, int to, @Nullable DataType type) {}

  public final List<Slot> fields = new ArrayList<>();
  public final Map<String, String> dateFormats = new LinkedHashMap<>();
  public @Nullable Charset charset;
  public @Nullable Boolean inBytes;
  public @Nullable Boolean header;
  public @Nullable Integer skipFooter;
  public int skipLines;
  public Spelling spelling = Spelling.USUAL;

  public FixedOptions copy() {
    FixedOptions copy = new FixedOptions();
    copy.fields.addAll(fields);
    copy.dateFormats.putAll(dateFormats);
    copy.charset = charset;
    copy.inBytes = inBytes;
    copy.header = header;
    copy.skipFooter = skipFooter;
    copy.skipLines = skipLines;
    copy.spelling = spelling;
    return copy;
  }

  Spelling spelling(String column) {
    String pattern = dateFormats.get(column);
    return pattern == null ? spelling : spelling.withDates(pattern);
  }

  /** Throws unless the options describe a layout. Returns where its last field ends. */
  int check() {
    if (fields.isEmpty()) {
      throw new QuireException(
          "Fixed-width text does not say where its fields are. Give them, as in"
              + " FixedWidth.format().field(\"id\", 0, 4), or with the option fields");
    }
    Schema names = Schema.of(fields.stream().map(f -> Field.of(f.name, DataType.STRING)).toList());
    dateFormats.keySet().forEach(names::field);
    if (Objects.equals(inBytes, true)
        && isTranscoded()
        && requireNonNull(charset).newEncoder().maxBytesPerChar() > 1) {
      throw new QuireException("inBytes needs UTF-8 or a charset of single bytes, not " + charset);
    }
    return fields.stream().mapToInt(Slot::to).max().orElseThrow();
  }

  boolean hasHeader() {
    return Boolean.TRUE.equals(header);
  }

  boolean isTranscoded() {
    return charset != null && !charset.equals(StandardCharsets.UTF_8);
  }
}

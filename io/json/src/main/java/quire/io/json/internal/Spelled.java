package quire.io.json.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Texts;
import quire.core.internal.data.TypeKind;
import quire.core.internal.data.Values;
import quire.core.internal.function.text.Reading;
import quire.core.internal.function.text.Spans;
import quire.core.internal.function.text.TextBuffer;
import quire.core.internal.vector.ColumnBuilder;

/** The text of one value after another, in UTF-8: a scalar as it is spelled, the rest as JSON. */
final class Spelled {
  private final TextBuffer text = new TextBuffer();
  private final Batch parsed = new Batch();
  private @Nullable DataType parsedAs;
  private boolean unicode;

  /** Becomes the value that a parser is at, and moves to its end. */
  void set(JsonParser in) throws IOException {
    clear();
    if (in.currentToken().isStructStart()) {
      addNested(in);
    } else {
      addScalar(in, false);
    }
  }

  void set(String key) {
    clear();
    add(key);
  }

  private void clear() {
    text.size = 0;
    parsedAs = null;
    unicode = true;
  }

  private void addNested(JsonParser in) throws IOException {
    int depth = 0;
    boolean follows = false;
    for (JsonToken token = in.currentToken(); ; token = in.nextToken()) {
      if (follows && !token.isStructEnd()) {
        text.add(',');
      }
      follows = token.isScalarValue() || token.isStructEnd();
      if (token.isStructStart() || token.isStructEnd()) {
        text.add(token.asByteArray()[0]);
        depth += token.isStructStart() ? 1 : -1;
      } else if (token.isNumeric() ? !in.isNaN() : token.asByteArray() != null) {
        addScalar(in, false);
      } else {
        text.add('"');
        addScalar(in, true);
        text.add('"');
      }
      if (token == JsonToken.FIELD_NAME) {
        text.add(':');
      }
      if (depth == 0) {
        return;
      }
    }
  }

  private void addScalar(JsonParser in, boolean escaped) throws IOException {
    JsonToken token = in.currentToken();
    if (token == JsonToken.VALUE_EMBEDDED_OBJECT) {
      add(Texts.of(in.getEmbeddedObject()));
    } else if (token.isNumeric() && Syntax.isBinary(in)) {
      add(Texts.of(in.getNumberValueExact()));
    } else if (!addAscii(in.getTextCharacters(), in.getTextOffset(), in.getTextLength(), escaped)) {
      String plain = in.getText();
      add(escaped ? new String(JsonStringEncoder.getInstance().quoteAsString(plain)) : plain);
    }
  }

  /** Appends characters, unless one of them takes several bytes. */
  private boolean addAscii(char[] chars, int from, int count, boolean escaped) {
    text.reserve(count);
    byte[] bytes = text.bytes;
    int at = text.size;
    int all = 0;
    for (int i = 0; i < count; i++) {
      all |= chars[from + i];
      bytes[at + i] = (byte) chars[from + i];
    }
    for (int i = at; escaped && i < at + count; i++) {
      all |= bytes[i] < ' ' || bytes[i] == '"' || bytes[i] == '\\' ? 0x80 : 0;
    }
    text.size += all < 0x80 ? count : 0;
    return all < 0x80;
  }

  private void add(String more) {
    unicode &= Values.isUnicode(more);
    text.add(more);
  }

  int length() {
    return text.size;
  }

  boolean startsWith(char first, char second) {
    return text.size > 1 && text.bytes[0] == first && text.bytes[1] == second;
  }

  boolean is(String word) {
    return text.size == word.length() && toString().equals(word);
  }

  /** Returns whether this spells a value of a type. */
  boolean parse(Reading reading) {
    if (!reading.type().equals(parsedAs)) {
      text.reserve(Spans.SLACK);
      parsedAs =
          reading.parse(text.bytes, 0, text.size, parsed.reset(1), 0) ? reading.type() : null;
    }
    return parsedAs != null;
  }

  /** Appends this to a column, unless that cannot hold it. */
  boolean addTo(ColumnBuilder column, Reading reading) {
    DataType type = reading.type();
    if (TypeKind.of(type) == TypeKind.STRING) {
      column.addText(text.bytes, 0, text.size);
      return unicode;
    }
    if (!parse(reading)) {
      return false;
    }
    if (type.isTemporal()) {
      column.add(parsed.values[0]);
    } else {
      column.add(parsed);
    }
    return true;
  }

  @Override
  public String toString() {
    return new String(text.bytes, 0, text.size, UTF_8);
  }
}

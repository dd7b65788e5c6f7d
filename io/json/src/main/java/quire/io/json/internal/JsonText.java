package quire.io.json.internal;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import quire.core.internal.data.Texts;

/** Gives values their JSON form: those of columns, and lists and {@link Members} of them. */
public final class JsonText {
  private static final JsonFactory FACTORY = new JsonFactoryBuilder().build();

  /** A struct or a map, in stored order. Its keys may repeat and be of any type. */
  public static final class Members {
    private final List<@Nullable Object> keysAndValues = new ArrayList<>();

    public void add(@Nullable Object key, @Nullable Object value) {
      keysAndValues.add(key);
      keysAndValues.add(value);
    }
  }

  private JsonText() {}

  /** Returns the JSON text of a value, without spaces, or null for null. */
  public static @Nullable String of(@Nullable Object value) {
    if (value == null) {
      return null;
    }
    StringWriter text = new StringWriter();
    try (JsonGenerator out = FACTORY.createGenerator(text)) {
      write(value, out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  /** Writes a value. What has no type of its own in JSON or CBOR becomes its usual text. */
  static void write(@Nullable Object value, JsonGenerator out) throws IOException {
    if (value == null) {
      out.writeNull();
    } else if (value instanceof String text) {
      out.writeString(text);
    } else if (value instanceof Boolean bool) {
      out.writeBoolean(bool);
    } else if (value instanceof Number number) {
      writeNumber(number, out);
    } else if (value instanceof byte[] bytes && out.canWriteBinaryNatively()) {
      out.writeBinary(bytes);
    } else if (value instanceof List<?> list) {
      out.writeStartArray();
      for (Object element : list) {
        write(element, out);
      }
      out.writeEndArray();
    } else if (value instanceof Members members) {
      out.writeStartObject();
      for (int i = 0; i < members.keysAndValues.size(); i += 2) {
        Object key = members.keysAndValues.get(i);
        out.writeFieldName(key instanceof List || key instanceof Members ? of(key) : Texts.of(key));
        write(members.keysAndValues.get(i + 1), out);
      }
      out.writeEndObject();
    } else {
      out.writeString(Texts.of(value));
    }
  }

  private static void writeNumber(Number number, JsonGenerator out) throws IOException {
    if (!(number instanceof Double || number instanceof Float || number instanceof BigDecimal)) {
      out.writeNumber(number.longValue());
    } else if (out.canWriteFormattedNumbers()) {
      if (Double.isFinite(number.doubleValue())) {
        out.writeNumber(Texts.of(number));
      } else {
        out.writeString(Texts.of(number));
      }
    } else if (number instanceof BigDecimal decimal) {
      out.writeNumber(decimal);
    } else if (number instanceof Float single) {
      out.writeNumber(single.floatValue());
    } else {
      out.writeNumber(number.doubleValue());
    }
  }
}

package quire.io.json.internal;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import quire.core.internal.data.Texts;

/** Gives the values of columns their form in JSON or CBOR. */
final class JsonText {
  private JsonText() {}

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
    } else if (value instanceof Map<?, ?> struct) {
      out.writeStartObject();
      for (Map.Entry<?, ?> field : struct.entrySet()) {
        out.writeFieldName((String) field.getKey());
        write(field.getValue(), out);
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

package quire.io.json.internal;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Texts;
import quire.core.internal.data.Values;
import quire.core.internal.function.scalar.JqFunction;
import quire.core.internal.function.text.Spans;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Vector;

/** Gives the engine its function {@code jq}. */
public final class JqColumns implements JqFunction.Engine {
  @Override
  public Vector filtered(Named column, String text) {
    Jq filter = new Jq(text);
    return new Vector(DataType.STRING, column.vector()) {
      @Override
      protected Batch fill(Scan scan, Batch out) {
        Batch in = scan.read(column.vector());
        for (int i = 0; i < out.size; i++) {
          try {
            JsonNode result = in.isNull(i) ? null : only(filter, tree(column.type(), in, i));
            if (result == null || result.isNull()) {
              out.setNull(i);
            } else {
              Values.set(
                  column.field().withType(type()),
                  out,
                  i,
                  result.isTextual() ? result.asText() : JqValues.json(result));
            }
          } catch (Jq.Failure e) {
            String value = Spans.show(Texts.of(Values.get(column.type(), in, i)));
            throw filter.error(
                "row %s of column '%s', %s".formatted(scan.row(i), column.name(), value), e);
          }
        }
        return out;
      }

      @Override
      public boolean mayFail() {
        return true;
      }
    };
  }

  private static @Nullable JsonNode tree(DataType type, Batch in, int i) {
    if (type.isNested()) {
      return JqValues.of(Values.get(type, in, i));
    }
    Dictionary text = in.dictionary;
    try (JsonParser json =
        Syntax.LINES
            .factory()
            .createParser(text.bytes(), text.start(in.code(i)), text.length(in.code(i)))) {
      JsonNode value = json.nextToken() == null ? null : JqValues.read(json);
      if (json.nextToken() != null) {
        throw JsonReader.fault(json, "something follows the value");
      }
      return value;
    } catch (IOException e) {
      String reason =
          e instanceof JsonProcessingException known ? known.getOriginalMessage() : e.getMessage();
      throw new Jq.Failure("it is not JSON: " + reason, e);
    }
  }

  private static @Nullable JsonNode only(Jq filter, @Nullable JsonNode value) {
    List<JsonNode> outputs = new ArrayList<>(1);
    if (value != null) {
      filter.apply(
          value,
          output -> {
            if (!outputs.isEmpty()) {
              throw new Jq.Failure(
                  "it has several outputs; put it in [ ] to get a list of them", null);
            }
            outputs.add(output);
          });
    }
    return outputs.isEmpty() ? null : outputs.get(0);
  }
}

package quire.io.json.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Values;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Pieces;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Table;
import quire.io.internal.Streams;
import quire.io.internal.columnar.RowGroups;

/** Writes an object for each row. Groups of rows are encoded on all cores and appended in order. */
public final class JsonWriter {
  private static final long GROUP_BYTES = 1 << 19;
  private static final int CBOR_ARRAY = 0x9F;
  private static final int CBOR_BREAK = 0xFF;

  private JsonWriter() {}

  public static void write(Table table, Syntax syntax, Path file) throws IOException {
    List<RowGroups.Group> groups = RowGroups.of(Pieces.of(table), GROUP_BYTES);
    List<SerializedString> names =
        table.schema().names().stream().map(SerializedString::new).toList();
    try (OutputStream out = Streams.create(file)) {
      if (syntax != Syntax.LINES) {
        out.write(syntax == Syntax.CBOR ? CBOR_ARRAY : '[');
      }
      Parallel.<byte[]>ordered(
          "writing",
          groups.size(),
          RowGroups.window(8 * GROUP_BYTES),
          () -> group -> encode(groups.get(group), group == 0, names, syntax),
          bytes -> {
            try {
              out.write(bytes);
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
          });
      if (syntax == Syntax.CBOR) {
        out.write(CBOR_BREAK);
      } else if (syntax == Syntax.ARRAY) {
        out.write("\n]\n".getBytes(UTF_8));
      }
    }
  }

  private static byte[] encode(
      RowGroups.Group group, boolean first, List<SerializedString> names, Syntax syntax) {
    Table table = group.piece();
    Scan scan = new Scan().over(group.from(), group.to());
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JsonGenerator out = syntax.factory().createGenerator(bytes)) {
      while (scan.next()) {
        List<Batch> batches = table.vectors().stream().map(scan::read).toList();
        for (int i = 0; i < scan.count(); i++) {
          if (syntax == Syntax.ARRAY) {
            out.writeRaw(first && scan.row(i) == 0 ? "\n" : ",\n");
          }
          out.writeStartObject();
          for (int column = 0; column < names.size(); column++) {
            out.writeFieldName(names.get(column));
            JsonText.write(Values.get(table.vector(column).type(), batches.get(column), i), out);
          }
          out.writeEndObject();
          if (syntax == Syntax.LINES) {
            out.writeRaw('\n');
          }
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }
}

package quire.io.json.internal;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import quire.io.json.internal.Rows.Cells;

/** The ways, other than records, in which pandas lays out a table. */
final class Orientations {
  static final Pattern WHOLE = Pattern.compile("0|-?[1-9]\\d{0,17}");

  private Orientations() {}

  /** Reads an object of columns, each an array, or an object with the labels of the rows. */
  static int columns(JsonParser in, Cells cells) throws IOException {
    int rows = -1;
    long firstLabels = 0;
    open(in, JsonToken.START_OBJECT);
    for (String column = in.nextFieldName(); column != null; column = in.nextFieldName()) {
      if (in.nextToken() != JsonToken.START_ARRAY) {
        Rows.require(in, JsonToken.START_OBJECT, "each column must be an object or an array");
      }
      int row = 0;
      long labels = 0;
      for (; !in.nextToken().isStructEnd(); row = Rows.next(row)) {
        if (in.currentToken() == JsonToken.FIELD_NAME) {
          labels = (labels + in.currentName().hashCode()) * 0x9E3779B97F4A7C15L + 1;
          if (rows < 0) {
            label(in.currentName(), cells, row);
          }
          in.nextToken();
        }
        cells.take(column, in, row);
      }
      if (rows >= 0 && (row != rows || labels != firstLabels)) {
        throw JsonReader.fault(in, "column '" + column + "' has other rows than the first");
      }
      rows = row;
      firstLabels = labels;
    }
    return close(in, Math.max(0, rows));
  }

  /** Reads an object of rows under their labels. */
  static int index(JsonParser in, Cells cells) throws IOException {
    int rows = 0;
    open(in, JsonToken.START_OBJECT);
    for (String label = in.nextFieldName(); label != null; label = in.nextFieldName()) {
      label(label, cells, rows);
      in.nextToken();
      rows = Rows.object(in, cells, rows);
    }
    return close(in, rows);
  }

  /** Reads an array of rows that are arrays. */
  static int values(JsonParser in, Cells cells) throws IOException {
    open(in, JsonToken.START_ARRAY);
    return close(in, arrays(in, cells, List.of()));
  }

  /** Returns the layout that has the names, the labels and the rows under three keys. */
  static Rows split(List<String> names) {
    return new Rows() {
      @Override
      public List<String> columns() {
        return names;
      }

      @Override
      public int visit(JsonParser in, Cells cells) throws IOException {
        int rows = 0;
        int labels = 0;
        open(in, JsonToken.START_OBJECT);
        for (String key = in.nextFieldName(); key != null; key = in.nextFieldName()) {
          boolean array = in.nextToken() == JsonToken.START_ARRAY;
          if (array && key.equals("data")) {
            rows = arrays(in, cells, names);
          } else if (array && key.equals("index")) {
            for (; in.nextToken() != JsonToken.END_ARRAY; labels = Rows.next(labels)) {
              cells.take(LABELS, in, labels);
            }
          } else {
            in.skipChildren();
          }
        }
        if (labels != 0 && labels != rows) {
          throw JsonReader.fault(in, "it has " + labels + " labels for " + rows + " rows");
        }
        return close(in, rows);
      }
    };
  }

  private static int arrays(JsonParser in, Cells cells, List<String> names) throws IOException {
    int row = 0;
    for (; in.nextToken() != JsonToken.END_ARRAY; row = Rows.next(row)) {
      Rows.require(in, JsonToken.START_ARRAY, "each row must be an array");
      for (int i = 0; in.nextToken() != JsonToken.END_ARRAY; i++) {
        if (!names.isEmpty() && i == names.size()) {
          throw JsonReader.fault(in, "a row has more values than the " + i + " columns");
        }
        cells.take(names.isEmpty() ? "col_" + i : names.get(i), in, row);
      }
    }
    return row;
  }

  private static void label(String label, Cells cells, int row) throws IOException {
    String json =
        WHOLE.matcher(label).matches()
            ? label
            : '"' + new String(JsonStringEncoder.getInstance().quoteAsString(label)) + '"';
    try (JsonParser value = Syntax.ARRAY.factory().createParser(json)) {
      value.nextToken();
      cells.take(Rows.LABELS, value, row);
    }
  }

  private static void open(JsonParser in, JsonToken token) throws IOException {
    if (in.nextToken() != token) {
      throw JsonReader.fault(in, "a table of this orientation starts with " + token.asString());
    }
  }

  private static int close(JsonParser in, int rows) throws IOException {
    if (in.nextToken() != null) {
      throw JsonReader.fault(in, "something follows the table");
    }
    return rows;
  }
}

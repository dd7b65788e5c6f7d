package quire.io.json.internal;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.List;
import quire.core.internal.data.Layout;
import quire.core.internal.function.text.Spans;
import quire.core.internal.runtime.Parallel;

/** Where the rows of a table lie in a document. */
interface Rows {
  /** The key under which the labels of pandas' rows are given. No file has it. */
  String LABELS = "\0index";

  /** Takes the cells of a table. Those of one key come in the order of their rows. */
  interface Cells {
    /** Takes the value that a parser is at, and moves to its end. */
    void take(String key, JsonParser in, int row) throws IOException;

    /** Takes each value of the object that a parser is at, and moves to its end. */
    void takeAll(JsonParser in, int row) throws IOException;
  }

  /** Hands over every cell of a document, and returns the number of rows. */
  int visit(JsonParser in, Cells cells) throws IOException;

  /** Returns whether any of the outermost values can be read without the others. */
  default boolean isDivisible() {
    return false;
  }

  /** Returns the columns that the document names apart from its rows. */
  default List<String> columns() {
    return List.of();
  }

  /** Hands over the object that a parser is at as a row, and returns the number of the next. */
  static int object(JsonParser in, Cells cells, int row) throws IOException {
    require(in, JsonToken.START_OBJECT, "each row must be an object");
    cells.takeAll(in, row);
    return next(row);
  }

  static int next(int row) {
    Parallel.checkInterrupt();
    return Layout.checkRows(row + 1L);
  }

  static void require(JsonParser in, JsonToken token, String rule) throws IOException {
    if (in.currentToken() != token) {
      throw JsonReader.fault(
          in, rule + ", but one starts with " + Spans.show(String.valueOf(in.getText())));
    }
  }
}

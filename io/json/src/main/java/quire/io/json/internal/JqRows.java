package quire.io.json.internal;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Tuning;
import quire.core.internal.data.Values;
import quire.core.internal.function.text.TextBuffer;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.store.Region;
import quire.core.internal.store.Store;
import quire.core.internal.vector.Pieces;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Table;

/**
 * Applies a filter to rows on all cores, and writes its outputs in order, one to a line. What came
 * before a failure is written too.
 */
public final class JqRows {
  private static final int SPAN_BYTES = 1 << 18;
  private static final int MOST_HELD = 1 << 22;
  private static final int TASKS_PER_ROUND = 32;

  /** How the outputs are written. */
  public enum Style {
    JSON,
    /** Strings lose their quotes and escapes. */
    RAW,
    /** Each is an object, which the reader takes as a row. */
    ROWS
  }

  /** Hands the rows of one task to the filter. */
  @FunctionalInterface
  private interface Source {
    void feed(int task, Consumer<JsonNode> rows);
  }

  private final Jq filter;
  private final Style style;
  private final OutputStream out;
  private String name = "";
  private long rowsDone;
  private volatile int turn;

  public JqRows(Jq filter, Style style, OutputStream out) {
    this.filter = filter;
    this.style = style;
    this.out = out;
  }

  /** Returns the outputs for the values of a document, as lines in scratch. */
  public static Document of(Jq filter, Document input) throws IOException {
    try (FileChannel scratch = Store.openScratch()) {
      try {
        new JqRows(filter, Style.ROWS, Channels.newOutputStream(scratch)).write(input, false);
      } catch (UncheckedIOException e) {
        IOException cause = Objects.requireNonNull(e.getCause());
        throw cause instanceof CharConversionException ? e : Store.failure(cause);
      }
      String outputs = "the filter's outputs for " + input.bytes().name();
      return new Document(Region.map(outputs, scratch), Syntax.LINES);
    }
  }

  /**
   * Filters the values of a document.
   *
   * @param elements whether an outermost array stands for its elements
   */
  public void write(Document input, boolean elements) {
    begin(input.bytes().name());
    List<Document.Span> spans = input.spans(SPAN_BYTES);
    if (spans.size() == 1) {
      input.pass(input.whole(), in -> inRounds(in, elements));
    } else {
      run(
          spans.size(),
          (task, rows) -> input.pass(spans.get(task), in -> each(in, elements, rows)));
    }
  }

  /** As {@link #write(Document, boolean)}, for a stream with a name. */
  public void write(String source, InputStream input, Syntax syntax, boolean elements)
      throws IOException {
    begin(source);
    try (JsonParser in = syntax.factory().createParser(input)) {
      try {
        inRounds(in, elements);
      } catch (JsonProcessingException e) {
        throw Document.failure(source, e, in);
      }
    }
  }

  /** Filters the rows of a table, each as an object. */
  public void write(String source, Table table) {
    begin(source);
    Pieces.of(table).forEach(this::writePiece);
  }

  private void writePiece(Table table) {
    Layout parts = Layout.uniform(table.size(), Tuning.batch());
    List<Field> fields = table.schema().fields();
    run(
        parts.parts(),
        (task, rows) -> {
          for (Scan scan = new Scan().over(parts.start(task), parts.end(task));
              scan.next(table.vectors()); ) {
            List<Batch> batches = table.vectors().stream().map(scan::read).toList();
            for (int i = 0; i < scan.count(); i++) {
              ObjectNode row = JsonNodeFactory.instance.objectNode();
              for (int k = 0; k < fields.size(); k++) {
                row.set(
                    fields.get(k).name(),
                    JqValues.of(Values.get(fields.get(k).type(), batches.get(k), i)));
              }
              rows.accept(row);
            }
          }
        });
  }

  private void begin(String source) {
    name = source;
    rowsDone = 0;
  }

  /** Hands over the values that a parser has left, and returns it. */
  private static JsonParser each(JsonParser in, boolean elements, Consumer<JsonNode> rows)
      throws IOException {
    for (JsonToken token = in.nextToken(); token != null; token = in.nextToken()) {
      if (elements && token == JsonToken.START_ARRAY) {
        while (in.nextToken() != JsonToken.END_ARRAY) {
          rows.accept(JqValues.read(in));
        }
      } else {
        rows.accept(JqValues.read(in));
      }
    }
    return in;
  }

  /** Where only one thread can parse, it reads some rows, and then all threads filter those. */
  private JsonParser inRounds(JsonParser in, boolean elements) throws IOException {
    List<JsonNode> rows = new ArrayList<>();
    long[] start = {0};
    try {
      each(
          in,
          elements,
          row -> {
            rows.add(row);
            JsonLocation at = in.currentLocation();
            long reached = Math.max(at.getByteOffset(), at.getCharOffset());
            if (reached - start[0] > MOST_HELD / 4) {
              start[0] = reached;
              round(rows);
            }
          });
    } catch (JsonProcessingException e) {
      round(rows);
      throw e;
    }
    round(rows);
    return in;
  }

  private void round(List<JsonNode> all) {
    Layout parts = Layout.uniform(all.size(), 1 + all.size() / TASKS_PER_ROUND);
    run(
        parts.parts(),
        (task, rows) -> all.subList(parts.start(task), parts.end(task)).forEach(rows));
    all.clear();
  }

  private void run(int tasks, Source source) {
    turn = 0;
    Parallel.forEach("filtering", tasks, task -> new Outputs(task).run(source));
  }

  /** The outputs of one task, which wait for those of the tasks before it. */
  private final class Outputs {
    private final int task;
    private final TextBuffer text = new TextBuffer();
    private int complete;
    private long rows;

    Outputs(int task) {
      this.task = task;
    }

    void run(Source source) {
      try {
        source.feed(task, this::take);
      } catch (Jq.Failure e) {
        flush();
        throw filter.error("row " + (rowsDone + rows) + " of " + name, e);
      } catch (QuireException e) {
        Parallel.checkInterrupt();
        flush();
        throw e;
      }
      flush();
      rowsDone += rows;
      turn = task + 1;
      Parallel.wake();
    }

    private void take(JsonNode row) {
      Parallel.checkInterrupt();
      rows++;
      filter.apply(row, this::print);
    }

    private void print(JsonNode value) {
      if (style == Style.RAW && value.isTextual()) {
        text.add(value.asText());
      } else if (style == Style.ROWS && !value.isObject()) {
        ObjectNode row = JsonNodeFactory.instance.objectNode();
        JqValues.print(value.isNull() ? row : row.set("value", value), true, text);
      } else {
        JqValues.print(value, style == Style.ROWS, text);
      }
      text.add('\n');
      complete = text.size;
      if (complete > MOST_HELD) {
        flush();
      }
    }

    private void flush() {
      Parallel.awaitEarlier(task, () -> turn == task);
      try {
        out.write(text.bytes, 0, complete);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      text.size = 0;
      complete = 0;
    }
  }
}

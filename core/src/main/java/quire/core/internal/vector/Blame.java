package quire.core.internal.vector;

import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import quire.core.QuireException;
import quire.core.Row;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Texts;
import quire.core.internal.data.Values;
import quire.core.internal.runtime.Parallel;

/**
 * Tells where a user's code failed. An exception of a lambda reaches its caller as it is, so the
 * place is a note that it carries, as a suppressed exception.
 */
public final class Blame {
  private static final int LONGEST = 200;
  private static final int MOST_CELLS = 12;

  private static final class Note extends QuireException {
    private static final long serialVersionUID = 1L;

    Note(String message) {
      super(message);
      setStackTrace(new StackTraceElement[0]);
    }
  }

  private Blame() {}

  /** Returns words such as "in row 3, where price = -1.5". */
  public static String place(long row, List<Named> columns, @Nullable Object[] values) {
    return "in row "
        + row
        + IntStream.range(0, columns.size())
            .mapToObj(i -> columns.get(i).name() + " = " + shown(values[i]))
            .collect(Collectors.joining(", ", columns.isEmpty() ? "" : ", where ", ""));
  }

  private static String shown(@Nullable Object value) {
    String text = Texts.of(value);
    String cut = text.length() > LONGEST ? text.substring(0, LONGEST) + "..." : text;
    return value instanceof String ? "'" + cut + "'" : cut;
  }

  /** As {@link Page#visit}, for a visitor that runs a user's function of whole rows. */
  public static void visit(String function, Table table, Scan scan, ObjIntConsumer<Row> visitor) {
    Page.visit(
        table,
        scan,
        (row, i) -> {
          try {
            visitor.accept(row, i);
          } catch (RuntimeException e) {
            throw noted(e, function + " failed " + place(scan.row(i), table, row));
          }
        });
  }

  /** Shows the first cells of a row, but none that may fail or run more of a user's code. */
  private static String place(long number, Table table, Row row) {
    List<Named> columns =
        Named.all(table).stream()
            .filter(column -> !column.vector().mayFail())
            .limit(MOST_CELLS)
            .toList();
    try {
      return place(
          number,
          columns,
          columns.stream()
              .map(column -> row.get(table.schema().indexOf(column.name())).a())
              .toArray());
    } catch (QuireException unreadable) {
      return "in row " + number;
    }
  }

  /** Adds a note to an exception that has none, and returns the exception. */
  private static RuntimeException noted(RuntimeException failure, String note) {
    if (Stream.of(failure.getSuppressed()).noneMatch(Note.class::isInstance)) {
      failure.addSuppressed(new Note(note));
    }
    return failure;
  }

  /** Returns the results of a function of a column's values, which may be called again to fail. */
  public static Vector of(Vector results, Named column) {
    return new View(results) {
      @Override
      protected Batch fill(Scan scan, Batch out) {
        Batch in = scan.read(column.vector());
        try {
          return scan.read(results);
        } catch (RuntimeException e) {
          Scan one = new Scan();
          for (int i = 0; i < out.size; i++) {
            Parallel.checkInterrupt();
            try {
              one.seek(scan.row(i), 1).read(results);
            } catch (RuntimeException again) {
              @Nullable Object[] value = {Values.get(column.type(), in, i)};
              throw noted(e, "The function failed " + place(scan.row(i), List.of(column), value));
            }
          }
          throw e;
        }
      }
    };
  }
}

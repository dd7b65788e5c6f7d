package quire.testing.golden;

import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import quire.core.Row;
import quire.dsl.Frame;

/** What a program can see of an expression, as text. Each has a transcript. */
enum Aspect {
  /** The text of {@code explain()} with its digests cut short, and the names and types. */
  EXPLAIN {
    @Override
    String of(Supplier<Object> expression) {
      Frame frame = (Frame) expression.get();
      String text = frame.explain().replaceAll("(source\\(\\p{XDigit}{6})\\p{XDigit}{58}", "$1");
      return text
          + "\n"
          + frame.schema().fields().stream()
              .map(
                  field ->
                      field.name()
                          + ":"
                          + field.type()
                          + (field.metadata().isEmpty() ? "" : field.metadata()))
              .collect(Collectors.joining(" ", "gives ", ""));
    }
  },
  /** The rows in their order, or the digest of many. */
  ORDER {
    @Override
    String of(Supplier<Object> expression) {
      return rows((Frame) expression.get());
    }
  },
  /** The first error and when it comes, or else the rows. */
  ERRORS {
    @Override
    String of(Supplier<Object> expression) {
      String moment = "at the call";
      try {
        Object value = expression.get();
        if (!(value instanceof Frame frame)) {
          return "never: " + value;
        }
        moment = "at size()";
        moment = "at the read, after size() gave " + frame.size();
        return "never: " + rows(frame);
      } catch (RuntimeException e) {
        return moment + ": " + e.getClass().getSimpleName() + ": " + e.getMessage();
      }
    }
  };

  private static final int MOST_ROWS = 40;

  abstract String of(Supplier<Object> expression);

  String file() {
    return name().toLowerCase(Locale.ROOT) + ".txt";
  }

  private static String rows(Frame frame) {
    String names = String.join(",", frame.schema().names());
    if (frame.size() > MOST_ROWS) {
      String middle = cells(frame.get(frame.size() / 2));
      return "%s | %d rows, with %s in the middle, digest %.12s"
          .formatted(names, frame.size(), middle, frame.digest());
    }
    return names
        + " | "
        + (frame.isEmpty()
            ? "no rows"
            : frame.stream().map(Aspect::cells).collect(Collectors.joining(" | ")));
  }

  private static String cells(Row row) {
    return row.values().stream().map(String::valueOf).collect(Collectors.joining(","));
  }
}

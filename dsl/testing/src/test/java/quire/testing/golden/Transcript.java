package quire.testing.golden;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import javax.tools.ToolProvider;

/**
 * A file of Java expressions, each after {@code >} and with what it gave indented below. Lines
 * after {@code :} declare what the expressions share, and lines after {@code #} are comments.
 */
final class Transcript {
  private static final String PROGRAM =
      """
      import static java.time.temporal.ChronoUnit.*;
      import static quire.core.DataType.*;
      import static quire.dsl.Quire.*;
      import java.math.*;
      import java.time.*;
      import java.util.*;
      import quire.core.*;
      import quire.dsl.*;

      public class Expressions implements java.util.function.IntFunction<Object> {
        static Frame table(String rows) {
          return quire.testing.QuireTesting.table(rows.replace(";", "\\n"));
        }
        %s
        public Object apply(int line) {
          switch (line) {
            %s
            default: throw new AssertionError(line);
          }
        }
      }
      """;

  /** An expression, what evaluates it over fresh declarations, and the text recorded for it. */
  record Entry(String code, Supplier<Object> value, String recorded) {}

  private final List<String> lines;
  private final Class<?> program;

  /** Compiles all the expressions of a file as one class, in a folder. */
  Transcript(Path file, Path folder) throws IOException, ClassNotFoundException {
    lines = Files.readAllLines(file);
    StringBuilder shared = new StringBuilder();
    StringBuilder cases = new StringBuilder();
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i);
      if (line.startsWith(":")) {
        shared.append(line.substring(1)).append('\n');
      } else if (line.startsWith(">")) {
        cases.append("case %d: return %s;\n".formatted(i, line.substring(1)));
      }
    }
    Path source =
        Files.writeString(folder.resolve("Expressions.java"), PROGRAM.formatted(shared, cases));
    String[] arguments = {
      "-proc:none",
      "-encoding",
      "UTF-8",
      "-cp",
      System.getProperty("java.class.path"),
      source.toString()
    };
    if (ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments) != 0) {
      throw new AssertionError(file + " no longer compiles");
    }
    program =
        new URLClassLoader(new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())
            .loadClass("Expressions");
  }

  List<Entry> entries() {
    List<Entry> entries = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      if (lines.get(i).startsWith(">")) {
        int line = i;
        List<String> below =
            lines.stream().skip(i + 1).takeWhile(next -> next.startsWith("  ")).toList();
        entries.add(
            new Entry(
                lines.get(i).substring(2),
                () -> evaluate(line),
                String.join("\n", below.stream().map(next -> next.substring(2)).toList())));
      }
    }
    return entries;
  }

  /** Returns the file with other texts under its expressions. */
  String recording(List<String> texts) {
    StringBuilder out = new StringBuilder();
    int next = 0;
    for (String line : lines) {
      if (!line.startsWith("  ")) {
        out.append(line)
            .append('\n')
            .append(line.startsWith(">") ? texts.get(next++).indent(2) : "");
      }
    }
    return out.toString();
  }

  private Object evaluate(int line) {
    try {
      return ((IntFunction<?>) program.getConstructor().newInstance()).apply(line);
    } catch (ReflectiveOperationException e) {
      throw new AssertionError("The declarations failed", e);
    }
  }
}

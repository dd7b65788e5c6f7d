package quire.shell;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import javax.lang.model.SourceVersion;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import quire.core.QuireException;
import quire.core.internal.vector.Table;
import quire.dsl.Frame;
import quire.dsl.internal.render.Render;
import quire.io.internal.Streams;
import quire.shell.internal.Interpreter;
import quire.shell.internal.Session;

@Command(
    name = "shell",
    description = "Starts JShell with the imports in place and the files loaded.",
    footer = "  quire shell sales.csv stores.parquet")
final class ShellCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "FILE",
      description = "tables to bind to variables of their names, and .jsh scripts to run")
  private List<String> files = new ArrayList<>();

  @Option(
      names = "--imports",
      description = "only print the imports, as a start-up file for the JDK's jshell")
  private boolean imports;

  @Mixin private FormatFlags flags = new FormatFlags();

  @Override
  public Integer call() throws IOException {
    if (imports) {
      System.out.print(Session.imports());
      return 0;
    }
    if (files.contains(CommandInput.STANDARD)) {
      throw new QuireException(
          "The shell reads its commands from standard input, so it cannot read a table there");
    }
    // The tables are read while the compiler starts.
    CompletableFuture<Session> starting = CompletableFuture.supplyAsync(Session::new);
    List<String> tables = files.stream().filter(file -> !file.endsWith(".jsh")).toList();
    List<Frame> frames = tables.stream().map(file -> flags.input(List.of(file)).read()).toList();
    Session session = starting.join();
    Set<String> names = new HashSet<>();
    for (int i = 0; i < tables.size(); i++) {
      String name = variable(tables.get(i), names);
      session.bind("Frame", name, frames.get(i));
      System.err.println(
          name + ": " + Render.shape(Table.of(frames.get(i))) + ", from " + tables.get(i));
    }
    Interpreter interpreter = new Interpreter(session);
    for (String script : files) {
      OptionalInt exit =
          tables.contains(script) ? OptionalInt.empty() : interpreter.runScript(script);
      if (exit.isPresent()) {
        return exit.getAsInt();
      }
    }
    return Boolean.getBoolean("quire.terminal")
        ? new JavaPrompt(session, interpreter).converse()
        : interpreter.runPipe(System.in);
  }

  /** Returns a Java name for a file, and adds it to those taken. */
  static String variable(String file, Set<String> taken) {
    String stem =
        Streams.plainName(file)
            .replaceFirst("/+$", "")
            .replaceFirst("(?s).*/", "")
            .replaceFirst("\\.[^.]*$", "")
            .replaceAll("[^\\p{L}\\p{Nd}]+", "_")
            .replaceAll("^_|_$", "");
    // A variable named like the root of a package would hide that package.
    String base =
        SourceVersion.isName(stem) && !stem.matches("java|quire")
            ? stem
            : "data" + (stem.isEmpty() ? "" : "_" + stem);
    String name = base;
    for (int number = 2; !taken.add(name); number++) {
      name = base + number;
    }
    return name;
  }
}

package quire.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import quire.core.QuireException;
import quire.core.internal.vector.Table;
import quire.dsl.Frame;
import quire.dsl.internal.render.Render;
import quire.sql.internal.parse.SqlError;
import quire.sql.internal.parse.SqlText;
import quire.sql.internal.session.Commands;
import quire.sql.internal.session.Outcome;
import quire.sql.internal.session.Reports;
import quire.sql.internal.session.SqlSession;

@Command(
    name = "sql",
    description = {
      "Runs SQL over files, or over the tables of a database or a folder.",
      "A result is a table on a terminal, and CSV in a pipe."
    },
    footer = {
      "  quire sql \"select store, sum(qty) from 'sales.csv' group by all\"",
      "  quire sql --db history -o june.parquet < june.sql"
    })
final class SqlCommand implements Callable<Integer> {
  private static final int SHOWN_ROWS = 40;

  @Parameters(
      paramLabel = "QUERY",
      arity = "0..1",
      description = "one or more statements; by default those on standard input")
  private @Nullable String query;

  @Option(
      names = "--db",
      paramLabel = "DIR",
      description = "a database, or a folder in which each file or subfolder is a table")
  private @Nullable Path folder;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "OUT",
      description = "a file or URL for the result of the last statement")
  private @Nullable String output;

  @Option(names = "--force", description = "replace OUT if it exists")
  private boolean force;

  @Option(
      names = "--to",
      paramLabel = "EXTENSION",
      description = "the output's format, where its name does not tell")
  private @Nullable String to;

  @Override
  public Integer call() throws IOException {
    SqlSession session = SqlSession.local(folder);
    try {
      return call(session);
    } finally {
      session.clear();
    }
  }

  private int call(SqlSession session) throws IOException {
    String location = output == null && to != null ? CommandInput.STANDARD : output;
    if (location == null && query == null && Boolean.getBoolean("quire.terminal")) {
      prompt(session);
      return 0;
    }
    CommandOutput target = location == null ? null : CommandOutput.of(location, to, Map.of());
    if (target != null && !force) {
      CommandOutput.requireFree(target.location());
    }
    List<SqlText> script =
        SqlText.split(query != null ? query : Interpreter.load(CommandInput.STANDARD));
    if (target == null) {
      run(session, script);
      return 0;
    }
    var last = script.isEmpty() ? null : Commands.parse(script.get(script.size() - 1));
    if (last == null || !last.givesRows()) {
      throw new QuireException("There is nothing to write: the last statement must be a query");
    }
    run(session, script.subList(0, script.size() - 1));
    target.write(((Outcome.Rows) last.run(session, List.of())).frame());
    return 0;
  }

  private static void run(SqlSession session, List<SqlText> script) {
    for (SqlText statement : script) {
      if (Commands.parse(statement).run(session, List.of()) instanceof Outcome.Rows rows) {
        print(rows.frame());
      }
    }
  }

  private static void print(Frame rows) {
    if (rows.schema().equals(Reports.PLAN)) {
      rows.column(1)
          .forEach(
              plan -> System.out.println(Failures.printable(String.valueOf(plan).stripTrailing())));
    } else if (Boolean.getBoolean("quire.screen")) {
      System.out.println(Render.text(Table.of(rows), SHOWN_ROWS));
    } else {
      CommandOutput.of(CommandInput.STANDARD, null, Map.of()).write(rows);
    }
  }

  private static void prompt(SqlSession session) throws IOException {
    System.err.println("Type SQL, and end each statement with a semicolon. Ctrl-D leaves.");
    BufferedReader lines = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    StringBuilder typed = new StringBuilder();
    for (String line = ""; line != null; ) {
      System.err.print(typed.toString().isBlank() ? "sql> " : "...> ");
      line = lines.readLine();
      typed.append(line == null ? "" : line + "\n");
      if (line == null || isFinished(typed.toString())) {
        try {
          run(session, SqlText.split(typed.toString()));
        } catch (QuireException e) {
          System.err.println("error: " + Failures.message(e));
        }
        typed.setLength(0);
      }
    }
  }

  /** Text is finished if one more word would start another statement. */
  private static boolean isFinished(String text) {
    try {
      return SqlText.split(text + "next").size() > SqlText.split(text).size();
    } catch (SqlError open) {
      return open.kind() != SqlError.Kind.SYNTAX;
    }
  }
}

package quire.shell;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import quire.core.Cursor;
import quire.core.QuireException;
import quire.core.internal.vector.Table;
import quire.dsl.Frame;
import quire.dsl.internal.render.Render;
import quire.shell.internal.Failures;
import quire.shell.internal.Interpreter;
import quire.sql.internal.parse.SqlText;
import quire.sql.internal.session.Commands;
import quire.sql.internal.session.Outcome;
import quire.sql.internal.session.Reports;
import quire.sql.internal.session.SqlSession;

@Command(
    name = "sql",
    description = {
      "Runs SQL over files, or over the tables of a database or a folder.",
      "A result is a table on a terminal, and CSV in a pipe. -o writes that of the last statement."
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
      description = "one or more statements; by default a prompt, or those on standard input")
  private @Nullable String query;

  @Option(
      names = "--db",
      paramLabel = "DIR",
      description = "a database, or a folder in which each file or subfolder is a table")
  private @Nullable Path folder;

  @Mixin private OutputFlags output = new OutputFlags(CommandInput.STANDARD);

  SqlCommand() {}

  SqlCommand(String query) {
    this.query = query;
  }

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
    if (!output.areGiven() && query == null && Boolean.getBoolean("quire.terminal")) {
      return new SqlPrompt(session).converse();
    }
    Consumer<Cursor> writer = output.areGiven() ? output.writer(Map.of(), Map.of()) : null;
    List<SqlText> script =
        SqlText.split(query != null ? query : Interpreter.load(CommandInput.STANDARD));
    if (writer == null) {
      script.forEach(statement -> run(session, statement));
      return 0;
    }
    var last = script.isEmpty() ? null : Commands.parse(script.get(script.size() - 1));
    if (last == null || !last.givesRows()) {
      throw new QuireException("There is nothing to write: the last statement must be a query");
    }
    script.subList(0, script.size() - 1).forEach(statement -> run(session, statement));
    writer.accept(((Outcome.Rows) last.run(session, List.of())).frame());
    return 0;
  }

  /** Runs a statement, and prints its rows if it has some. */
  static Outcome run(SqlSession session, SqlText statement) {
    Outcome outcome = Commands.parse(statement).run(session, List.of());
    if (outcome instanceof Outcome.Rows rows) {
      print(rows.frame());
    }
    return outcome;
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
}

package quire.sql.internal.session;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import net.sf.jsqlparser.statement.select.Select;
import org.jspecify.annotations.Nullable;
import quire.core.Schema;
import quire.core.internal.data.Names;
import quire.sql.internal.bind.Binder;
import quire.sql.internal.bind.Bound;
import quire.sql.internal.parse.Parsed;
import quire.sql.internal.parse.SqlError;
import quire.sql.internal.parse.SqlText;
import quire.sql.internal.parse.Word;

/**
 * Parses statements. A query goes to the parser; the few words around it are read here, so that no
 * clause of another dialect can pass unnoticed.
 */
public final class Commands {
  private static final int MOST_PARAMETERS = 1_000_000;
  private static final Set<String> QUERIES =
      Set.of("select", "with", "from", "values", "pivot", "unpivot", "table", "(");
  private static final Set<String> REFUSED =
      Set.of(
          "analyze attach call checkpoint comment deallocate detach execute export grant import install load pragma prepare release replace reset revoke savepoint set summarize truncate upsert use vacuum"
              .split(" "));

  /** The lazy rows of a query. */
  interface Source {
    Outcome.Rows rows(SqlSession session, List<@Nullable Object> values);
  }

  private Commands() {}

  /** Returns the command of a statement, or of several, which gives what the last one does. */
  public static Command parse(String sql) {
    List<SqlText> texts = SqlText.split(sql);
    if (texts.size() <= 1) {
      return parse(texts.isEmpty() ? SqlText.of(sql) : texts.get(0));
    }
    List<Command> all = texts.stream().map(Commands::parse).toList();
    if (all.stream().anyMatch(command -> command.parameters() > 0)) {
      throw new Refusal("0A000", "Parameters are not supported in a script of several statements");
    }
    Command last = all.get(all.size() - 1);
    return new Command(
        last.givesRows() ? Command.Kind.SCRIPT : Command.Kind.CONTROL,
        0,
        (session, values) -> {
          all.subList(0, all.size() - 1).forEach(command -> command.run(session, values));
          return last.run(session, values);
        });
  }

  public static Command parse(SqlText written) {
    SqlText text = Words.numbered(written);
    int parameters =
        text.words().stream()
            .filter(word -> word.kind() == Word.Kind.PARAMETER)
            .mapToInt(Words::number)
            .max()
            .orElse(0);
    Words words = new Words(text);
    if (parameters > MOST_PARAMETERS) {
      throw words.error(
          SqlError.Kind.LIMIT, "A statement may have " + MOST_PARAMETERS + " parameters");
    }
    if (startsQuery(words.peek(0))) {
      return new Command(Command.Kind.QUERY, parameters, source(written)::rows);
    }
    Word first = words.peek(0);
    if (first.isIn(REFUSED)) {
      throw words.error(
          SqlError.Kind.UNSUPPORTED, first.text().toUpperCase(Locale.ROOT) + " is not supported");
    }
    String verb = words.next("a statement", Word.Kind.PLAIN).text().toLowerCase(Locale.ROOT);
    Command command =
        switch (verb) {
          case "create" -> new Command(Command.Kind.CHANGE, parameters, Create.parse(words));
          case "insert" -> new Command(Command.Kind.CHANGE, parameters, Insert.parse(words));
          case "update" -> new Command(Command.Kind.CHANGE, parameters, Modify.update(words));
          case "delete" -> new Command(Command.Kind.CHANGE, parameters, Modify.delete(words));
          case "merge" -> new Command(Command.Kind.CHANGE, parameters, Modify.merge(words));
          case "alter" -> new Command(Command.Kind.CHANGE, parameters, Alter.parse(words));
          case "drop" -> new Command(Command.Kind.CHANGE, parameters, Drop.parse(words));
          case "copy" -> new Command(Command.Kind.CHANGE, parameters, Copy.parse(words));
          case "describe", "desc" ->
              new Command(Command.Kind.QUERY, parameters, Reports.describe(words));
          case "show" -> new Command(Command.Kind.QUERY, parameters, Reports.show(words));
          case "explain" -> new Command(Command.Kind.QUERY, parameters, Reports.explain(words));
          case "begin", "start" -> transaction(words, SqlSession::begin);
          case "commit", "end" -> transaction(words, session -> inTransaction(session).commit());
          case "rollback", "abort" ->
              transaction(words, session -> inTransaction(session).rollback());
          default ->
              throw text.error(
                  SqlError.Kind.SYNTAX,
                  first.start(),
                  "Syntax error at '" + first.text() + "'." + hint(verb),
                  null);
        };
    words.expectEnd();
    return command;
  }

  private static String hint(String verb) {
    List<String> verbs =
        List.of(
            "SELECT",
            "WITH",
            "FROM",
            "VALUES",
            "CREATE",
            "INSERT",
            "UPDATE",
            "DELETE",
            "MERGE",
            "ALTER",
            "DROP",
            "COPY",
            "DESCRIBE",
            "SHOW",
            "EXPLAIN");
    return Names.nearest(verb, verbs).map(near -> " Did you mean " + near + "?").orElse("");
  }

  private static Command transaction(Words words, Consumer<SqlSession> step) {
    words.take("transaction");
    return new Command(
        Command.Kind.CONTROL,
        0,
        (session, values) -> {
          step.accept(session);
          return Outcome.NOTHING;
        });
  }

  private static SqlSession inTransaction(SqlSession session) {
    if (!session.inTransaction()) {
      throw new Refusal("25000", "No transaction has begun");
    }
    return session;
  }

  static boolean startsQuery(Word word) {
    return word.isIn(QUERIES);
  }

  static Source source(SqlText query) {
    Parsed parsed = new Parsed(query);
    select(parsed);
    return (session, values) -> bind(parsed, session.tables(), values);
  }

  static Outcome.Rows bind(Parsed parsed, SessionTables tables, List<@Nullable Object> values) {
    Bound bound =
        new Binder(parsed, tables, values.subList(0, parsed.parameters())).query(select(parsed));
    Schema schema = bound.frame().schema();
    return new Outcome.Rows(
        bound.frame(),
        IntStream.range(0, schema.size())
            .mapToObj(i -> schema.get(i).withName(bound.labels().get(i)))
            .toList());
  }

  /** Returns the query that is some keywords and then some words. */
  static Source source(String keywords, SqlText rest) {
    List<Word> words = new ArrayList<>();
    for (String keyword : keywords.split(" ", -1)) {
      words.add(
          new Word(
              keyword.equals("*") ? Word.Kind.SYMBOL : Word.Kind.PLAIN, keyword, rest.start()));
    }
    words.addAll(rest.words());
    return source(new SqlText(rest.script(), words));
  }

  static Select select(Parsed parsed) {
    if (parsed.statement() instanceof Select select) {
      return select;
    }
    throw parsed.error(SqlError.Kind.UNSUPPORTED, null, "Only a query is supported here");
  }
}

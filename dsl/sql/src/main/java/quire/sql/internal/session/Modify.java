package quire.sql.internal.session;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import quire.sql.internal.parse.SqlText;
import quire.sql.internal.parse.Word;

/** UPDATE, DELETE and MERGE. Every part of one sees the tables as they were before it. */
final class Modify {
  private static final Assignments NOTHING = new Assignments(List.of(), List.of());
  private static final Set<String> AFTER_TABLE = Set.of("set", "using", "where", "returning");
  private static final Set<String> AFTER_FROM =
      Set.of(
          "where returning group having window qualify order limit offset fetch union except intersect"
              .split(" "));

  /** One WHEN of a MERGE, or the whole of an UPDATE or DELETE. */
  private interface Step {
    void run(ChangedTable target, List<@Nullable Object> values);
  }

  private Modify() {}

  static Command.Action update(Words words) {
    Name table = words.tableName();
    Name alias = alias(words, table);
    Assignments set = Assignments.parse(words);
    return action(
        table, "UPDATE", List.of(updating(set, joined(words, set.select(alias), "from"))));
  }

  static Command.Action delete(Words words) {
    words.expect("from");
    Name table = words.tableName();
    return action(
        table,
        "DELETE",
        List.of(deleting(joined(words, NOTHING.select(alias(words, table)), "using"))));
  }

  static Command.Action merge(Words words) {
    words.expect("into");
    Name table = words.tableName();
    Name alias = alias(words, table);
    words.expect("using");
    List<Word> source =
        words
            .until(
                "a table",
                Stream.concat(AFTER_FROM.stream(), Stream.of("on", "using", "when"))
                    .collect(Collectors.toSet()))
            .words();
    words.expect("on");
    SqlText on = words.until("a condition", Set.of("when"));
    // For each kind of WHEN, what keeps out the rows that an earlier one has taken.
    Map<String, Phrase> earlier = new HashMap<>();
    List<Step> steps = new ArrayList<>();
    do {
      words.expect("when");
      boolean matched = !words.take("not");
      words.expect("matched");
      boolean inserts = !matched && (words.take("by", "target") || !words.take("by", "source"));
      Phrase taken = earlier.computeIfAbsent(matched + " " + inserts, any -> new Phrase(table));
      Phrase rest =
          matched
              ? new Phrase(table).keywords(",").then(source).keywords("where").value(on)
              : new Phrase(table)
                  .keywords("where not exists ( select true from")
                  .then(inserts ? ChangedTable.from(alias) : new Phrase(table).then(source))
                  .keywords("where")
                  .value(on)
                  .keywords(")");
      rest.then(taken);
      if (words.take("and")) {
        SqlText condition = words.until("a condition", Set.of("then"));
        rest.keywords("and").value(condition);
        taken.keywords("and not coalesce (").value(condition).keywords(", false )");
      } else {
        taken.keywords("and false");
      }
      words.expect("then");
      if (words.take("do", "nothing")) {
        continue;
      }
      if (inserts) {
        steps.add(inserting(words, table, new Phrase(table).then(source).then(rest)));
      } else if (words.take("delete")) {
        steps.add(deleting(NOTHING.select(alias).then(rest)));
      } else {
        words.expect("update");
        Assignments set = Assignments.parse(words);
        steps.add(updating(set, set.select(alias).then(rest)));
      }
    } while (words.sees("when"));
    return action(table, "MERGE", steps);
  }

  private static Step inserting(Words words, Name table, Phrase from) {
    words.expect("insert");
    Insert insert = new Insert(table, words.sees("(") ? words.names() : List.of());
    Phrase query = new Phrase(table).keywords("select");
    words.expect("values", "(");
    query.value(words.until("a value", Set.of(",")));
    while (words.take(",")) {
      query.keywords(",").value(words.until("a value", Set.of(",")));
    }
    words.expect(")");
    query.keywords("from").then(from);
    return (target, values) ->
        target.insert(
            insert.whole(
                target.rules(),
                (fields, rules) ->
                    insert.cast(target.query(query, target.rows(), values), fields)));
  }

  private static Step updating(Assignments set, Phrase query) {
    return (target, values) ->
        target.update(set.columns(), target.query(query, target.rows(), values));
  }

  private static Step deleting(Phrase query) {
    return (target, values) -> target.delete(target.query(query, target.rows(), values));
  }

  private static Command.Action action(Name table, String verb, List<Step> steps) {
    return (session, values) ->
        ChangedTable.change(
            session, table, verb, target -> steps.forEach(step -> step.run(target, values)));
  }

  /** Adds the other tables that follow a keyword, and the condition. */
  private static Phrase joined(Words words, Phrase query, String keyword) {
    if (words.take(keyword)) {
      query.keywords(",").then(words.until("a table", AFTER_FROM).words());
    }
    return words.take("where")
        ? query.keywords("where").value(words.until("a condition", Set.of("returning")))
        : query;
  }

  private static Name alias(Words words, Name table) {
    return words.take("as") || !(words.atEnd() || words.peek(0).isIn(AFTER_TABLE))
        ? words.name()
        : table;
  }
}

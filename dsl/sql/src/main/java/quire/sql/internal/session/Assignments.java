package quire.sql.internal.session;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import quire.sql.internal.parse.SqlText;

/** The {@code SET a = x, b = y} of an update. */
record Assignments(List<Name> columns, List<SqlText> values) {
  private static final Set<String> ENDS = Set.of(",", "from", "where", "when", "returning");

  static Assignments parse(Words words) {
    Assignments set = new Assignments(new ArrayList<>(), new ArrayList<>());
    words.expect("set");
    do {
      set.columns.add(words.name());
      words.expect("=");
      if (words.sees("default")) {
        throw words.unsupported("SET ");
      }
      set.values.add(words.until("a value", ENDS));
    } while (words.take(","));
    return set;
  }

  /** Returns the start of a query for the numbers of the target's rows, and these values. */
  Phrase select(Name alias) {
    Phrase query = new Phrase(alias).keywords("select").quoted(ChangedTable.ROW);
    values.forEach(value -> query.keywords(",").value(value));
    return query.keywords("from").then(ChangedTable.from(alias));
  }
}

package quire.sql.internal.session;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Table;
import quire.dsl.Frame;
import quire.dsl.Quire;
import quire.sql.internal.parse.Word;

/**
 * What an INSERT does with a row whose key is there already. A key with a null conflicts with none.
 *
 * @param keys none for the table's only key
 * @param update the query for the rows to update, or null to do nothing
 */
record OnConflict(Name table, List<Name> keys, List<Name> columns, @Nullable Phrase update) {
  private static final String EXCLUDED = "excluded:";

  static OnConflict parse(Words words, Name table) {
    List<Name> keys = words.sees("(") ? words.names() : List.of();
    words.expect("do");
    if (words.take("nothing")) {
      return new OnConflict(table, keys, List.of(), null);
    }
    words.expect("update");
    Assignments set = Assignments.parse(words);
    Phrase query = set.select(table);
    if (words.take("where")) {
      query.keywords("where").value(words.until("a condition", Set.of("returning")));
    }
    // The new row's columns lie beside the old one's, under names of their own.
    Phrase renamed = new Phrase(table);
    List<Word> all = query.text().words();
    for (int i = 0; i < all.size(); i++) {
      if (all.get(i).kind() != Word.Kind.STRING
          && all.get(i).value().equalsIgnoreCase("excluded")
          && i + 2 < all.size()
          && all.get(i + 1).is(".")) {
        renamed.quoted(EXCLUDED + all.get(i + 2).value());
        i += 2;
      } else {
        renamed.then(List.of(all.get(i)));
      }
    }
    return new OnConflict(table, keys, set.columns(), renamed);
  }

  void apply(ChangedTable target, Table given, List<@Nullable Object> values) {
    TableRules rules = target.rules();
    if (keys.isEmpty() && rules.keys().size() != 1) {
      throw table.refusal("42P10", "ON CONFLICT needs the key's columns in brackets here");
    }
    List<String> key =
        keys.isEmpty() ? rules.keys().get(0) : Name.among(keys, rules.schema().names());
    String[] names = key.toArray(String[]::new);
    Frame rows = ChangedTable.numbered(given);
    Frame repeats = rows.dropNulls(names).antiJoin(rows.distinct(names), ChangedTable.ROW);
    if (update != null) {
      if (!repeats.isEmpty()) {
        throw table.refusal("21000", "The new rows repeat the key " + repeats.select(key).get(0));
      }
      Frame excluded =
          Renaming.first(
              Frame.of(given),
              given.schema().names().stream().map(name -> EXCLUDED + name).toList());
      Frame both =
          target
              .rows()
              .join(excluded, key, key.stream().map(name -> EXCLUDED + name).toList())
              .with(key.stream().map(name -> Quire.col(name).as(EXCLUDED + name)).toList());
      target.update(columns, target.query(update, both, values));
    }
    target.insert(
        Materializer.table(
            Table.of(
                rows.antiJoin(repeats, ChangedTable.ROW)
                    .antiJoin(target.rows(), names)
                    .drop(ChangedTable.ROW))));
  }
}

package quire.sql.internal.parse;

import java.util.ArrayList;
import java.util.List;

/** Respells what DuckDB takes and the parser does not. */
final class Dialect {
  private Dialect() {}

  static List<Word> rewrite(SqlText text) {
    List<Word> out = new ArrayList<>();
    int parameters = 0;
    for (Word word : text.words()) {
      if (word.kind() == Word.Kind.QUOTED) {
        out.add(word.with(word.text().replace('.', Parsed.DOT)));
      } else if (word.is("?")) {
        out.add(word.with("?" + ++parameters));
      } else {
        out.add(word.is("//") ? word.with("DIV") : word);
      }
    }
    return out;
  }
}

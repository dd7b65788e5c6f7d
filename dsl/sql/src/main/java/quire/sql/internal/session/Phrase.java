package quire.sql.internal.session;

import java.util.ArrayList;
import java.util.List;
import quire.sql.internal.parse.SqlText;
import quire.sql.internal.parse.Word;

/** A query that is put together from the words of a statement, so that its errors point there. */
final class Phrase {
  private final Name place;
  private final List<Word> words = new ArrayList<>();

  Phrase(Name place) {
    this.place = place;
  }

  /** Adds keywords and symbols, which are separated by spaces. */
  Phrase keywords(String text) {
    for (String word : text.split(" ", -1)) {
      add(Character.isLetter(word.charAt(0)) ? Word.Kind.PLAIN : Word.Kind.SYMBOL, word);
    }
    return this;
  }

  Phrase quoted(String name) {
    return add(Word.Kind.QUOTED, '"' + name.replace("\"", "\"\"") + '"');
  }

  Phrase then(List<Word> more) {
    words.addAll(more);
    return this;
  }

  Phrase then(Phrase more) {
    return then(more.words);
  }

  /** Adds an expression in brackets, where nothing after it can be taken for its alias. */
  Phrase value(SqlText expression) {
    return keywords("(").then(expression.words()).keywords(")");
  }

  SqlText text() {
    // A word that was added must not end after its script.
    int longest = words.stream().mapToInt(word -> word.text().length()).max().orElse(0);
    return new SqlText(place.text().script() + " ".repeat(longest), List.copyOf(words));
  }

  private Phrase add(Word.Kind kind, String text) {
    words.add(new Word(kind, text, place.start()));
    return this;
  }
}

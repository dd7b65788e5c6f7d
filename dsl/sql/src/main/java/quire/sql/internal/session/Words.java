package quire.sql.internal.session;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import quire.sql.internal.parse.SqlError;
import quire.sql.internal.parse.SqlText;
import quire.sql.internal.parse.Word;

/** Reads the words of a statement from left to right. What is not asked for is an error. */
final class Words {
  private final SqlText text;
  private int at;

  Words(SqlText text) {
    this.text = text;
  }

  /**
   * Returns a statement with each {@code ?} numbered, so that any part of it can be parsed alone.
   */
  static SqlText numbered(SqlText text) {
    List<Word> words = new ArrayList<>(text.words());
    for (int i = 0, count = 0; i < words.size(); i++) {
      if (words.get(i).is("?")) {
        words.set(i, new Word(Word.Kind.PARAMETER, "?" + ++count, words.get(i).start()));
      }
    }
    // A word that has grown must not end after its script.
    return words.equals(text.words()) ? text : new SqlText(text.script() + " ".repeat(10), words);
  }

  static int number(Word parameter) {
    return Integer.parseInt(parameter.text().substring(1));
  }

  boolean atEnd() {
    return at == text.words().size();
  }

  /** Returns the word so far ahead, which past the end is empty. */
  Word peek(int ahead) {
    return at + ahead < text.words().size()
        ? text.words().get(at + ahead)
        : new Word(Word.Kind.SYMBOL, "", text.end());
  }

  /** Returns whether some keywords or symbols come next, in this order. */
  boolean sees(String... keywords) {
    return IntStream.range(0, keywords.length).allMatch(i -> peek(i).is(keywords[i]));
  }

  boolean take(String... keywords) {
    boolean seen = sees(keywords);
    at += seen ? keywords.length : 0;
    return seen;
  }

  void expect(String... keywords) {
    for (String keyword : keywords) {
      if (!take(keyword)) {
        throw expected(keyword.toUpperCase(Locale.ROOT));
      }
    }
  }

  Word next(String what, Word.Kind... kinds) {
    if (atEnd() || !List.of(kinds).contains(peek(0).kind())) {
      throw expected(what);
    }
    return text.words().get(at++);
  }

  Name name() {
    Word word = next("a name", Word.Kind.PLAIN, Word.Kind.QUOTED);
    return new Name(word.value(), text, word.start());
  }

  /** Reads the name of a table, with any schema before it. */
  Name tableName() {
    int start = peek(0).start();
    List<String> parts = new ArrayList<>();
    do {
      parts.add(name().value());
    } while (take("."));
    String name = SessionTables.simpleName(parts);
    if (!name.equals(parts.get(parts.size() - 1))) {
      throw text.error(
          SqlError.Kind.UNKNOWN_TABLE, start, "There are no schemas other than main", null);
    }
    return new Name(name, text, start);
  }

  /** Reads {@code (a, b)}. */
  List<Name> names() {
    List<Name> names = new ArrayList<>();
    expect("(");
    do {
      names.add(name());
    } while (take(","));
    expect(")");
    return names;
  }

  /** Reads a string or a parameter. */
  SqlText text(String what) {
    next(what, Word.Kind.STRING, Word.Kind.PARAMETER);
    return text.slice(at - 1, at);
  }

  /**
   * Reads up to one of some words or a closing bracket, where those are not inside brackets or a
   * CASE.
   */
  SqlText until(String what, Set<String> ends) {
    int from = at;
    for (int depth = 0, cases = 0; !atEnd(); at++) {
      Word word = peek(0);
      boolean symbol = word.kind() == Word.Kind.SYMBOL;
      boolean operator = word.is("from") && at > from && text.words().get(at - 1).is("distinct");
      if (depth == 0
          && ((word.isIn(ends) && !operator) || (symbol && ")]}".contains(word.text())))) {
        break;
      }
      depth += word.is("case") ? 1 : word.is("end") && cases > 0 ? -1 : 0;
      cases += word.is("case") ? 1 : word.is("end") && cases > 0 ? -1 : 0;
      depth += !symbol ? 0 : "([{".contains(word.text()) ? 1 : ")]}".contains(word.text()) ? -1 : 0;
    }
    if (at == from) {
      throw expected(what);
    }
    return text.slice(from, at);
  }

  /** Reads a query, which ends with the statement or at ON CONFLICT. */
  SqlText query() {
    int from = at;
    while (!atEnd() && !(sees("on", "conflict") && (peek(2).is("(") || peek(2).is("do")))) {
      at++;
    }
    return text.slice(from, at);
  }

  SqlText rest() {
    if (atEnd()) {
      throw expected("a query");
    }
    int from = at;
    at = text.words().size();
    return text.slice(from, at);
  }

  void expectEnd() {
    if (!atEnd()) {
      throw peek(0).kind() == Word.Kind.PLAIN
          ? unsupported("")
          : expected("the end of the statement");
    }
  }

  SqlError expected(String what) {
    String found = atEnd() ? "the end of the statement" : "'" + peek(0).text() + "'";
    return error(SqlError.Kind.SYNTAX, "Syntax error at " + found + ": expected " + what);
  }

  /** Refuses the next word by name, after the keywords that lead to it. */
  SqlError unsupported(String before) {
    return peek(0).kind() == Word.Kind.PLAIN
        ? error(
            SqlError.Kind.UNSUPPORTED,
            before + peek(0).text().toUpperCase(Locale.ROOT) + " is not supported here")
        : expected("a keyword");
  }

  SqlError error(SqlError.Kind kind, String message) {
    return text.error(kind, peek(0).start(), message, null);
  }
}

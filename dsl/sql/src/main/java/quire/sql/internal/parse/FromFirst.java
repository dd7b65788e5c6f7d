package quire.sql.internal.parse;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Gives a query that starts with FROM the usual order, and {@code SELECT *} if it has no list. */
final class FromFirst {
  private static final Set<String> BEFORE_QUERY =
      Set.of("union", "intersect", "except", "all", "as", "explain", "analyze", "describe");
  private static final Set<String> AFTER_LIST =
      Set.of(
          "where",
          "group",
          "having",
          "window",
          "qualify",
          "order",
          "limit",
          "offset",
          "union",
          "intersect",
          "except");

  private FromFirst() {}

  static List<Word> rewrite(List<Word> words) {
    if (words.stream().noneMatch(word -> word.is("from"))) {
      return words;
    }
    List<Word> out = new ArrayList<>();
    copy(words, true, out);
    return out;
  }

  /** Moves each QUALIFY that follows a WINDOW clause before it, where the parser wants it. */
  static List<Word> qualifyFirst(List<Word> words) {
    List<Word> out = new ArrayList<>(words);
    Predicate<Word> ends = word -> word.isIn(AFTER_LIST) || word.is("fetch") || word.is(")");
    for (int i = 0; i + 3 < out.size(); i++) {
      if (out.get(i).is("window") && out.get(i + 2).is("as") && out.get(i + 3).is("(")) {
        int qualify = find(out, i + 3, ends);
        if (qualify < out.size() && out.get(qualify).is("qualify")) {
          int end = find(out, qualify + 1, ends);
          Collections.rotate(out.subList(i, end), end - qualify);
        }
      }
    }
    return out;
  }

  /** Returns the index of the parenthesis that closes one, or the number of words. */
  static int closing(List<Word> words, int open) {
    int depth = 0;
    for (int i = open; i < words.size(); i++) {
      depth += words.get(i).is("(") ? 1 : words.get(i).is(")") ? -1 : 0;
      if (depth <= 0) {
        return i;
      }
    }
    return words.size();
  }

  private static void copy(List<Word> words, boolean mayBeQuery, List<Word> out) {
    boolean inWith = !words.isEmpty() && words.get(0).is("with");
    for (int i = 0; i < words.size(); i++) {
      Word word = words.get(i);
      boolean starts = i == 0 ? mayBeQuery : inWith || words.get(i - 1).isIn(BEFORE_QUERY);
      inWith &= !word.is("select") && !word.is("from") && !word.is("delete");
      if (word.is("(")) {
        int end = closing(words, i);
        out.add(word);
        copy(words.subList(i + 1, end), i == 0 || !words.get(i - 1).is("trim"), out);
        i = end - 1;
      } else if (word.is("from") && starts) {
        int list = find(words, i, each -> each.is("select") || each.isIn(AFTER_LIST));
        int end = list;
        if (list < words.size() && words.get(list).is("select")) {
          end = find(words, list, each -> each.isIn(AFTER_LIST));
          copy(words.subList(list, end), false, out);
        } else {
          Collections.addAll(out, word.with("SELECT"), word.with("*"));
        }
        copy(words.subList(i, list), false, out);
        i = end - 1;
      } else {
        out.add(word);
      }
    }
  }

  /** Returns the first word outside parentheses that passes a test, or the number of words. */
  private static int find(List<Word> words, int from, Predicate<Word> test) {
    int i = from;
    while (i < words.size() && !test.test(words.get(i))) {
      i = (words.get(i).is("(") ? closing(words, i) : i) + 1;
    }
    return Math.min(i, words.size());
  }
}

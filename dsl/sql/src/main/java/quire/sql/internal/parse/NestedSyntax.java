package quire.sql.internal.parse;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Writes the syntax of lists, structs, lambdas and JSON as plain calls, and a nested type as one
 * quoted name, since the parser takes only some of their forms.
 */
final class NestedSyntax {
  // These cannot end an operand, so a bracket after one starts a list.
  private static final Set<String> KEYWORDS =
      Respelling.words(
          "select distinct all any some where on having qualify by and or not between case when then"
              + " else in from join as values like ilike is exists union except intersect using lateral"
              + " limit offset for array");
  private static final Set<String> ARROWS = Set.of("->", "->>");
  private static final Set<String> CLOSERS = Set.of(")", "]", "}");
  private static final Set<String> NESTED_TYPES = Set.of("struct", "row", "map");
  private static final Set<String> MORE_TYPE =
      Respelling.words("precision varying with without time zone");
  private static final Pattern WITH_LAMBDA =
      Pattern.compile("(?i)((list|array)_)?(transform|apply|filter|reduce)");
  private static final Word NONE = new Word(Word.Kind.SYMBOL, "", 0);

  private final SqlText text;
  private final List<Word> in;
  private int next;
  private int parameters;

  private NestedSyntax(SqlText text) {
    this.text = text;
    in = text.words();
  }

  static List<Word> rewrite(SqlText text) {
    NestedSyntax syntax = new NestedSyntax(text);
    List<Word> out = new ArrayList<>();
    while (syntax.next < syntax.in.size()) {
      syntax.upTo(Set.of(), NONE, 0, out);
      syntax.copy(out);
    }
    return out;
  }

  private Word ahead(int distance) {
    return next + distance >= 0 && next + distance < in.size() ? in.get(next + distance) : NONE;
  }

  /** Parameters are numbered here, since some words change places. */
  private void copy(List<Word> out) {
    if (next < in.size()) {
      Word word = in.get(next++);
      out.add(word.is("?") ? word.with("?" + ++parameters) : word);
    }
  }

  private boolean take(String word) {
    boolean seen = ahead(0).is(word);
    next += seen ? 1 : 0;
    return seen;
  }

  private void expect(String word) {
    if (!take(word)) {
      throw error(
          SqlError.Kind.SYNTAX,
          "Syntax error at "
              + (next < in.size() ? "'" + ahead(0).text() + "'" : "the end of the statement")
              + ": expected "
              + word);
    }
  }

  private SqlError error(SqlError.Kind kind, String message) {
    return text.error(kind, next < in.size() ? ahead(0).start() : text.end(), message, null);
  }

  private static boolean isName(Word word) {
    return word.kind() == Word.Kind.PLAIN || word.kind() == Word.Kind.QUOTED;
  }

  private static Word asString(Word word) {
    return new Word(Word.Kind.STRING, Respelling.quoted(word.value()), word.start());
  }

  private List<Word> upTo(int depth, String... ends) {
    List<Word> out = new ArrayList<>();
    upTo(Set.of(ends), NONE, depth, out);
    return out;
  }

  /** Rewrites the words before one of some ends or a closing bracket, within a function's call. */
  private void upTo(Set<String> ends, Word function, int depth, List<Word> out) {
    if (depth > Respelling.MOST_DEPTH) {
      throw error(
          SqlError.Kind.LIMIT,
          "Parentheses and CASE may nest at most " + Respelling.MOST_DEPTH + " deep");
    }
    boolean cast = function.is("cast") || function.is("try_cast");
    while (next < in.size() && !ahead(0).isIn(CLOSERS) && !ahead(0).isIn(ends)) {
      Word word = ahead(0);
      if (ahead(-1).is(",")
          && WITH_LAMBDA.matcher(function.text()).matches()
          && lambda(depth, out)) {
        continue;
      }
      if (cast && word.is("as")) {
        copy(out);
        type(out);
      } else if (word.is("array") && (ahead(1).is("[") || ahead(1).is("("))) {
        operand(depth, out);
      } else if (word.isIn(KEYWORDS)
          || (word.kind() == Word.Kind.SYMBOL && !"([{".contains(word.text()))) {
        copy(out);
      } else {
        operand(depth, out);
      }
    }
  }

  /** Rewrites an operand, and the casts, subscripts, fields and arrows after it. */
  private void operand(int depth, List<Word> out) {
    int start = out.size();
    primary(depth, out);
    for (int steps = 0; ; ) {
      Word word = ahead(0);
      if (word.is("::")) {
        copy(out);
        type(out);
        continue;
      }
      if (!word.is("[") && !word.isIn(ARROWS) && !(word.is(".") && isName(ahead(1)))) {
        return;
      }
      if (depth + ++steps > Respelling.MOST_DEPTH) {
        throw error(
            SqlError.Kind.LIMIT,
            "At most " + Respelling.MOST_DEPTH + " subscripts may follow one another");
      }
      List<List<Word>> arguments =
          new ArrayList<>(List.of(List.copyOf(out.subList(start, out.size()))));
      Word first = out.get(start);
      out.subList(start, out.size()).clear();
      next++;
      String function = postfix(word, depth + 1, arguments);
      call(function, first, arguments, out);
    }
  }

  /** Adds the arguments that follow a mark, and returns the function that it stands for. */
  private String postfix(Word mark, int depth, List<List<Word>> arguments) {
    if (mark.is(".")) {
      arguments.add(List.of(asString(in.get(next++))));
      return "struct_extract";
    }
    if (mark.isIn(ARROWS)) {
      List<Word> path = new ArrayList<>();
      if (ahead(0).is("-")) {
        copy(path);
      }
      primary(depth, path);
      arguments.add(path);
      return mark.is("->") ? "json_extract" : "json_extract_string";
    }
    List<Word> from = upTo(depth, ":");
    if (!take(":")) {
      expect("]");
      arguments.add(from);
      return "array_extract";
    }
    List<Word> to = upTo(depth, ":");
    if (ahead(0).is(":")) {
      throw error(SqlError.Kind.UNSUPPORTED, "A slice with a step is not supported");
    }
    expect("]");
    arguments.add(from.isEmpty() ? List.of(mark.with("1")) : from);
    arguments.add(to.isEmpty() ? List.of(mark.with("-"), mark.with("1")) : to);
    return "array_slice";
  }

  private void primary(int depth, List<Word> out) {
    Word first = ahead(0);
    if (first.is("array") && ahead(1).is("(")) {
      next++;
      add(first, "( SELECT coalesce ( list ( x ) , list_value ( ) ) FROM", out);
      parentheses(NONE, depth, out);
      add(ahead(-1), "t ( x ) )", out);
    } else if (first.is("[") || (first.is("array") && ahead(1).is("["))) {
      next += first.is("[") ? 1 : 2;
      list(first, depth + 1, out);
    } else if (first.is("{") || (first.is("map") && ahead(1).is("{"))) {
      next += first.is("{") ? 1 : 2;
      pairs(first, depth + 1, out);
    } else if (first.is("(")) {
      parentheses(NONE, depth, out);
    } else {
      copy(out);
      while (isName(first) && ahead(0).is(".") && isName(ahead(1))) {
        copy(out);
        copy(out);
      }
      if (isName(first) && ahead(0).is("(")) {
        parentheses(first, depth, out);
      }
    }
  }

  private void parentheses(Word function, int depth, List<Word> out) {
    copy(out);
    upTo(Set.of(), function, depth + 1, out);
    if (ahead(0).is(")")) {
      copy(out);
    }
  }

  private void list(Word first, int depth, List<Word> out) {
    List<List<Word>> elements = new ArrayList<>();
    while (!ahead(0).is("]") && (elements.isEmpty() || ahead(-1).is(","))) {
      elements.add(upTo(depth, ",", "for"));
      take(",");
    }
    if (elements.size() != 1 || !take("for")) {
      expect("]");
      call("list_value", first, elements, out);
      return;
    }
    List<List<Word>> names = names();
    expect("in");
    List<Word> source = upTo(depth, "if");
    if (take("if")) {
      if (names.size() > 1) {
        throw error(
            SqlError.Kind.UNSUPPORTED, "A comprehension with a position and IF is not supported");
      }
      source = withLambda("list_filter", first, source, names, upTo(depth));
    }
    expect("]");
    out.addAll(withLambda("list_transform", first, source, names, elements.get(0)));
  }

  private List<Word> withLambda(
      String function, Word first, List<Word> list, List<List<Word>> names, List<Word> body) {
    List<Word> lambda = new ArrayList<>();
    call("lambda_of", first, Stream.concat(names.stream(), Stream.of(body)).toList(), lambda);
    List<Word> out = new ArrayList<>();
    call(function, first, List.of(list, lambda), out);
    return out;
  }

  /** Rewrites a struct or a map as a call on its names or keys and its values, in turn. */
  private void pairs(Word first, int depth, List<Word> out) {
    List<List<Word>> parts = new ArrayList<>();
    while (!ahead(0).is("}") && (parts.isEmpty() || take(",")) && !ahead(0).is("}")) {
      parts.add(
          first.is("{") && isName(ahead(0)) ? List.of(asString(in.get(next++))) : upTo(depth, ":"));
      expect(":");
      parts.add(upTo(depth, ","));
    }
    expect("}");
    call(first.is("{") ? "struct_of" : "map_of", first, parts, out);
  }

  /** Rewrites {@code lambda x, i: body} or {@code (x, i) -> body}, if that comes next. */
  private boolean lambda(int depth, List<Word> out) {
    int start = next;
    Word first = ahead(0);
    boolean keyword = first.is("lambda") && isName(ahead(1));
    next += keyword || first.is("(") ? 1 : 0;
    List<List<Word>> arguments = names();
    if (arguments.isEmpty()
        || !(keyword ? take(":") : (!first.is("(") || take(")")) && take("->"))) {
      next = start;
      return false;
    }
    arguments.add(upTo(depth + 1, ","));
    call("lambda_of", first, arguments, out);
    return true;
  }

  private List<List<Word>> names() {
    List<List<Word>> names = new ArrayList<>();
    while ((names.isEmpty() || take(",")) && isName(ahead(0))) {
      names.add(List.of(asString(in.get(next++))));
    }
    return names;
  }

  /** Copies a type, as one quoted name if it is nested. */
  private void type(List<Word> out) {
    int start = next;
    boolean nested = ahead(0).isIn(NESTED_TYPES);
    next += isName(ahead(0)) ? 1 : 0;
    while (next > start && (ahead(0).isIn(MORE_TYPE) || ahead(0).is("(") || ahead(0).is("["))) {
      if (ahead(0).is("(")) {
        next = FromFirst.closing(in, next);
      } else if (take("[")) {
        nested = true;
        next += ahead(0).kind() == Word.Kind.NUMBER ? 1 : 0;
        expect("]");
        next--;
      }
      next = Math.min(in.size(), next + 1);
    }
    if (!nested) {
      out.addAll(in.subList(start, next));
      return;
    }
    String name = text.slice(start, next).toString().replace("\"", "\"\"");
    out.add(new Word(Word.Kind.QUOTED, '"' + name + '"', ahead(-1).start()));
  }

  /** Writes a call that reaches from a word to the one just read. */
  private void call(String function, Word first, List<List<Word>> arguments, List<Word> out) {
    add(first, function + " (", out);
    for (int i = 0; i < arguments.size(); i++) {
      if (arguments.get(i).isEmpty()) {
        next--;
        throw error(
            SqlError.Kind.SYNTAX,
            "Syntax error: a value is missing before '" + ahead(0).text() + "'");
      }
      if (i > 0) {
        add(arguments.get(i).get(0), ",", out);
      }
      out.addAll(arguments.get(i));
    }
    add(ahead(-1), ")", out);
  }

  private static void add(Word place, String words, List<Word> out) {
    for (String word : words.split(" ", -1)) {
      out.add(
          new Word(
              Character.isLetter(word.charAt(0)) ? Word.Kind.PLAIN : Word.Kind.SYMBOL,
              word,
              place.start()));
    }
  }
}

package quire.sql.internal.parse;

import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import net.sf.jsqlparser.parser.ASTNodeAccess;
import net.sf.jsqlparser.parser.CCJSqlParser;
import net.sf.jsqlparser.parser.Node;
import net.sf.jsqlparser.parser.ParseException;
import net.sf.jsqlparser.parser.StringProvider;
import net.sf.jsqlparser.parser.Token;
import net.sf.jsqlparser.parser.TokenMgrException;
import net.sf.jsqlparser.statement.Statement;
import org.jspecify.annotations.Nullable;
import quire.core.internal.data.Names;

/** A statement as a syntax tree, which knows where in the text its nodes stand. */
public final class Parsed {
  // The parser cuts a quoted name at its dots, so it is given this in their place.
  static final char DOT = '\uFDD0';
  // It also ends a string at the quote after a backslash. Unicode keeps both for such uses.
  static final char BACKSLASH = '\uFDD1';

  private static final Set<String> KEYWORDS =
      new TreeSet<>(
          List.of(
              ("and between case distinct else end except from group having intersect join left like"
                      + " limit offset order over partition qualify select then union using values when where with")
                  .split(" ", -1)));

  private static final String NO_RENAME =
      "* RENAME is not supported; write * EXCLUDE (old), old AS new";
  private static final String NO_SAMPLE =
      " is not supported; write ORDER BY random() LIMIT n, or WHERE random() < share";
  // Syntax of DuckDB's that the parser lacks, by its first words.
  private static final Map<String, String> UNSUPPORTED =
      Map.of(
          "* rename",
          NO_RENAME,
          ") rename",
          NO_RENAME,
          "using sample",
          "USING SAMPLE" + NO_SAMPLE,
          "tablesample",
          "TABLESAMPLE" + NO_SAMPLE,
          "glob",
          "GLOB is not supported; write LIKE or SIMILAR TO");

  private final SqlText text;
  private final List<Word> words;
  // Where each word starts in the text that the parser was given.
  private final int[] starts;
  private final Statement statement;

  /**
   * Parses a statement.
   *
   * @throws SqlError if it is not SQL, or is past a limit
   */
  public Parsed(SqlText text) {
    this.text = text;
    words = Respelling.rewrite(text);
    starts = new int[words.size()];
    StringBuilder given = new StringBuilder();
    for (int i = 0; i < starts.length; i++) {
      starts[i] = given.length();
      given.append(words.get(i).text()).append(' ');
    }
    statement = parse(given.toString());
  }

  public SqlText text() {
    return text;
  }

  public Statement statement() {
    return statement;
  }

  /** Returns the number of parameters. In the tree each has its number, from 1. */
  public int parameters() {
    return words.stream()
        .filter(word -> word.kind() == Word.Kind.PARAMETER)
        .mapToInt(word -> Integer.parseInt(word.text().substring(1)))
        .max()
        .orElse(0);
  }

  /** Returns what a name or a string of the tree stands for, without its quotes. */
  public static String unquote(String written) {
    if (written.length() < 2 || (written.charAt(0) != '"' && written.charAt(0) != '\'')) {
      return written;
    }
    String quote = written.substring(0, 1);
    String inner = written.substring(1, written.length() - 1).replace(quote + quote, quote);
    return inner.replace(DOT, '.').replace(BACKSLASH, '\\');
  }

  /** Returns whether the place of a node of the tree is known. */
  public static boolean isPlaced(@Nullable Object node) {
    return node instanceof ASTNodeAccess access
        && access.getASTNode() != null
        && access.getASTNode().jjtGetFirstToken() != null;
  }

  /** Returns an error at a node of the tree, or at the statement if its place is not known. */
  public SqlError error(SqlError.Kind kind, @Nullable Object node, String message) {
    return text.error(kind, offset(node), message, null);
  }

  /** Returns the error for a name that is none of those known, with the nearest of them. */
  public SqlError unknown(
      SqlError.Kind kind,
      @Nullable Object node,
      String what,
      String name,
      Collection<String> known) {
    return error(kind, node, "There is no " + what + " '" + name + "'." + hint(name, known));
  }

  /** Returns the offset in the script at which a node starts. */
  public int offset(@Nullable Object node) {
    return isPlaced(node) && node instanceof ASTNodeAccess access
        ? offsetOf(access.getASTNode().jjtGetFirstToken())
        : text.start();
  }

  /** Returns a node as the user wrote it. */
  public String written(Object node) {
    if (!(isPlaced(node) && node instanceof ASTNodeAccess access)) {
      return node.toString();
    }
    Node place = access.getASTNode();
    int last = offsetOf(place.jjtGetLastToken());
    int found =
        Collections.binarySearch(
            text.words(),
            new Word(Word.Kind.SYMBOL, "", last),
            Comparator.comparingInt(Word::start));
    return found < 0 || last < offset(node)
        ? node.toString()
        : text.script().substring(offset(node), last + text.words().get(found).text().length());
  }

  private static String hint(String name, Collection<String> known) {
    return Names.nearest(name, known).map(other -> " Did you mean '" + other + "'?").orElse("");
  }

  private int indexOf(Token token) {
    int found = Arrays.binarySearch(starts, token.absoluteBegin - 1);
    return found >= 0 ? found : Math.max(0, -found - 2);
  }

  private int offsetOf(Token token) {
    return token.kind == 0 || words.isEmpty() ? text.end() : words.get(indexOf(token)).start();
  }

  private Statement parse(String given) {
    CCJSqlParser parser = new CCJSqlParser(new StringProvider(given)).withAllowComplexParsing(true);
    try {
      return parser.Statement();
    } catch (ParseException e) {
      throw syntax(e.currentToken == null ? parser.token : e.currentToken.next, e);
    } catch (TokenMgrException | IllegalArgumentException e) {
      throw syntax(parser.token, e);
    }
  }

  private boolean standsAt(int index, String phrase) {
    return text.words().stream()
        .skip(index)
        .limit(2)
        .map(word -> word.text().toLowerCase(Locale.ROOT) + " ")
        .collect(Collectors.joining())
        .startsWith(phrase + " ");
  }

  private SqlError syntax(Token token, Exception cause) {
    int offset = offsetOf(token);
    List<Word> upTo = text.words().stream().filter(word -> word.start() <= offset).toList();
    // The parser stops at the first word of such syntax, or takes that for a name and goes a little
    // on.
    for (int i = Math.max(0, upTo.size() - 7); i < upTo.size(); i++) {
      for (Map.Entry<String, String> known : UNSUPPORTED.entrySet()) {
        if (standsAt(i, known.getKey())) {
          return text.error(
              SqlError.Kind.UNSUPPORTED, upTo.get(i).start(), known.getValue(), cause);
        }
      }
    }
    String what =
        token.kind == 0 || upTo.isEmpty()
            ? "the end of the statement"
            : "'" + upTo.get(upTo.size() - 1).text() + "'";
    // A misspelt keyword is often taken for an alias, and then the word after it is the surprise.
    String hint =
        upTo.stream()
            .skip(Math.max(0, upTo.size() - 2))
            .filter(
                word ->
                    word.kind() == Word.Kind.PLAIN
                        && word.text().length() > 2
                        && !word.isIn(KEYWORDS))
            .flatMap(
                word ->
                    Names.nearest(word.text(), KEYWORDS)
                        .filter(
                            near ->
                                Names.distance(word.text(), near)
                                    <= (near.length() > 3 && word.text().length() > 3 ? 2 : 1))
                        .map(
                            near ->
                                ". Did you mean %s for '%s'?"
                                    .formatted(near.toUpperCase(Locale.ROOT), word.text()))
                        .stream())
            .findFirst()
            .orElse("");
    return text.error(SqlError.Kind.SYNTAX, offset, "Syntax error at " + what + hint, cause);
  }
}

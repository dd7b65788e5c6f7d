package quire.core.internal.function.scalar;

import static quire.core.internal.function.ScalarFunction.strict;

import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Values;
import quire.core.internal.function.Arguments;
import quire.core.internal.function.ScalarFunction;
import quire.core.internal.vector.Named;

/** The functions of text. Positions and lengths count code points. */
public final class TextKernels {
  private interface Edit {
    @Nullable Object apply(String text, Arguments arguments);
  }

  private interface Use {
    @Nullable Object apply(Matcher match, Arguments arguments);
  }

  private interface Finder {
    boolean test(Needle part, byte[] bytes, int from, int to);
  }

  private TextKernels() {}

  public static List<ScalarFunction> all() {
    return List.of(
        edit("upper", DataType.STRING, (text, a) -> text.toUpperCase(Locale.ROOT)),
        edit("lower", DataType.STRING, (text, a) -> text.toLowerCase(Locale.ROOT)),
        edit("trim", DataType.STRING, (text, a) -> trim(text)),
        strict("length", a -> CodePoints.length(text(a).vector())),
        edit(
            "replace",
            DataType.STRING,
            (text, a) -> text.replace(a.<String>option(0), a.<String>option(1))),
        edit(
            "split",
            DataType.STRING,
            (text, a) -> piece(a.<Pattern>option(0).split(text, -1), a.integer(1))),
        strict("substring", a -> CodePoints.cut(text(a).vector(), a.integer(0), a.integer(1))),
        edit("padLeft", DataType.STRING, (text, a) -> padding(text, a) + text),
        edit("padRight", DataType.STRING, (text, a) -> text + padding(text, a)),
        find("contains", (part, bytes, from, to) -> part.indexIn(bytes, from, to) >= 0),
        find("startsWith", (part, bytes, from, to) -> part.isAt(bytes, from, to)),
        find(
            "endsWith",
            (part, bytes, from, to) ->
                to - from >= part.length() && part.isAt(bytes, to - part.length(), to)),
        test("matches", Matcher::matches),
        test("containsRegex", Matcher::find),
        search("extract", (match, a) -> match.find() ? match.group(a.integer(1)) : null),
        search("replaceRegex", (match, a) -> replace(match, a.option(1), true)),
        search("replaceFirst", (match, a) -> replace(match, a.option(1), false)),
        strict("parse", a -> Conversions.parse(text(a), a.option(0), false)),
        strict("tryParse", a -> Conversions.parse(text(a), a.option(0), true)));
  }

  private static Named text(Arguments arguments) {
    return arguments.first().require(DataType.STRING::equals, "STRING");
  }

  /** An edit fails only if an option puts half of a surrogate pair into its result. */
  private static ScalarFunction edit(String name, DataType type, Edit edit) {
    return strict(
        name,
        a ->
            PerValue.of(text(a), type, text -> edit.apply((String) text, a))
                .failingIf(
                    a.options().stream()
                        .anyMatch(
                            option -> option instanceof String part && !Values.isUnicode(part))));
  }

  private static ScalarFunction find(String name, Finder finder) {
    return strict(
        name,
        a -> {
          Needle part = new Needle(a.option(0));
          return truth(
                  text(a),
                  (text, code) -> finder.test(part, text.bytes(), text.start(code), text.end(code)))
              .failingIf(false);
        });
  }

  /** Only a group can overflow the stack. Text that lacks a needed part is never decoded. */
  private static ScalarFunction test(String name, Predicate<Matcher> test) {
    return strict(
        name,
        a -> {
          Pattern pattern = a.option(0);
          List<Needle> needed = Needle.neededBy(pattern);
          return truth(
                  text(a),
                  (text, code) ->
                      Needle.inOrder(needed, text.bytes(), text.start(code), text.end(code))
                          && Boolean.TRUE.equals(
                              match(text.string(code), a, (match, b) -> test.test(match))))
              .failingIf(pattern.pattern().contains("("));
        });
  }

  private static PerValue truth(Named column, EntryTest test) {
    return new PerValue(
        DataType.BOOL,
        column.vector(),
        (in, i, out, j) -> out.values[j] = test.test(in.dictionary, in.code(i)) ? 1 : 0);
  }

  private interface EntryTest {
    boolean test(Dictionary text, int code);
  }

  private static ScalarFunction search(String name, Use use) {
    return strict(
        name, a -> PerValue.of(text(a), DataType.STRING, text -> match((String) text, a, use)));
  }

  private static @Nullable Object match(String text, Arguments arguments, Use use) {
    Pattern pattern = arguments.option(0);
    try {
      return use.apply(pattern.matcher(text), arguments);
    } catch (StackOverflowError e) {
      throw new QuireException(
          "The regular expression '"
              + pattern
              + "' repeats a group too often on a text of "
              + text.length()
              + " characters; repeat a character class instead",
          e);
    }
  }

  private static String replace(Matcher match, String replacement, boolean all) {
    try {
      return all ? match.replaceAll(replacement) : match.replaceFirst(replacement);
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      throw new QuireException(
          "Cannot replace '" + match.pattern() + "' by '" + replacement + "': " + e.getMessage(),
          e);
    }
  }

  private static String trim(String text) {
    int from = 0;
    int to = text.length();
    while (from < to && isSpace(text.charAt(from))) {
      from++;
    }
    while (from < to && isSpace(text.charAt(to - 1))) {
      to--;
    }
    return text.substring(from, to);
  }

  private static boolean isSpace(char letter) {
    return Character.isWhitespace(letter) || Character.isSpaceChar(letter);
  }

  private static @Nullable String piece(String[] pieces, int piece) {
    int index = piece < 0 ? pieces.length + piece : piece;
    return index >= 0 && index < pieces.length ? pieces[index] : null;
  }

  private static String padding(String text, Arguments arguments) {
    return arguments.<String>option(1).repeat(Math.max(0, arguments.integer(0) - length(text)));
  }

  private static int length(String text) {
    return text.codePointCount(0, text.length());
  }
}

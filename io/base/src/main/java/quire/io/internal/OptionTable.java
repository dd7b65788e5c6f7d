package quire.io.internal;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import quire.core.QuireException;
import quire.core.internal.data.Names;
import quire.io.Compression;

/**
 * The command-line options of a format: their names, their help, and how their text sets them. An
 * option is a flag, which {@code --help} lists, or a key, which {@code -D} sets.
 *
 * @param <F> the format
 */
public final class OptionTable<F> {
  public static final String CHARSET = "the encoding, such as windows-1252; by default UTF-8";
  public static final String HEADER = "true or false: whether the first row names the columns";
  public static final String SKIP_FOOTER =
      "the lines to leave out at the end; by default totals and notes are found";
  public static final String SKIP_LINES = "the number of lines to leave out at the start";
  public static final String NULL_WORDS = "WORD,...: the words that stand for null";
  public static final String DECIMAL_MARK = "a point or a comma";
  public static final String DATE_FORMAT = "a pattern such as dd/MM/yyyy, or COLUMN=PATTERN;...";
  public static final String NANOSECONDS =
      "true to read Parquet INT96 and ORC timestamps as nanoseconds";
  public static final String TRUTH = "true or false";

  /** The key of a schema in the format's own notation. */
  public static final String SCHEMA_KEY = "schema";

  /** The key that turns the binary notation on. */
  public static final String NOTATION_KEY = "csvformat";

  /** Sets the pattern of one column. */
  @FunctionalInterface
  public interface ColumnPattern<T> {
    T set(T format, String column, String pattern);
  }

  private final Map<String, String> help = new LinkedHashMap<>();
  private final List<Option<F>> options = new ArrayList<>();

  private record Option<T>(List<String> spellings, String takes, BiFunction<T, String, T> setter) {}

  /** Adds a flag, whose setter throws {@link IllegalArgumentException} on bad text. */
  public OptionTable<F> add(String name, String line, BiFunction<F, String, F> setter) {
    help.put(name, line);
    return key(List.of(name), line, setter);
  }

  /** Adds a key. Of several spellings the first is the usual one, and the last given counts. */
  public OptionTable<F> key(List<String> spellings, String takes, BiFunction<F, String, F> setter) {
    options.add(new Option<>(spellings, takes, setter));
    return this;
  }

  /** Adds the keys of a format that can be written to a declared schema. */
  public OptionTable<F> declarable(
      BiFunction<F, String, F> schema, BiFunction<F, Boolean, F> binaryNotation) {
    return key(List.of(SCHEMA_KEY), "a schema", schema)
        .key(
            List.of(NOTATION_KEY),
            "binary or default",
            (format, text) -> binaryNotation.apply(format, choice(text, "binary", "default")));
  }

  /** Returns the flags, each with its line of help. */
  public Map<String, String> help() {
    return help;
  }

  /** Returns a format with those of these options set that are given, in the order of the table. */
  public F apply(F start, Map<String, String> given) {
    F format = start;
    for (Option<F> option : options) {
      for (Map.Entry<String, String> one : given.entrySet()) {
        if (option.spellings.contains(one.getKey())) {
          F before = format;
          format =
              parse(
                  one.getKey(),
                  one.getValue(),
                  option.takes,
                  text -> option.setter.apply(before, text));
        }
      }
    }
    return format;
  }

  /** Returns what is given and is no option of this table. */
  public Map<String, String> others(Map<String, String> given) {
    Map<String, String> others = new LinkedHashMap<>(given);
    options.forEach(option -> option.spellings.forEach(others::remove));
    return others;
  }

  /** As {@link #apply}, and refuses any other key as an unknown {@code kind}. */
  public F applyAll(F start, Map<String, String> given, String kind) {
    List<String> others = List.copyOf(others(given).keySet());
    if (!others.isEmpty()) {
      throw Names.unknown(
          kind,
          others.get(0),
          options.stream()
              .map(option -> option.spellings.get(0))
              .filter(name -> !help.containsKey(name) && !name.equals(SCHEMA_KEY))
              .toList());
    }
    return apply(start, given);
  }

  /** Returns the value of an option's text, or refuses it and says what the option takes. */
  public static <T> T parse(String name, String text, String takes, Function<String, T> parser) {
    try {
      return parser.apply(text);
    } catch (IllegalArgumentException e) {
      throw new QuireException("The option %s cannot be '%s' (%s)".formatted(name, text, takes), e);
    }
  }

  /** Returns the codec of a name, in any of its spellings. */
  public static Compression compression(String name) {
    return switch (name.toUpperCase(Locale.ROOT)) {
      case "NONE", "UNCOMPRESSED" -> Compression.NONE;
      case "SNAPPY" -> Compression.SNAPPY;
      case "GZIP", "ZIP", "ZLIB" -> Compression.GZIP;
      case "ZSTD" -> Compression.ZSTD;
      case "LZ4", "LZ4_RAW" -> Compression.LZ4;
      default ->
          throw new QuireException(
              "Cannot write the codec " + name + "; use one of " + List.of(Compression.values()));
    };
  }

  public static int number(String key, String value) {
    try {
      return Integer.parseInt(value);
    } catch (NumberFormatException e) {
      throw new QuireException(
          key + " must be a whole number up to " + Integer.MAX_VALUE + ", not '" + value + "'", e);
    }
  }

  /** Returns one character, which may be spelled {@code tab} or {@code \t}. */
  public static char character(String text) {
    if (text.equalsIgnoreCase("tab") || text.equals("\\t")) {
      return '\t';
    }
    if (text.length() != 1) {
      throw new IllegalArgumentException();
    }
    return text.charAt(0);
  }

  /** Returns a truth value. An option with no text is true. */
  public static boolean flag(String text) {
    return text.isEmpty() || choice(text, "true", "false");
  }

  private static boolean choice(String text, String yes, String no) {
    if (!text.equalsIgnoreCase(yes) && !text.equalsIgnoreCase(no)) {
      throw new IllegalArgumentException();
    }
    return text.equalsIgnoreCase(yes);
  }

  /** Splits at the commas that are not in parentheses. */
  public static String[] list(String text) {
    return text.isEmpty() ? new String[0] : text.strip().split("\\s*,(?![^(,]*\\))\\s*", -1);
  }

  /** Sets the patterns of {@link #DATE_FORMAT}. */
  public static <T> T eachPattern(
      T start, String text, BiFunction<T, String, T> forAll, ColumnPattern<T> forOne) {
    T format = start;
    for (String item : text.split(";", -1)) {
      int equals = item.lastIndexOf('=');
      format =
          equals < 0
              ? forAll.apply(format, item)
              : forOne.set(format, item.substring(0, equals), item.substring(equals + 1));
    }
    return format;
  }
}

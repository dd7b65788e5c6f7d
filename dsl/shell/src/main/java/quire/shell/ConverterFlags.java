package quire.shell;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.Stack;
import java.util.stream.Stream;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import quire.core.QuireException;
import quire.io.internal.FileErrors;
import quire.io.internal.FileSets;
import quire.io.internal.FormatProvider;
import quire.io.internal.Location;
import quire.io.internal.OptionTable;
import quire.io.internal.Providers;
import quire.io.internal.Streams;
import quire.io.internal.columnar.CellFiles;

/** The flags of {@code convert}: those of every format, and those of csv2parquet2orc. */
final class ConverterFlags extends FormatFlags {
  private static final String QUOTE = "quote";
  private static final String ESCAPE = "escape";
  private static final String HEADER = "header";
  private static final String DELIMITER = "delimiter";
  private static final String SKIP_LINES = "skip-lines";
  private static final String CHARSET = "charset";

  @Option(
      names = {"-s", "--schema"},
      paramLabel = "SCHEMA",
      description =
          "a Parquet message or an ORC struct<...>, or a file of one; text then has no header")
  private @Nullable String schema;

  @Option(
      names = {"-S", "--separator"},
      paramLabel = "CHAR",
      description = "the same as --delimiter")
  private @Nullable String separator;

  @Option(
      names = {"-H", "--header"},
      paramLabel = "LINES",
      preprocessor = BareHeader.class,
      description = "the number of lines before the data, or true or false")
  private @Nullable String header;

  @Option(
      names = {"-n", "--null"},
      paramLabel = "TEXT",
      description = "the text of a null")
  private @Nullable String nullText;

  @Option(
      names = {"-q", "--quote"},
      paramLabel = "CHAR",
      description = "the character around fields, or none")
  private @Nullable String quote;

  @Option(
      names = {"-e", "--escape"},
      paramLabel = "CHAR",
      description = "the character that takes the meaning from the next; with a schema, \\ or none")
  private @Nullable String escape;

  @Option(
      names = {"-f", "--csvformat"},
      paramLabel = "binary",
      description = "store a cell such as 0x7FFFx0 as exactly those bytes")
  private @Nullable String csvFormat;

  @Option(
      names = {"-D", "--define"},
      paramLabel = "KEY=VALUE",
      description = "a key for Parquet, ORC or Arrow, such as parquet.compression=GZIP")
  private Map<String, String> keys = new LinkedHashMap<>();

  /** Lets {@code --header} stand alone, as it may in the other commands. */
  static final class BareHeader implements IParameterPreprocessor {
    @Override
    @SuppressWarnings("JdkObsolete") // The type is picocli's.
    public boolean preprocess(
        Stack<String> rest, CommandSpec command, ArgSpec flag, Map<String, Object> info) {
      if (" ".equals(info.get("separator"))
          && (rest.isEmpty() || !rest.peek().matches("(?i)-?\\d+|true|false"))) {
        rest.push("true");
      }
      return false;
    }
  }

  /** Returns the arguments with any {@code -D} that comes before the command moved after it. */
  static String[] commandFirst(String... args) {
    int command = 0;
    while (command < args.length && args[command].matches("(?s)(-D|--define).*")) {
      command += args[command].matches("-D|--define") ? 2 : 1;
    }
    List<String> moved = new ArrayList<>(List.of(args));
    if (command < args.length) {
      moved.add(0, moved.remove(command));
    }
    return moved.toArray(String[]::new);
  }

  @Override
  boolean offers(String name) {
    return !Set.of(QUOTE, ESCAPE, HEADER).contains(name);
  }

  @Override
  Map<String, String> given() {
    Map<String, String> given = super.given();
    put(given, DELIMITER, separator);
    put(given, QUOTE, quote);
    put(given, ESCAPE, escape);
    put(given, "null-words", nullText);
    if (header != null) {
      given.put(HEADER, String.valueOf(headerLines() > 0));
    }
    if (headerLines() > 1) {
      given.put(SKIP_LINES, String.valueOf(skipLines() - 1));
    }
    return given;
  }

  /** Returns the text of the schema that was given, or else of one that lies beside a CSV file. */
  Optional<String> schema(String input, String outputExtension) {
    if (schema != null) {
      return Optional.of(
          schema.matches("(?is)\\s*(struct\\s*<|message\\s.*\\{).*")
              ? schema
              : text(Path.of(schema)));
    }
    String plain = Streams.plainName(input);
    if (!plain.endsWith(".csv") || Location.isUrl(input)) {
      return Optional.empty();
    }
    String stem = plain.substring(0, plain.length() - ".csv".length());
    return Stream.of(stem + outputExtension + ".schema", stem + ".schema")
        .map(Path::of)
        .filter(Files::isRegularFile)
        .findFirst()
        .map(ConverterFlags::text);
  }

  /** Returns the keys for the writer. With a schema, the defaults are csv2parquet2orc's. */
  Map<String, String> keys(@Nullable String declared, boolean orc) {
    Map<String, String> all = new LinkedHashMap<>();
    if (declared != null) {
      all.put(OptionTable.SCHEMA_KEY, declared);
      all.putAll(
          orc
              ? Map.of("orc.compress", "ZLIB")
              : Map.of("parquet.compress", "GZIP", "parquet.dictionary", "false"));
    }
    keys.forEach(
        (key, value) -> {
          // A key that is given must be applied after the defaults, under whichever spelling.
          all.remove(key);
          all.put(key, value);
        });
    put(all, OptionTable.NOTATION_KEY, csvFormat);
    return all;
  }

  /** Returns the files of the inputs if they are delimited text, and otherwise none. */
  List<Path> textFiles(List<String> inputs) {
    FormatProvider text = provider("csv");
    List<Path> files = new ArrayList<>();
    boolean others = false;
    for (String input : inputs) {
      boolean local = !input.equals(CommandInput.STANDARD) && !Location.isUrl(input);
      List<Path> found = local ? FileSets.expand(Path.of(input), false) : List.of(Path.of(input));
      if (!chosen().or(() -> Providers.find(found.get(0))).orElse(text).equals(text)) {
        others = true;
      } else if (local) {
        files.addAll(found);
      } else {
        throw new QuireException(
            "With a schema, text must come from local files, not from " + input);
      }
    }
    if (others && !files.isEmpty()) {
      throw new QuireException("With a schema, the inputs must all be text, or none of them");
    }
    return files;
  }

  /** Returns how text is read for a schema, and refuses the flags that have no meaning there. */
  CellFiles.Spelling spelling() {
    Map<String, String> given = super.given();
    for (String name : given.keySet()) {
      if (!Set.of(DELIMITER, SKIP_LINES, CHARSET).contains(name)) {
        throw new QuireException("--" + name + " does not apply to text that has a schema");
      }
    }
    put(given, DELIMITER, separator);
    return new CellFiles.Spelling(
        character(DELIMITER, given.getOrDefault(DELIMITER, ",")),
        mark(QUOTE, quote, '"'),
        mark(ESCAPE, escape, '\\'),
        skipLines(),
        Objects.requireNonNullElse(nullText, ""),
        OptionTable.parse(
            CHARSET, given.getOrDefault(CHARSET, "UTF-8"), OptionTable.CHARSET, Charset::forName));
  }

  private int skipLines() {
    return count(SKIP_LINES, super.given().getOrDefault(SKIP_LINES, "0")) + headerLines();
  }

  private int headerLines() {
    if (header == null || header.equalsIgnoreCase("false")) {
      return 0;
    }
    return header.equalsIgnoreCase("true") ? 1 : count(HEADER, header);
  }

  private static int count(String flag, String text) {
    if (!text.matches("\\d{1,9}")) {
      throw new QuireException("--" + flag + " must be a number of lines, not '" + text + "'");
    }
    return Integer.parseInt(text);
  }

  private static @Nullable Character mark(String flag, @Nullable String text, char usual) {
    if (text == null) {
      return usual;
    }
    return text.isEmpty() || text.equals("none") ? null : character(flag, text);
  }

  private static char character(String flag, String text) {
    return OptionTable.parse(flag, text, "one character, or tab", OptionTable::character);
  }

  private static void put(Map<String, String> options, String name, @Nullable String value) {
    if (value != null) {
      options.put(name, value);
    }
  }

  private static String text(Path file) {
    FileErrors.requireExists(file);
    try (BOMInputStream in = Streams.marked(Files.newInputStream(file))) {
      Charset charset = Streams.charset(in, null);
      return charset.newDecoder().decode(ByteBuffer.wrap(in.readAllBytes())).toString();
    } catch (IOException e) {
      throw FileErrors.of("read", file, e);
    }
  }
}

package quire.shell;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import quire.core.internal.vector.Table;
import quire.io.internal.FileErrors;
import quire.io.internal.FileSets;
import quire.io.internal.FormatProvider;
import quire.io.internal.Location;
import quire.io.internal.Providers;
import quire.io.internal.Streams;
import quire.io.json.Json;
import quire.io.json.internal.Document;
import quire.io.json.internal.Jq;
import quire.io.json.internal.JqRows;
import quire.io.json.internal.Syntax;

@Command(
    name = "jq",
    description = {
      "Applies a filter of jq to each row, and prints the outputs as JSON lines.",
      "The rows of JSON are its values as they are written, or the elements of its array."
    },
    footer = "  quire jq 'select(.qty > 3) | {store, qty}' sales.parquet")
final class JqCommand implements Runnable {
  @Parameters(index = "0", paramLabel = "FILTER", description = "a filter in the language of jq")
  private String filter = ".";

  @Parameters(
      index = "1..*",
      paramLabel = "FILE",
      description = "files, folders, globs or URLs; by default, or with -, JSON on standard input")
  private List<String> files = new ArrayList<>();

  @Option(
      names = {"-r", "--raw-output"},
      description = "print strings without quotes")
  private boolean raw;

  @SuppressWarnings("UnusedVariable")
  @Option(
      names = {"-c", "--compact-output"},
      hidden = true)
  private boolean compact;

  @Option(names = "--whole", description = "give the filter a JSON file's array itself, as jq does")
  private boolean whole;

  @Option(
      names = "--arg",
      arity = "2",
      paramLabel = "NAME TEXT",
      hideParamSyntax = true,
      description = "a string for the variable $NAME")
  private List<String> arguments = new ArrayList<>();

  @Mixin private FormatFlags flags = new FormatFlags();

  @Override
  public void run() {
    Map<String, String> variables = new HashMap<>();
    for (int i = 0; i < arguments.size(); i += 2) {
      variables.put(arguments.get(i), arguments.get(i + 1));
    }
    JqRows rows =
        new JqRows(
            new Jq(filter, variables),
            raw ? JqRows.Style.RAW : JqRows.Style.JSON,
            Stdout.checked());
    for (String location : files.isEmpty() ? List.of(CommandInput.STANDARD) : files) {
      try {
        if (!writeAsWritten(location, rows)) {
          rows.write(location, Table.of(flags.only(location).readNested()));
        }
      } catch (IOException | UncheckedIOException e) {
        throw FileErrors.of("read", location, e);
      }
    }
  }

  /** Filters the values of JSON without making a table of them, unless a flag asks for one. */
  private boolean writeAsWritten(String location, JqRows rows) throws IOException {
    boolean standard = location.equals(CommandInput.STANDARD);
    if (!flags.given().isEmpty() || Location.isUrl(location)) {
      return false;
    }
    Optional<FormatProvider> chosen = flags.chosen();
    if (standard) {
      Syntax syntax = syntax(chosen.orElseGet(() -> FormatFlags.provider("json")));
      if (syntax != null) {
        rows.write("standard input", System.in, syntax, hasElements(syntax));
      }
      return syntax != null;
    }
    List<Path> found = FileSets.expand(Path.of(location), chosen.isPresent());
    Syntax syntax =
        chosen.or(() -> Providers.find(found.get(0))).map(JqCommand::syntax).orElse(null);
    // The folders of partitions hold columns of their own.
    if (syntax == null
        || (!Files.isRegularFile(Path.of(location))
            && found.stream().anyMatch(file -> file.toString().contains("=")))) {
      return false;
    }
    for (Path file : found) {
      if (Streams.isCompressed(file)) {
        try (InputStream in = Streams.open(file)) {
          rows.write(file.toString(), in, syntax, hasElements(syntax));
        }
      } else {
        rows.write(Document.open(file, syntax), hasElements(syntax));
      }
    }
    return true;
  }

  private boolean hasElements(Syntax syntax) {
    return syntax != Syntax.LINES && !whole;
  }

  private static @Nullable Syntax syntax(FormatProvider provider) {
    return provider.format(Map.of()) instanceof Json
        ? Syntax.of(Path.of(provider.extensions().get(0)))
        : null;
  }
}

package quire.shell;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import quire.core.QuireException;
import quire.core.internal.data.Names;
import quire.io.internal.FormatProvider;
import quire.io.internal.Providers;

/** Gives a command the reading options of every format on the class path, as flags. */
class FormatFlags {
  /** The options that mean nothing to a reader. */
  static final Set<String> FOR_WRITING =
      Set.of(
          "for-spreadsheets",
          "block-rows",
          "bloom",
          "shard-rows",
          "shard-columns",
          "append",
          "width");

  /** The options that mean nothing to a writer. */
  static final Set<String> FOR_READING =
      Set.of(
          "names",
          "skip-lines",
          "types",
          "limit",
          "keep-blank-rows",
          "lenient",
          "follow-external-links",
          "sheet-at",
          "range",
          "rows-at",
          "jq",
          "orient",
          "nanoseconds");

  private static final Map<String, String> OF_ALL_FORMATS =
      Map.of(
          "columns",
          "NAME,...: the columns to keep",
          "limit",
          "the most rows to read",
          "file-column",
          "the name of a column to add, with the file of each row",
          "nested",
          "true or false: whether lists and structs stay such, and are not JSON text and flat columns",
          "open-all",
          "true or false: whether every file of a large partitioned folder counts towards its columns");

  private final Map<String, OptionSpec> flags = new LinkedHashMap<>();

  @Option(
      names = "--format",
      paramLabel = "EXTENSION",
      description = "the input's format, such as csv, where its name does not tell")
  private @Nullable String format;

  /** The flags of a command that also writes. */
  static final class WithWriting extends FormatFlags {
    @Override
    boolean offers(String name) {
      return true;
    }
  }

  boolean offers(String name) {
    return !FOR_WRITING.contains(name);
  }

  /** Adds the formats' flags to each command that reads files. This loads every format. */
  static void addToAll(CommandLine line) {
    for (Object mixin : line.getMixins().values()) {
      if (mixin instanceof FormatFlags own && own.flags.isEmpty()) {
        own.addTo(line.getCommandSpec());
      }
    }
    for (CommandLine command : Set.copyOf(line.getSubcommands().values())) {
      addToAll(command);
    }
  }

  private void addTo(CommandSpec command) {
    Map<String, String> help = new LinkedHashMap<>();
    Providers.all()
        .sorted(Comparator.comparing(provider -> !provider.extensions().contains(".csv")))
        .forEach(provider -> provider.options().forEach(help::putIfAbsent));
    help.putAll(OF_ALL_FORMATS);
    help.keySet().removeIf(name -> !offers(name));
    help.forEach(
        (name, line) -> {
          boolean truth = line.startsWith("true") || line.contains("true or false");
          OptionSpec flag =
              OptionSpec.builder("--" + name)
                  .description(line.replace("%", "%%"))
                  .type(truth ? Boolean.class : String.class)
                  .arity(truth ? "0..1" : "1")
                  .fallbackValue("true")
                  .paramLabel(truth ? "BOOL" : "TEXT")
                  .order(100 + flags.size())
                  .build();
          flags.put(name, flag);
          command.addOption(flag);
        });
  }

  /** Returns the flags that were given, by their names without dashes. */
  Map<String, String> given() {
    Map<String, String> given = new LinkedHashMap<>();
    flags.forEach(
        (name, flag) -> {
          Object value = flag.getValue();
          if (value != null) {
            given.put(name, value.toString());
          }
        });
    return given;
  }

  /** Returns the format that was given for the input. */
  Optional<FormatProvider> chosen() {
    return Optional.ofNullable(format).map(FormatFlags::provider);
  }

  /** Returns some inputs, with the flags that their formats take. */
  CommandInput input(List<String> locations) {
    return new CommandInput(locations, format == null ? null : provider(format), given());
  }

  /** Returns an input whose format takes all the flags that were given. */
  CommandInput only(String location) {
    CommandInput input = input(List.of(location));
    input.rest().keySet().stream()
        .findFirst()
        .ifPresent(
            name -> {
              throw new QuireException(
                  "--" + name + " does not apply to the format of " + location);
            });
    return input;
  }

  static boolean isOfAllFormats(String name) {
    return OF_ALL_FORMATS.containsKey(name);
  }

  /** Returns the provider of an extension, which may lack its point. */
  static FormatProvider provider(String extension) {
    return Providers.named(extension.replaceFirst("^\\.", ""))
        .orElseThrow(() -> Names.unknown("format", extension, Providers.names()));
  }
}

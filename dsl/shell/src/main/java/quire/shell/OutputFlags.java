package quire.shell;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import quire.core.Cursor;
import quire.core.QuireException;
import quire.io.internal.FormatProvider;

/** The flags of a command that writes a table. */
final class OutputFlags {
  @Option(
      names = {"-o", "--output"},
      paramLabel = "OUT",
      description = "a file or URL, or - for standard output")
  private @Nullable String output;

  @Option(names = "--force", description = "replace OUT if it exists")
  private boolean force;

  @Option(
      names = "--to",
      paramLabel = "EXTENSION",
      description = "the output's format, where its name does not tell")
  private @Nullable String to;

  @Option(
      names = "--out",
      paramLabel = "FLAG=VALUE",
      description = "an option of the output's format, such as delimiter=tab")
  private Map<String, String> options = new LinkedHashMap<>();

  @Option(
      names = "--partition-by",
      paramLabel = "COLUMN",
      split = ",",
      description =
          "write OUT as a folder of COLUMN=VALUE folders; of Parquet, unless its name or --to tells")
  private List<String> partitionKeys = new ArrayList<>();

  private final String usual;

  /** Takes the output that is meant when none is named. */
  OutputFlags(String usual) {
    this.usual = usual;
  }

  boolean areGiven() {
    return output != null || to != null || !options.isEmpty() || !partitionKeys.isEmpty();
  }

  String location() {
    return output == null ? usual : output;
  }

  FormatProvider provider() {
    return CommandOutput.provider(location(), extension());
  }

  private @Nullable String extension() {
    return to == null && !partitionKeys.isEmpty() && !location().matches("(?s).*[^./]\\.[^./]+/*")
        ? "parquet"
        : to;
  }

  /**
   * Checks the flags before any work is done, and returns what writes the table.
   *
   * @param others options that were given as flags of their own
   * @param keys options that the format checks for itself
   */
  Consumer<Cursor> writer(Map<String, String> others, Map<String, String> keys) {
    if (!partitionKeys.isEmpty() && location().equals(CommandInput.STANDARD)) {
      throw new QuireException("--partition-by writes a folder; name one with -o");
    }
    Map<String, String> all = new LinkedHashMap<>(others);
    all.putAll(options);
    CommandOutput target = CommandOutput.of(location(), extension(), all, keys);
    if (!force && !Boolean.parseBoolean(all.get("append"))) {
      CommandOutput.requireFree(location());
    }
    return table -> target.write(table, partitionKeys);
  }
}

package quire.shell;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "convert",
    description = {
      "Writes files of any format as one file of any other.",
      "A format's flag goes to the input if that takes it, and otherwise to the output."
    },
    footer = {
      "  quire convert sales.csv -o sales.parquet",
      "  quire convert german.csv --decimal-mark , -o plain.csv --out delimiter=tab"
    })
final class ConvertCommand implements Runnable {
  @Parameters(
      paramLabel = "IN",
      arity = "1..*",
      description = "files, folders, globs or URLs, or - for standard input")
  private List<String> inputs = new ArrayList<>();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "OUT",
      required = true,
      description = "a file or URL, or - for standard output")
  private String output = "";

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
      description = "a flag for the output, even if the input takes it too")
  private Map<String, String> outputOptions = new LinkedHashMap<>();

  @Mixin private FormatFlags.WithWriting flags = new FormatFlags.WithWriting();

  @Override
  public void run() {
    Input input = flags.input(inputs);
    Map<String, String> options = input.rest();
    options.putAll(outputOptions);
    Output target = Output.of(output, to, options);
    if (!force && !Boolean.parseBoolean(options.get("append"))) {
      Output.requireFree(output);
    }
    target.write(input.read());
  }
}

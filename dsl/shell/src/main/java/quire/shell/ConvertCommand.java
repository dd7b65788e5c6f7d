package quire.shell;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import quire.core.QuireException;
import quire.io.internal.columnar.CellFiles;
import quire.io.internal.columnar.Misfit;
import quire.io.orc.internal.OrcTypes;
import quire.io.parquet.internal.Message;

@Command(
    name = "convert",
    description = {
      "Writes files of any format as one file of any other.",
      "A format's flag goes to the input if that takes it, and otherwise to the output."
    },
    footer = {
      "  quire convert sales.csv -o sales.parquet",
      "  quire convert -D orc.compress=ZLIB in.csv -s 'struct<id:int,name:string>' -H 1 -o out.orc",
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
      description = "a file or URL, or - for standard output; by default output.parquet")
  private String output = "output.parquet";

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

  @Option(
      names = "--partition-by",
      paramLabel = "COLUMN",
      split = ",",
      description =
          "write OUT as a folder of COLUMN=VALUE folders; of Parquet, unless its name or --to tells")
  private List<String> partitionKeys = new ArrayList<>();

  @Mixin private ConverterFlags flags = new ConverterFlags();

  @Override
  public void run() {
    if (!partitionKeys.isEmpty() && to == null && !output.matches("(?s).*[^./]\\.[^./]+/*")) {
      to = "parquet";
    }
    String extension = CommandOutput.provider(output, to).extensions().get(0);
    boolean orc = extension.equals(".orc");
    boolean declarable = orc || extension.equals(".parquet");
    String schema = flags.schema(declarable ? inputs.get(0) : "", extension).orElse(null);
    Map<String, String> keys = flags.keys(schema, orc);
    if (!declarable && (schema != null || !(keys.isEmpty() || extension.equals(".arrow")))) {
      throw new QuireException(
          "The "
              + (schema != null ? "schema" : "key " + keys.keySet().iterator().next())
              + " does not apply to the format of "
              + output);
    }
    List<Path> text = schema == null ? List.of() : flags.textFiles(inputs);
    if (schema == null || text.isEmpty()) {
      CommandInput input = flags.input(inputs);
      target(input.rest(), keys).write(input.read(), partitionKeys);
      return;
    }
    CommandOutput target = target(Map.of(), keys);
    CellFiles cells =
        new CellFiles(text, orc ? OrcTypes.names(schema) : Message.names(schema), flags.spelling());
    try {
      target.write(cells.table(), partitionKeys);
    } catch (Misfit e) {
      throw cells.locate(e);
    }
  }

  private CommandOutput target(Map<String, String> unused, Map<String, String> keys) {
    Map<String, String> options = new LinkedHashMap<>(unused);
    options.putAll(outputOptions);
    CommandOutput target = CommandOutput.of(output, to, options, keys);
    if (!force && !Boolean.parseBoolean(options.get("append"))) {
      CommandOutput.requireFree(output);
    }
    return target;
  }
}

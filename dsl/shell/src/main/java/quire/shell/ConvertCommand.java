package quire.shell;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import quire.core.Cursor;
import quire.core.QuireException;
import quire.io.internal.columnar.CellFiles;
import quire.io.internal.columnar.Misfit;
import quire.io.orc.internal.OrcTypes;
import quire.io.parquet.internal.Message;

@Command(
    name = "convert",
    description = {
      "Writes files of any format as one file of any other, by default output.parquet.",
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

  @Mixin private OutputFlags output = new OutputFlags("output.parquet");

  @Mixin private ConverterFlags flags = new ConverterFlags();

  @Override
  public void run() {
    String extension = output.provider().extensions().get(0);
    boolean orc = extension.equals(".orc");
    boolean declarable = orc || extension.equals(".parquet");
    String schema = flags.schema(declarable ? inputs.get(0) : "", extension).orElse(null);
    Map<String, String> keys = flags.keys(schema, orc);
    if (!declarable && (schema != null || !(keys.isEmpty() || extension.equals(".arrow")))) {
      throw new QuireException(
          "The "
              + (schema != null ? "schema" : "key " + keys.keySet().iterator().next())
              + " does not apply to the format of "
              + output.location());
    }
    List<Path> text = schema == null ? List.of() : flags.textFiles(inputs);
    if (schema == null || text.isEmpty()) {
      CommandInput input = flags.input(inputs);
      output.writer(input.rest(), keys).accept(input.read());
      return;
    }
    Consumer<Cursor> writer = output.writer(Map.of(), keys);
    CellFiles cells =
        new CellFiles(text, orc ? OrcTypes.names(schema) : Message.names(schema), flags.spelling());
    try {
      writer.accept(cells.table());
    } catch (Misfit e) {
      throw cells.locate(e);
    }
  }
}

package quire.shell;

import java.util.LinkedHashSet;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.internal.function.text.OddCells;
import quire.dsl.internal.render.Terminal;
import quire.shell.internal.Failures;

@Command(
    name = "schema",
    description =
        "Prints a line for each column: name, tab, type. Says on standard error which cells keep a column text.",
    footer = "  quire schema sales.parquet --native")
final class SchemaCommand implements Runnable {
  @Parameters(
      paramLabel = "FILE",
      description = "a file, folder, glob or URL, or - for standard input")
  private String file = "";

  @Option(names = "--native", description = "use Parquet's or ORC's own notation")
  private boolean own;

  @Option(
      names = {"-x", "--extended"},
      description = "as --native, and add the SQL type of each column")
  private boolean extended;

  @Mixin private FormatFlags flags = new FormatFlags();

  @Override
  public void run() {
    CommandInput input = flags.only(file);
    if (!own && !extended) {
      Schema schema = input.read().schema();
      schema.forEach(
          field -> System.out.println(Terminal.escape(field.name()) + "\t" + field.type()));
      for (Field field : schema) {
        String reason = field.metadata().get(OddCells.KEY);
        if (reason != null && field.type().equals(DataType.STRING)) {
          System.err.println(
              Terminal.escape("Column '" + field.name() + "' stays text: " + reason));
        }
      }
      return;
    }
    Set<String> schemas = new LinkedHashSet<>();
    input.forEachFile(
        (provider, path) -> provider.nativeSchema(path, extended).ifPresent(schemas::add));
    if (schemas.isEmpty()) {
      throw new QuireException(
          "Only Parquet and ORC files have a notation of their own, and " + file + " is neither");
    }
    schemas.forEach(text -> System.out.println(Failures.printable(text.stripTrailing())));
  }
}

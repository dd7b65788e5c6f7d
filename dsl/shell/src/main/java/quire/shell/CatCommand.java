package quire.shell;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "cat",
    description = "Prints all rows as CSV.",
    footer = "  quire cat sales.isam | grep s001")
final class CatCommand implements Runnable {
  @Parameters(
      paramLabel = "FILE",
      arity = "1..*",
      description = "files, folders, globs or URLs, or - for standard input")
  private List<String> files = new ArrayList<>();

  @Mixin private FormatFlags.WithWriting flags = new FormatFlags.WithWriting();

  @Override
  public void run() {
    CommandInput input = flags.input(files);
    CommandOutput.of(CommandInput.STANDARD, null, input.rest()).write(input.read());
  }
}

package quire.shell;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "describe",
    description = "Shows the type, counts, range and distribution of each column.",
    footer = "  quire describe sales.csv")
final class DescribeCommand implements Runnable {
  @Parameters(
      paramLabel = "FILE",
      description = "a file, folder, glob or URL, or - for standard input")
  private String file = "";

  @Mixin private FormatFlags flags = new FormatFlags();

  @Override
  public void run() {
    Tables.print(flags.only(file).read().describe());
  }
}

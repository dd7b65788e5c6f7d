package quire.shell;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "head",
    description = "Shows the first rows as a table.",
    footer = "  quire head -n 5 sales.csv --columns date,qty")
final class HeadCommand implements Runnable {
  @Parameters(
      paramLabel = "FILE",
      description = "a file, folder, glob or URL, or - for standard input")
  private String file = "";

  @Option(
      names = {"-n", "--rows"},
      paramLabel = "N",
      description = "the number of rows; by default 10")
  private int rows = 10;

  @Mixin private FormatFlags flags = new FormatFlags();

  @Override
  public void run() {
    Tables.print(flags.only(file).read(), rows);
  }
}

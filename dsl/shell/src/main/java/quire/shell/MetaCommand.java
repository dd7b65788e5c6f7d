package quire.shell;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import quire.dsl.Frame;
import quire.shell.internal.Failures;

@Command(
    name = "meta",
    description = "Shows a file's layout, statistics and digest.",
    footer = "  quire meta sales.isam")
final class MetaCommand implements Runnable {
  @Parameters(
      paramLabel = "FILE",
      description = "a file, folder, glob or URL, or - for standard input")
  private String file = "";

  @Option(
      names = "--digest",
      description = "also compute the digest where the format has a layout but stores no digest")
  private boolean digest;

  @Mixin private FormatFlags flags = new FormatFlags();

  @Override
  public void run() {
    CommandInput input = flags.only(file);
    List<String> reports = new ArrayList<>();
    input.forEachFile(
        (provider, path) -> provider.meta(path).map(String::stripTrailing).ifPresent(reports::add));
    if (reports.isEmpty() || digest) {
      Frame frame = input.read();
      reports.add(
          "rows     "
              + frame.rowCount()
              + "\ncolumns  "
              + frame.schema().size()
              + "\ndigest   "
              + frame.digest());
    }
    System.out.println(Failures.printable(String.join("\n\n", reports)));
  }
}

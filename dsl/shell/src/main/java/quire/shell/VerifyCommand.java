package quire.shell;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import quire.core.internal.vector.Table;
import quire.dsl.Frame;
import quire.dsl.internal.render.Render;
import quire.io.internal.FormatProvider;

@Command(
    name = "verify",
    description = "Checks every checksum, every value and the digest.",
    footer = "  quire verify sales.isam")
final class VerifyCommand implements Runnable {
  @Parameters(
      paramLabel = "FILE",
      arity = "1..*",
      description = "files, folders, globs or URLs, or - for standard input")
  private List<String> files = new ArrayList<>();

  @Mixin private FormatFlags flags = new FormatFlags();

  @Override
  public void run() {
    for (String file : files) {
      CommandInput input = flags.only(file);
      input.forEachFile(FormatProvider::verify);
      Frame frame = input.read();
      // Taking the digest reads every value, unless it is stored, and then it was just checked.
      System.out.println(
          file + ": ok, " + Render.shape(Table.of(frame)) + ", digest " + frame.digest());
    }
  }
}

package quire.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import quire.shell.internal.Interpreter;
import quire.shell.internal.Session;

@Command(
    name = "run",
    description = "Runs a JShell script, and fails at the first snippet that fails.",
    footer = "  quire run examples/forecast-prep.jsh sales.csv date store amount")
final class RunCommand implements Callable<Integer> {
  @Parameters(
      index = "0",
      paramLabel = "SCRIPT",
      description = "a file of Java snippets, or - for standard input")
  private String script = "";

  @Parameters(
      index = "1..*",
      paramLabel = "ARG",
      description = "what the script finds in String[] args")
  private List<String> arguments = new ArrayList<>();

  @Override
  public Integer call() {
    Session session = new Session();
    session.bind("String[]", "args", arguments.toArray(String[]::new));
    return new Interpreter(session).runScript(script).orElse(0);
  }
}

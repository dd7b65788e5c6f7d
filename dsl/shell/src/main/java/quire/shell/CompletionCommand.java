package quire.shell;

import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
    name = "completion",
    description = "Prints the script of tab completion for bash and zsh.",
    footer = "  source <(quire completion)")
final class CompletionCommand implements Runnable {
  @Override
  public void run() {
    System.out.print(AutoComplete.bash("quire", Main.commandLine()));
  }
}

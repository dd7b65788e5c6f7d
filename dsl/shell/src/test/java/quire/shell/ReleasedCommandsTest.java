package quire.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/**
 * Holds the commands to {@code released-commands.txt}, which lists what each took in 0.1.0: a flag
 * alone, {@code flag=} with a value, {@code flag=WORD} for each fixed choice, and {@code #0=} for
 * an argument by its position. A word after {@code !} had to be given.
 */
class ReleasedCommandsTest {
  /** Prints the baseline. Run it with a release on the class path. */
  public static void main(String[] args) {
    commands().forEach((name, words) -> System.out.println(name + ": " + String.join(" ", words)));
  }

  @Test
  void releasedCallsAreStillUnderstood() throws Exception {
    Map<String, Set<String>> now = commands();
    List<String> lines =
        Files.readAllLines(Path.of(getClass().getResource("/released-commands.txt").toURI()));
    assertThat(lines).isNotEmpty();
    List<String> broken = new ArrayList<>();
    for (String line : lines) {
      String command = line.substring(0, line.indexOf(':'));
      List<String> released = List.of(line.substring(command.length() + 2).split(" "));
      Set<String> words = now.getOrDefault(command, Set.of());
      released.stream()
          .filter(word -> !word.startsWith("!") && !words.contains(word))
          .forEach(word -> broken.add(command + " lost " + word));
      words.stream()
          .filter(word -> word.startsWith("!") && !released.contains(word))
          .forEach(word -> broken.add(command + " now needs " + word.substring(1)));
    }
    assertThat(broken).isEmpty();
  }

  private static Map<String, Set<String>> commands() {
    Map<String, Set<String>> all = new TreeMap<>();
    add("quire", Main.commandLine(), all);
    return all;
  }

  private static void add(String name, CommandLine command, Map<String, Set<String>> all) {
    Set<String> words = new TreeSet<>();
    for (OptionSpec flag : command.getCommandSpec().options()) {
      List.of(flag.names()).forEach(spelling -> add(spelling, flag, words));
    }
    for (PositionalParamSpec argument : command.getCommandSpec().positionalParameters()) {
      add("#" + argument.index().min(), argument, words);
    }
    all.put(name, words);
    command.getSubcommands().forEach((word, inner) -> add(name + " " + word, inner, all));
  }

  private static void add(String name, ArgSpec argument, Set<String> words) {
    if (argument.isOption() && argument.arity().min() == 0) {
      words.add(name);
    }
    if (argument.arity().max() > 0) {
      words.add(name + "=");
    }
    if (argument.isMultiValue()) {
      words.add(name + "=...");
    }
    if (argument.completionCandidates() != null) {
      argument.completionCandidates().forEach(choice -> words.add(name + "=" + choice));
    }
    if (argument.required()) {
      words.add("!" + name);
    }
  }
}

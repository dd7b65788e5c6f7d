package quire.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IExecutionExceptionHandler;
import picocli.CommandLine.IParameterExceptionHandler;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;
import quire.core.QuireException;
import quire.core.Settings;
import quire.shell.internal.Failures;

/** The {@code quire} command. It exits with 1 after a failure, and with 2 after a wrong call. */
@Command(
    name = "quire",
    description = "Looks at, converts and queries tables of any size.",
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    sortOptions = false,
    abbreviateSynopsis = true,
    usageHelpWidth = 100,
    footerHeading = "%nExample:%n",
    footer = "  quire head sales.csv")
public final class Main {
  private static final List<Class<?>> COMMANDS =
      List.of(
          ShellCommand.class,
          RunCommand.class,
          SqlCommand.class,
          JqCommand.class,
          HeadCommand.class,
          DescribeCommand.class,
          CatCommand.class,
          SchemaCommand.class,
          MetaCommand.class,
          VerifyCommand.class,
          ConvertCommand.class,
          LsCommand.class,
          PlotCommand.class,
          DbCommand.class,
          ClasspathCommand.class,
          CompletionCommand.class);

  private Main() {}

  /** Runs a command, and ends the process. */
  public static void main(String[] args) {
    prepare();
    Stdout stdout = new Stdout();
    System.setOut(new PrintStream(new BufferedOutputStream(stdout), true, UTF_8));
    System.setErr(new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8));
    if (Boolean.getBoolean("quire.progress")) {
      Settings.progress(new Progress(System.err, Duration.ofMillis(700)));
    }
    int status = run(args);
    System.out.flush();
    Optional<String> failure = stdout.failure();
    failure.ifPresent(reason -> System.err.println("quire: Cannot write the output: " + reason));
    System.exit(failure.isPresent() ? 1 : status);
  }

  static void prepare() {
    // Otherwise picocli opens every jar to look for Groovy, and loads types that no flag has.
    System.setProperty("picocli.disable.closures", "true");
    System.setProperty("picocli.converters.excludes", "java\\.sql\\..*");
    // Finding the formats opens every jar, which can be done while the command is being parsed.
    Thread jars = new Thread(() -> ClassLoader.getSystemResource("no such file"), "jars");
    jars.setDaemon(true);
    jars.start();
  }

  static int run(String... given) {
    String[] args = ConverterFlags.commandFirst(given);
    // Preparing a command takes time, so only the one that is called is prepared.
    List<Class<?>> called =
        COMMANDS.stream()
            .filter(
                type -> args.length > 0 && type.getAnnotation(Command.class).name().equals(args[0]))
            .toList();
    try {
      return commandLine(called.isEmpty() ? allCommands() : called).execute(args);
    } catch (OutOfMemoryError | StackOverflowError e) {
      return failed(e, List.of());
    }
  }

  static CommandLine commandLine() {
    return commandLine(allCommands());
  }

  /** Returns the commands of this module, and the kernel's if its module is on the class path. */
  private static List<Class<?>> allCommands() {
    try {
      Class<?> kernel = Class.forName("quire.jupyter.KernelCommand");
      return Stream.concat(COMMANDS.stream(), Stream.of(kernel)).toList();
    } catch (ClassNotFoundException e) {
      return COMMANDS;
    }
  }

  private static CommandLine commandLine(List<Class<?>> commands) {
    CommandLine line = new CommandLine(new Main());
    line.getCommandSpec().version("quire " + Main.class.getPackage().getImplementationVersion());
    for (Class<?> command : commands) {
      line.addSubcommand(command);
    }
    CommandLine run = line.getSubcommands().get("run");
    if (run != null) {
      run.setStopAtPositional(true);
    }
    Handlers handlers = new Handlers();
    return line.setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setParameterExceptionHandler(handlers)
        .setExecutionExceptionHandler(handlers);
  }

  // A lambda that mentions a class of picocli keeps that class out of JDK 17's archive of classes.
  private static final class Handlers
      implements IParameterExceptionHandler, IExecutionExceptionHandler {
    @Override
    public int handleParseException(ParameterException e, String[] args) {
      return misused(e, args.length == 0);
    }

    @Override
    public int handleExecutionException(Exception e, CommandLine command, ParseResult parsed) {
      return failed(e, flags(command));
    }
  }

  private static int misused(ParameterException e, boolean bare) {
    if (bare) {
      e.getCommandLine().usage(System.err);
      return 2;
    }
    if (e.getCause() instanceof QuireException refused) {
      System.err.println("quire: " + Failures.message(refused));
      return 2;
    }
    List<String> near =
        e instanceof UnmatchedArgumentException unknown ? unknown.getSuggestions() : List.of();
    System.err.printf(
        "quire: %s.%s See '%s --help'.%n",
        Failures.printable(String.valueOf(e.getMessage()).replaceFirst("^Error: ", "")),
        near.isEmpty() ? "" : " The nearest is '" + near.get(0) + "'.",
        e.getCommandLine().getCommandSpec().qualifiedName());
    return 2;
  }

  private static Collection<String> flags(CommandLine command) {
    return command.getCommandSpec().optionsMap().keySet();
  }

  private static int failed(Throwable failure, Collection<String> flags) {
    if (failure instanceof Stdout.Closed) {
      return 0;
    }
    System.err.println("quire: " + Failures.withFlags(Failures.message(failure), flags));
    return 1;
  }
}

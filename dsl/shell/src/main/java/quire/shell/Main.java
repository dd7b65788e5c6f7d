package quire.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
  // By their names, since reading those from the annotations takes time.
  private static final Map<String, Class<?>> COMMANDS = new LinkedHashMap<>();

  static {
    COMMANDS.put("shell", ShellCommand.class);
    COMMANDS.put("run", RunCommand.class);
    COMMANDS.put("sql", SqlCommand.class);
    COMMANDS.put("jq", JqCommand.class);
    COMMANDS.put("head", HeadCommand.class);
    COMMANDS.put("describe", DescribeCommand.class);
    COMMANDS.put("cat", CatCommand.class);
    COMMANDS.put("schema", SchemaCommand.class);
    COMMANDS.put("meta", MetaCommand.class);
    COMMANDS.put("verify", VerifyCommand.class);
    COMMANDS.put("convert", ConvertCommand.class);
    COMMANDS.put("ls", LsCommand.class);
    COMMANDS.put("plot", PlotCommand.class);
    COMMANDS.put("db", DbCommand.class);
    COMMANDS.put("classpath", ClasspathCommand.class);
    COMMANDS.put("completion", CompletionCommand.class);
  }

  private Main() {}

  /** Runs a command, and ends the process. */
  public static void main(String[] args) {
    Startup.begin(args.length == 0 ? "" : args[0]);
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
    // From JDK 21 on, System.exit opens every jar to look for a logger.
    if (status != 0 || failure.isPresent() || !isAlone()) {
      System.exit(failure.isPresent() ? 1 : status);
    }
  }

  private static boolean isAlone() {
    return Thread.getAllStackTraces().keySet().stream().filter(one -> !one.isDaemon()).count() == 1;
  }

  static int run(String... given) {
    String[] args = ConverterFlags.commandFirst(given);
    // Preparing a command takes time, so only the one that is called is prepared.
    Class<?> called = args.length == 0 ? null : COMMANDS.get(args[0]);
    try {
      if (args.length == 2 && called == SqlCommand.class && !args[1].startsWith("-")) {
        return query(args[1]);
      }
      CommandLine line = commandLine(called == null ? allCommands() : List.of(called));
      // Only help, and flags with two dashes, need the formats' options.
      if (Stream.of(args).anyMatch(arg -> arg.matches("(?s)--.*|-\\w*h.*"))) {
        FormatFlags.addToAll(line);
      }
      return line.execute(args);
    } catch (OutOfMemoryError | StackOverflowError e) {
      return failed(e, List.of());
    }
  }

  /** Runs a query that has no flags. To prepare picocli takes longer than to run a small one. */
  private static int query(String sql) {
    try {
      return new SqlCommand(sql).call();
    } catch (IOException | RuntimeException e) {
      return failed(e, flags(new CommandLine(SqlCommand.class)));
    }
  }

  static CommandLine commandLine() {
    CommandLine line = commandLine(allCommands());
    FormatFlags.addToAll(line);
    return line;
  }

  /** Returns the commands of this module, and the kernel's if its module is on the class path. */
  private static List<Class<?>> allCommands() {
    try {
      Class<?> kernel = Class.forName("quire.jupyter.KernelCommand");
      return Stream.concat(COMMANDS.values().stream(), Stream.of(kernel)).toList();
    } catch (ClassNotFoundException e) {
      return List.copyOf(COMMANDS.values());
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
    FormatFlags.addToAll(command);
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

package quire.shell;

import java.io.PrintStream;
import java.util.List;
import java.util.Set;
import java.util.logging.LogManager;
import quire.core.internal.plan.Functions;

/** Shortens the time from the start of the JVM to a command's first work. */
final class Startup {
  private record Sample(int number, Object one, Object other) {}

  private Startup() {}

  /** Starts to load, on another core, what a command will need later. */
  static void begin(String command) {
    // Otherwise picocli opens every jar to look for Groovy, and loads types that no flag has.
    System.setProperty("picocli.disable.closures", "true");
    System.setProperty("picocli.converters.excludes", "java\\.(sql\\..*|time\\.(?!Instant).*)");
    if (command.equals("sql")) {
      leaveLoggingUnconfigured();
      Thread loader = new Thread(Startup::loadFunctions, "quire-startup");
      loader.setDaemon(true);
      loader.start();
    }
  }

  /** It leaves alone what the main thread starts with: the parser, the formats and the settings. */
  private static void loadFunctions() {
    Functions.userNames();
    // The first record to be compared generates code that later ones share.
    Set.copyOf(List.of(new Sample(0, "", ""), new Sample(0, "", "")));
  }

  /**
   * JSqlParser makes a logger, and configuring the JDK's logging opens every jar to look for a back
   * end. The JDK leaves that out while there is no standard output.
   */
  @SuppressWarnings("NullAway")
  private static void leaveLoggingUnconfigured() {
    PrintStream out = System.out;
    System.setOut(null);
    LogManager.getLogManager();
    System.setOut(out);
  }
}

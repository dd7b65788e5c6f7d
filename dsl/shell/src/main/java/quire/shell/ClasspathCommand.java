package quire.shell;

import java.io.File;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;

@Command(
    name = "classpath",
    description = "Prints the class path of the library.",
    footer = "  java -cp \"$(quire classpath)\" Report.java")
final class ClasspathCommand implements Runnable {
  @Override
  public void run() {
    System.out.println(
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
            .map(entry -> Path.of(entry).toAbsolutePath().normalize().toString())
            .distinct()
            .collect(Collectors.joining(File.pathSeparator)));
  }
}

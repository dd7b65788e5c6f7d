package quire.io.hdfs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import quire.core.QuireException;
import quire.io.Formats;

/** Reads a URL in a process of its own, since Hadoop's files are found through the environment. */
final class Child {
  private Child() {}

  /** Returns the size of the table, or the message of the failure. */
  static String read(String url, Map<String, String> environment) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Xmx128m",
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            Child.class.getName(),
            url);
    builder.environment().keySet().removeIf(name -> name.startsWith("HADOOP_"));
    builder.environment().putAll(environment);
    builder.redirectError(ProcessBuilder.Redirect.INHERIT);
    return new String(builder.start().getInputStream().readAllBytes(), UTF_8).strip();
  }

  /** Writes a core-site.xml with one setting, and returns its folder. */
  static String site(Path folder, String key, String value) throws IOException {
    Files.writeString(
        Files.createDirectories(folder).resolve("core-site.xml"),
        "<configuration><property><name>%s</name><value>%s</value></property></configuration>"
            .formatted(key, value));
    return folder.toString();
  }

  public static void main(String[] arguments) {
    try {
      System.out.println(Formats.read(arguments[0]).size() + " rows");
    } catch (QuireException e) {
      System.out.println(e.getMessage());
    }
  }
}

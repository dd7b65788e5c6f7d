package quire.io;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import quire.core.Cursor;

/** Reads and writes text in memory, for tests. */
final class TextFiles {
  private TextFiles() {}

  static Cursor read(String text) {
    return read(text, Csv.format());
  }

  static Cursor read(String text, Format format) {
    return Formats.read(new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)), format);
  }

  static String csv(Cursor table) {
    return write(table, Csv.format());
  }

  static String write(Cursor table, Format format) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Formats.write(table, out, format);
    return out.toString(StandardCharsets.UTF_8);
  }

  static String types(Cursor table) {
    return table.schema().types().stream().map(String::valueOf).collect(Collectors.joining(","));
  }

  /** Returns a path among other people's files, and skips the test if they are absent. */
  static Path shared(String path) {
    Path file = Path.of(System.getProperty("quire.shared", "absent"), "cases", path);
    org.junit.jupiter.api.Assumptions.assumeTrue(Files.exists(file));
    return file;
  }
}

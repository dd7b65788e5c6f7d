package quire.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the examples of each page, in order, as one script in a folder that holds {@code sales.csv}.
 * Errors give the page's line numbers. The examples are:
 *
 * <ul>
 *   <li>Java blocks, but for those marked {@code java cluster}, which the tests of Spark run;
 *   <li>console blocks, which together are one session of the shell, with what it prints;
 *   <li>in shell blocks, what makes a small file, and calls of {@code quire} other than those that
 *       start a shell or install a kernel;
 *   <li>the calls in a table that translates from pandas, Polars or SQL. Its page declares the
 *       frame {@code df}, and for SQL {@code stock}.
 * </ul>
 */
@Execution(ExecutionMode.CONCURRENT) // Each script has a JVM of its own.
class DocsTest {
  private static final Pattern LINK = Pattern.compile("]\\(([\\w./-]*)(?:#([^)]+))?\\)");
  private static final Pattern COMMAND =
      Pattern.compile("(echo|printf|cat) .*|(\\./)?quire (?!shell(?! --imports)|kernel).*");
  private static final Pattern TRANSLATION =
      Pattern.compile("\\| (pandas|Polars|SQL) \\| Quire \\|");
  private static final Pattern CODE = Pattern.compile("`([^`]+)`");

  @TempDir Path dir;

  static Stream<String> pages() throws IOException {
    try (Stream<Path> docs = Files.walk(Scripts.ROOT.resolve("docs"))) {
      return Stream.concat(
          Stream.of("README.md", "examples/README.md"),
          docs.sorted().map(page -> Scripts.ROOT.relativize(page).toString()))
          .filter(page -> page.endsWith(".md"))
          .toList()
          .stream();
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void theLinksLeadSomewhere(String name) throws IOException {
    Path page = Scripts.ROOT.resolve(name);
    for (MatchResult link :
        LINK.matcher(CODE.matcher(prose(page)).replaceAll("")).results().toList()) {
      Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
      assertThat(target).as(name).exists();
      if (link.group(2) != null) {
        assertThat(anchors(target)).as("%s in %s", link.group(), name).contains(link.group(2));
      }
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void theExamplesRun(String name) throws Exception {
    Path page = Scripts.ROOT.resolve(name);
    List<String> script = script(Files.readAllLines(page));
    if (!String.join("", script).isBlank()) {
      Path sales = Scripts.ROOT.resolve("examples/sales.csv");
      Files.copy(sales, dir.resolve("sales.csv"));
      Files.copy(sales, Files.createDirectory(dir.resolve("examples")).resolve("sales.csv"));
      Scripts.run(dir, Files.write(dir.resolve(page.getFileName()), script));
    }
  }

  /** Returns a line of Java for each line of a page. A table becomes one block, to compile once. */
  private static List<String> script(List<String> page) {
    List<String> script = new ArrayList<>();
    String block = "";
    String table = "";
    StringBuilder transcript = new StringBuilder();
    for (String line : Stream.concat(page.stream(), Stream.of("")).toList()) {
      String code = "";
      if (line.strip().startsWith("```")) {
        block = block.isEmpty() ? line.strip() : "";
      } else if (block.equals("```java")) {
        code = line;
      } else if (block.equals("```console")) {
        transcript.append(line).append('\n');
      } else if (block.equals("```sh") && COMMAND.matcher(line).matches()) {
        code = "quire.examples.DocSteps.shell(" + quoted(line) + ");";
      } else if (TRANSLATION.matcher(line).matches()) {
        table = line;
        code = "{";
      } else if (!table.isEmpty() && line.isEmpty()) {
        table = "";
        code = "}";
      } else if (!table.isEmpty() && line.contains("`")) {
        code = translation(table.contains("SQL"), line.split(" \\| "));
      }
      script.add(code);
    }
    if (!transcript.isEmpty()) {
      script.add("quire.examples.DocSteps.converse(" + quoted(transcript.toString()) + ");");
    }
    return script;
  }

  private static String translation(boolean sql, String[] cells) {
    if (sql) {
      return "quire.examples.DocSteps.agree(Sql.with(\"df\", df).with(\"stock\", stock).query(%s), %s);"
          .formatted(quoted(code(cells[0]).get(0)), code(cells[1]).get(0));
    }
    return code(cells[1]).stream()
        .filter(call -> call.endsWith(")"))
        .map(call -> "quire.examples.DocSteps.compute(df, () -> " + call + ");")
        .collect(Collectors.joining(" "));
  }

  private static List<String> code(String cell) {
    return CODE.matcher(cell).results().map(found -> found.group(1)).toList();
  }

  private static String quoted(String text) {
    return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
  }

  private static String prose(Path page) throws IOException {
    return Files.readString(page).replaceAll("(?s)```.*?```", "");
  }

  private static List<String> anchors(Path page) throws IOException {
    return prose(page)
        .lines()
        .filter(line -> line.matches("#+ .*"))
        .map(
            line -> line.toLowerCase(Locale.ROOT).replaceAll("^#+ |[^\\w -]", "").replace(' ', '-'))
        .toList();
  }
}

package quire.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the Java blocks of each page, in order, as one script in a folder that holds {@code
 * sales.csv}. A block marked {@code java norun} is left out. Errors give the page's line numbers.
 */
class DocsTest {
  @TempDir Path dir;

  static Stream<String> pages() throws IOException {
    try (Stream<Path> docs = Files.walk(Scripts.ROOT.resolve("docs"))) {
      return Stream.concat(Stream.of(Scripts.ROOT.resolve("README.md")), docs.sorted())
          .filter(page -> page.toString().endsWith(".md"))
          .map(page -> Scripts.ROOT.relativize(page).toString())
          .toList()
          .stream();
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void theCodeRunsAndTheLinksLeadSomewhere(String name) throws Exception {
    Path page = Scripts.ROOT.resolve(name);
    List<String> script = new ArrayList<>();
    String block = "";
    for (String line : Files.readAllLines(page)) {
      boolean fence = line.strip().startsWith("```");
      script.add(!fence && block.equals("```java") ? line : "");
      if (fence) {
        block = block.isEmpty() ? line.strip() : "";
      } else if (block.isEmpty()) {
        Pattern.compile("]\\(([\\w./-]+)[)#]")
            .matcher(line.replaceAll("`[^`]*`", ""))
            .results()
            .forEach(link -> assertThat(page.resolveSibling(link.group(1))).exists());
      }
    }
    if (!String.join("", script).isBlank()) {
      Files.writeString(dir.resolve("sales.csv"), sales());
      Scripts.run(dir, Files.write(dir.resolve(page.getFileName()), script));
    }
  }

  /** Four weeks of three stores and four items, with no combination twice and some missing. */
  private static String sales() {
    StringBuilder csv = new StringBuilder("date,store,item,qty,amount\n");
    List<String> items = List.of("apples", "bread", "coffee", "tea");
    for (int i = 0; i < 28 * 12; i++) {
      int qty = 1 + i * i % 11;
      if (i % 7 != 5) {
        csv.append(
            String.format(
                Locale.ROOT,
                "%s,s%03d,%s,%d,%.2f\n",
                LocalDate.of(2024, 1, 1 + i / 12),
                1 + i / 4 % 3,
                items.get(i % 4),
                qty,
                qty * (1.25 + i % 4)));
      }
    }
    return csv.toString();
  }
}

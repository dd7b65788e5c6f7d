package quire.shell.internal;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the use of a method among the manual's examples, which the tests run. */
final class ManualExamples {
  /** One statement of a page. */
  record Example(String page, String code) {}

  private static final Pattern BLOCK = Pattern.compile("(?s)```java\n(.*?)\n```");
  private static final Pattern STATEMENT_START = Pattern.compile("\n(?=[A-Za-z])");
  private static final List<Example> ALL =
      Bundled.texts("manual").entrySet().stream()
          .flatMap(
              page ->
                  BLOCK
                      .matcher(page.getValue())
                      .results()
                      .flatMap(block -> STATEMENT_START.splitAsStream(block.group(1)))
                      .map(code -> new Example(page.getKey(), tidy(code))))
          .toList();

  private ManualExamples() {}

  private static String tidy(String code) {
    return code.strip().replaceAll("(?<=\\S) {2,}//", "  //");
  }

  /** Returns the shortest statement that calls a method, and if possible names its type. */
  static Optional<Example> of(String type, String method) {
    Pattern call = Pattern.compile("\\b" + Pattern.quote(method) + "\\(");
    Stream<Example> uses =
        ALL.stream().filter(one -> call.matcher(one.code.replaceAll("//.*", "")).find());
    return uses.min(
        Comparator.comparing((Example one) -> !one.code.contains(type))
            .thenComparing(one -> one.code.replaceAll("//.*", "").length()));
  }
}

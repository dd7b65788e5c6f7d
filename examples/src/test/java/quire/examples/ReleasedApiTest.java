package quire.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import quire.dsl.Expr;
import quire.dsl.Frame;

/**
 * Holds the public types to {@code released-api.txt}, which {@link PublicApi} printed for 0.1.0.
 */
class ReleasedApiTest {
  private static final Pattern VARARGS = Pattern.compile("(\\w+\\((?:.*, )?)[^, ]+\\.\\.\\.\\)");
  private static final Map<String, SortedSet<String>> NOW = PublicApi.facts(true);

  @Test
  void releasedProgramsStillCompileAndLink() throws IOException {
    Map<String, Set<String>> released = released();
    assertThat(released).containsKeys("quire.dsl.Frame", "quire.io.parquet.Parquet");
    List<String> broken = new ArrayList<>();
    released.forEach(
        (type, facts) ->
            breaks(facts, NOW.getOrDefault(type, new TreeSet<>()))
                .forEach(fault -> broken.add(type + " " + fault)));
    assertThat(broken).isEmpty();
  }

  @Test
  void noNewNameClashesUnderAStarImport() throws IOException {
    Set<String> added = new TreeSet<>(NOW.keySet());
    added.removeAll(released().keySet());
    assertThat(added).filteredOn(ReleasedApiTest::clashes).isEmpty();
  }

  /** JShell's completion, reflection and method handles all ask this of the declaring class. */
  @Test
  void everyPublicMethodStandsInAPublicClass() throws ClassNotFoundException {
    for (String name : NOW.keySet()) {
      assertThat(Class.forName(name, false, getClass().getClassLoader()).getMethods())
          .filteredOn(method -> !Modifier.isPublic(method.getDeclaringClass().getModifiers()))
          .isEmpty();
    }
    assertThat(Stream.of(Frame.class, Expr.class).flatMap(type -> Stream.of(type.getMethods())))
        .filteredOn(
            method -> method.getReturnType() == Frame.class || method.getReturnType() == Expr.class)
        .hasSizeGreaterThan(150)
        .noneMatch(Method::isBridge);
  }

  @Test
  void eachKindOfBreakIsFound() {
    Set<String> old = Set.of("Expr over(String...)", "must implement size()");
    assertThat(breaks(old, Set.of("Expr over(String...)", "Expr over(int, Expr...)"))).isEmpty();
    assertThat(breaks(old, Set.of("Expr over(String...)", "Expr over(Expr...)", "Expr over()")))
        .isEmpty();
    assertThat(breaks(old, Set.of("Expr over(String[])", "must implement rowCount()")))
        .containsExactly("lost: Expr over(String...)", "gained: must implement rowCount()");
    assertThat(breaks(old, Set.of("Expr over(String...)", "Expr over(Expr...)")))
        .containsExactly("made ambiguous: over()");
    assertThat(
            Stream.of("quire.sql.Array", "quire.dsl.Function", "quire.dsl.Plan")
                .filter(ReleasedApiTest::clashes))
        .containsExactly("quire.sql.Array", "quire.dsl.Function");
  }

  /** A switch that has no default stops compiling when its enum gains a constant. */
  @Test
  void everyReleasedEnumIsHeldToItsConstants() throws IOException {
    assertThat(released().values())
        .filteredOn(facts -> facts.stream().anyMatch(fact -> fact.startsWith("extends Enum<")))
        .isNotEmpty()
        .allMatch(facts -> facts.stream().anyMatch(fact -> fact.startsWith(PublicApi.CASES)));
    assertThat(breaks(Set.of("consists of A, B"), Set.of("consists of A, B, C")))
        .containsExactly("lost: consists of A, B");
  }

  private static List<String> breaks(Set<String> released, Set<String> now) {
    List<String> faults = new ArrayList<>();
    released.stream()
        .filter(fact -> !fact.startsWith(PublicApi.DUTY) && !now.contains(fact))
        .forEach(fact -> faults.add("lost: " + fact));
    // A type that was closed had no subtypes to ask anything of.
    if (released.stream()
        .anyMatch(fact -> fact.startsWith(PublicApi.DUTY) || fact.equals(PublicApi.OPEN))) {
      now.stream()
          .filter(fact -> fact.startsWith(PublicApi.DUTY) && !released.contains(fact))
          .forEach(fact -> faults.add("gained: " + fact));
    }
    Map<String, Integer> takers = bareCalls(now);
    bareCalls(released)
        .forEach(
            (call, count) -> {
              if (count == 1
                  && takers.getOrDefault(call, 0) > 1
                  && now.stream().noneMatch(fact -> fact.contains(" " + call))) {
                faults.add("made ambiguous: " + call);
              }
            });
    return faults;
  }

  /** Returns how many methods take each call that leaves out all the variable arguments. */
  private static Map<String, Integer> bareCalls(Set<String> facts) {
    Map<String, Set<String>> takers = new HashMap<>();
    for (String fact : facts) {
      Matcher method = VARARGS.matcher(fact);
      if (method.find()) {
        takers
            .computeIfAbsent(method.group(1).replaceFirst(", $", "") + ")", call -> new TreeSet<>())
            .add(method.group());
      }
    }
    Map<String, Integer> counts = new TreeMap<>();
    takers.forEach((call, methods) -> counts.put(call, methods.size()));
    return counts;
  }

  private static boolean clashes(String type) {
    String name = type.substring(type.lastIndexOf('.'));
    return Stream.of("lang", "util", "util.function", "time", "io", "nio.file", "sql")
        .anyMatch(other -> isPublic("java." + other + name));
  }

  private static boolean isPublic(String type) {
    try {
      return Modifier.isPublic(
          Class.forName(type, false, ClassLoader.getPlatformClassLoader()).getModifiers());
    } catch (ClassNotFoundException e) {
      return false;
    }
  }

  private static Map<String, Set<String>> released() throws IOException {
    Map<String, Set<String>> types = new TreeMap<>();
    Set<String> facts = new TreeSet<>();
    for (String line :
        Files.readAllLines(Scripts.ROOT.resolve("examples/src/test/resources/released-api.txt"))) {
      if (line.startsWith(" ")) {
        facts.add(line.strip());
      } else {
        facts = new TreeSet<>();
        types.put(line, facts);
      }
    }
    return types;
  }
}

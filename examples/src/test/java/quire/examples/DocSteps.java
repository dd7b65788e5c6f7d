package quire.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import quire.dsl.Expr;
import quire.dsl.Frame;
import quire.shell.Main;

/** What the scripts of {@link DocsTest} call for the examples that are not blocks of Java. */
public final class DocSteps {
  /** A stand-in that notes its arguments and its input, so that a command needs no new JVM. */
  private static final String QUIRE =
      "quire() { printf '%s\\0' \"$@\" > .arguments; cat > .input; }\n";

  private DocSteps() {}

  /** Runs a line of bash, of which only the last command may be {@code quire}. */
  public static void shell(String line) throws Exception {
    Path arguments = Path.of(".arguments");
    Files.deleteIfExists(arguments);
    Process bash =
        new ProcessBuilder("bash", "-c", QUIRE + line.replace("./quire ", "quire "))
            .redirectErrorStream(true)
            .start();
    bash.getOutputStream().close();
    String printed = new String(bash.getInputStream().readAllBytes(), UTF_8);
    assertThat(bash.waitFor()).as(printed).isZero();
    if (Files.exists(arguments)) {
      quire(Files.readAllBytes(Path.of(".input")), Files.readString(arguments).split("\0"));
    }
  }

  /**
   * Starts the shell as a transcript's first line does, types its lines, and expects the others.
   */
  public static void converse(String transcript) throws Exception {
    Pattern typed = Pattern.compile("(?m)^quire> (.*\n)");
    String[] parts = transcript.split("\n", 2);
    String input = typed.matcher(parts[1]).results().map(line -> line.group(1)).collect(joining());
    PrintStream out = System.out;
    PrintStream err = System.err;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    System.setOut(new PrintStream(printed, true, UTF_8));
    System.setErr(System.out);
    try {
      quire(input.getBytes(UTF_8), parts[0].replace("$ quire ", "").split(" "));
    } finally {
      System.setOut(out);
      System.setErr(err);
      out.print(printed.toString(UTF_8));
    }
    assertThat(printed.toString(UTF_8)).isEqualTo(typed.matcher(parts[1]).replaceAll(""));
  }

  private static void quire(byte[] input, String[] words) throws Exception {
    Method run = Main.class.getDeclaredMethod("run", String[].class);
    run.setAccessible(true);
    InputStream before = System.in;
    System.setIn(new ByteArrayInputStream(input));
    try {
      assertThat(run.invoke(null, (Object) words)).as(String.join(" ", words)).isEqualTo(0);
    } finally {
      System.setIn(before);
    }
  }

  /** Makes a call that returns nothing. */
  public static void compute(Frame rows, Runnable call) {
    call.run();
  }

  /** Makes a call, and computes its result if that is a frame or an expression of the rows. */
  public static void compute(Frame rows, Supplier<?> call) {
    Object result = call.get();
    if (result instanceof Frame frame) {
      frame.materialize();
    } else if (result instanceof Expr expression) {
      rows.with(expression).materialize();
    }
  }

  /** Checks that two frames have the same rows, in any order and under any names. */
  public static void agree(Frame sql, Frame verbs) {
    assertThat(rows(verbs)).as(verbs.explain()).isNotEmpty().isEqualTo(rows(sql));
  }

  private static List<String> rows(Frame frame) {
    List<String> names = frame.schema().names();
    return IntStream.range(0, frame.size())
        .mapToObj(
            row ->
                names.stream()
                    .map(name -> String.valueOf(frame.column(name).get(row)))
                    .toList()
                    .toString())
        .sorted()
        .toList();
  }
}

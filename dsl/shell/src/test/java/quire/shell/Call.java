package quire.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.stream.Stream;

/** What a command printed, and its exit status. */
record Call(int status, String out, String err) {
  static Call quire(Object... args) {
    return piping("", args);
  }

  static Call piping(String input, Object... args) {
    InputStream in = System.in;
    PrintStream out = System.out;
    PrintStream err = System.err;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    System.setIn(new ByteArrayInputStream(input.getBytes(UTF_8)));
    System.setOut(new PrintStream(printed, true, UTF_8));
    System.setErr(new PrintStream(errors, true, UTF_8));
    try {
      int status = Main.run(Stream.of(args).map(String::valueOf).toArray(String[]::new));
      return new Call(status, printed.toString(UTF_8), errors.toString(UTF_8));
    } finally {
      System.setIn(in);
      System.setOut(out);
      System.setErr(err);
    }
  }

  /** Returns the output of a call that succeeded, and said nothing else. */
  String result() {
    assertThat(err).isEmpty();
    assertThat(status).isZero();
    return out;
  }

  /** Returns the message of a call that failed. */
  String failure() {
    assertThat(status).isNotZero();
    assertThat(err).startsWith("quire: ").doesNotContain("\tat ");
    return err;
  }
}

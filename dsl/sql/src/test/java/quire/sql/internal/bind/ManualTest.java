package quire.sql.internal.bind;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ManualTest {
  @Test
  void listsEveryFunction() throws IOException {
    String page = Files.readString(Path.of(System.getProperty("quire.root"), "docs", "sql.md"));
    List<String> words = List.of(page.split("\\W+"));
    assertThat(
            Stream.of(ScalarCalls.ALL, AggregateCalls.ALL, WindowCalls.ALL)
                .flatMap(family -> family.names().stream())
                .filter(name -> !words.contains(name)))
        .isEmpty();
  }
}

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
    Path docs = Path.of(System.getProperty("quire.root"), "docs");
    String page =
        Files.readString(docs.resolve("sql.md")) + Files.readString(docs.resolve("nested.md"));
    List<String> words = List.of(page.split("\\W+"));
    assertThat(
            Stream.of(ScalarCalls.ALL, AggregateCalls.ALL, WindowCalls.ALL)
                .flatMap(family -> family.names().stream())

                // These are what braces are rewritten to.
                .filter(name -> !List.of("struct_of", "map_of").contains(name))
                .filter(name -> !words.contains(name)))
        .isEmpty();
  }
}

package quire.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import quire.core.Cursor;
import quire.core.QuireException;
import quire.core.internal.data.Tuning;

/** The files of cases/csv, each read with no options, in large chunks and in tiny ones. */
class CsvCasesTest {
  private static final Path CASES = Path.of("src/test/resources/cases/csv");

  @AfterEach
  void restore() {
    Tuning.DEFAULT.install();
  }

  @ParameterizedTest(name = "{0}")
  @CsvFileSource(resources = "/cases/csv/cases.tsv", delimiter = '\t', numLinesToSkip = 1)
  void readsOrRefuses(String file, String dataset, String expected, String types)
      throws IOException {
    for (Tuning tuning : List.of(Tuning.DEFAULT, new Tuning(3, 40), new Tuning(2, 1))) {
      tuning.install();
      if (expected.startsWith("refuse: ")) {
        assertThatThrownBy(() -> Formats.read(CASES.resolve(file)))
            .isInstanceOf(QuireException.class)
            .hasMessageContaining(file)
            .hasMessageFindingMatch("(?i)" + expected.substring("refuse: ".length()));
      } else {
        Cursor table = Formats.read(CASES.resolve(file));
        assertThat(TextFiles.csv(table)).isEqualTo(Files.readString(CASES.resolve(expected)));
        assertThat(TextFiles.types(table)).isEqualTo(types);
      }
    }
  }
}

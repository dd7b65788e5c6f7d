package quire.sql;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import quire.core.internal.data.Tuning;

/** Queries give what DuckDB gives. */
class AgreementTest {
  @AfterEach
  void restore() {
    Tuning.DEFAULT.install();
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8})
  void onRandomQueries(long seed) throws SQLException {
    QueryGenerator generator = new QueryGenerator(seed);
    try (Engines engines = new Engines(generator.tables())) {
      if (seed > 6) {
        engines.divideTables();
        new Tuning(2, 4, 15).install();
      }
      for (int i = 0; i < 40; i++) {
        String query = generator.query();
        engines.agree(query, query.matches("select \\* .* offset \\d"));
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"cases.sql, false", "nested.sql, false", "cases.sql, true", "nested.sql, true"})
  void onEachClauseAndFunction(String cases, boolean inPieces) throws SQLException, IOException {
    List<String> lines;
    try (InputStream in = getClass().getResourceAsStream(cases)) {
      lines =
          new String(in.readAllBytes(), StandardCharsets.UTF_8)
              .lines()
              .filter(line -> !line.startsWith("--"))
              .toList();
    }
    int blank = lines.indexOf("");
    try (Engines engines = new Engines(lines.subList(0, blank))) {
      if (inPieces) {
        engines.divideTables();
      }
      for (String query : lines.subList(blank + 1, lines.size())) {
        if (inPieces) {
          // Work grows with the square of the pieces.
          new Tuning(2, 4, query.matches(".*range\\(\\d{3}.*") ? 2500 : 3).install();
        }
        engines.agree(query, query.endsWith("-- in order"));
      }
    }
  }
}

package quire.sql;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Queries give what DuckDB gives. */
class AgreementTest {
  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8})
  void onRandomQueries(long seed) throws SQLException {
    QueryGenerator generator = new QueryGenerator(seed);
    try (Engines engines = new Engines(generator.tables())) {
      for (int i = 0; i < 40; i++) {
        String query = generator.query();
        engines.agree(query, query.matches("select \\* .* offset \\d"));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"cases.sql", "nested.sql"})
  void onEachClauseAndFunction(String cases) throws SQLException, IOException {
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
      for (String query : lines.subList(blank + 1, lines.size())) {
        engines.agree(query, query.endsWith("-- in order"));
      }
    }
  }
}

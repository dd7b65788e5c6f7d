package quire.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import quire.io.db.Database;
import quire.io.db.Partitioning;

class TempDatabaseTest {
  private static final List<Path> FOLDERS = new ArrayList<>();

  @TempDatabase Database field;

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void eachDatabaseIsEmptyAndItsOwn(int rows, @TempDatabase Database parameter) {
    for (Database db : List.of(field, parameter)) {
      assertThat(db.tables()).isEmpty();
      db.createTable("t", QuireTesting.schema("n:LONG"), Partitioning.byRowCount(rows));
      FOLDERS.add(db.folder("t").getParent());
    }
  }

  @AfterAll
  static void allAreDeleted() {
    assertThat(FOLDERS).hasSize(4).doesNotHaveDuplicates().noneMatch(Files::exists);
  }
}

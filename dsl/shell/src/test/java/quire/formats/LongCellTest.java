package quire.formats;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import quire.core.Column;
import quire.core.Cursor;
import quire.io.Formats;

class LongCellTest {
  @ParameterizedTest
  @ValueSource(strings = {"csv", "jsonl"})
  void aCellOf100MegabytesReadsBack(String extension, @TempDir Path folder) {
    Path file = folder.resolve("long." + extension);
    String line = "a \"long\", ordinary line " + "x".repeat(999) + "\n";
    Formats.write(
        Cursor.of(
            Column.ofLongs("n", 1, 2, 3), Column.ofStrings("s", "a", line.repeat(102_400), "b")),
        file);
    Cursor back = Formats.read(file);
    assertThat(back.column("n").toLongArray()).containsExactly(1, 2, 3);
    assertThat(line.repeat(102_400).equals(back.column("s").get(1))).isTrue();
  }
}

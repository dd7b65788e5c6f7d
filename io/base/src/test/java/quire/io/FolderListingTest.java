package quire.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static quire.io.TextFiles.csv;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FolderListingTest {
  @TempDir Path folder;

  private void save(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), text);
  }

  @Test
  void aFolderIncludesThoseInItButNoNotes() throws IOException {
    save("a.csv", "v\n1\n");
    save("late/b.csv", "v\n2\n");
    for (String other :
        "README LICENSE.txt docs/how.pdf load.py _SUCCESS _temporary/c.csv ~$a.csv".split(" ")) {
      save(other, "v\n9\n");
    }
    save("done", "");
    assertThat(csv(Formats.read(folder))).isEqualTo("v\n1\n2\n");
    assertThat(csv(Formats.read(folder, Csv.format()))).isEqualTo("v\n1\n2\n");
    assertThat(csv(Formats.read(folder + "/l*e"))).isEqualTo("v\n2\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"b", "b.csv.1", "b.txt", "late/b.dat"})
  void aFileThatMayBeAPartIsNamed(String name) throws IOException {
    save("a.csv", "v\n1\n");
    save(name, "v\n2\n");
    assertThatThrownBy(() -> Formats.read(folder)).hasMessageContaining(folder.resolve(name) + " ");
    assertThat(csv(Formats.read(folder, Csv.format()))).isEqualTo("v\n1\n2\n");
  }

  @Test
  void logsAreDataOnlyInAGivenFormat() throws IOException {
    save("a.csv", "v\n1\n");
    save("b.log", "v\n2\n");
    assertThat(csv(Formats.read(folder))).isEqualTo("v\n1\n");
    assertThat(csv(Formats.read(folder, Csv.format()))).isEqualTo("v\n1\n2\n");
  }

  @Test
  void aLinkToAFolderAboveIsRefused() throws IOException {
    save("a.csv", "v\n1\n");
    Files.createSymbolicLink(folder.resolve("again"), folder);
    assertThatThrownBy(() -> Formats.read(folder)).hasMessageContaining("again");
  }

  @ParameterizedTest
  @CsvSource({
    "Delta, t/_delta_log/00000000000000000000.json, t",
    "Iceberg, t/metadata/v1.metadata.json, t/data",
    "Hudi, t/.hoodie/hoodie.properties, t"
  })
  void aTableWithALogIsRefusedByName(String kind, String log, String data) throws IOException {
    save(log, "{}");
    save(data + "/k=1/a.csv", "v\n1\n");
    for (String path : new String[] {"", "t", data, data + "/k=1", "t/**/*.csv", data + "/*/*"}) {
      assertThatThrownBy(() -> Formats.read(folder + "/" + path), path).hasMessageContaining(kind);
    }
    assertThat(Formats.read(folder.resolve(data + "/k=1/a.csv")).size()).isEqualTo(1);
  }
}

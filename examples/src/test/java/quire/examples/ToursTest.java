package quire.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT) // Each script has a JVM of its own.
class ToursTest {
  @TempDir Path dir;

  /** Returns what a tour prints, with one space between cells. */
  private String tour(String name, String... args) throws Exception {
    return Scripts.run(dir, Scripts.ROOT.resolve("examples/" + name + ".jsh"), args)
        .replaceAll("(?m)^ +", "")
        .replaceAll(" +", " ");
  }

  @Test
  void forecastPreparationKeepsTheTotalOfGeneratedData() throws Exception {
    assertThat(tour("forecast-prep"))
        .containsPattern("(?s)\n1000 3 ([0-9.]+)\n.*\n91 3 \\1\n")
        .contains("date north south west weekday_1", "91 rows, 11 columns");
    assertThat(dir).isEmptyDirectory();
  }

  @Test
  void forecastPreparationFillsGapsAndScales() throws Exception {
    Files.writeString(
        dir.resolve("in.csv"),
        "day,shop,n\n2024-01-04,b,8\n2024-01-01,a,1\n2024-01-01,a,3\n2024-01-02,a,1\n,a,9\n");
    assertThat(tour("forecast-prep", "in.csv", "day", "shop", "n"))
        .contains("left out: 1")
        .endsWith(
            """
            2024-01-01 1.00 0.0 1 0 0 0
            2024-01-02 0.25 0.0 0 1 0 0
            2024-01-03 0.00 0.0 0 0 1 0
            2024-01-04 0.00 1.0 0 0 0 1
            4 rows, 7 columns
            """);
  }

  @Test
  void forecastPreparationKeepsTheTotalsOfTheTornadoes() throws Exception {
    Path file = Path.of(System.getProperty("quire.shared"), "cases/real/tornadoes_2005-2014.csv");
    Assumptions.assumeTrue(Files.exists(file));
    assertThat(tour("forecast-prep", file.toString(), "Date", "State", "Injuries"))
        .containsPattern("(?s)\n12330 48 14842.0\n.*\n(\\d+) 48 14842.0\n")
        .contains("rows, 56 columns");
  }

  @Test
  void theTickDatabaseEndsAsItWasBeforeTheBadLoad() throws Exception {
    assertThat(tour("tick-database"))
        .contains("inserted before", "2 publish trade 1 60000", "50000 trades");
  }

  @Test
  void theHdf5FileIsLoadedByDate() throws Exception {
    assertThat(tour("hdf5-import"))
        .contains("/site/readings", "Loaded 50000 rows", "2024-01-07", "7 rows, 3 columns");
  }

  @Test
  void everyFormatHoldsTheSameTable() throws Exception {
    assertThat(tour("convert-formats"))
        .contains("2024-02-01 01067 Dresden 1068.25", "6 rows")
        .doesNotContain("false");
  }
}

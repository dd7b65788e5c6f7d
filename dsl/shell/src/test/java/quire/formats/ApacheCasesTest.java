package quire.formats;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.csv.QuoteMode;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import quire.core.Cursor;
import quire.core.DataType;
import quire.io.Formats;
import quire.io.internal.Providers;

/** Reads the Apache projects' own sample files, where they are at hand. */
class ApacheCasesTest {
  private static final CSVFormat EXPECTED =
      CSVFormat.RFC4180.builder().setQuoteMode(QuoteMode.ALL_NON_NULL).get();

  @TestFactory
  List<DynamicTest> eachFileReadsAsExpected() throws IOException {
    Path cases = Path.of(System.getProperty("quire.shared", "absent"), "cases");
    Assumptions.assumeTrue(Files.isDirectory(cases));
    List<DynamicTest> tests = new ArrayList<>();
    for (Path folder : List.of(cases.resolve("parquet"), cases.resolve("orc"))) {
      Files.readAllLines(folder.resolve("cases.tsv")).stream()
          .skip(1)
          .map(line -> line.split("\t"))
          .forEach(row -> tests.add(DynamicTest.dynamicTest(row[0], () -> check(folder, row))));
    }
    return tests;
  }

  private static void check(Path folder, String[] row) throws IOException {
    Path file = folder.resolve(row[0]);
    Cursor table = Formats.read(file);
    assertThat(
            table.schema().types().stream()
                .map(DataType::toString)
                .collect(Collectors.joining(",")))
        .isEqualTo(row[3]);
    List<CSVRecord> expected =
        CSVParser.parse(Files.readString(folder.resolve(row[2])), EXPECTED).getRecords();
    assertThat(table.schema().names()).isEqualTo(expected.get(0).toList());
    List<List<String>> cells = Samples.cells(table);
    for (int i = 0; i < cells.size(); i++) {
      int column = i;
      assertThat(cells.get(i))
          .isEqualTo(expected.stream().skip(1).map(line -> line.get(column)).toList());
    }
    assertThat(Providers.forPath(file).meta(file).orElseThrow())
        .contains("rows: " + table.size() + "\n");
  }
}

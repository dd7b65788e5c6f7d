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
import quire.core.internal.data.Types;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Nesting;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;
import quire.io.Folder;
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
    for (Named column : Named.all(Table.of(Formats.read(file, Folder.format().nested())))) {
      checkNested(column.name(), column.vector(), table);
    }
    assertThat(Providers.forPath(file).meta(file).orElseThrow())
        .contains("rows: " + table.size() + "\n");
  }

  /**
   * The fields of structs are those of the flat read, and so are the lists, unless they hold maps.
   */
  private static void checkNested(String name, Vector values, Cursor flat) {
    if (values.type().isStruct()) {
      List<String> names = values.type().fields().names();
      for (int i = 0; i < names.size(); i++) {
        checkNested(name + "." + names.get(i), Nesting.field(values, i), flat);
      }
    } else if (!Types.contains(values.type(), Types::isMap)) {
      Cursor own = Named.table(List.of(Named.of(name, values)), Extent.of(flat.size()));
      assertThat(Samples.cells(own)).as(name).isEqualTo(Samples.cells(flat.select(name)));
    }
  }
}

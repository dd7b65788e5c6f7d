package quire.io.hdf5;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.csv.QuoteMode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.internal.data.Texts;
import quire.core.internal.data.Tuning;
import quire.core.internal.data.TypeKind;
import quire.io.Formats;

/** Every case, against what h5py and pandas read: whole, by range, in parts and out of order. */
class CasesTest {
  private static final CSVFormat CSV =
      CSVFormat.RFC4180.builder().setQuoteMode(QuoteMode.ALL_NON_NULL).get();

  @AfterEach
  void restore() {
    Tuning.DEFAULT.install();
  }

  static Stream<Object[]> cases() throws IOException {
    List<Object[]> cases = new ArrayList<>();
    for (String folder : List.of("cases/", "more/")) {
      Files.readAllLines(Fixtures.file(folder + "cases.tsv")).stream()
          .skip(1)
          .map(line -> line.split("\t", -1))
          .forEach(
              cells -> cases.add(new Object[] {folder + cells[0], cells[1], cells[2], cells[3]}));
    }
    return cases.stream();
  }

  @ParameterizedTest(name = "{0} {1}")
  @MethodSource("cases")
  void reads(String name, String dataset, String expected, String types) throws IOException {
    Path file = Fixtures.file(name);
    Hdf5 format = Hdf5.dataset(dataset);
    if (expected.startsWith("refuse: ")) {
      assertThatThrownBy(() -> Fixtures.rows(Formats.read(file, format)))
          .isInstanceOf(QuireException.class)
          .hasMessageContaining(file.toString())
          .satisfies(
              e ->
                  assertThat(e.getMessage().replace(dataset + " in ", ""))
                      .contains(expected.substring(8)));
      return;
    }
    List<CSVRecord> records =
        CSVParser.parse(Files.readString(file.resolveSibling(expected)), CSV).getRecords();
    Schema schema = format.schemaOf(file);
    assertThat(schema.names()).isEqualTo(records.get(0).toList());
    assertThat(schema.types().stream().map(type -> TypeKind.of(type).name()))
        .containsExactly(types.split(","));
    List<List<String>> rows =
        records.stream().skip(1).map(record -> normal(record, schema)).toList();
    int size = rows.size();

    assertThat(texts(Formats.read(file, format))).isEqualTo(rows);
    new Tuning(5, 10).install();
    assertThat(texts(Formats.read(file, format.rows(size / 3, size - size / 4))))
        .isEqualTo(rows.subList(size / 3, size - size / 4));
    assertThat(format.split(file, 3).stream().flatMap(part -> texts(part).stream()).toList())
        .isEqualTo(rows);
    int[] mixed = new Random(1).ints(Math.min(3 * size, 200), 0, Math.max(1, size)).toArray();
    for (int[] picks : List.of(mixed, IntStream.of(mixed).sorted().toArray())) {
      assertThat(texts(Formats.read(file, format).gather(picks)))
          .isEqualTo(IntStream.of(picks).mapToObj(rows::get).toList());
    }
  }

  private static List<List<String>> texts(Cursor cursor) {
    return cursor.stream()
        .map(row -> row.values().map(value -> value == null ? null : Texts.of(value)).toList())
        .toList();
  }

  private static List<String> normal(CSVRecord record, Schema schema) {
    return IntStream.range(0, record.size())
        .mapToObj(
            i -> {
              String text = record.get(i);
              DataType type = schema.get(i).type();
              if (text == null || !type.isFloating()) {
                return text;
              }
              return type.equals(DataType.FLOAT)
                  ? Texts.ofFloat(Float.parseFloat(text))
                  : Texts.ofDouble(Double.parseDouble(text));
            })
        .toList();
  }
}

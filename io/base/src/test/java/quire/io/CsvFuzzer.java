package quire.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.csv.QuoteMode;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Tuning;

/** The Jazzer target for the CSV scanner; {@code io/base/fuzz csv} runs it. */
public final class CsvFuzzer {
  private CsvFuzzer() {}

  /**
   * Reads any bytes with everything guessed, which must give the same table or a refusal however
   * they are cut into chunks, and then compares them as text with commons-csv.
   */
  public static void fuzzerTestOneInput(byte[] bytes) throws IOException {
    Random random = new Random(bytes.length);
    Optional<List<Object>> whole = guess(bytes);
    new Tuning(1 + random.nextInt(4), 1 + random.nextInt(6)).install();
    try {
      assertThat(guess(bytes)).isEqualTo(whole);
      // Commons-csv does not refuse NUL as a sign of a binary file.
      String text = new String(bytes, StandardCharsets.UTF_8).replace('\0', '0');
      // It also drops any kind of white space after a closing quote; Quire, just spaces and tabs.
      String odd = "(\"[ \t]*)[\\p{javaWhitespace}&&[^ \t\r\n]]";
      compare(text.replaceAll(odd, "$1w"), 2 + random.nextInt(5));
    } finally {
      Tuning.DEFAULT.install();
    }
  }

  private static Optional<List<Object>> guess(byte[] bytes) {
    try {
      Cursor table = Formats.read(new ByteArrayInputStream(bytes), Csv.format());
      return Optional.of(List.of(table.schema(), table.toList()));
    } catch (QuireException refused) {
      return Optional.empty();
    }
  }

  /** Asserts that lines under a header of {@code width} names read as commons-csv reads them. */
  static void compare(String lines, int width) throws IOException {
    String text =
        IntStream.range(0, width).mapToObj(i -> "c" + i).collect(Collectors.joining(",", "", "\n"))
            + lines;
    Csv format = Csv.format().delimiter(',').otherTypes(DataType.STRING);
    List<List<String>> records;
    try {
      CSVFormat oracle = CSVFormat.DEFAULT.builder().setQuoteMode(QuoteMode.ALL_NON_NULL).get();
      records =
          CSVParser.parse(lines, oracle).stream()
              .map(CSVRecord::toList)
              .filter(fields -> fields.stream().anyMatch(Objects::nonNull))
              .toList();
    } catch (UncheckedIOException brokenQuotes) {
      assertThatThrownBy(() -> TextFiles.read(text, format)).hasMessageFindingMatch("quote|fields");
      return;
    }
    if (records.stream().anyMatch(fields -> fields.size() > width && !endsEmpty(fields))) {
      assertThatThrownBy(() -> TextFiles.read(text, format)).hasMessageContaining("fields");
      return;
    }
    // Trailing delimiters and lines of spaces are matters of policy, which has its own cases.
    if (records.stream()
        .noneMatch(
            fields -> fields.size() > width || (fields.size() == 1 && fields.get(0).isBlank()))) {
      assertThat(TextFiles.read(text, format).stream().map(row -> row.values().toList()).toList())
          .isEqualTo(
              records.stream()
                  .map(fields -> Arrays.asList(Arrays.copyOf(fields.toArray(), width)))
                  .toList());
    }
  }

  private static boolean endsEmpty(List<String> fields) {
    String last = fields.get(fields.size() - 1);
    return last == null || last.isEmpty();
  }
}

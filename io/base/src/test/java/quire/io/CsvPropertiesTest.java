package quire.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.AfterTry;
import quire.core.Column;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Tuning;
import quire.core.internal.data.TypeKind;
import quire.core.internal.data.Values;

/** Random files, in chunks of a few bytes, so that everything falls across an edge. */
class CsvPropertiesTest {
  private static final List<String> PIECES =
      List.of(
          "a",
          "12",
          "NA",
          " ",
          ",",
          ";",
          "\t",
          "\"",
          "\"",
          "\n",
          "\r\n",
          "\r",
          "é",
          "旧",
          "\uD83D\uDE00",
          "#",
          "\\",
          "|",
          "longer than a word");

  @AfterTry
  void restore() {
    Tuning.DEFAULT.install();
  }

  private static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static String text(Random random) {
    return Stream.generate(() -> pick(random, PIECES))
        .limit(random.nextInt(5))
        .collect(Collectors.joining());
  }

  @Property(tries = 800, seed = "4")
  void theScannerAgreesWithCommonsCsv(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    new Tuning(1 + random.nextInt(4), 1 + random.nextInt(6)).install();
    int width = 2 + random.nextInt(3);
    StringBuilder file = new StringBuilder();
    for (int row = random.nextInt(25); row >= 0; row--) {
      for (int column = random.nextInt(6) == 0 ? 1 : 0; column < width; column++) {
        String value = text(random);
        boolean bare =
            random.nextInt(200) == 0
                || (!value.matches("(?s)\".*|.*[,\r\n].*") && random.nextBoolean());
        file.append(bare ? value : '"' + value.replace("\"", "\"\"") + '"')
            .append(column < width - 1 ? "," : "");
      }
      file.append(pick(random, row == 0 ? List.of("", "\n") : List.of("\n", "\r\n", "\r", "\n\n")));
    }
    CsvFuzzer.compare(file.toString(), width);
  }

  @Example
  void onlySpacesAndTabsMayFollowAClosingQuote() throws IOException {
    CsvFuzzer.compare("1,\"x\" \t\n", 2);
    for (char other : new char[] {0x1F, '\f', 0x2003}) {
      assertThatThrownBy(() -> TextFiles.read("a,b\n1,\"x\"" + other + "\n"))
          .hasMessageContainingAll("line 2", "quote");
    }
  }

  @Example
  void shortRowsUnderAWideHeaderAreReadAgainWhenATypeChanges() {
    String header = IntStream.range(0, 30).mapToObj(i -> "c" + i).collect(Collectors.joining(","));
    for (int rows = 1; rows < 80; rows++) {
      Cursor table = TextFiles.read(header + "\n" + "1,4\n".repeat(rows) + "\n\n2,x\n");
      assertThat(table.column("c1").toList()).hasSize(rows + 1).startsWith("4").endsWith("x");
    }
  }

  private static Object value(DataType type, Random random) {
    long bits = random.nextLong() >> random.nextInt(64);
    Instant moment = Values.instant(type, bits);
    return switch (TypeKind.of(type)) {
      case LIST, STRUCT -> throw new IllegalArgumentException(type.toString());
      case BOOL -> random.nextBoolean();
      case BYTE -> (byte) bits;
      case SHORT -> (short) bits;
      case INT -> (int) bits;
      case LONG -> bits;
      case FLOAT ->
          pick(
              random,
              List.of(Float.intBitsToFloat(random.nextInt() & 0xFF7FFFFF), Float.NaN, -0f, 1.25f));
      case DOUBLE ->
          pick(
              random,
              List.of(Slots.real(bits & ~(1L << 62)), bits / 1e3, Double.NEGATIVE_INFINITY, -0.0));
      case DECIMAL ->
          new BigDecimal(new BigInteger(3 * type.precision(), random).negate(), type.scale());
      case STRING -> text(random);
      case BINARY -> text(random).getBytes(StandardCharsets.UTF_16);
      case DATE -> LocalDate.ofEpochDay((int) bits);
      case TIME -> LocalTime.ofNanoOfDay(Math.floorMod(bits, Slots.max(type)));
      case DATETIME -> LocalDateTime.ofInstant(moment, ZoneOffset.UTC);
      case INSTANT -> moment;
    };
  }

  @Property(tries = 800, seed = "4")
  void whatIsWrittenReadsBackGivenTheTypes(@ForAll long seed) {
    Random random = new Random(seed);
    new Tuning(1 + random.nextInt(4), 1 + random.nextInt(12)).install();
    List<String> types =
        List.of(
            "BOOL BYTE SHORT INT LONG FLOAT DOUBLE DECIMAL(9,2) DECIMAL(18,18) DECIMAL(38,5) STRING STRING STRING STRING BINARY DATE TIME DATETIME DATETIME(ns) INSTANT INSTANT(ns)"
                .split(" "));
    int size = random.nextInt(12);
    List<Column> columns = new ArrayList<>();
    for (int column = random.nextInt(4); column >= 0; column--) {
      DataType type = DataType.parse(pick(random, types));
      List<Object> values =
          Stream.generate(() -> random.nextInt(4) == 0 ? null : value(type, random))
              .limit(size)
              .toList();
      columns.add(Column.of(text(random) + "c" + column + text(random), type, values));
    }
    Cursor table = Cursor.of(columns);
    Csv csv = Csv.format();
    Csv format =
        pick(
            random,
            List.of(
                csv,
                csv,
                csv,
                csv.delimiter('\t'),
                csv.delimiter('.').comment('#'),
                csv.decimalMark(','),
                csv.nullWords("NA"),
                csv.escape('\\').delimiter(','),
                csv.names(table.schema().names().toArray(String[]::new)),
                csv.charset(StandardCharsets.UTF_16)));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Formats.write(table, out, format);
    Cursor back =
        Formats.read(
            new ByteArrayInputStream(out.toByteArray()),
            format.types(table.schema()).keepBlankRows());
    assertThat(back.schema()).isEqualTo(table.schema());
    assertThat(back.toList()).as(out.toString(StandardCharsets.UTF_8)).isEqualTo(table.toList());
  }
}

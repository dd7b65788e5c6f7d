package quire.core.internal.function.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import quire.core.DataType;
import quire.core.internal.data.Batch;

/** The tight loops for common spellings take nothing that the general parsers read otherwise. */
class CommonCellsTest {
  @Test
  void numbersAreReadAsTheGeneralParserReadsThem() {
    List<String> cells = new ArrayList<>(List.of("", "-", "-0", "0", "00", "5.", ".5", "-0.0"));
    Random random = new Random(1);
    for (int before = 0; before <= 19; before++) {
      for (int after = -1; after <= 18; after++) {
        String number = digits(random, before) + (after < 0 ? "" : "." + digits(random, after));
        cells.addAll(List.of(number, "-" + number, number.replace('.', ',')));
      }
      cells.addAll(List.of("9".repeat(before), "1" + "0".repeat(before), "0" + "1".repeat(before)));
    }
    cells.addAll(misspelled("-1234567890123456"));
    cells.addAll(misspelled("123.4567890123456"));
    for (DataType type : List.of(DataType.LONG, DataType.INT, DataType.DOUBLE)) {
      for (char mark : new char[] {'.', ','}) {
        assertThat(taken(new Numbers(type, mark, false, false), cells)).isGreaterThan(20);
      }
    }
  }

  @Test
  void momentsAreReadAsTheGeneralParserReadsThem() {
    List<String> cells = new ArrayList<>(List.of("", "1900-02-29", "2023-02-29", "2024-04-31"));
    for (String cell : List.of("2024-02-29", "2000-12-31 23:59:59", "0000-01-01T20:00:00")) {
      cells.addAll(misspelled(cell));
    }
    for (DataType type : List.of(DataType.DATE, DataType.DATETIME)) {
      assertThat(taken(new TimeText(type, TimeText.Order.YEAR_FIRST, false), cells))
          .isGreaterThan(10);
    }
  }

  @Test
  void daysAreCountedAsTheCalendarCountsThem() {
    Reading dates = Reading.of(DataType.DATE);
    for (int year : new int[] {0, 1, 4, 100, 400, 1899, 1900, 1969, 1970, 2000, 2024, 9999}) {
      for (LocalDate day = LocalDate.of(year, 1, 1); day.getYear() == year; day = day.plusDays(1)) {
        assertThat(dates.value(day.toString())).isEqualTo(day);
      }
    }
    for (String none :
        List.of("1900-02-29", "2023-02-29", "2024-02-30", "2024-04-31", "2024-13-01")) {
      assertThat(dates.value(none)).isNull();
    }
  }

  private static String digits(Random random, int count) {
    StringBuilder text = new StringBuilder();
    random.ints(count, 0, 10).forEach(text::append);
    return text.toString();
  }

  private static List<String> misspelled(String cell) {
    List<String> all = new ArrayList<>();
    for (int at = 0; at < cell.length(); at++) {
      for (char other : "0123469-+,./:; Te\u00e9".toCharArray()) {
        all.add(cell.substring(0, at) + other + cell.substring(at + 1));
      }
    }
    return all;
  }

  /** Returns how many cells the tight loop takes, having compared each with the parser's value. */
  private static int taken(Reading reading, List<String> cells) {
    int taken = 0;
    for (String cell : cells) {
      Spans spans = new Spans();
      int end = 1 + cell.getBytes(StandardCharsets.UTF_8).length;
      byte[] line = ("-" + cell + "7.7").getBytes(StandardCharsets.UTF_8);
      spans.data = Arrays.copyOf(line, line.length + Spans.SLACK);
      spans.cells = new long[] {Spans.cell(1, end)};
      spans.count = 1;
      long[] quick = new long[1];
      if (reading.readCommon(spans, 0, quick) == 1) {
        Batch general = new Batch().reset(1);
        assertThat(reading.parse(spans.data, 1, end, general, 0)).as(cell).isTrue();
        assertThat(quick[0]).as(cell).isEqualTo(general.values[0]);
        taken++;
      }
    }
    return taken;
  }
}

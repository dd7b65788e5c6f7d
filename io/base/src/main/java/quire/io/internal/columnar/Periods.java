package quire.io.internal.columnar;

import java.time.LocalDate;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;

/**
 * Reads a period of pandas, which is stored as its ordinal, as the day or moment that starts it.
 */
public final class Periods {
  // A multiple before the unit changes only the length of a period, and not its ordinal.
  private static final Pattern FREQUENCY =
      Pattern.compile("\"freq\"\\s*:\\s*\"\\d*([A-Za-z]+)(?:-([A-Z]{3}))?\"");
  private static final String MONTHS = "JANFEBMARAPRMAYJUNJULAUGSEPOCTNOVDEC";
  private static final String DAYS = "SUNMONTUEWEDTHUFRISAT";

  private Periods() {}

  /** Returns the meaning of an Arrow field with this metadata, if it is a known kind of period. */
  public static @Nullable Meaning of(Map<String, String> metadata) {
    Matcher frequency = FREQUENCY.matcher(metadata.getOrDefault("ARROW:extension:metadata", ""));
    if (!"pandas.period".equals(metadata.get("ARROW:extension:name")) || !frequency.find()) {
      return null;
    }
    // A year, quarter or week is anchored by the month or day that ends the year or week.
    String anchor = frequency.group(2);
    int early = anchor == null ? 0 : 11 - MONTHS.indexOf(anchor) / 3;
    int lastDay = anchor == null ? 0 : DAYS.indexOf(anchor) / 3;
    return switch (frequency.group(1)) {
      case "Y", "A", "YE" -> months(12, early);
      case "Q", "QE" -> months(3, early);
      case "M", "ME" -> months(1, 0);
      case "W" -> Meaning.mapped(DataType.DATE, n -> Math.multiplyExact(n, 7) - 10 + lastDay);
      case "B" -> Meaning.mapped(DataType.DATE, Periods::workingDay);
      case "D" -> Meaning.scaled(DataType.DATE, 1);
      case "h", "H" -> Meaning.scaled(DataType.DATETIME, 3_600_000_000L);
      case "min", "T" -> Meaning.scaled(DataType.DATETIME, 60_000_000);
      case "s", "S" -> Meaning.moment(false, 0);
      case "ms", "L" -> Meaning.moment(false, 3);
      case "us", "U" -> Meaning.moment(false, 6);
      case "ns", "N" -> Meaning.moment(false, 9);
      default -> null;
    };
  }

  private static Meaning months(int length, int early) {
    return Meaning.mapped(
        DataType.DATE,
        n -> LocalDate.EPOCH.plusMonths(Math.multiplyExact(n, length) - early).toEpochDay());
  }

  /** Counts from the Monday before 1 January 1970, which was a Thursday. */
  private static long workingDay(long ordinal) {
    return Math.multiplyExact(Math.floorDiv(ordinal + 3, 5), 7) + Math.floorMod(ordinal + 3, 5) - 3;
  }
}

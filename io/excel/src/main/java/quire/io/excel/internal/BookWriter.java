package quire.io.excel.internal;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.RichText;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.jspecify.annotations.Nullable;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Texts;
import quire.core.internal.data.TypeKind;
import quire.core.internal.data.Values;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Table;
import quire.io.internal.columnar.JsonParts;

/** Streams tables into sheets. A value that a cell would change is written as text. */
public final class BookWriter {
  private static final int MOST_CHARACTERS = 32_767;
  private static final int MOST_DIGITS = 15;
  private static final int WIDEST = 60;
  private static final int CELLS_AT_ONCE = 1 << 15;
  private static final LocalDateTime FIRST_MOMENT = LocalDate.of(1900, 3, 1).atStartOfDay();
  private static final Pattern SHEET_NAME =
      Pattern.compile("(?!')[^\\[\\]:*?/\\\\\\p{Cntrl}]+(?<!')");
  private static final Pattern UNSAFE =
      Pattern.compile("[\\x00-\\x08\\x0B-\\x1F\\uFFFE\\uFFFF]|_(?=x\\p{XDigit}{4})");

  private final Worksheet sheet;
  private final Table table;
  private final int top;

  private BookWriter(Worksheet sheet, Table table, int top) {
    this.sheet = sheet;
    this.table = table;
    this.top = top;
  }

  public static void write(Map<String, ? extends Cursor> sheets, boolean header, Path file)
      throws IOException {
    if (sheets.isEmpty()) {
      throw new QuireException("A workbook needs at least one sheet");
    }
    int top = header ? 1 : 0;
    Set<String> names = new HashSet<>();
    sheets.forEach((name, table) -> check(name, Table.of(table), top, names));
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
      Workbook book = new Workbook(out, "Quire", null);
      for (Map.Entry<String, ? extends Cursor> each : sheets.entrySet()) {
        new BookWriter(
                book.newWorksheet(each.getKey()), JsonParts.flat(Table.of(each.getValue())), top)
            .fill();
      }
      book.finish();
    }
  }

  private static void check(String name, Table table, int top, Set<String> names) {
    if (name.length() > 31
        || !SHEET_NAME.matcher(name).matches()
        || !names.add(name.toLowerCase(Locale.ROOT))) {
      throw new QuireException(
          ("A sheet cannot be named '%s': a name has 1 to 31 characters, none of []:*?/\\, and"
                  + " differs from the others by more than letter case")
              .formatted(name));
    }
    if (table.extent().atMost(Area.ROWS + 1) > Area.ROWS - top
        || table.schema().size() > Area.COLUMNS) {
      throw new QuireException(
          String.format(
              Locale.ROOT,
              "Sheet '%s' would have too many %s: it holds %,d rows with the header, and %,d columns",
              name,
              table.schema().size() > Area.COLUMNS ? "columns" : "rows",
              Area.ROWS,
              Area.COLUMNS));
    }
  }

  private void fill() throws IOException {
    int width = table.schema().size();
    int step = Math.min(table.pageRows(), Math.max(1, CELLS_AT_ONCE / Math.max(1, width)));
    for (int column = 0; column < width; column++) {
      String name = table.schema().get(column).name();
      if (top > 0) {
        text(0, column, name);
        sheet.style(0, column).bold().set();
      }
      int longest = name.length();
      for (Object value : table.head(Math.min(step, 100)).column(column)) {
        longest = Math.max(longest, Texts.of(value).length());
      }
      String format = format(table.vector(column).type());
      sheet.width(
          column, Math.min(WIDEST, 2 + Math.max(longest, format == null ? 8 : format.length())));
    }
    sheet.freezePane(0, top);
    Scan scan = new Scan();
    for (int row = 0; row < table.size() && width > 0; row += scan.count()) {
      Parallel.checkInterrupt();
      scan.seek(row, Math.min(step, table.size() - row));
      add(table.vectors().stream().map(scan::read).toList(), top + row, scan.count());
      sheet.flush();
    }
    sheet.finish();
  }

  private void add(List<Batch> batches, int first, int count) {
    boolean[] filled = new boolean[count];
    for (int column = 0; column < batches.size(); column++) {
      DataType type = table.vector(column).type();
      for (int i = 0; i < count; i++) {
        Object value = Values.get(type, batches.get(column), i);
        if (value != null) {
          filled[i] = true;
          set(first + i, column, value);
        }
      }
      String format = format(type);
      if (format != null) {
        sheet.range(first, column, first + count - 1, column).style().format(format).set();
      }
    }
    for (int i = 0; i < count; i++) {
      if (!filled[i]) {
        // A blank row would be left out on reading.
        sheet.inlineString(first + i, 0, "");
      }
    }
  }

  private static @Nullable String format(DataType type) {
    return switch (TypeKind.of(type)) {
      case DATE -> "yyyy-mm-dd";
      case TIME -> "hh:mm:ss";
      case DATETIME -> "yyyy-mm-dd hh:mm:ss";
      case INSTANT -> "yyyy-mm-dd hh:mm:ss " + CellValues.UTC;
      // The general format shows twelve digits or more as a power of ten.
      case LONG -> "0";
      case DECIMAL -> type.scale() == 0 ? "0" : "0." + "0".repeat(Math.min(type.scale(), 30));
      default -> null;
    };
  }

  private void set(int row, int column, Object value) {
    Number number = value instanceof Number given ? number(given) : days(value);
    if (number != null) {
      sheet.value(row, column, number);
    } else if (value instanceof Boolean truth) {
      sheet.value(row, column, truth);
    } else {
      text(row, column, Texts.of(value));
    }
  }

  private static @Nullable Number number(Number value) {
    if (value instanceof Double || value instanceof Float) {
      return Double.isFinite(value.doubleValue()) ? value : null;
    }
    BigDecimal exact =
        value instanceof BigDecimal decimal
            ? decimal.stripTrailingZeros()
            : BigDecimal.valueOf(value.longValue());
    return exact.precision() <= MOST_DIGITS ? value : null;
  }

  /** Returns the count of days of a date or time, if every spreadsheet reads it back the same. */
  private static @Nullable Double days(Object value) {
    if (value instanceof LocalTime time) {
      return time.getNano() % 1_000_000 == 0
          ? time.toNanoOfDay() / 1e6 / CellValues.DAY_MILLIS
          : null;
    }
    Object local =
        value instanceof Instant moment
            ? LocalDateTime.ofInstant(moment, ZoneOffset.UTC)
            : value instanceof LocalDate day ? day.atStartOfDay() : value;
    return local instanceof LocalDateTime moment
            && !moment.isBefore(FIRST_MOMENT)
            && moment.getYear() < 10_000
            && moment.getNano() % 1_000_000 == 0
        ? (double) ChronoUnit.MILLIS.between(CellValues.EPOCH, moment) / CellValues.DAY_MILLIS
        : null;
  }

  /** A cell of text is never taken for a formula, whatever it starts with. */
  private void text(int row, int column, String text) {
    if (text.length() > MOST_CHARACTERS) {
      throw new QuireException(
          "Row %s of column '%s' has %s characters, and a cell holds %s"
              .formatted(
                  row - top, table.schema().get(column).name(), text.length(), MOST_CHARACTERS));
    }
    String safe =
        UNSAFE.matcher(text).replaceAll(one -> "_x%04X_".formatted((int) one.group().charAt(0)));
    if (safe.strip().equals(safe) && safe.indexOf('\n') < 0) {
      sheet.inlineString(row, column, safe);
    } else {
      // Only this form is marked to keep its white space.
      sheet.inlineString(row, column, RichText.builder().run(safe).end().build());
    }
  }
}

package quire.io.db;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import quire.core.Column;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.internal.data.Texts;
import quire.core.internal.vector.Columns;
import quire.core.internal.vector.Table;
import quire.io.db.internal.Editor;

/** Small tables for the tests, and their text. */
final class Trades {
  static final Schema SCHEMA =
      Schema.of(
          Field.of("date", DataType.DATE),
          Field.of("sym", DataType.STRING),
          Field.of("qty", DataType.LONG));
  static final Partitioning DAILY = Partitioning.byValue("date").sortedBy("sym");

  private Trades() {}

  static LocalDate day(int ofJanuary2024) {
    return LocalDate.of(2024, 1, 1).plusDays(ofJanuary2024 - 1);
  }

  /** Reads rows such as {@code 2b7}: the day, the symbol and the quantity. */
  static Cursor of(String rows) {
    return Columns.copyOfRows(
        SCHEMA,
        Pattern.compile("(\\d+)([a-z]+)(\\d+)")
            .matcher(rows)
            .results()
            .map(
                row ->
                    List.of(
                        day(Integer.parseInt(row.group(1))),
                        row.group(2),
                        Long.valueOf(row.group(3))))
            .toList());
  }

  /** Returns the rows in the form that {@link #of} reads. */
  static String text(Cursor trades) {
    return trades.stream()
        .map(row -> row.getDate("date").getDayOfYear() + row.getString("sym") + row.getLong("qty"))
        .collect(Collectors.joining(" "));
  }

  /** Returns each row of any table as its values, separated by bars. */
  static List<String> lines(Cursor cursor) {
    return cursor.stream().map(row -> String.join("|", row.values().map(Texts::of))).toList();
  }

  static void load(Database db, String table, Cursor chunk) {
    try (DatabaseWriter writer = db.writer()) {
      writer.insert(table, chunk);
      writer.organize();
      writer.publish();
    }
  }

  /** Commits edits, given as their effects. */
  static long edit(Database db, Consumer<Editor> edits) {
    return Editor.commit(db, new Editor.Options(null, Duration.ZERO, true), edits);
  }

  /** Returns a table that names a row, after any new values for it. */
  static Table row(long number, Cursor... values) {
    return Columns.besideTables(
        Stream.concat(Stream.of(values), Stream.of(Cursor.of(Column.ofLongs("row", number))))
            .map(Table::of)
            .toList());
  }

  static void assertRefused(Runnable use, String... words) {
    assertThatThrownBy(use::run).isInstanceOf(QuireException.class).hasMessageContainingAll(words);
  }
}

package quire.io.internal.columnar;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.DateTimeException;
import java.util.List;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Names;
import quire.core.internal.data.Texts;
import quire.core.internal.data.Values;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;

/**
 * A column whose stored type a user has declared. Each value goes into it by way of its text, or as
 * raw bytes if it is BINARY or in the binary notation.
 *
 * @param type the declaration, for messages
 * @param required whether null is refused
 * @param textual whether the stored type holds text as it is
 * @param notation whether text such as {@code 0x7FFFx0} stands for bytes
 */
public record Declared(
    String name, String type, boolean required, boolean textual, boolean notation) {
  private static final int MOST_QUOTED = 80;

  /** Stores the values of a batch, in order. It throws as the methods of {@link CellText} do. */
  public interface Target {
    void missing(int i);

    void text(int i, String text);

    void bytes(int i, byte[] bytes);
  }

  /** Returns the columns of these names if the table has them all, or else all, by position. */
  public static Table match(Table table, List<String> names) {
    if (names.stream().distinct().count() < names.size()) {
      throw new QuireException("The schema names a column twice: " + Names.list(names));
    }
    if (names.stream().allMatch(table.schema()::contains)) {
      return table.select(names);
    }
    if (names.size() != table.schema().size()) {
      throw new QuireException(
          "The schema declares "
              + names.size()
              + " columns, "
              + Names.list(names)
              + ", but the data has "
              + table.schema().size()
              + ", "
              + Names.list(table.schema().names()));
    }
    return table;
  }

  /** Hands the values that a vector has at the rows of a scan to a target. */
  public void convert(Scan scan, Vector source, Target target) {
    Batch batch = scan.read(source);
    for (int i = 0; i < batch.size; i++) {
      try {
        convert(source.type(), batch, i, target);
      } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
        String text = Texts.of(Values.get(source.type(), batch, i));
        String value = text.length() > MOST_QUOTED ? text.substring(0, MOST_QUOTED) + "..." : text;
        throw new Misfit(
            scan.row(i),
            "column '"
                + name
                + "': "
                + (batch.isNull(i) ? "null" : "'" + value + "'")
                + " does not fit "
                + type
                + (e instanceof CellText.Reason ? ": " + e.getMessage() : ""));
      }
    }
  }

  private void convert(DataType from, Batch batch, int i, Target target) {
    if (batch.isNull(i)) {
      missing(i, target);
      return;
    }
    byte[] bytes =
        from.equals(DataType.STRING) || from.equals(DataType.BINARY)
            ? batch.dictionary.copy(batch.code(i))
            : Texts.of(Values.get(from, batch, i)).getBytes(UTF_8);
    byte[] raw = from.equals(DataType.BINARY) ? bytes : notation ? CellText.hex(bytes) : null;
    if (raw != null || textual) {
      target.bytes(i, raw != null ? raw : bytes);
      return;
    }
    String text = new String(bytes, UTF_8).strip();
    if (text.isEmpty()) {
      missing(i, target);
    } else {
      target.text(i, text);
    }
  }

  private void missing(int i, Target target) {
    CellText.require(!required, "the column needs a value in every row");
    target.missing(i);
  }
}

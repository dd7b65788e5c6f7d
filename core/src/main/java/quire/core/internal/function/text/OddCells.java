package quire.core.internal.function.text;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import quire.core.DataType;
import quire.core.Field;
import quire.core.internal.data.Batch;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Vector;

/** Finds the few cells that keep a column from being numbers, dates or truth values. */
public final class OddCells {
  /** The key of the note in a field's metadata. */
  public static final String KEY = "textBecause";

  private static final int SAMPLE = 24;
  private static final int SHOWN = 5;
  private static final int ONE_IN = 10;

  private final Reading reading;
  private final NullWords nulls;
  private final Clues clues = new Clues();
  private final Batch one = new Batch();

  private OddCells(Reading reading, NullWords nulls) {
    this.reading = reading;
    this.nulls = nulls;
  }

  /**
   * Returns the field of a text column, with a note if it would have another type but for a few
   * cells: fewer than the others, and at most five or one in ten.
   *
   * @param where names a row, as in {@code line 3}
   */
  public static Field noted(
      Field field, Vector text, int rows, Spelling spelling, IntFunction<String> where) {
    List<String> sample = sample(text, rows);
    if (sample.isEmpty()) {
      return field;
    }
    OddCells best =
        Readings.inferred(spelling).stream()
            .filter(reading -> reading.isLoose() && !(reading instanceof Ambiguity))
            .map(reading -> new OddCells(reading, spelling.nulls()))
            .map(each -> Map.entry(each, sample.stream().filter(each::isOdd).count()))
            // A double is tried in place of a long, whose misfits may be mere fractions.
            .filter(entry -> !entry.getKey().reading.type().isInteger())
            .min(Comparator.comparingLong(Map.Entry::getValue))
            .orElseThrow()
            .getKey();
    return best.note(field, text, rows, where);
  }

  /** Returns some values from all over a column, or none if most of them are text. */
  private static List<String> sample(Vector text, int rows) {
    int count = Math.min(rows, SAMPLE);
    List<String> cells = new ArrayList<>();
    int texts = 0;
    Scan scan = new Scan();
    for (int each = 0; each < count && 2 * texts <= count; each++) {
      int place = (int) ((long) each * rows / count);
      Batch batch = scan.seek(place, Math.min(rows - place, rows > SAMPLE * 8 ? 8 : 1)).read(text);
      for (int i = 0; i < batch.size; i++) {
        String cell = cell(batch, i);
        CellKind kind = CellKind.of(cell);
        if (kind != CellKind.MISSING) {
          cells.add(cell);
          texts += kind == CellKind.TEXT ? 1 : 0;
          break;
        }
      }
    }
    return 2 * texts > cells.size() ? List.of() : cells;
  }

  private static String cell(Batch batch, int i) {
    if (batch.isNull(i)) {
      return "";
    }
    int length = Math.min(200, batch.dictionary.length(batch.code(i)));
    return new String(
            batch.dictionary.bytes(),
            batch.dictionary.start(batch.code(i)),
            length,
            StandardCharsets.UTF_8)
        .strip();
  }

  private boolean isOdd(String cell) {
    byte[] data = cell.getBytes(StandardCharsets.UTF_8);
    if (!reading.read(data, Spans.cell(0, data.length), nulls, one.reset(1), 0)) {
      return true;
    }
    return reading instanceof Amounts
        && !one.isNull(0)
        && one.values[0] != 0
        && !clues.agrees(Amounts.unit(data, 0, data.length));
  }

  private Field note(Field field, Vector text, int rows, IntFunction<String> where) {
    Map<Integer, String> shown = new TreeMap<>();
    int odd = 0;
    int fitting = 0;
    for (Scan scan = new Scan().over(0, rows); scan.next(List.of(text)); ) {
      Parallel.checkInterrupt();
      Batch batch = scan.read(text);
      for (int i = 0; i < batch.size; i++) {
        String cell = cell(batch, i);
        if (!isOdd(cell)) {
          fitting += one.isNull(0) ? 0 : 1;
        } else if (odd++ < SHOWN) {
          shown.put(scan.row(i), Spans.show(cell));
        }
      }
      // A column of codes shows itself early, and is not worth a whole pass.
      if (odd > SHOWN && (odd > rows / ONE_IN || (odd > 1000 && odd > fitting / ONE_IN))) {
        return field;
      }
    }
    if (odd == 0 || odd > fitting || (odd > SHOWN && odd > (odd + fitting) / ONE_IN)) {
      return field;
    }
    DataType type = reading.type();
    return field.withMetadata(
        KEY,
        "all values are %s except %s%s"
            .formatted(
                type.isNumeric()
                    ? "numbers"
                    : type.equals(DataType.BOOL)
                        ? "true or false"
                        : type.equals(DataType.TIME) ? "times" : "dates",
                shown.entrySet().stream()
                    .map(cell -> cell.getValue() + " on " + where.apply(cell.getKey()))
                    .collect(Collectors.joining(", ")),
                odd > SHOWN ? " and " + (odd - SHOWN) + " more" : ""));
  }
}
